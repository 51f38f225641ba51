"""Oversized input is refused by a process whose memory and processor time are capped."""

import gzip
import resource
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from hf_crosslingual.errors import InputError
from hf_crosslingual.files import MAX_UNPACKED_BYTES, MIB
from hf_crosslingual.tables import Column, read_table
from hf_crosslingual.text import read_lines

READ_TABLE = """
import sys
from hf_crosslingual.cli import run_guarded
from hf_crosslingual.tables import Column, read_table
sys.exit(run_guarded("test", lambda: list(read_table(sys.argv[1], [Column("x"), Column("y")]))))
"""


def refusal(path):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (400 * MIB, 400 * MIB))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    done = subprocess.run(
        [sys.executable, "-c", READ_TABLE, path],
        preexec_fn=cap,
        capture_output=True,
        text=True,
        env={"OPENBLAS_NUM_THREADS": "1"},
    )
    assert done.returncode == 2, done.stderr
    return done.stderr


def test_an_endless_line_is_refused(tmp_path):
    (tmp_path / "long.tsv").write_bytes(b"word " * 2 * MIB)
    assert "line 1: longer than the limit" in refusal(tmp_path / "long.tsv")


def test_an_archive_that_unpacks_past_the_limit_is_refused(tmp_path):
    (tmp_path / "big.tsv.gz").write_bytes(gzip.compress(b"a\tb\n" * (MIB // 4)) * 2000)
    assert "unpacks to more than" in refusal(tmp_path / "big.tsv.gz")


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings.xml", "w") as entry,
    ):
        for _ in range(MAX_UNPACKED_BYTES // MIB + 1):
            entry.write(b" " * MIB)
    assert "unpacks to more than" in refusal(tmp_path / "big.xlsx")


def test_entities_in_a_workbook_are_not_expanded(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append([111, 222])
    workbook.save(tmp_path / "plain.xlsx")
    with zipfile.ZipFile(tmp_path / "plain.xlsx") as plain, zipfile.ZipFile(tmp_path / "entity.xlsx", "w") as changed:
        for name in plain.namelist():
            content = plain.read(name)
            if name.endswith("sheet1.xml"):
                content = b'<!DOCTYPE w [<!ENTITY e "333">]>' + content.replace(b"111", b"&e;")
            changed.writestr(name, content)
    with pytest.raises(InputError, match="declares XML entities"):
        read_table(tmp_path / "entity.xlsx", [Column("x"), Column("y")])


def test_an_archive_cut_short_is_refused_before_its_first_line(tmp_path):
    (tmp_path / "cut.txt.gz").write_bytes(gzip.compress(b"a line\n" * 10_000)[:-20])
    with pytest.raises(InputError, match="cannot be unpacked"):
        next(read_lines(tmp_path / "cut.txt.gz"))
