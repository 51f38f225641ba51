"""The ExampleTable of a CLDF data set, by its metadata file or as a lone CSV file with the usual column names."""

import json
import logging
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from hf_crosslingual.errors import InputError
from hf_crosslingual.files import plain_suffix
from hf_crosslingual.options import option
from hf_crosslingual.tables import Column, Row, Table, TableOptions
from hf_crosslingual.tables.table import WORKBOOK_SUFFIXES, with_encoding
from hf_crosslingual.text import read_lines, read_text, tidy
from hf_langvec.texts.annotated.interlinear import as_written, glossed_words
from hf_langvec.texts.annotated.sentences import Omissions, Sentence
from hf_langvec.texts.bibles.bible import MAX_VERSE_LENGTH

logger = logging.getLogger(__name__)

# The usual column for each property of the CLDF ontology. The first is required.
_EXAMPLE_COLUMNS = {
    "primaryText": "Primary_Text",
    "id": "ID",
    "languageReference": "Language_ID",
    "analyzedWord": "Analyzed_Word",
    "gloss": "Gloss",
    "translatedText": "Translated_Text",
    "metaLanguageReference": "Meta_Language_ID",
    "grammaticalityJudgement": "Grammaticality_Judgement",
}
_LANGUAGE_COLUMNS = {"id": "ID", "name": "Name", "glottocode": "Glottocode", "iso639P3code": "ISO639P3code"}
_ENGLISH = {"en", "eng", "english", "stan1293"}
_TAB = r"\t|\\t"  # the standard's own metadata separates words by a backslash and a t


class _Component(NamedTuple):
    path: Path
    columns: dict[str, str]
    separator: str = _TAB  # a pattern


def _component(metadata: Any, path: Path, kind: str, usual: dict[str, str]) -> _Component | None:
    try:
        for table in metadata["tables"]:
            if table.get("dc:conformsTo", "").endswith(f"#{kind}"):
                schema = {
                    column.get("propertyUrl", "").rpartition("#")[2]: column
                    for column in table["tableSchema"]["columns"]
                }
                columns = {term: schema[term]["name"] if term in schema else name for term, name in usual.items()}
                separator = schema.get("gloss", {}).get("separator")
                pattern = f"{_TAB}|{re.escape(separator)}" if separator else _TAB
                return _Component(path.parent / table["url"], columns, pattern)
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is not CLDF metadata ({error!r}). Check it with `cldf validate`.") from None
    return None


def _open(component: _Component, options: TableOptions) -> Table:
    options = with_encoding(component.path, replace(options, columns=(), header=True))
    if not options.delimiter and plain_suffix(component.path) not in WORKBOOK_SUFFIXES:
        # The cells hold tabs, so only the header shows the delimiter.
        first = next(iter(component.columns.values())).lower()
        header = next((line for line in read_lines(component.path, options.encoding) if first in line.lower()), "")
        options = replace(options, delimiter=max(",;\t|", key=header.count))
    columns = [
        Column(name, required=not position, allow_empty=True, max_chars=2 * MAX_VERSE_LENGTH)
        for position, name in enumerate(component.columns.values())
    ]
    return Table(component.path, columns, options)


def _language_names(component: _Component | None) -> dict[str, set[str]]:
    """The codes and the name of each language, in lower case, by its ID."""
    if component is None or not component.path.is_file():
        return {}
    rows = (row.values for row in _open(component, TableOptions()))
    return {values[component.columns["id"]]: {value.lower() for value in values.values() if value} for values in rows}


def _one_language(counts: Counter[str], names: dict[str, set[str]], wanted: Collection[str], path: Path) -> str:
    if len(counts) == 1:
        return next(iter(counts))
    for language, _ in counts.most_common():
        if {language.lower(), *names.get(language, ())} & {name.lower() for name in wanted if name}:
            return language
    listing = ", ".join(f"{language} ({count:,})" for language, count in counts.most_common(8))
    raise InputError(
        f"{path} has examples of {len(counts)} languages: {listing}. Choose one of them with {option('language')}."
    )


def _components(path: Path, encoding: str | None) -> tuple[_Component, _Component | None]:
    if plain_suffix(path) != ".json":
        return _Component(path, _EXAMPLE_COLUMNS), _Component(path.parent / "languages.csv", _LANGUAGE_COLUMNS)
    try:
        metadata = json.loads(read_text(path, encoding))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON ({error}). Give a CLDF metadata file.") from None
    if (examples := _component(metadata, path, "ExampleTable", _EXAMPLE_COLUMNS)) is None:
        raise InputError(f"{path}: this CLDF data set has no ExampleTable, and so no text to profile.")
    return examples, _component(metadata, path, "LanguageTable", _LANGUAGE_COLUMNS)


def read_cldf(path: Path, options: TableOptions, language: Collection[str], omissions: Omissions) -> Iterator[Sentence]:
    """`language` holds the codes and names of the one to take, if there are several."""
    examples, languages = _components(path, options.encoding)
    table, names = _open(examples, options), _language_names(languages)

    def value(row: Row, term: str) -> str:
        return row.values.get(examples.columns[term], "")

    def items(row: Row, term: str) -> list[str]:
        cell = row.cells[table.positions[examples.columns[term]]] if value(row, term) else ""
        parts = re.split(examples.separator, cell)
        return [".".join(part.split()) or "***" for part in parts] if len(parts) > 1 else cell.split()

    def is_english(row: Row) -> bool:
        meta_language = value(row, "metaLanguageReference")
        return bool({meta_language.lower(), *names.get(meta_language, ())} & _ENGLISH)

    counts = Counter(value(row, "languageReference") for row in table if value(row, "primaryText"))
    if not counts:
        return
    chosen = _one_language(counts, names, language, path)
    # Each further translation of a sentence is a row of its own, without glosses.
    in_english = {value(row, "primaryText"): value(row, "translatedText") for row in table if is_english(row)}
    doubtful = 0
    for row in table:
        text, reference = value(row, "primaryText"), value(row, "id") or f"line {row.line}"
        if value(row, "languageReference") != chosen:
            continue
        if value(row, "grammaticalityJudgement") or text.startswith("*"):
            doubtful += 1
            continue
        glosses = items(row, "gloss")
        words = glossed_words(items(row, "analyzedWord") or text.split(), glosses) if glosses else []
        if words is None:
            omissions.unaligned.append(reference)
        translation = in_english.get(text) or value(row, "translatedText")
        yield Sentence(reference, text, tidy(translation), as_written(words or [], text))
    if doubtful:
        logger.warning("%s: left out %d examples that are marked as ungrammatical or doubtful.", path, doubtful)
