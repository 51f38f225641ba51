"""Open a keyed catalogue as a glossary, with its sources and its languages."""

import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from hf_crosslingual.errors import InputError
from hf_crosslingual.files import plain_suffix
from hf_crosslingual.languages import language_tag, standard_tag, tags_match
from hf_crosslingual.options import option
from hf_crosslingual.text import tidy
from hf_lexrel.termbases.entries import Glossary, GlossaryEntry, clean_message
from hf_lexrel.termbases.identities import EntryIdentity
from hf_lexrel.termbases.keyed.files import find_source, implied_sources, no_source, read_keyed, stems_of
from hf_lexrel.termbases.keyed.locations import SourceFile, nearest_language
from hf_lexrel.termbases.keyed.pairing import Pair, Sources
from hf_lexrel.termbases.keyed.strings import KeyedFile
from hf_lexrel.termbases.keyed.writing import revise
from hf_lexrel.termbases.statuses import FUZZY

logger = logging.getLogger(__name__)

_HEADER = ["id", "source", "target", "form", "notes"]
_YAML = (".yml", ".yaml")


def keyed_glossary(name: str | Path, encoding: str | None, languages: Sequence[str], source: Path | None) -> Glossary:
    path = Path(name)
    file, found = read_keyed(path, encoding), None
    if file.sources is not None:
        sources = _own_sources(path, file, languages)
    elif len(languages) > 2:
        raise InputError(f"{path} has one language, but {option('languages')} names {len(languages) - 1} targets.")
    elif found := find_source(path, file, source, languages, encoding):
        sources = _sources_in(found, path, file, languages, encoding)
    elif not source and (implied := implied_sources(file, path)):
        source_language, language = languages or ("", nearest_language(path))
        sources = Sources(implied, source_language, file.framework, {"": language})
    else:
        raise no_source(path, source)
    entries = [_entry(pair, number, sources, path) for number, pair in enumerate(sources.pairs(file))]
    return Glossary(
        *(name, _HEADER, ("source", "target"), entries.__iter__),
        holds_messages=True,
        usual_source="en",
        revise=partial(revise, path, encoding, sources),
        suffixes=_YAML if plain_suffix(path) in _YAML else (plain_suffix(path),),
        unread=file.unread,
        source=found.path if found else None,
    )


def _own_sources(path: Path, file: KeyedFile, given: Sequence[str]) -> Sources:
    """Given languages choose among those of a string catalog, and stand in place of Qt's."""
    tags = {string.language: standard_tag(string.language) for string in file.strings}
    if file.framework == "qt":
        tags = {label: given[-1] if given else tag or nearest_language(path) for label, tag in tags.items()}
    for wanted in given[1:]:
        if not any(tags_match(tag, wanted) for tag in tags.values()):
            raise InputError(
                f"{path}: {option('languages')} asks for {wanted}, but it has {', '.join(tags) or 'none'}."
            )
    chosen = {label: tag for label, tag in tags.items() if not given or any(tags_match(tag, one) for one in given[1:])}
    return Sources(file.sources or (), given[0] if given else standard_tag(file.language), file.framework, chosen)


def _sources_in(found: SourceFile, path: Path, file: KeyedFile, given: Sequence[str], encoding: str | None) -> Sources:
    if found.is_at(path):
        raise InputError(
            f"{path} is the source language's file. Audit its translations or their folder, or name another source "
            f"with {option('source')}."
        )
    source, slot, implied = read_keyed(found.path, encoding), found.slot, implied_sources(file, path)
    source_language, language = given or (
        found.language or standard_tag(source.language),
        slot.language if slot else standard_tag(file.language) or nearest_language(path),
    )
    strings = [*implied, *(string for string in source.strings if string.raw or not implied)]
    is_overridden = bool(slot and slot.is_an_override())
    sources = Sources(
        strings, source_language, source.framework, {"": language}, stems_of(source, found.path), is_overridden
    )
    if unpaired := sources.unpaired(file):
        message = "%s: strings left out, since %s lacks their keys: %d, such as %.60s."
        logger.warning(message, path, found.path, len(unpaired), unpaired[0].id)
    return sources


def _entry(pair: Pair, number: int, sources: Sources, path: Path) -> GlossaryEntry:
    source, target, other, category = pair
    where, comment = f"{path}, line {target.line}", source.comment or target.comment
    return GlossaryEntry(
        *(clean_message(source.raw, where), clean_message(target.raw, where), target.line),
        [target.id, source.raw, target.raw, target.form, comment],
        x_cell=1,
        y_cell=2,
        x_language=sources.language,
        y_language=sources.target_languages[target.language],
        x_context=tidy(comment),
        status=FUZZY if target.approve and target.raw else "",
        other_form=tidy(other.raw) if other else "",
        part=number,
        raw_x=source.raw,
        raw_y=target.raw,
        raw_other_form=other.raw if other else "",
        framework=sources.framework,
        category=category,
        file_fault=target.fault,
        identity=EntryIdentity(target.id, target.form, language_tag(target.language)),
    )
