"""Interlinear texts of Toolbox and Shoebox: records of lines that begin with markers such as `\\tx`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from hf_crosslingual.errors import InputError
from hf_crosslingual.options import table_option
from hf_crosslingual.text import detect_encoding, read_lines, tidy
from hf_langvec.texts.annotated.interlinear import as_written, glossed_words
from hf_langvec.texts.annotated.sentences import Omissions, Sentence, Word
from hf_langvec.texts.bibles.bible import MAX_VERSE_LENGTH

# Projects choose their own markers. For each tier, the first of these that the file uses is read.
MARKERS = {
    "text": ("tx", "t", "text", "txt", "utterance"),
    "morphemes": ("mb", "m", "mph", "morph", "mr", "gramm_units"),
    "glosses": ("ge", "gl", "g", "gloss", "mg", "rp_gloss", "gn"),
    "translation": ("fte", "fe", "ft", "f", "free", "translation", "tr", "ftn", "fn", "l"),
    "tags": ("ps", "pos", "p"),
    "reference": ("ref", "rf", "utterance_id"),
}
_FIELD = re.compile(r"\s*\\([^\s@]+)\S*[ \t]?(.*)")  # ELAN adds the speaker, as in \tx@Anna
_NO_TIER = re.compile(r"_.*|id|elan.*")  # the file's header, a text's title, and ELAN's times and speakers
_TOKEN = re.compile(r"\S+")
Record = dict[str, list[str]]  # the lines of each tier


def _choose_markers(path: Path, encoding: str, chosen: Sequence[str | int], passed_over: set[str]) -> dict[str, str]:
    """The tier of each marker that is read. The others are added to `passed_over`."""
    used = {field[1].lower(): None for line in read_lines(path, encoding) if (field := _FIELD.match(line)) and field[2]}
    listing = " ".join(f"\\{marker[:20]}" for marker in list(used)[:20])
    named = dict(zip(MARKERS, (str(marker).strip().lstrip("\\").lower() for marker in chosen), strict=False))
    if missing := [marker for marker in named.values() if marker and marker not in used]:
        raise InputError(
            f"{path}: {table_option('columns')} names the marker \\{missing[0]}, but the file has: {listing}."
        )
    markers = {tier: next((name for name in names if name in used), "") for tier, names in MARKERS.items()} | named
    if not (markers["text"] or markers["morphemes"]):
        raise InputError(
            f"{path}: found no Toolbox line of text (\\tx) or morphemes (\\mb), only: {listing or 'no marker'}. Name "
            "the markers of the text, morphemes, glosses and translation, as in "
            f"{table_option('columns', ('tx', 'mb', 'ge', 'ft'))}."
        )
    passed_over.update(marker for marker in used if marker not in markers.values() and not _NO_TIER.fullmatch(marker))
    return {marker: tier for tier, marker in markers.items() if marker}


def _records(lines: Iterable[str], tiers: dict[str, str], path: Path) -> Iterator[Record]:
    """A long sentence is wrapped, and repeats its tiers. A line with no marker continues the one above."""
    record: Record = defaultdict(list)
    first_tier = "text" if "text" in tiers.values() else "morphemes"
    has_no_ends = not {"reference", "translation"} & set(tiers.values())
    tier, size, is_translated = None, 0, False
    for number, line in enumerate(lines, start=1):
        if field := _FIELD.match(line):
            tier, line = tiers.get(field[1].lower()), field[2]
            if tier == "reference" or (tier == first_tier and (is_translated or has_no_ends)):
                yield record
                record, size, is_translated = defaultdict(list), 0, False
            is_translated |= tier == "translation" and first_tier in record
        if tier and line.strip():
            record[tier].append(line)
            size += len(line)
            if size > len(MARKERS) * MAX_VERSE_LENGTH:
                raise InputError(
                    f"{path}, line {number}: this record is too long for a sentence. Begin each with \\ref."
                )
    yield record


def _under_columns(morphemes: str, line: str) -> list[str]:
    """The items of `line`, cut where the morphemes begin if some hold spaces. Toolbox counts characters or bytes."""
    starts = [token.start() for token in _TOKEN.finditer(morphemes)]
    if len(line.split()) == len(starts):
        return line.split()
    for width in (len, lambda character: len(character.encode())):
        columns = [0, *accumulate(map(width, morphemes))]
        line_columns = [0, *accumulate(map(width, line))]
        start_at = {line_columns[token.start()]: token.start() for token in _TOKEN.finditer(line)}
        if all(columns[start] in start_at for start in starts):
            cuts = [start_at[columns[start]] for start in starts]
            return [".".join(line[start:stop].split()) for start, stop in pairwise([*cuts, len(line)])]
    return line.split()


def _words(record: Record) -> list[Word] | None:
    lines = record["morphemes"] or record["text"]

    def items(tier: str) -> list[str]:
        if len(record[tier]) != len(lines):
            return " ".join(record[tier]).split()
        return [item for pair in zip(lines, record[tier], strict=True) for item in _under_columns(*pair)]

    return glossed_words(" ".join(lines).split(), items("glosses"), items("tags"))


def read_toolbox(
    path: Path, encoding: str | None, markers: Sequence[str | int], omissions: Omissions
) -> Iterator[Sentence]:
    """`markers` names those of the first tiers of MARKERS."""
    encoding = encoding or detect_encoding(path)
    records = _records(read_lines(path, encoding), _choose_markers(path, encoding, markers, omissions.markers), path)
    for number, record in enumerate((record for record in records if record["text"] or record["morphemes"]), start=1):
        reference = tidy(" ".join(record["reference"][:1])) or f"sentence {number}"
        words = _words(record) if record["glosses"] else []
        if words is None:
            omissions.unaligned.append(reference)
        text = tidy(" ".join(record["text"]) or re.sub(r"\s*[-=]\s*", "", " ".join(record["morphemes"])))
        yield Sentence(reference, text, tidy(" ".join(record["translation"])), as_written(words or [], text))
