"""Language vectors as .npz files with the arrays `codes` and `vectors`. Needs NumPy alone, and never unpickles."""

import zipfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from hf_crosslingual.arrays import ArrayFormat
from hf_crosslingual.errors import InputError, check_choice
from hf_crosslingual.files import StrPath

FORMAT_VERSION = 1
VECTOR_FORMAT = ArrayFormat(
    FORMAT_VERSION,
    content="language vectors",
    remedy="Expected a file from numpy.savez(path, codes=[...], vectors=matrix), with plain strings and numbers.",
)
SHIPPED_FOLDER = Path(__file__).parent / "shipped" / "vectors"
KINDS = ("lmvec", "mtvec", "mtcell", "mtboth", "mtcell-final", "mthidden")  # Table 1, then the paper's footnote 4


def save_vectors(path: StrPath, codes: Iterable[str], vectors: np.ndarray, **arrays: np.ndarray) -> None:
    """Write one row of `vectors` for each code, and any further named arrays."""
    VECTOR_FORMAT.write(path, {"codes": np.array(list(codes), dtype=str), "vectors": vectors, **arrays})


def is_saved_vectors(path: Path) -> bool:
    """Whether `save_vectors` wrote this file. Users' own files of vectors have no version."""
    with zipfile.ZipFile(path) as archive:
        return {"format_version.npy", "codes.npy", "vectors.npy"} <= set(archive.namelist())


def load_vectors(path: StrPath) -> tuple[np.ndarray, np.ndarray]:
    """Return the codes, and the vectors as float32 of shape (languages, width)."""
    return read_vector_file(path)[:2]


def read_vector_file(path: StrPath, *extras: str) -> tuple[np.ndarray, np.ndarray, dict[str, np.ndarray]]:
    """As `load_vectors`, and also those of the arrays `extras` that the file has."""
    arrays = VECTOR_FORMAT.read(path, "codes", "vectors", optional=("steps", *extras))
    if arrays["vectors"].dtype == np.int8 and "steps" in arrays:  # a table in 8 bits
        arrays["vectors"] = arrays["vectors"] * arrays["steps"][:, None]
    try:
        codes, vectors = arrays["codes"].astype(str), arrays["vectors"].astype(np.float32)
    except (ValueError, TypeError, MemoryError) as error:
        raise VECTOR_FORMAT.refusal(path, error) from error
    check_vectors(codes, vectors, str(path))
    return codes, vectors, {name: arrays[name] for name in extras if name in arrays}


def check_vectors(codes: np.ndarray, vectors: np.ndarray, place: str) -> None:
    if codes.ndim != 1 or vectors.ndim != 2 or len(codes) != len(vectors) or not vectors.size:
        raise InputError(f"{place}: codes has shape {codes.shape}, vectors {vectors.shape}. Expected one row a code.")
    if not np.isfinite(vectors).all():
        code = codes[np.isfinite(vectors).all(axis=1).argmin()]
        raise InputError(f"{place}: the vector of {code} holds NaN or infinity. Expected finite numbers.")


def load_kind(folder: Path, kind: str) -> tuple[np.ndarray, np.ndarray]:
    """Read `<kind>.npz` from a folder. MTBoth is not stored: it is MTVec and MTCell side by side."""
    check_choice("kind of vector", kind, KINDS)
    if kind != "mtboth":
        return load_vectors(folder / f"{kind}.npz")
    (codes, embeddings), (cell_codes, cells) = load_kind(folder, "mtvec"), load_kind(folder, "mtcell")
    if not np.array_equal(codes, cell_codes):
        raise InputError(f"{folder}: mtvec.npz and mtcell.npz hold different languages. Extract both from one model.")
    return codes, np.hstack([embeddings, cells])


def load_shipped_vectors(kind: str = "mtboth") -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted ISO 639-3 codes and the vectors that come with the package."""
    return load_kind(SHIPPED_FOLDER, kind)
