"""Read the data files of the installed packages that the tables are built from, without importing their code."""

import csv
import json
import pickletools
from importlib import metadata
from pathlib import Path

import numpy as np

from hf_crosslingual.errors import InputError
from hf_crosslingual.text import read_lines

REQUIREMENTS = "lang2vec==1.1.2 urielplus==1.3.2 python-iso639"
RELEASED_DIMENSION = 512


def package_file(distribution: str, path: str) -> Path:
    try:
        return Path(str(metadata.distribution(distribution).locate_file(path)))
    except metadata.PackageNotFoundError:
        raise InputError(f"The data files of {distribution} are needed. Run: pip install {REQUIREMENTS}") from None


def read_records(path: Path, delimiter: str = ",") -> list[dict[str, str]]:
    return list(csv.DictReader(read_lines(path), delimiter=delimiter))


def iso_table(suffix: str = "") -> list[dict[str, str]]:
    return read_records(package_file("python-iso639", f"iso639/_data/iso-639-3{suffix}.tab"), "\t")


def urielplus_table(name: str) -> list[dict[str, str]]:
    return read_records(package_file("urielplus", f"urielplus/database/urielplus_csvs/{name}.csv"))


def letter_codes() -> dict[str, str]:
    return json.loads(package_file("lang2vec", "lang2vec/data/letter_codes.json").read_text(encoding="utf-8"))


def lang2vec_archive(name: str) -> dict[str, np.ndarray]:
    """The arrays `langs`, `feats`, `sources` and `data`, which is (languages, features, sources)."""
    with np.load(package_file("lang2vec", f"lang2vec/data/{name}.npz"), allow_pickle=False) as archive:
        return dict(archive)


def released_vectors() -> tuple[np.ndarray, np.ndarray]:
    """Take the 2017 vectors out of lang2vec's pickle by listing its string constants, so that nothing in it runs.

    It holds a list of the codes, and then the bytes of each vector, in the same order.
    """
    with package_file("lang2vec", "lang2vec/data/learned.npy").open("rb") as file:
        np.lib.format.read_magic(file)
        np.lib.format.read_array_header_1_0(file)
        strings = [argument for _, argument, _ in pickletools.genops(file) if isinstance(argument, str)]
    codes = np.array([text for text in strings if len(text) == 3])
    vectors = [np.frombuffer(text.encode("latin-1"), "<f8") for text in strings if len(text) == 8 * RELEASED_DIMENSION]
    order = np.argsort(codes)
    return codes[order], np.array(vectors, dtype=np.float32)[order]
