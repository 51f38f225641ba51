"""Measure the signals of each Bible, whole and in excerpts, and keep them on disk: this is the slow part of a build."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from tqdm import tqdm

from hf_crosslingual.arrays import with_prefix
from hf_crosslingual.errors import InputError
from hf_langvec.profile.english.data import EnglishData
from hf_langvec.profile.linking.linked_text import MAX_VERSES, ParallelText, align_bible
from hf_langvec.profile.signals.measure import Signals, measure
from hf_langvec.profile.storage import PROFILE_FORMAT
from hf_langvec.texts.bibles import Bible, read_bible


def corpus_files(folder: Path) -> dict[str, Path]:
    """The first translation of each language, from files named `<ISO 639-3>-<id>.txt.xz`."""
    files: dict[str, Path] = {}
    for path in sorted(folder.glob("???-*.txt*")):
        files.setdefault(path.name.partition("-")[0], path)
    if not files:
        raise InputError(f"{folder} holds no file named like eng-engwebp.txt.xz. Check --data-dir.")
    return files


def excerpt(bible: Bible, size: int, code: str) -> Bible:
    """A run of verses from a place that is random, and fixed for the language and size."""
    lines = list(bible.verses)
    start = np.random.default_rng([zlib.crc32(code.encode()), size]).integers(max(len(lines) - size, 0) + 1)
    return Bible({line: bible.verses[line] for line in lines[start : start + size]}, bible.spans)


def cached_signals(stored: Path, texts: Iterable[ParallelText], data: EnglishData) -> Signals:
    """The signals of `texts`, which are not read if the file `stored` exists. Delete it when a signal changes."""
    if not stored.exists():
        signals = Signals.stack([measure(text, data) for text in texts])
        arrays = {f"block_{name}": block.astype(np.float16) for name, block in signals.blocks.items()}
        arrays |= {f"names_{name}": np.array(names) for name, names in signals.names.items()}
        PROFILE_FORMAT.write(stored, {**arrays, "evidence": signals.evidence})
    arrays = PROFILE_FORMAT.read(stored)
    blocks = {name: block.astype(np.float32) for name, block in with_prefix(arrays, "block_").items()}
    names = {name: array.tolist() for name, array in with_prefix(arrays, "names_").items()}
    return Signals(blocks, names, arrays["evidence"])


def _texts(code: str, path: Path, sizes: tuple[int, ...], data: EnglishData) -> Iterator[ParallelText]:
    bible = read_bible(path, "utf-8")
    for size in sizes:
        yield align_bible(bible if size == MAX_VERSES else excerpt(bible, size, code), data.bible)


def measure_corpus(files: dict[str, Path], sizes: tuple[int, ...], data: EnglishData, cache: Path) -> list[Signals]:
    """For each size, the signals of every language."""
    languages = [
        cached_signals(cache / f"{code}-{'-'.join(map(str, sizes))}.npz", _texts(code, path, sizes, data), data)
        for code, path in tqdm(files.items(), unit="Bible")
    ]
    return [Signals.stack([signals.rows(np.array([row])) for signals in languages]) for row in range(len(sizes))]
