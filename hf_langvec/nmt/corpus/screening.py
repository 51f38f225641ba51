"""Find the files of a corpus that must not be learned from: empty ones, and copies of another translation."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from hf_crosslingual.files import read_bytes
from hf_langvec.texts.bibles.references import LINE_COUNT

COPY_SHARE = 0.9  # of the sampled verses of the shorter file
_SAMPLE_STEP = 8  # lines
_MIN_SAMPLE = 3
_LETTER = re.compile(rb"[A-Za-z\x80-\xff]")


def _verses(path: Path) -> tuple[dict[int, bytes], bool]:
    """The lines with text, and whether the file has the eBible layout. Bytes are enough here, and much quicker."""
    lines = read_bytes(path).removeprefix(b"\xef\xbb\xbf").replace(b"<range>", b"").split(b"\n")
    return {at: line for at, line in enumerate(lines) if line and _LETTER.search(line)}, len(lines) >= LINE_COUNT


def screen(paths: Sequence[Path], english: Path | None = None) -> tuple[set[Path], list[tuple[Path, Path]]]:
    """The files with no verse, or none that `english` has, and the pairs of files that hold the same text.

    In a pair, the English or else the longer file stands first.
    """
    target, target_has_layout = _verses(english) if english else ({}, False)
    empty, sizes = set(), {}
    holders: dict[int, list[Path]] = defaultdict(list)
    for path in [english, *paths] if english else paths:
        verses, has_layout = _verses(path)
        if not verses or (has_layout and target_has_layout and target.keys().isdisjoint(verses)):
            empty.add(path)
        sample = {hash((at, line.strip())) for at, line in verses.items() if at % _SAMPLE_STEP == 0}
        sizes[path] = len(sample)
        for verse in sample:
            holders[verse].append(path)
    shared = Counter((first, other) for first, *others in holders.values() for other in others)
    needed = {path: max(_MIN_SAMPLE, COPY_SHARE * size) for path, size in sizes.items()}
    copies = [(one, other) for (one, other), count in shared.items() if count >= min(needed[one], needed[other])]
    return empty, [
        (one, other) if one == english or sizes[one] >= sizes[other] else (other, one) for one, other in copies
    ]
