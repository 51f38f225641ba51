"""Fetch the sets that sources.yaml lists. A file that is already there is left as it is."""

import argparse
import functools
import logging
import lzma
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import yaml

from ..atomic import atomic_directory, atomic_file
from ..downloads import PUBLIC_DATA_HOST, NotFoundError, download
from ..errors import HubError, InputError

logger = logging.getLogger(__name__)


class DataFile(NamedTuple):
    name: str  # its path in the data directory
    url: str
    conversion: str


@functools.cache
def _sources() -> dict[str, list[dict]]:
    return dict(yaml.safe_load(Path(__file__).with_name("sources.yaml").read_text(encoding="utf-8")))


def set_names() -> list[str]:
    return list(_sources())


def data_files(name: str) -> Iterator[DataFile]:
    for source in _sources()[name]:
        for parts in (item.split() for item in source.get("each", [""])):
            url = f"{PUBLIC_DATA_HOST}/{quote(source['from'].format(*parts))}"
            yield DataFile(f"{name}/{source['file'].format(*parts)}", url, source.get("through", "unchanged"))


def store(content: bytes, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_file(path) as partial:
        partial.write_bytes(lzma.compress(content, preset=1) if path.suffix == ".xz" else content)


def _fetch(file: DataFile, path: Path) -> None:
    from . import conversions

    if file.url.endswith(".zip") and file.conversion == "unchanged":  # it holds one folder, of the same name
        archive = download(file.url)
        with atomic_directory(path) as partial:
            shutil.unpack_archive(archive, partial)
            for item in list((partial / path.name).iterdir()):
                item.rename(partial / item.name)
            (partial / path.name).rmdir()
    else:
        store(getattr(conversions, file.conversion)(file.url, file.name), path)


def fetch_sets(folder: Path, names: Sequence[str]) -> None:
    """A file that has gone from its address does not hold up the others, and is named at the end."""
    gone = []
    for name in names:
        missing = [file for file in data_files(name) if not (folder / file.name).exists()]
        logger.info("%s: %s", name, f"fetching {len(missing)} file(s)" if missing else "already there")
        for file in missing:
            try:
                _fetch(file, folder / file.name)
            except NotFoundError:
                gone.append(f"{file.name} ({file.url})")
    if gone:
        raise HubError(f"The rest is in {folder}, but these are not at their addresses: {', '.join(gone)}.")


def add_data_arguments(parser: argparse.ArgumentParser, usual: Sequence[str]) -> None:
    parser.add_argument("folder", type=Path, metavar="DATA", help="the folder to fill, and then give as --data-dir")
    parser.add_argument("sets", nargs="*", default=usual, metavar="SET", help=f"default: {', '.join(usual)}")


def chosen_sets(args: argparse.Namespace) -> list[str]:
    if unknown := [name for name in args.sets if name.lower() not in set_names()]:
        raise InputError(f"Unknown set {unknown[0]!r}. Choose from {', '.join(set_names())}.")
    return [name.lower() for name in args.sets]
