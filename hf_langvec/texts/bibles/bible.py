"""A Bible in memory, and how the numbered verses of a file find their lines in it."""

import logging
import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from hf_crosslingual.errors import InputError
from hf_langvec.texts.bibles.references import chapter_lines, verse_line
from hf_langvec.texts.bibles.versification import to_original

logger = logging.getLogger(__name__)

MAX_VERSE_LENGTH = 20_000  # characters; the longest verse in 731 translations has 4,072
_MIN_REPEATED_VERSES = 20
_VERSE_NUMBER = re.compile(r"\d{1,4}")


@dataclass(frozen=True)
class Bible:
    """A whole or partial translation.

    `verses` maps a line of the eBible layout (from 0, ascending) to its text. `spans` gives the number of lines that
    a text covers, where the translators joined verses.
    """

    verses: dict[int, str]
    spans: dict[int, int] = field(default_factory=dict)
    format: str = "ebible"


class Passage(NamedTuple):
    """A verse, or a run of joined verses, as a file numbers it."""

    book: str
    chapter: int
    first: int
    last: int
    text: str
    part: str = ""  # the b of 4b
    line: int = 0  # in the file


def has_words(text: str) -> bool:
    """False for placeholders, such as dots, a dash or a verse's number in brackets."""
    return any(map(str.isalpha, text))


def numbered_passage(book: str, chapter: str, verses: str, text: str, where: str) -> Passage:
    """Make a passage from numbers as they are written: verse "4", "4-6" or "4b"."""
    chapters, numbers = _VERSE_NUMBER.findall(chapter), [int(number) for number in _VERSE_NUMBER.findall(verses)]
    if not chapters or not numbers:
        raise InputError(
            f"{where}: found chapter {chapter[:20]!r} and verse {verses[:20]!r} in {book[:20]}, but both must be "
            "numbers. Correct the marker."
        )
    part = re.match(r"\d+!?([a-z]?)", verses)
    return Passage(book, int(chapters[0]), numbers[0], max(numbers), text, part[1] if part else "")


def clean_verse(text: str, where: str) -> str:
    """NFC with single plain spaces, and within the length limit."""
    text = " ".join(text.replace("\ufeff", "").split())  # zero-width spaces stay: they part Khmer and Thai words
    if len(text) > MAX_VERSE_LENGTH:
        raise InputError(
            f"{where}: found a verse of {len(text):,} characters, but the limit is {MAX_VERSE_LENGTH:,}. "
            "Check that the verse markers after it are intact."
        )
    return unicodedata.normalize("NFC", text)


def check_one_translation(passages: list[Passage], where: str) -> None:
    """A few verses may come in parts. Where most numbers of a book recur, joining them would mix unrelated texts."""
    numbers: dict[str, Counter[tuple[int, int]]] = defaultdict(Counter)
    for passage in passages:
        numbers[passage.book][passage.chapter, passage.first] += has_words(passage.text)
    for book, counts in numbers.items():
        repeated = [number for number, count in counts.items() if count > 1]
        if len(repeated) >= max(_MIN_REPEATED_VERSES, len(counts) / 2):
            chapter, verse = repeated[0]
            raise InputError(
                f"{where}: found {book[:20]} {chapter}:{verse} and {len(repeated) - 1:,} other verses of that book "
                "more than once. Give one translation, each book once, and check its chapter markers."
            )


def assemble(passages: list[Passage], format: str, where: str) -> Bible:
    """Put passages on their lines. Parts of one verse are joined, and so are extra verses at a chapter's end."""
    texts: dict[int, list[str]] = defaultdict(list)
    spans: dict[int, int] = {}
    unplaced: Counter[str] = Counter()
    for passage in to_original(passages):
        text = clean_verse(passage.text, f"{where}, {passage.book} {passage.chapter}:{passage.first}")
        if not has_words(text):
            continue
        chapters = chapter_lines().get(passage.book, [])
        if not 1 <= passage.chapter <= len(chapters):
            unplaced[f"{passage.book} {passage.chapter}" if chapters else passage.book[:20]] += 1
            continue
        first, last = (verse_line(passage.book, passage.chapter, verse) for verse in (passage.first, passage.last))
        texts[first].append(text)
        if last > first:
            spans[first] = max(spans.get(first, 1), last - first + 1)
    if unplaced:
        logger.warning(
            "%s: left out %d verses of books or chapters that the eBible layout lacks: %s",
            where,
            unplaced.total(),
            ", ".join(list(unplaced)[:10]),
        )
    verses = {line: clean_verse(" ".join(texts[line]), where) for line in sorted(texts)}
    return Bible(verses, spans, format)
