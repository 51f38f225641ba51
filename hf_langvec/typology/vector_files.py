"""Language vectors as .npz files with the arrays `codes` and `vectors`. Needs NumPy alone, and never unpickles."""

import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from hf_crosslingual.atomic import atomic_file
from hf_crosslingual.errors import InputError, check_format_version

FORMAT_VERSION = 1
MAX_UNPACKED_BYTES = 1_000_000_000  # 8,000 languages with 4,096 float64 values each take 260 MB
SHIPPED_FOLDER = Path(__file__).parent.parent / "shipped" / "vectors"
SHIPPED_KINDS = ("lmvec", "mtvec", "mtcell", "mtboth")
VARIANT_KINDS = ("mtcell-final", "mthidden")  # the paper's footnote 4
KINDS = (*SHIPPED_KINDS, *VARIANT_KINDS)


def save_vectors(path: str | Path, codes: Iterable[str], vectors: np.ndarray, **arrays: np.ndarray) -> None:
    """Write one row of `vectors` for each code, and any further named arrays."""
    contents = {"codes": np.array(list(codes), dtype=str), "vectors": vectors, "format_version": FORMAT_VERSION}
    with atomic_file(path) as partial, partial.open("wb") as file:
        np.savez_compressed(file, **contents, **arrays)  # type: ignore[arg-type]


def load_vectors(path: str | Path) -> tuple[np.ndarray, np.ndarray]:
    """Return the codes, and the vectors as float32 of shape (languages, width)."""
    expected = "Expected a file from numpy.savez(path, codes=[...], vectors=matrix), with plain strings and numbers."
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size > MAX_UNPACKED_BYTES:
            raise ValueError(f"it unpacks to {size:,} bytes, and the limit is {MAX_UNPACKED_BYTES:,}")
        with np.load(path, allow_pickle=False) as arrays:
            version = int(arrays["format_version"]) if "format_version" in arrays else FORMAT_VERSION
            check_format_version(version, FORMAT_VERSION, path)
            if not {"codes", "vectors"} <= set(arrays):
                raise ValueError(f"its arrays are: {', '.join(arrays) or 'none'}")
            codes, vectors = arrays["codes"].astype(str), arrays["vectors"].astype(np.float32)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, TypeError, MemoryError, RuntimeError) as error:
        raise InputError(f"{path} holds no language vectors ({error}). {expected}") from error
    if codes.ndim != 1 or vectors.ndim != 2 or len(codes) != len(vectors) or not vectors.size:
        raise InputError(f"{path}: codes has shape {codes.shape} and vectors {vectors.shape}. Expected one row a code.")
    if not np.isfinite(vectors).all():
        code = codes[np.isfinite(vectors).all(axis=1).argmin()]
        raise InputError(f"{path}: the vector of {code} holds NaN or infinity. Expected finite numbers.")
    return codes, vectors


def load_kind(folder: Path, kind: str) -> tuple[np.ndarray, np.ndarray]:
    """Read `<kind>.npz` from a folder. MTBoth is not stored: it is MTVec and MTCell side by side."""
    if kind not in KINDS:
        raise InputError(f"Unknown kind of vector {kind!r}. Expected one of {', '.join(KINDS)}.")
    if kind != "mtboth":
        return load_vectors(folder / f"{kind}.npz")
    (codes, embeddings), (cell_codes, cells) = load_kind(folder, "mtvec"), load_kind(folder, "mtcell")
    if not np.array_equal(codes, cell_codes):
        raise InputError(f"{folder}: mtvec.npz and mtcell.npz hold different languages. Extract both from one model.")
    return codes, np.hstack([embeddings, cells])


def load_shipped_vectors(kind: str = "mtboth") -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted ISO 639-3 codes and the vectors that come with the package."""
    return load_kind(SHIPPED_FOLDER, kind)
