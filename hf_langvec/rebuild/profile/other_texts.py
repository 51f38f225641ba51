"""Texts beyond the Gospels, to learn from and to test on: sentence pairs, and the Old Testament."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from tqdm import tqdm

from hf_crosslingual.errors import InputError
from hf_crosslingual.text import read_lines
from hf_langvec.databases.uriel import load_uriel
from hf_langvec.profile.english.data import EnglishData
from hf_langvec.profile.linking.linked_text import ParallelText, align_bible, align_pairs, take_pairs, without_english
from hf_langvec.rebuild.profile.fitting import Sample
from hf_langvec.rebuild.profile.samples import cached_signals
from hf_langvec.texts.bibles import Bible, read_bible
from hf_langvec.texts.bibles.references import book_lines
from hf_langvec.texts.collections import PairedText, first_texts
from hf_langvec.texts.samples import split_sentences

PAIR_SETS = ("flores200-devtest", "ntrex", "pud", "tatoeba-laser", "tico19")
WHOLE_BIBLES = ("cmn", "deu", "hin", "spa")


def _sample(codes: Iterable[str], texts: Iterable[ParallelText], data: EnglishData, stored: Path) -> Sample:
    return Sample(np.array(list(codes)), cached_signals(stored, tqdm(texts, desc=stored.stem, delay=1), data))


def _align(pairs: Iterable[tuple[str, str]], data: EnglishData) -> ParallelText:
    return align_pairs(take_pairs(pairs)[0], data.tagger)


def _documented_texts(data_dir: Path, collection: str) -> dict[str, PairedText]:
    """The first text of each language that URIEL documents."""
    documented = set(load_uriel().documented_codes())
    return {code: text for code, text in first_texts(data_dir, collection).items() if code in documented}


def collection_sample(
    data_dir: Path, collection: str, data: EnglishData, cache: Path, lines: int | None = None
) -> Sample:
    texts = _documented_texts(data_dir, collection)
    linked = (_align(text.read()[:lines], data) for text in texts.values())
    return _sample(texts, linked, data, cache / f"{collection}-{lines or 'all'}.npz")


def untranslated_sample(data_dir: Path, data: EnglishData, cache: Path) -> Sample:
    """The Declaration with its English taken away."""
    texts = _documented_texts(data_dir, "udhr")
    sentences = (dict.fromkeys(split_sentences(side for _, side in text.read())) for text in texts.values())
    return _sample(texts, (without_english(each, data.tagger) for each in sentences), data, cache / "udhr-alone.npz")


def sentence_pair_sample(folder: Path, data: EnglishData, cache: Path) -> Sample:
    """Each of PAIR_SETS in Hindi, then each in Chinese."""
    languages = {"hin": "hi", "cmn": "zh"}
    stems = [(folder / f"en-{short}" / name, short) for short in languages.values() for name in PAIR_SETS]
    pairs = (zip(read_lines(f"{stem}.en.xz"), read_lines(f"{stem}.{short}.xz"), strict=True) for stem, short in stems)
    codes = (code for code in languages for _ in PAIR_SETS)
    return _sample(codes, (_align(rows, data) for rows in pairs), data, cache / "pairs.npz")


def book_sample(files: dict[str, Path], book: str, data: EnglishData, cache: Path) -> Sample:
    """One book of each of the WHOLE_BIBLES."""
    if missing := [code for code in WHOLE_BIBLES if code not in files]:
        raise InputError(f"Found no Bible in {', '.join(missing)}, on which the model is tested. Check --data-dir.")
    lines = book_lines(book, book)
    bibles = (read_bible(files[code], "utf-8") for code in WHOLE_BIBLES)
    parts = (Bible({line: text for line, text in full.verses.items() if line in lines}, full.spans) for full in bibles)
    return _sample(WHOLE_BIBLES, (align_bible(part, data.bible) for part in parts), data, cache / f"{book}.npz")
