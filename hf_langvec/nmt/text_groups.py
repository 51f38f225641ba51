"""Tell apart the ways in which a caller gives texts, and group the texts by language."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath
from hf_crosslingual.options import option
from hf_crosslingual.tables.named_records import Dataset, refuse_splits
from hf_langvec.nmt.corpus.translations import language_of_file
from hf_langvec.profile.sources import MIN_SEGMENTS

Text = StrPath | Dataset | Sequence[str] | Sequence[tuple[str, str]]
Texts = Text | Iterable[Text] | Mapping[str, Text]

_FILE_NAME = re.compile(r"\S+\.[A-Za-z][A-Za-z0-9]{1,6}|[\w.~:-]*(?:[/\\][\w.-]*)+")


def list_texts(texts: Texts | None, language: str | Sequence[str] | None) -> tuple[list[Text], list[str | None]]:
    """The texts, and the language of each as it was given, or None. Without texts, just the languages."""
    languages: list[str | None] = [language] if isinstance(language, str) else list(language or [])
    if texts is None:
        return [], languages
    refuse_splits(texts)
    if isinstance(texts, Mapping):
        if languages:
            raise InputError(f"The keys of the dictionary name the languages, so leave out {option('language')}.")
        listed = [(text, name) for name, value in texts.items() for text in _as_texts(value)]
    else:
        found = _as_texts(texts)
        if languages and len(languages) != len(found):
            raise InputError(f"Found {len(found)} texts and {len(languages)} {option('language')}. Give one for each.")
        listed = list(zip(found, languages or [None] * len(found), strict=True))
    if not (listed := [part for text, name in listed for part in _by_language_column(text, name)]):
        raise InputError("Found no text. Give a file, a data set or a list of sentences.")
    return [text for text, _ in listed], [name for _, name in listed]


def _as_texts(texts: Any) -> list[Text]:
    if isinstance(texts, Dataset):
        return [texts]
    if isinstance(texts, str | os.PathLike):
        if not _is_path(texts) and len(str(texts).split()) > 1:
            raise InputError(f"{str(texts)[:60]!r}: no such file. To give the text itself, put it in a list.")
        return [_existing(texts)]
    if hasattr(texts, "columns") or isinstance(texts, Mapping) or not isinstance(texts, Iterable):
        raise InputError(f"Found a {type(texts).__name__}. Give a file, a `datasets.Dataset` or a list of sentences.")
    items = list(texts)
    if not items:
        return []
    if are_pairs(items):
        return [list(map(tuple, items))]
    if not all(isinstance(item, str) for item in items):
        return [text for item in items for text in _as_texts(item)]
    # By the majority, so that a mistyped name among files is reported, and a word that names a folder is still a word.
    return list(map(_existing, items)) if 2 * sum(map(_is_path, items)) >= len(items) else [items]


def are_pairs(items: Sequence[Any]) -> bool:
    """Tuples of two are (English, translation) pairs. So are many lists of two sentences, as JSON has them."""
    if all(isinstance(item, tuple) and len(item) == 2 for item in items):
        return True
    return (
        len(items) >= MIN_SEGMENTS
        and all(
            isinstance(item, list) and len(item) == 2 and all(isinstance(side, str) for side in item) for item in items
        )
        and not all(map(_is_path, items[0]))
    )


def _is_path(name: StrPath) -> bool:
    return not isinstance(name, str) or bool(_FILE_NAME.fullmatch(name[:1000])) or os.path.exists(name)


def _existing(path: StrPath) -> Path:
    os.stat(path)
    return Path(path)


def _by_language_column(text: Any, language: str | None) -> list[tuple[Text, str | None]]:
    """A data set with a column `language` is one text for each of its languages."""
    if not (isinstance(text, Dataset) and hasattr(text, "unique") and "language" in text.features):
        return [(text, language)]
    dataset: Any = text.with_format(None)
    rows: dict[Any, list[int]] = {}
    for row, value in enumerate(dataset["language"][:]):
        rows.setdefault(value, []).append(row)
    if language and len(rows) > 1:
        raise InputError(f"The data set holds {len(rows)} languages. Filter it, or leave out {option('language')}.")
    names = getattr(dataset.features["language"], "names", None)  # of a ClassLabel
    return [(dataset.select(rows[value]), language or (names[value] if names else value)) for value in rows]


def group_by_language(texts: Sequence[Text], codes: Sequence[str | None]) -> dict[str, list[Text]]:
    """A text without a code has the one in its file's name. Failing that, it stands for itself."""
    groups: dict[str, list[Text]] = {}
    for number, (text, code) in enumerate(zip(texts, codes, strict=False), start=1):
        own_name = (language_of_file(text) or str(text)) if isinstance(text, Path) else f"text {number}"
        groups.setdefault(code or own_name, []).append(text)
    return groups
