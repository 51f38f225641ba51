"""Read and write the shipped tables: compressed NumPy archives of plain arrays, each with a format version."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from hf_crosslingual.errors import check_format_version

FORMAT_VERSION = 1
TABLES = Path(__file__).resolve().parents[1] / "shipped" / "tables"


def read_arrays(path: Path, *names: str) -> list[np.ndarray]:
    """Unpack only the named arrays. They are read-only, because loaders cache and share them."""
    with np.load(path, allow_pickle=False) as archive:
        check_format_version(int(archive["format_version"]), FORMAT_VERSION, str(path))
        arrays = [archive[name] for name in names]
    for array in arrays:
        array.flags.writeable = False
    return arrays


def write_arrays(path: Path, arrays: Mapping[str, np.ndarray]) -> None:
    from hf_crosslingual.atomic import atomic_file  # look-ups never write, and should not pay for this import

    with atomic_file(path) as temporary, temporary.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, format_version=np.array(FORMAT_VERSION), **arrays)
