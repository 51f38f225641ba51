"""A `datasets` builder for Bibles aligned with English, split by verse."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import datasets
import pyarrow as pa
from datasets.builder import Key

from hf_crosslingual.downloads import content_hash
from hf_langvec.nmt.corpus.alignment import SPLITS, align_verses, rows_of_split
from hf_langvec.nmt.corpus.translations import (
    DEFAULT_ENGLISH,
    Translation,
    find_translations,
    in_languages,
    split_english,
)
from hf_langvec.texts.bibles import read_bible, verse_references

COLUMNS = ("source", "english", "language", "verse", "translation")


def _reference(line: int, verse_count: int) -> str:
    """Return `MAT 1:2`, or for a range `MAT 1:2-4` or `MAT 1:25-MAT 2:1`."""
    first, last = verse_references()[line], verse_references()[line + verse_count - 1]
    if verse_count == 1:
        return first
    return f"{first}-{last.removeprefix(first.partition(':')[0] + ':')}"


class BibleBuilder(datasets.ArrowBasedBuilder):
    """One row for each verse, or range of verses, that both a translation and the English Bible hold."""

    VERSION = datasets.Version("1.0.0")

    def __init__(self, translations: Sequence[Translation], english: Translation, **kwargs: Any) -> None:
        self.translations, self.english = translations, english
        names = [(translation.language, translation.name) for translation in translations]
        key = f"{names}{content_hash(translation.path for translation in (english, *translations))}"
        super().__init__(hash=hashlib.sha256(key.encode()).hexdigest()[:16], **kwargs)

    def _info(self) -> datasets.DatasetInfo:
        features = datasets.Features({name: datasets.Value("string") for name in COLUMNS})
        return datasets.DatasetInfo(description="Bible verses with their English translation.", features=features)

    def _split_generators(self, dl_manager: datasets.DownloadManager) -> list[datasets.SplitGenerator]:
        return [datasets.SplitGenerator(split, gen_kwargs={"split": split}) for split in SPLITS]

    def _generate_tables(self, split: str) -> Iterator[tuple[Key, pa.Table]]:
        english = read_bible(self.english.path)
        for number, translation in enumerate(self.translations):
            pairs = rows_of_split(align_verses(read_bible(translation.path), english), split)
            verses = list(map(_reference, pairs["line"].to_pylist(), pairs["verse_count"].to_pylist()))
            languages, names = [translation.language] * len(pairs), [translation.name] * len(pairs)
            columns = [pairs["source"], pairs["english"], languages, verses, names]
            yield Key(number, 0), pa.table(columns, schema=self.info.features.arrow_schema)


def load_bible_dataset(
    translations: str | Path | Sequence[Translation] | None,
    english: Any = DEFAULT_ENGLISH,
    cache_dir: str | Path | None = None,
    *,
    languages: Collection[str] | None = None,
) -> datasets.DatasetDict:
    """Return the memory-mapped splits `train`, `validation` and `test`: `load_bible_dataset(folder, ["deu", "kor"])`.

    The first argument is a folder of Bibles, None to download them, or the translations themselves. The second is the
    list of `languages` (by default, all), or else the English Bible or its name.
    """
    if not isinstance(english, (str, Translation)):
        english, languages = DEFAULT_ENGLISH, english
    languages = [languages] if isinstance(languages, str) else languages
    if translations is None or isinstance(translations, (str, PathLike)):  # `datasets` replaces Path here
        translations = find_translations(translations, languages, getattr(english, "name", english))
    if isinstance(english, str):
        english, translations = split_english(translations, english, languages)
    chosen = in_languages(translations, languages)
    builder = BibleBuilder(chosen, english, cache_dir=None if cache_dir is None else str(cache_dir))
    builder.download_and_prepare()
    return builder.as_dataset()
