"""Find data and models: in a folder that the user names, at a public address, or on the Hub."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from .atomic import atomic_file
from .caches import cache_folder
from .errors import HubError, InputError
from .files import StrPath
from .options import option

MIRROR_VARIABLE = "HF_CROSSLINGUAL_DATA_MIRROR"
PUBLIC_DATA_HOST = "https://raw.githubusercontent.com"
_MODEL_FILES = ["*.json", "*.safetensors", "*.txt", "*.model", "*.parquet", "*.npz", "*.tsv", "*.xz", "*.gz", "*.md"]
_OTHER_RUNTIMES = ["onnx/*", "openvino/*", "checkpoint-*"]
# GitHub limits anonymous requests, and does not always say for how long. These waits add up to seven minutes.
_PATIENCE = {"max_retries": 9, "base_wait_time": 1, "max_wait_time": 150}


class NotFoundError(HubError):
    """The server has no file at this address."""


def locate(data_dir: StrPath, name: str) -> Path:
    """The folder of the data set `name`, where `data_dir` is that folder or the one above it."""
    folder = Path(data_dir)
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder. {option('data_dir')} names a local copy of the {name} data.")
    return folder / name if (folder / name).is_dir() else folder


def content_hash(paths: Iterable[StrPath]) -> str:
    """A SHA-256 over the files' content, for cache keys: `datasets` does not notice an edited file."""
    digest = hashlib.sha256()
    for path in paths:
        with open(path, "rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()


def download(url: str, refresh: bool = False) -> Path:
    """Fetch a file once into the Hugging Face assets cache. Pin the address: only `refresh` asks again.

    A busy server is asked again, after the wait that it names or else a growing one.
    """
    import httpx2
    from huggingface_hub import constants
    from huggingface_hub.utils import http_stream_backoff

    url = url.replace(PUBLIC_DATA_HOST, os.environ.get(MIRROR_VARIABLE, PUBLIC_DATA_HOST))
    folder = cache_folder("downloads", hashlib.sha256(url.encode()).hexdigest()[:16])
    target = folder / url.rsplit("/", 1)[-1]
    if target.exists() and not refresh:
        return target
    if constants.HF_HUB_OFFLINE:
        raise HubError(f"{url} is not in the cache, and HF_HUB_OFFLINE is set. Unset it, or pass {option('data_dir')}.")
    broken_off = (httpx2.ReadTimeout, httpx2.ReadError, httpx2.RemoteProtocolError)  # with no network, fail at once
    try:
        with (
            http_stream_backoff(
                "GET", url, retry_on_exceptions=broken_off, follow_redirects=True, timeout=60, **_PATIENCE
            ) as response,
            atomic_file(target) as partial,
            partial.open("wb") as stream,
        ):
            response.raise_for_status()
            stream.writelines(response.iter_bytes())
    except Exception as error:
        reason = str(error).partition("\n")[0]
        is_missing = getattr(getattr(error, "response", None), "status_code", None) == 404
        raise (NotFoundError if is_missing else HubError)(
            f"Could not download {url}: {reason}. Try again, as finished files are kept, or pass {option('data_dir')}."
        ) from error
    return target


def resolve_model(name_or_folder: StrPath, revision: str | None = None) -> Path:
    """The folder of a saved model, downloading it if the name is a Hub repository. Pickles are never fetched."""
    from huggingface_hub import snapshot_download

    from .hub import explained_hub_errors

    name = os.fspath(name_or_folder)
    if Path(name).is_dir():
        return Path(name)
    if Path(name).exists() or name.startswith((".", "/", "~")) or name.count("/") > 1:
        raise InputError(f"{name}: no such folder. Name a saved model's folder, or a Hub repository as owner/name.")
    try:
        with explained_hub_errors(name):
            files = snapshot_download(
                name, revision=revision, allow_patterns=_MODEL_FILES, ignore_patterns=_OTHER_RUNTIMES
            )
    except (HubError, InputError) as error:  # `runs/mine` may as well be a folder as a repository
        raise type(error)(f"{name}: no such folder. If it is on the Hub: {error}") from error
    return Path(files)
