"""Keep the model's answers on disk, by the content of each pair and of everything that answered it."""

import hashlib
import io
import json
import logging
import pickle
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import constants

from hf_crosslingual.caches import cache_folder
from hf_lexrel.audit.checks.problems import TermPair
from hf_lexrel.audit.scoring.relations import Classifier, PairPrediction, PairPredictor

logger = logging.getLogger(__name__)

MOST_PAIRS = 200_000  # about 0.8 GB. Those that have gone unused the longest make room.
LARGE_FILE = 20_000_000  # bytes
_PACKAGE = Path(__file__).parents[2]
_LIBRARIES = ("hf-crosslingual", "torch", "transformers", "tokenizers", "simplemma", "onnxruntime", "wordfreq")
_TABLES = """
    CREATE TABLE IF NOT EXISTS answers (key BLOB PRIMARY KEY, answer BLOB);
    CREATE TABLE IF NOT EXISTS uses (key BLOB PRIMARY KEY, time REAL) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS files (stamp TEXT PRIMARY KEY, digest BLOB);
"""


def cache_file() -> Path:
    return cache_folder("audit") / "scores.sqlite"


def fingerprint(pipeline: Any) -> str:
    """Of the model's files, its precision and device, the lexicon, and the code. Empty if the files do not say all."""
    model: Any = getattr(pipeline, "model", None)
    if not getattr(model, "name_or_path", "") or not hasattr(model.config, "encoder_name"):
        return ""
    folders = [Path(model.name_or_path)]
    if getattr(model.config, "adapter_rank", None):  # the encoder's own weights lie elsewhere
        if Path(model.config.encoder_name).is_dir():
            folders.append(Path(model.config.encoder_name))
        elif not model.config.encoder_revision:
            return ""
    files = [file for folder in folders for file in sorted(folder.iterdir()) if file.is_file()]
    for pattern in ("*.py", "audit/**/*.py", "lexicon/**/*.py", "shipped/*/*.npz", "shipped/lexicon/**/*"):
        files += sorted(filter(Path.is_file, _PACKAGE.glob(pattern)))
    layers = [type(module).__name__ for module in model.modules()]  # int8 has its own
    types = sorted({str(parameter.dtype) for parameter in model.parameters()})
    settings = [layers, types, model.device.type, pipeline.use_lexicon, *map(version, _LIBRARIES)]
    hashed = hashlib.sha256(json.dumps(settings).encode())
    for file in files:
        hashed.update(_remembered_digest(file) if file.stat().st_size > LARGE_FILE else _digest(file))
    return hashed.hexdigest()


def _digest(file: Path) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


def _remembered_digest(file: Path) -> bytes:
    """A whole model takes seconds to read, so it is read again only once it has been touched."""
    status = file.stat()
    stamp = json.dumps([str(file.resolve()), status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns])
    with _connect() as database, database:
        database.executescript(_TABLES)
        if row := database.execute("SELECT digest FROM files WHERE stamp = ?", [stamp]).fetchone():
            return row[0]
        digest = _digest(file)
        database.execute("REPLACE INTO files VALUES (?, ?)", [stamp, digest])
        return digest


def _array(content: bytes, dtype: str, shape: tuple[int, ...]) -> np.ndarray:
    return np.frombuffer(content, np.dtype(dtype)).reshape(shape)


class _Writer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return _array, (value.tobytes(), value.dtype.str, value.shape)
        return (type(value.item()), (value.item(),)) if isinstance(value, np.generic) else NotImplemented


class _Reader(pickle.Unpickler):
    """CI may restore a cache that another branch wrote, so it can hold nothing but numbers, text and named tuples."""

    def find_class(self, module: str, name: str) -> Any:
        if module == "builtins" or module.startswith(f"{__package__}."):
            found = super().find_class(module, name)
            if found in (_array, float, int, bool, str) or (isinstance(found, type) and issubclass(found, tuple)):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of an answer")


def _packed(prediction: PairPrediction) -> bytes:
    _Writer(stream := io.BytesIO()).dump(prediction)
    return stream.getvalue()


def _connect() -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(cache_file(), timeout=30))


def _look_up(keys: dict[TermPair, bytes]) -> dict[TermPair, PairPrediction]:
    with _connect() as database:
        database.executescript(_TABLES)
        rows = (
            (p, database.execute("SELECT answer FROM answers WHERE key = ?", [k]).fetchone()) for p, k in keys.items()
        )
        return {pair: _Reader(io.BytesIO(row[0])).load() for pair, row in rows if row}


def _store(keys: dict[TermPair, bytes], new: dict[TermPair, PairPrediction]) -> None:
    with _connect() as database, database:
        answers = ((keys[pair], _packed(prediction)) for pair, prediction in new.items())
        database.executemany("REPLACE INTO answers VALUES (?, ?)", answers)
        database.executemany("REPLACE INTO uses VALUES (?, ?)", ((key, time.time()) for key in keys.values()))
        if new and (surplus := database.execute("SELECT count(*) FROM uses").fetchone()[0] - MOST_PAIRS) > 0:
            oldest = database.execute("SELECT key FROM uses ORDER BY time LIMIT ?", [surplus]).fetchall()
            database.executemany("DELETE FROM answers WHERE key = ?", oldest)
            database.executemany("DELETE FROM uses WHERE key = ?", oldest)


class CachedPredictor(PairPredictor):
    """Asks the model only what it has not answered before. The list and the rules are weighed anew in each run."""

    def __init__(self, pipeline: Classifier, holds_messages: bool) -> None:
        super().__init__(pipeline, holds_messages)
        self._fingerprint = ""  # empty while nothing is cached
        with self._giving_up_on_failure():
            self._fingerprint = fingerprint(pipeline)

    def _ask(self, pairs: Sequence[TermPair]) -> Iterator[PairPrediction]:
        keys = {pair: hashlib.sha256(json.dumps([self._fingerprint, pair]).encode()).digest()[:16] for pair in pairs}
        known = {}
        with self._giving_up_on_failure():
            known = _look_up(keys) if self._fingerprint else {}
        missing = [pair for pair in pairs if pair not in known]
        new = dict(zip(missing, super()._ask(missing), strict=True)) if missing else {}
        if self._fingerprint:
            with self._giving_up_on_failure():
                _store(keys, new)
        return (known.get(pair) or new[pair] for pair in pairs)

    @contextmanager
    def _giving_up_on_failure(self) -> Iterator[None]:
        """A cache that is damaged, read-only or on a full disk is no reason to stop an audit."""
        try:
            yield
        except (OSError, EOFError, TypeError, ValueError, sqlite3.Error, pickle.UnpicklingError) as error:
            folder = Path(constants.HF_ASSETS_CACHE, "hf-crosslingual", "audit")
            logger.warning("Scores are not cached: %s. If %s is damaged, delete it.", error, folder)
            self._fingerprint = ""
