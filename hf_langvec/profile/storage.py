"""The stored form of the profile data: plain arrays with a format version, never pickle."""

from pathlib import Path
from typing import Any

import numpy as np

from hf_crosslingual.atomic import atomic_file
from hf_crosslingual.errors import check_format_version

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parents[1] / "shipped" / "profile"


def save_arrays(path: Path, arrays: dict[str, Any]) -> None:
    with atomic_file(path) as temporary:
        np.savez_compressed(temporary, allow_pickle=False, format_version=FORMAT_VERSION, **arrays)


def load_arrays(path: Path) -> dict[str, np.ndarray]:
    with np.load(path, allow_pickle=False) as archive:
        check_format_version(int(archive["format_version"]), FORMAT_VERSION, path)
        return {name: archive[name] for name in archive.files if name != "format_version"}
