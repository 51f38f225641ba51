"""Read a vocabulary from a table of ids and terms."""

import contextlib
import json
import logging
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

from hf_crosslingual.errors import InputError, first_few
from hf_crosslingual.languages import base_language, language_name
from hf_crosslingual.options import table_option
from hf_crosslingual.tables import Column, Table, TableOptions, TableSource
from hf_crosslingual.tables.headings import heading_key, read_heading
from hf_crosslingual.tables.table import with_encoding
from hf_crosslingual.text import MAX_LINE_CHARS, clean_term, tidy
from hf_lexrel.search.alignment.concepts import Concept, Vocabulary, check_size, checked

logger = logging.getLogger(__name__)


def _headings(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


ID = Column("id", _headings("uri, iri, identifier, concept id, term id, code, notation, concept"), holds_words=False)
TERM = Column(
    "term", _headings("preferred term, preferred label, prefLabel, skos:prefLabel, label, name"), allow_empty=True
)
_OPTIONAL = {
    "alternatives": "alternative labels, alternative label, alternative terms, alternative, altLabel, altLabels, "
    "skos:altLabel, alt terms, alt, synonyms, synonym, aliases, used for, UF",
    "definition": "skos:definition, definitions, description, gloss, scope note",
    "broader": "skos:broader, broader id, broader ids, broader term, broader terms, BT, parent, parents, parent id",
}
OPTIONAL = [
    Column(name, _headings(aliases), required=False, max_chars=MAX_LINE_CHARS, holds_words=name != "broader")
    for name, aliases in _OPTIONAL.items()
]


def _open(source: TableSource, language: str, options: TableOptions | None) -> Table:
    options = with_encoding(source, options)
    own_language = (language, language_name(language), f"term {language}", f"label {language}") if language else ()
    # Indonesian's code heads the ids.
    term = replace(TERM, aliases=(*(heading for heading in own_language if heading != "id"), *TERM.aliases))
    table = Table(source, [ID, term, *OPTIONAL], options)
    first_id = heading_key(next(iter(table)).values["id"])
    if not table.header and options.header is None and first_id in map(heading_key, (ID.name, *ID.aliases)):
        table = Table(source, [ID, term, *OPTIONAL], replace(options, header=True))
    elif not (table.header or options.columns) and len(table.positions) > 2:  # nothing says what further columns hold
        table = Table(source, [ID, term], options)
    if table.delimiter == " " and not options.delimiter:
        raise InputError(
            f"{table.path}: found no tabs, commas or semicolons, but expected the columns id and term. "
            f"Give each term an id, or name the separator with {table_option('delimiter')}."
        )
    table.report_columns(sorted(table.positions.items(), key=lambda item: item[1]))
    return table


def _items(cell: str) -> list[str]:
    """A cell's values. A list in JSON Lines or in a data set arrives as JSON."""
    items = re.split(r"[|;\n]", cell)
    if cell.startswith("["):
        with contextlib.suppress(ValueError, RecursionError):
            items = [str(item) for item in json.loads(cell) if item is not None]
    return list(filter(None, map(tidy, items)))


def _parents(cell: str, ids: Collection[str], ids_of_term: Mapping[str, list[str]]) -> list[str]:
    """Parents are named by their ids, or else by their terms."""
    parents = []
    for item in [tidy(cell)] if tidy(cell) in ids else _items(cell):
        parts = item.replace(",", " ").split()
        if item in ids:
            parents.append(item)
        elif (number := item.removesuffix(".0")).isdigit() and number in ids:  # as pandas writes a column with gaps
            parents.append(number)
        elif len(ids_of_term.get(item, ())) == 1:
            parents += ids_of_term[item]
        else:
            parents += parts if any(part in ids for part in parts) else [item]
    return parents


def read_table_vocabulary(source: TableSource, language: str = "", options: TableOptions | None = None) -> Vocabulary:
    """Rows that share an id are one concept, and the first has its preferred term."""
    table = _open(source, language, options)
    rows: dict[str, list[dict[str, str]]] = defaultdict(list)
    for _, values, cells in table:
        lists = {name: cells[table.positions[name]] for name in ("alternatives", "broader") if values.get(name)}
        rows[values["id"]].append(values | lists)  # line breaks part their values
        check_size(len(rows), table.path)
    terms = {key: list(dict.fromkeys(row["term"] for row in own if row["term"])) for key, own in rows.items()}
    if repeated := [key for key in terms if len(terms[key]) > 1]:
        logger.warning("%s: read the terms that share an id as one concept: %s.", table.path, first_few(repeated))
    ids_of_term = defaultdict(list)
    for key in filter(terms.get, terms):
        ids_of_term[terms[key][0]].append(key)

    def concept(key: str) -> Concept:
        own, where = rows[key], f"{table.path}, id {key}"
        term, *others = terms[key] or [""]
        others += [clean_term(label, where) for row in own for label in _items(row.get("alternatives", ""))]
        definition = next(filter(None, (row.get("definition") for row in own)), "")
        parents = [parent for row in own for parent in _parents(row.get("broader", ""), rows, ids_of_term)]
        return Concept(key, term, tuple(others), definition, tuple(parents))

    heading = table.header[table.positions["term"]] if table.header else ""
    return Vocabulary(
        checked(map(concept, rows), table.path), language or base_language(read_heading(heading).language)
    )
