"""Read a glossary with all its columns: a table (TSV, CSV, xlsx, MUSE), TBX or CC-CEDICT."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import TableOptions, read_table
from hf_crosslingual.tables.table import with_encoding
from hf_crosslingual.text import clean_term, plain_suffix
from hf_lexrel.data.dictionaries import COLUMNS, gloss_terms, is_cedict, read_cedict
from hf_lexrel.data.tbx import language_tag, read_tbx

logger = logging.getLogger(__name__)

MAX_SYNONYM_PAIRS = 10_000


class GlossaryEntry(NamedTuple):
    """`x` or `y` is empty where the glossary has a gap. In TBX, `line` is the number of the concept."""

    x: str
    y: str
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Glossary:
    """Iterating streams the entries from the file, and can be repeated. `header` names the cells of an entry."""

    path: str | Path
    header: list[str]
    sides: tuple[str, str]  # what the file calls x and y
    entries: Callable[[], Iterator[GlossaryEntry]]
    unit: str = "line"

    def __iter__(self) -> Iterator[GlossaryEntry]:
        return self.entries()


def read_glossary(path: str | Path, options: TableOptions | None = None) -> Glossary:
    """`options.columns` chooses columns by name or position, and in TBX the two languages."""
    if plain_suffix(path) in (".tbx", ".xml", ".tbxm"):
        return _tbx_glossary(path, options or TableOptions())
    options = with_encoding(path, options)
    if is_cedict(path, options.encoding):
        return _cedict_glossary(path, options)
    table = read_table(path, [replace(column, allow_empty=True) for column in COLUMNS], options)
    x, y = table.positions["x"], table.positions["y"]
    header = table.header or [{x: "x", y: "y"}.get(at, "") for at in range(max(x, y) + 1)]

    def entries() -> Iterator[GlossaryEntry]:
        return (GlossaryEntry(row.values["x"], row.values["y"], row.line, row.cells) for row in table)

    return Glossary(path, header, (header[x] or "x", header[y] or "y"), entries)


def _choose(choice: str | int, names: list[str], path: str | Path) -> str:
    """A name or a position from 1. `en` also finds `en-us`, if no other tag begins so."""
    wanted = language_tag(str(choice))
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    found = [wanted] if wanted in names else [name for name in names if name.startswith(wanted + "-")]
    if len(found) != 1:
        raise InputError(f"{path}: --columns asks for {choice}, but the choices are {', '.join(names)}.")
    return found[0]


def _choose_two(options: TableOptions, names: list[str], path: str | Path) -> tuple[str, str]:
    chosen = [_choose(choice, names, path) for choice in options.columns]
    if len(chosen) != 2 or chosen[0] == chosen[1]:
        raise InputError(f"{path}: give --columns two different ones of {', '.join(names)}.")
    return chosen[0], chosen[1]


def _tbx_glossary(path: str | Path, options: TableOptions) -> Glossary:
    concepts = partial(read_tbx, path, options.encoding)
    languages = list(dict.fromkeys(language for concept in concepts() for language in concept.terms))
    if len(languages) < 2:
        raise InputError(f"{path}: found terms in {len(languages)} language(s), but an audit needs two.")
    if len(languages) > 2 and not options.columns:
        raise InputError(
            f"{path} has terms in {', '.join(languages)}. Choose two, as in --columns {languages[0]},{languages[1]}."
        )
    x, y = _choose_two(options, languages, path) if options.columns else languages
    others = [language for language in languages if language not in (x, y)]

    def entries() -> Iterator[GlossaryEntry]:
        for number, concept_id, terms, remarks in concepts():
            left, right = terms.get(x) or [""], terms.get(y) or [""]
            if len(left) * len(right) > MAX_SYNONYM_PAIRS:
                raise InputError(f"{path}, concept {number}: its synonyms make over {MAX_SYNONYM_PAIRS:,} pairs.")
            rest = ["; ".join(terms.get(language, ())) for language in others]
            for pair in product(left, right):
                yield GlossaryEntry(*pair, number, [concept_id, *pair, *rest, remarks])

    return Glossary(path, ["id", x, y, *others, "remarks"], (x, y), entries, unit="concept")


def _cedict_glossary(path: str | Path, options: TableOptions) -> Glossary:
    header = ["english", "simplified", "traditional", "pinyin", "gloss"]
    sides = _choose_two(options, header[:3], path) if options.columns else ("english", "simplified")
    remarks = [e.line for e in read_cedict(path, options.encoding) if not any(map(gloss_terms, e.glosses))]
    if remarks:
        logger.warning(
            "%s: entries left out, since they hold only remarks such as 'variant of': %d, the first at line %d.",
            *(path, len(remarks), remarks[0]),
        )
    return Glossary(path, header, sides, partial(_cedict_entries, path, options, *map(header.index, sides)))


def _cedict_entries(path: str | Path, options: TableOptions, x: int, y: int) -> Iterator[GlossaryEntry]:
    for entry in read_cedict(path, options.encoding):
        where = f"{path}, line {entry.line}"
        glosses = {term: gloss for gloss in entry.glosses for term in gloss_terms(gloss)}
        for term, gloss in glosses.items():
            cells = [term, entry.simplified, entry.traditional, entry.pinyin, gloss]
            yield GlossaryEntry(clean_term(cells[x], where), clean_term(cells[y], where), entry.line, cells)
