"""Read the two sides of a parallel corpus in step, with its word alignments in the Pharaoh format (`0-0 2-1`)."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from hf_crosslingual.errors import InputError
from hf_crosslingual.text import read_lines
from hf_lexrel.paths.conllu import Block, Sentence, parse_block, read_blocks
from hf_lexrel.paths.search import Link

_LINK = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


class AlignedBlocks(NamedTuple):
    source: Block
    target: Block
    links: str
    place: str  # the file and line of `links`


def check_equal_lines(source: str | Path, target: str | Path) -> None:
    """For raw text, where it is better to know before the parsing than after it."""
    counts = [sum(1 for _ in read_lines(path)) for path in (source, target)]
    if counts[0] != counts[1]:
        longer, shorter = (source, target) if counts[0] > counts[1] else (target, source)
        raise InputError(
            f"{longer}, line {min(counts) + 1}: this line has no translation, since {shorter} ends after "
            f"{min(counts)} lines. Line N of one file must translate line N of the other."
        )


def read_block_pairs(source: str | Path, target: str | Path) -> Iterator[tuple[Block, Block]]:
    previous: tuple[Block, ...] = ()
    for count, (left, right) in enumerate(zip_longest(read_blocks(source), read_blocks(target))):
        if left is None or right is None:
            if previous:  # a file without empty lines seems to end early, and parsing names the true fault
                parse_block(previous[0 if left is None else 1])
            extra, shorter = (right, source) if left is None else (left, target)
            raise InputError(
                f"{extra.path}, line {extra.first_line}: sentence {count + 1} has no translation, since {shorter} ends "
                f"after {count}. The two files must hold the same sentences in the same order."
            )
        yield left, right
        previous = left, right


def read_aligned_blocks(source: str | Path, target: str | Path, alignments: str | Path) -> Iterator[AlignedBlocks]:
    advice = "Give one line for each sentence pair, and an empty one where it has no link."
    lines = read_lines(alignments)
    count = 0
    for count, (left, right) in enumerate(read_block_pairs(source, target), start=1):
        links = next(lines, None)
        if links is None:
            raise InputError(
                f"{alignments}, line {count}: the file ends here, but {source} has a sentence {count}, "
                f"at line {left.first_line}. {advice}"
            )
        yield AlignedBlocks(left, right, links, f"{alignments}, line {count}")
    for number, line in enumerate(lines, start=count + 1):
        if line.strip():
            raise InputError(f"{alignments}, line {number}: {source} has only {count} sentences. {advice}")


def parse_aligned_blocks(blocks: AlignedBlocks) -> tuple[Sentence, Sentence, list[Link]]:
    source, target = parse_block(blocks.source), parse_block(blocks.target)
    links = parse_links(blocks.links, blocks.place)
    for i, j in links:
        if i >= len(source.forms) or j >= len(target.forms):
            raise InputError(
                f"{blocks.place}: the link {i}-{j} points outside its sentences, which have {len(source.forms)} and "
                f"{len(target.forms)} words. Links are source-target, and count the words of the CoNLL-U files from 0."
            )
    return source, target, links


def parse_links(line: str, place: str) -> list[Link]:
    links = []
    for item in line.split():
        match = _LINK.fullmatch(item)
        if match is None:
            raise InputError(f"{place}: found {item[:40]!r}, expected a link such as 0-2 (source word, target word).")
        links.append((int(match[1]), int(match[2])))
    return links


def format_links(links: Iterable[Link]) -> str:
    return " ".join(f"{i}-{j}" for i, j in sorted(links))
