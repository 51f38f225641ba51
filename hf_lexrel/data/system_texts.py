"""Translations that Debian installs under /usr/share: FreeDict's dictionaries, and programs' message catalogues."""

import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

import regex
from babel.messages.mofile import read_mo

from hf_lexrel.lexicon.spelling import without_reading_aids

MAX_WORDS = 5
_HEADWORD = re.compile(r"([A-Za-z][A-Za-z' -]*?) /.*/.*")
_NOTES = re.compile(r"<[^>]*>|\([^)]*\)|\[[^\]]*\]|\{[^}]*\}|^\d+\. | \d+\.$")
_ACCELERATOR = re.compile(r"\s*\([_&]\w\)|[_&]")
_PLAIN = regex.compile(r"\p{L}[\p{L}\p{M}\u200c\u200d '’-]*")


def is_kept_for_tests(english: str) -> bool:
    """One English term in five is never trained on from these sources, so that they can also measure a model."""
    return zlib.crc32(english.lower().encode()) % 5 == 0


def _is_short_and_plain(term: str) -> bool:
    return bool(_PLAIN.fullmatch(term)) and term.count(" ") < MAX_WORDS


def freedict_file(share: str | Path, code: str) -> Path:
    return Path(share) / "dictd" / f"freedict-eng-{code}.dict.dz"


def translations_on(line: str) -> Iterator[str]:
    """The short terms on one line of a FreeDict entry, without their notes."""
    for term in re.split("[,;]", _NOTES.sub("", line)):
        term = without_reading_aids(" ".join(term.replace("~", " ").split()))
        if _is_short_and_plain(term):
            yield term


def read_freedict(path: Path) -> Iterator[tuple[str, str]]:
    """Each English headword with the translations on its first line. Later lines differ by dictionary."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        lines = filter(None, map(str.strip, file))
        for line in lines:
            if headword := _HEADWORD.fullmatch(line):
                yield from ((headword[1], term) for term in translations_on(next(lines, "")))


def catalogue_file(share: str | Path, language: str, domain: str) -> Path:
    return Path(share) / "locale" / {"zh": "zh_CN"}.get(language, language) / "LC_MESSAGES" / f"{domain}.mo"


def read_short_messages(path: Path) -> Iterator[tuple[str, str]]:
    """The translated messages of a few plain words, without accelerators and closing punctuation."""
    with path.open("rb") as file:
        catalogue = read_mo(file)
    for message in catalogue:
        if isinstance(message.id, str) and isinstance(message.string, str):
            english, foreign = (
                _ACCELERATOR.sub("", text).strip(" .:…\xa0：。") for text in (message.id, message.string)
            )
            if _is_short_and_plain(english) and _is_short_and_plain(foreign) and english.lower() != foreign.lower():
                yield english, foreign
