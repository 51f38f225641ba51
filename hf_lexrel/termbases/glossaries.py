"""Choose the reader for a glossary, and give each of its entries an identity."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from os import PathLike, fspath
from pathlib import Path

from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath, plain_suffix
from hf_crosslingual.languages import resolve_tag
from hf_crosslingual.options import option
from hf_crosslingual.tables import TableOptions, TableSource
from hf_crosslingual.tables.named_records import Dataset, refuse_splits
from hf_crosslingual.tables.table import with_encoding
from hf_lexrel.data.dictionaries import is_cedict
from hf_lexrel.termbases import catalogues, tbx, xliff
from hf_lexrel.termbases.cedict import cedict_glossary
from hf_lexrel.termbases.entries import Glossary, GlossaryEntry
from hf_lexrel.termbases.identities import file_digest, file_name, short_digest
from hf_lexrel.termbases.keyed.files import READERS
from hf_lexrel.termbases.keyed.glossary import keyed_glossary
from hf_lexrel.termbases.tables import table_glossary
from hf_lexrel.termbases.tmx import tmx_glossary
from hf_lexrel.termbases.xml_files import XmlFile

# By their root element.
_OTHER_XML = {"TS": "a Qt catalogue. End its name with .ts", "plist": "an Apple property list. Export it as XLIFF"}


def read_glossary(
    path: TableSource, options: TableOptions | None = None, languages: Sequence[str] = (), source: StrPath | None = None
) -> Glossary:
    """Open a table (TSV, CSV, xlsx, MUSE, JSON Lines, Parquet or a `datasets.Dataset`), TBX, TMX, XLIFF, PO, MO,
    CC-CEDICT, or a catalogue with keys (JSON, ARB, YAML, Android, Apple, properties, Fluent or Qt). Iterate for each
    `GlossaryEntry`.

    `options.columns` chooses columns by name or position, and in TBX and TMX languages. `languages` names the
    source's and then each target's. Where the file labels its own, they choose among those. `source` is the source
    language's file or folder, for a catalogue of one language. By default the format's convention finds it.
    """
    tags = given_tags(languages)
    options = options or TableOptions()
    refuse_splits(path)
    if isinstance(path, Dataset):
        glossary = table_glossary(path, options, tags)
        return _with_identities(replace(glossary, given_languages=tags, name=str(glossary.path)))
    if not isinstance(path, str | PathLike):
        raise InputError(f"Expected a file or a `datasets.Dataset`, but found a {type(path).__name__}.")
    path = fspath(path)
    digest = file_digest(path)
    glossary = _read(path, options, tags, Path(source) if source else None)
    return _with_identities(replace(glossary, given_languages=tags, name=file_name(path), digest=digest))


def given_tags(languages: Sequence[str]) -> tuple[str, ...]:
    """The tags of the source and each target, from a list or from a text such as `en,de`."""
    tags = tuple(map(resolve_tag, languages.split(",") if isinstance(languages, str) else languages))
    if len(tags) == 1:
        example = option("languages", ("en", *tags))
        raise InputError(f"{option('languages')} needs the source and then the target, as in {example}.")
    return tags


def _with_identities(glossary: Glossary) -> Glossary:
    """An entry's place holds for one state of the file, so each pass checks that the file is still the same."""

    def named() -> Iterator[tuple[GlossaryEntry, str, str]]:
        """Each entry, with what it shares with its equals and with its duplicates."""
        glossary.check_unchanged()
        for entry in glossary:
            name = short_digest(*entry.identity[:4], entry.raw_x, entry.raw_other_form)
            yield entry, name, name + entry.identity.details + entry.identity.neighbours + entry.y
        glossary.check_unchanged()

    @cache
    def repeated() -> dict[str, int]:
        counts = Counter(key for _, name, duplicate in named() for key in (name, duplicate))
        return {key: count for key, count in counts.items() if count > 1}

    def entries() -> Iterator[GlossaryEntry]:
        counts, places, counts_lines = repeated(), Counter[str](), glossary.unit == "line"
        for entry, name, duplicate in named():
            identity = entry.identity._replace(file=glossary.name, name=name)
            if name in counts:
                identity = identity._replace(
                    place=places[name],
                    equals=counts[name],
                    duplicate_place=places[duplicate],
                    duplicates=counts.get(duplicate, 1),
                )
                places.update((name, duplicate))
            yield replace(entry, identity=identity, file_line=entry.file_line or (entry.line if counts_lines else 0))

    return replace(glossary, entries=entries)


def _read(path: str | Path, options: TableOptions, languages: Sequence[str], source: Path | None) -> Glossary:
    suffix = plain_suffix(path)
    if suffix in (*tbx.SUFFIXES, *xliff.SUFFIXES, ".tmx"):
        file = XmlFile(path, options.encoding)
        root = file.root_name()
        if root in _OTHER_XML:
            raise InputError(f"{path}: this is {_OTHER_XML[root]}.")
        if root == "resources" and suffix == ".xml":
            return keyed_glossary(path, options.encoding, languages, source)
        if root == "tmx" or suffix == ".tmx":
            return tmx_glossary(file, options, languages)
        if root == "xliff" or suffix not in tbx.SUFFIXES:
            return _in_languages(xliff.xliff_glossary(file), languages)
        return tbx.tbx_glossary(file, options, languages)
    if suffix in READERS:
        return keyed_glossary(path, options.encoding, languages, source)
    if suffix in catalogues.PO_SUFFIXES:
        return _in_languages(catalogues.po_glossary(path, options.encoding), languages)
    if suffix in catalogues.MO_SUFFIXES:
        return _in_languages(catalogues.mo_glossary(path, options.encoding), languages)
    options = with_encoding(path, options)
    if is_cedict(path, options.encoding):
        return _in_languages(cedict_glossary(path, options), languages)
    return table_glossary(path, options, languages)


def _in_languages(glossary: Glossary, languages: Sequence[str]) -> Glossary:
    """A bilingual file, with the user's word on its languages in place of its own."""
    if len(languages) > 2:
        raise InputError(f"{glossary.path} has two sides, but {option('languages')} names {len(languages)} languages.")

    def entries() -> Iterator[GlossaryEntry]:
        return (replace(entry, x_language=languages[0], y_language=languages[1]) for entry in glossary)

    return replace(glossary, entries=entries) if languages else glossary
