"""The two formats with a verse on each line: the eBible layout and the Parallel Bible Corpus (PBC)."""

import re

from hf_crosslingual.errors import InputError

from .bible import Bible, Passage, clean_verse
from .references import LINE_COUNT, book_code

# BBCCCVVV, then the text. A spreadsheet drops the leading zero of the first nine books.
PBC_LINE = re.compile(r"\s*(\d{1,2})(\d{3})(\d{3})(?:\s+(.*))?")


def has_ebible_length(lines: list[str]) -> bool:
    return len(lines) >= LINE_COUNT and not "".join(lines[LINE_COUNT:]).strip()


def parse_ebible(lines: list[str], where: str) -> Bible:
    """An empty line is a missing verse, and `<range>` a verse whose text is in the nearest text above."""
    if "".join(lines[LINE_COUNT:]).strip():
        raise InputError(
            f"{where}: found text after line {LINE_COUNT:,}, where the eBible layout ends. "
            "Check that no verse is broken over several lines."
        )
    verses: dict[int, str] = {}
    spans: dict[int, int] = {}
    for line, raw in enumerate(lines):
        if not raw:
            continue
        text = clean_verse(raw, f"{where}, line {line + 1}")
        if text[:8].lower() == "<range>":
            if verses:
                start = next(reversed(verses))
                spans[start] = line - start + 1
        elif text:
            verses[line] = text
    return Bible(verses, spans, "ebible")


def parse_pbc(lines: list[str], where: str) -> list[Passage]:
    """A verse number without text means that the verse above holds it."""
    passages: list[Passage] = []
    for number, line in enumerate(lines, start=1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        match = PBC_LINE.fullmatch(line)
        if match is None:
            raise InputError(
                f"{where}, line {number}: found {line[:40]!r}, but a PBC line is a verse number such as 41001001, "
                "a tab and the text. Mend the line, or put # before it."
            )
        book, chapter, verse = book_code(str(int(match[1]))), int(match[2]), int(match[3])
        if match[4] and match[4].strip():
            passages.append(Passage(book, chapter, verse, verse, match[4]))
        elif passages and passages[-1][:2] == (book, chapter) and passages[-1].last == verse - 1:
            passages[-1] = passages[-1]._replace(last=verse)
    return passages
