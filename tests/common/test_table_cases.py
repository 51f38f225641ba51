"""Files on which a reader once took the wrong cells, through each reader that users meet."""

import gzip
import os
import threading
from pathlib import Path

import pytest

from hf_crosslingual.tables import TableOptions
from hf_crosslingual.text import tidy
from hf_langvec.texts.sentence_pairs import read_pair_table
from hf_lexrel.data.dictionaries import load_dictionary
from hf_lexrel.data.glossaries import read_glossary
from hf_lexrel.data.pairs import read_pairs
from hf_lexrel.data.spreadsheets import open_rows

CASES = Path(__file__).parent / "cases"
FIRST_ENTRIES = {
    "id-de-fr.csv": [("Hund", "chien")],
    "english-pos-dholuo.csv": [("dog", "guok")],
    "term-pos-def.csv": [("dog", "Hund")],
    "source-language-column.csv": [("dog", "Hund")],
    "export-header.csv": [("door", "porta"), ("wall", "muro"), ("open", "aprire")],
    "merged-source-target.xlsx": [("dog", "Hund")],
    "merged-down.xlsx": [("dog", "Hund"), ("dog", "Köter"), ("cat", "Katze")],
    "strict.xlsx": [("dog", "perro"), ("day", "2020-03-01")],
    "colon.txt": [("dog", "Hund")],
}


def entries(path):
    return [(entry.x, entry.y) for entry in read_glossary(path)]


@pytest.mark.parametrize(("name", "expected"), FIRST_ENTRIES.items())
def test_the_terms_are_found(name, expected):
    assert entries(CASES / name)[: len(expected)] == expected
    assert [pair[:2] for pair in read_pairs(CASES / name)][: len(expected)] == expected


@pytest.mark.parametrize("name", ["source-language-column.csv", "merged-source-target.xlsx"])
def test_columns_of_languages_give_the_languages(name):
    assert {(entry.x_language, entry.y_language) for entry in read_glossary(CASES / name)} == {("en", "de")}


def test_a_short_row_is_one_incomplete_entry(caplog):
    assert [entry for entry in entries(CASES / "short-row.csv") if not all(entry)] == [("## furniture", "")]
    assert "more columns" not in caplog.text


def test_a_cell_that_shows_nothing_is_empty():
    assert entries(CASES / "invisible.tsv")[0] == ("tree", "")
    assert {tidy(text) for text in ("\u200d", "\u202a \u202c", "\u3164", "\ufe0f", "\x01")} == {""}
    assert tidy("می\u200cروم") == "می\u200cروم"


def test_characters_that_xml_forbids_go_into_a_workbook(tmp_path):
    rows = [entry.cells for entry in read_glossary(CASES / "nonchar.csv", TableOptions(header=True, columns=(1, 2)))]
    with open_rows(tmp_path / "out.xlsx", ".xlsx", "Audit") as write:
        for row in rows:
            write(row)
    assert entries(tmp_path / "out.xlsx")[0] == ("<script>alert(1)</script>", '"><b id=zz>x</b>')


def test_ids_are_no_sentences():
    assert next(read_pair_table(CASES / "sent-tatoeba.tsv", TableOptions())) == ("The dog sleeps.", "El perro duerme.")


def test_a_dictionary_is_read_from_english_wherever_it_stands():
    assert load_dictionary(CASES / "dict-foreign-first.csv") == {"dog": ["Hund"], "cat": ["Katze"]}
    assert load_dictionary(CASES / "dict-foreign-first.csv", TableOptions(columns=(1, 2)))["hund"] == ["dog"]


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "name",
    [
        "merged-down.xlsx",
        "pairs.ods",
        "pairs.xls",
        "colon.txt",
        "../../audit/cases/dct.tbx",
        "../../audit/cases/tiny.po",
    ],
)
def test_a_pipe_reads_like_its_file(tmp_path, name, compress):
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=(tmp_path / "pipe").write_bytes, args=[compress((CASES / name).read_bytes())]).start()
    assert entries(tmp_path / "pipe") == entries(CASES / name)
