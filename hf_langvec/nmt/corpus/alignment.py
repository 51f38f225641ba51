"""Pair the verses of a Bible with English, and split them by verse.

The split depends on the verse alone, so a held-out verse is held out in every language.
"""

import zlib
from collections.abc import Iterable
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hf_langvec.texts.bibles import Bible
from hf_langvec.texts.bibles.references import LINE_COUNT, book_lines

SPLITS = ("train", "validation", "test")
NO_LINE = -1  # of a sentence that is no verse
HELD_OUT_PERCENT = 2  # for validation, and again for test

PAIR_SCHEMA = pa.schema(
    [
        ("line", pa.int32()),
        ("verse_count", pa.int32()),
        ("split", pa.int8()),
        ("source", pa.string()),
        ("english", pa.string()),
    ]
)


@cache
def split_of(line: int) -> int:
    """Return the index in `SPLITS` of the verse on this line (counted from 0)."""
    percentile = zlib.crc32(str(line).encode()) % 100
    if percentile < HELD_OUT_PERCENT:
        return SPLITS.index("test")
    return SPLITS.index("validation" if percentile < 2 * HELD_OUT_PERCENT else "train")


def _covers(bible: Bible, starts: list[int], lines: range) -> bool:
    """Whether the texts that begin at `starts` leave none of `lines` out."""
    return len({line for start in starts for line in range(start, start + bible.spans.get(start, 1))}) == len(lines)


def align_verses(source: Bible, english: Bible) -> pa.Table:
    """Pair two Bibles, leaving out the verses that either lacks.

    A verse range becomes one row with the text of all its verses. If one of them is held out, the row is too.
    """
    rows, end = [], 0
    for start, text in source.verses.items():
        if start < end or start not in english.verses:
            continue
        line, end = start, start + 1
        while line < end:  # grow until no range of either side is cut
            end = max(end, line + source.spans.get(line, 1), line + english.spans.get(line, 1))
            line += 1
        if end == start + 1:
            rows.append((start, 1, split_of(start), text, english.verses[start]))
            continue
        lines = range(start, end)
        sides = [(bible, [line for line in lines if line in bible.verses]) for bible in (source, english)]
        if all(_covers(bible, starts, lines) for bible, starts in sides):
            source_text, english_text = (" ".join(bible.verses[line] for line in starts) for bible, starts in sides)
            rows.append((start, len(lines), max(map(split_of, lines)), source_text, english_text))
    return _table(rows)


def sentence_table(pairs: Iterable[tuple[str, str]]) -> pa.Table:
    """(English, translation) pairs as rows like those of verses. The split depends on the English alone."""
    return _table([(NO_LINE, 1, split_of(zlib.crc32(english.encode())), text, english) for english, text in pairs])


def _table(rows: list[tuple[int, int, int, str, str]]) -> pa.Table:
    columns = list(zip(*rows, strict=True)) or [()] * len(PAIR_SCHEMA)
    return pa.table([list(column) for column in columns], schema=PAIR_SCHEMA)


def rows_of_split(pairs: pa.Table, split: str) -> pa.Table:
    return pairs.filter(pc.field("split") == SPLITS.index(split))


def sample_order(lines: np.ndarray) -> np.ndarray:
    """Order verses so that the first n are, as far as possible, the same random verses in every Bible.

    The Gospels and Acts, which most translations begin with, come first. Returns positions in `lines`.
    """
    return np.argsort(_sample_ranks()[lines], kind="stable")


@cache
def _sample_ranks() -> np.ndarray:
    ranks = np.random.RandomState(0).permutation(LINE_COUNT) + LINE_COUNT  # unlike Generator, fixed across versions
    ranks[book_lines("MAT", "ACT")] -= LINE_COUNT
    return ranks
