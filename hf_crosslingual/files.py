"""Open users' files as bytes: plain, compressed or piped, within a limit on the unpacked size."""

import bz2
import functools
import gzip
import lzma
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from .errors import InputError

StrPath = str | os.PathLike[str]

MIB = 2**20
MAX_UNPACKED_BYTES = 512 * MIB
MAX_WHOLE_FILE_BYTES = 128 * MIB
COMPRESSIONS: dict[str, Callable[..., Any]] = {".xz": lzma.open, ".gz": gzip.open, ".bz2": bz2.open}


def plain_suffix(path: StrPath) -> str:
    """The lower-case suffix under any compression: `.tsv` for `Words.TSV.xz`."""
    name = Path(Path(path).name.lower())
    return Path(name.stem).suffix if name.suffix in COMPRESSIONS else name.suffix


def open_binary(path: StrPath) -> IO[bytes]:
    """Open a file's unpacked bytes as a seekable stream. `-` is standard input."""
    path = Path(path)
    if str(path) == "-" or path.is_fifo():
        return open(_spool(path).name, "rb")
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file.")
    if not path.exists():
        raise InputError(f"{path}: no such file.")
    decompress = COMPRESSIONS.get(path.suffix.lower())
    if decompress is None:
        return path.open("rb")
    _check_archive(path, decompress)
    return decompress(path, "rb")


def read_bytes(path: StrPath) -> bytes:
    """Read a whole file, unpacked, for formats that cannot be streamed."""
    with open_binary(path) as stream:
        content = stream.read(MAX_WHOLE_FILE_BYTES + 1)
    if len(content) > MAX_WHOLE_FILE_BYTES:
        raise InputError(f"{path} holds more than the limit of {MAX_WHOLE_FILE_BYTES // MIB} MiB. Split it.")
    return content


def _check_archive(path: Path, decompress: Callable[..., Any]) -> None:
    """Unpack once and keep nothing, so that a damaged or oversized archive is refused before any work is done."""
    try:
        with decompress(path, "rb") as stream:
            while stream.read(MIB):
                if stream.tell() > MAX_UNPACKED_BYTES:
                    break
            size = stream.tell()
    except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"{path} cannot be unpacked as a {path.suffix} file: {error}") from error
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"{path} unpacks to more than the limit of {MAX_UNPACKED_BYTES // MIB} MiB. Unpack it yourself first."
        )


@functools.cache
def _spool(pipe: Path) -> IO[bytes]:
    """Keep a pipe's content on disk until exit, because readers look at a file's start before they read it."""
    copy = tempfile.NamedTemporaryFile()  # noqa: SIM115
    with open(sys.stdin.fileno() if str(pipe) == "-" else pipe, "rb", closefd=str(pipe) != "-") as source:
        shutil.copyfileobj(source, copy)
    copy.flush()
    return copy
