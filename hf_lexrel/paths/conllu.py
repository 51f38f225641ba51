"""Read and write the columns of CoNLL-U that paths need.

Reading has two steps, so that one process can cut a file into sentences while others interpret them. It is done here
rather than by the `conllu` package because a fault must be reported with its line, and each tree checked for cycles.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hf_crosslingual.errors import InputError
from hf_crosslingual.text import read_lines

ROOT = -1
MAX_SENTENCE_WORDS = 5_000
_RANGE_OR_EMPTY_NODE = re.compile(r"[0-9]+[-.][0-9]+")


class Sentence(NamedTuple):
    """Parallel lists, one item a word. Heads count from 0, with `ROOT` for the root. Labels have no subtypes."""

    forms: list[str]
    lemmas: list[str]
    tags: list[str]
    heads: list[int]
    labels: list[str]


class Block(NamedTuple):
    """The lines of one sentence, and where they stand."""

    path: str
    first_line: int
    lines: list[str]


def read_blocks(path: str | Path) -> Iterator[Block]:
    """Stream the sentences of a file as raw lines, without the comments above them."""
    lines: list[str] = []
    first_line = 0
    for number, line in enumerate(read_lines(path), start=1):
        if not line or line.isspace():
            if lines:
                yield Block(str(path), first_line, lines)
                lines = []
        elif lines:
            lines.append(line)
            if len(lines) > MAX_SENTENCE_WORDS:
                raise InputError(
                    f"{path}, line {first_line}: this sentence runs over {MAX_SENTENCE_WORDS:,} lines, which is the "
                    "limit. CoNLL-U needs an empty line after each sentence."
                )
        elif not line.startswith("#"):
            first_line, lines = number, [line]
    if lines:
        yield Block(str(path), first_line, lines)
    if not first_line:
        raise InputError(f"{path}: found no sentence. Expected CoNLL-U, with ten tab-separated columns a word.")


def parse_block(block: Block) -> Sentence:
    """Interpret one sentence. Lines of multiword tokens (`3-4`) and of empty nodes (`8.1`) are not in the tree."""
    sentence = Sentence([], [], [], [], [])
    forms, lemmas, tags, heads, labels = sentence
    numbers = []
    for number, line in enumerate(block.lines, start=block.first_line):
        cells = line.split("\t")
        if len(cells) != 10:
            if line.startswith("#"):
                continue
            raise InputError(
                f"{block.path}, line {number}: found {len(cells)} tab-separated columns, but CoNLL-U has 10. "
                "Mend the line; if the file is raw text, name a parser for it."
            )
        word_id, form, lemma, tag, _, _, head, label, _, _ = cells
        if word_id != str(len(forms) + 1):
            if _RANGE_OR_EMPTY_NODE.fullmatch(word_id):
                continue
            raise InputError(
                f"{block.path}, line {number}: found the ID {word_id!r}, expected {len(forms) + 1}. "
                "Number the words from 1, and put an empty line after each sentence."
            )
        if not head.isdecimal() or len(head) > 6:
            raise InputError(
                f"{block.path}, line {number}: found the HEAD {head!r}, expected a word's ID or 0. "
                "Paths need a parsed corpus."
            )
        forms.append(form)
        lemmas.append(form if lemma in ("", "_") else lemma)
        tags.append(tag)
        heads.append(int(head) - 1)
        labels.append(label.partition(":")[0])
        numbers.append(number)
    _check_tree(heads, numbers, block.path)
    return sentence


def _check_tree(heads: list[int], numbers: list[int], path: str) -> None:
    if heads and max(heads) >= len(heads):
        raise InputError(
            f"{path}, line {numbers[heads.index(max(heads))]}: found the HEAD {max(heads) + 1}, "
            f"but the sentence has {len(heads)} words."
        )
    first_visit = [-1] * len(heads)
    for start in range(len(heads)):
        node = start
        while node != ROOT and first_visit[node] < 0:
            first_visit[node] = start
            node = heads[node]
        if node != ROOT and first_visit[node] == start:
            raise InputError(f"{path}, line {numbers[node]}: the HEADs form a cycle here, but must form a tree.")


def read_conllu(path: str | Path) -> Iterator[Sentence]:
    return map(parse_block, read_blocks(path))


def format_sentence(sentence: Sentence) -> str:
    """One sentence as CoNLL-U, with the empty line that ends it."""
    rows = (
        f"{index}\t{form}\t{lemma}\t{tag}\t_\t_\t{head + 1}\t{label}\t_\t_\n"
        for index, (form, lemma, tag, head, label) in enumerate(zip(*sentence, strict=True), start=1)
    )
    return "".join(rows) + "\n"
