"""Read and write `.npz` files of plain arrays with a format version. Nothing is ever unpickled."""

import zipfile
import zlib
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from .errors import InputError, check_format_version

MAX_UNPACKED_BYTES = 1_000_000_000  # 8,000 languages with 4,096 float64 values each take 260 MB
_VERSION = "format_version"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, TypeError, MemoryError, RuntimeError)


class ArrayFormat(NamedTuple):
    """A kind of file. `content` and `remedy` word the error for a file that is damaged, or of another kind."""

    version: int
    content: str
    remedy: str

    def read(
        self, path: str | PathLike[str] | BinaryIO, *names: str, optional: Sequence[str] = ()
    ) -> dict[str, np.ndarray]:
        """The named arrays in that order, or else all. They are read-only, because loaders cache and share them.

        Those of `optional` that the file has follow the named ones.
        """
        try:
            with zipfile.ZipFile(path) as packed:
                size = sum(member.file_size for member in packed.infolist())
            if size > MAX_UNPACKED_BYTES:
                raise ValueError(f"it unpacks to {size:,} bytes, and the limit is {MAX_UNPACKED_BYTES:,}")
            if not isinstance(path, str | PathLike):
                path.seek(0)
            with np.load(path, allow_pickle=False) as archive:
                if _VERSION in archive:  # users' own files have none
                    check_format_version(int(archive[_VERSION]), self.version, path)
                if not set(names) <= set(archive):
                    raise ValueError(f"its arrays are: {', '.join(archive) or 'none'}")
                wanted = [*names, *(name for name in optional if name in archive)]
                arrays = {name: np.asarray(archive[name]) for name in wanted or archive if name != _VERSION}
        except InputError:
            raise
        except _DAMAGE as error:
            raise self.refusal(path, error) from error
        for array in arrays.values():
            array.flags.writeable = False
        return arrays

    def write(self, path: str | PathLike[str], arrays: Mapping[str, Any]) -> None:
        from .atomic import atomic_file  # look-ups never write, and should not pay for this import

        members: dict[str, Any] = {_VERSION: self.version, **arrays}
        if objects := [name for name, array in members.items() if np.asarray(array).dtype.hasobject]:
            raise ValueError(f"{objects[0]} holds Python objects, which cannot be read without allow_pickle.")
        with atomic_file(path) as temporary, temporary.open("wb") as file:
            np.savez_compressed(file, **members)

    def refusal(self, path: object, reason: object) -> InputError:
        return InputError(f"{path} holds no {self.content} ({reason}). {self.remedy}")


def with_prefix(arrays: Mapping[str, np.ndarray], prefix: str) -> dict[str, np.ndarray]:
    """The arrays whose names begin with `prefix`, under the rest of their names."""
    return {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}
