"""The audit's first pass, which needs no model.

It finds any fault in the file before the long work starts, settles the languages, and learns how the list uses
its words.
"""

import logging
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tqdm import tqdm

from hf_crosslingual.errors import InputError
from hf_crosslingual.languages import base_language, language_name
from hf_crosslingual.options import option, table_option
from hf_lexrel.audit.checks.problems import TermPair
from hf_lexrel.audit.checks.rules import Rules
from hf_lexrel.audit.checks.term_pairs import term_pairs
from hf_lexrel.audit.checks.word_lists import all_words
from hf_lexrel.audit.keys import find_keys
from hf_lexrel.audit.language_detection import guess_language
from hf_lexrel.audit.scoring.language_check import SAMPLE_SIZE
from hf_lexrel.audit.termbase import Termbase
from hf_lexrel.termbases.entries import REJECTED, Glossary, GlossaryEntry
from hf_lexrel.termbases.statuses import EXEMPT

logger = logging.getLogger(__name__)

COPIED_SHARE, FEWEST_COPIES = 0.95, 5  # of a list that was copied instead of translated
_LINES_OF_A_FILE = 2**32

SectionKey = tuple[str, str, int]
_Lines = list[tuple[TermPair, int]]  # pairs, each with its line
_Pairs = dict[SectionKey, _Lines]
_OnEntry = Callable[[GlossaryEntry], object] | None


def section_key(entry: GlossaryEntry) -> SectionKey:
    """Of an entry as the file gives it. The column tells apart two languages that have no name."""
    return entry.x_language, entry.y_language, entry.y_cell


@dataclass(eq=False)
class Section:
    """The entries of one file in one source language and one target language. Most glossaries have one section.

    A project's catalogues in the same languages share their `rules` and their `sample`.
    """

    languages: tuple[str, str]
    origins: tuple[str, str]  # where each language was learnt
    entries: int
    keys: frozenset[str] = frozenset()  # the sources that are a program's keys
    is_copied: bool = False  # nearly every translation is its source again
    is_audited: bool = True  # and not merely the context of entries that have changed
    rules: Rules = field(default_factory=lambda: Rules([], ""))
    sample: list[TermPair] = field(default_factory=list)  # for the language check

    def with_languages(self, entry: GlossaryEntry) -> GlossaryEntry:
        return replace(entry, x_language=self.languages[0], y_language=self.languages[1])


@dataclass
class Overview:
    """What the first pass learns of one file. `header` has a name for each cell of the widest row."""

    glossary: Glossary
    header: list[str]
    entries: int = 0  # that are audited
    sections: dict[SectionKey, Section] = field(default_factory=dict)
    changed: frozenset[str] | None = None  # the keys of those entries, unless all are audited
    translated: int = 0

    def audits(self, entry: GlossaryEntry) -> bool:
        return self.changed is None or entry.identity.key in self.changed


def audited_sections(overviews: Iterable[Overview]) -> list[Section]:
    return [section for overview in overviews for section in overview.sections.values() if section.is_audited]


def describe_languages(sections: Sequence[Section]) -> str:
    """In words, with where each was learnt."""

    def listed(side: int) -> str:
        names: dict[str, dict[str, None]] = {}
        for section in sections:
            tag = section.languages[side]
            name = f"{language_name(tag)} ({tag})" if tag else "not known"
            names.setdefault(f", from {section.origins[side]}" if tag else "", {})[name] = None
        return "; ".join(", ".join(found) + origin for origin, found in names.items())

    return f"Source: {listed(0)}. Target: {listed(1)}." if sections else ""


def _differing(pairs: _Lines) -> list[TermPair]:
    return [pair for pair, _ in pairs if pair.x.casefold() != pair.y.casefold()]


def _sections(
    glossary: Glossary, sizes: Counter[SectionKey], pairs: _Pairs
) -> Iterator[tuple[SectionKey, Section, _Lines]]:
    stated = option("languages") if glossary.given_languages else "the file"
    keys = {key: find_keys(_differing(pairs.get(key, []))) for key in sizes}
    unnamed = (
        pair.x for key, own in pairs.items() if not key[0] for pair in _differing(own) if pair.x not in keys[key]
    )
    guess = guess_language(unnamed)
    unstated_source = (guess, "the terms") if guess else (glossary.usual_source, "the format")
    for key, size in sizes.items():
        own = pairs.pop(key, [])
        differing = _differing(own)
        x, x_origin = (key[0], stated) if key[0] else unstated_source
        y, y_origin = (key[1], stated) if key[1] else (guess_language(pair.y for pair in differing), "the terms")
        copies = len(own) - len(differing)
        is_one_language = bool(x) and base_language(x) == base_language(y)  # British English is mostly a copy
        is_copied = copies >= max(FEWEST_COPIES, COPIED_SHARE * len(own)) and not is_one_language
        section = Section((x, y), (x_origin, y_origin), size, keys[key], is_copied)
        yield key, section, [(pair, line) for pair, line in own if pair.x not in keys[key]]


def _read(overview: Overview, first_line: int, on_entry: _OnEntry) -> Iterator[tuple[Section, _Lines]]:
    """Fill in the overview. Lines count from `first_line`, so that no two files seem to share one."""
    glossary = overview.glossary
    sizes: Counter[SectionKey] = Counter()
    pairs: _Pairs = {}
    audited: set[SectionKey] = set()
    gaps = first_gap = 0
    for entry in tqdm(glossary, desc="Reading", unit=" entries", delay=1):
        if on_entry:
            on_entry(entry)
        key = section_key(entry)
        sizes[key] += 1
        overview.header += [""] * (len(entry.cells) - len(overview.header))
        overview.translated += bool(entry.x and entry.y) or entry.status in EXEMPT
        if overview.audits(entry):
            overview.entries += 1
            audited.add(key)
        if entry.status in EXEMPT or entry.decision == REJECTED:
            continue
        pairs.setdefault(key, []).extend((pair, first_line + entry.line) for pair in term_pairs(entry))
        if overview.audits(entry) and not (entry.x and (entry.y or glossary.holds_messages)):
            gaps, first_gap = gaps + 1, first_gap or entry.line
    if gaps and overview.translated:
        place = f"{glossary.unit} {first_gap}"
        logger.warning("%s: entries with an empty side: %d, the first at %s.", glossary.path, gaps, place)
    overview.header = [name or f"column {number}" for number, name in enumerate(overview.header, start=1)]
    for key, section, lines in _sections(glossary, sizes, pairs):
        section.is_audited = key in audited
        overview.sections[key] = section
        yield section, lines


def _check_translated(overviews: list[Overview]) -> None:
    """A project may have a language that nobody has begun, but not only such."""
    has_translations = any(overview.translated for overview in overviews)
    for glossary in (overview.glossary for overview in overviews if not overview.translated):
        if not glossary.holds_messages:
            advice = f"Choose the columns with {table_option('columns')}."
            raise InputError(f"{glossary.path}: no entry has both of its terms. {advice}")
        if not has_translations:
            raise InputError(f"{glossary.path}: no entry has both of its terms. Is it translated yet?")


def _learn_usage(groups: list[tuple[list[Section], _Lines]], termbase: Termbase | None) -> None:
    terms = termbase.for_languages({sections[0].languages for sections, _ in groups}) if termbase else {}
    if termbase and not any(terms.values()):
        audited = describe_languages([sections[0] for sections, _ in groups])
        raise InputError(f"{termbase.path} has no terms in the languages that are audited. {audited}")
    for sections, lines in groups:
        if any(section.is_audited for section in sections):
            (x, y), differing = sections[0].languages, _differing(lines)
            drawn = random.Random(0).sample(differing, min(len(differing), SAMPLE_SIZE))
            rules = Rules(lines, y, terms.get((x, y)))
            sample = [pair._replace(x_language=x, y_language=y) for pair in drawn]
            for section in sections:
                section.rules, section.sample = rules, sample
    all_words.cache_clear()  # the model is loaded next, and needs the room


def make_overviews(
    glossaries: Sequence[Glossary],
    termbase: Termbase | None = None,
    changed: Mapping[str, frozenset[str]] | None = None,
    on_entry: _OnEntry = None,
) -> list[Overview]:
    """`changed` holds the keys of the entries to audit, by the name of their file. `on_entry` is given all."""
    overviews = [Overview(one, list(one.header), changed=changed[one.name] if changed else None) for one in glossaries]
    groups: dict[object, tuple[list[Section], _Lines]] = {}
    for number, overview in enumerate(overviews):
        for section, lines in _read(overview, number * _LINES_OF_A_FILE, on_entry):
            is_shared = overview.glossary.holds_messages and all(section.languages)
            sections, all_lines = groups.setdefault(section.languages if is_shared else section, ([], []))
            sections.append(section)
            all_lines += lines
    _check_translated(overviews)
    _learn_usage(list(groups.values()), termbase)
    if sections := audited_sections(overviews):
        all_known = all(all(section.languages) for section in sections)
        advice = "" if all_known else f" Some checks need both: name them with {option('languages')}."
        logger.info("%s%s", describe_languages(sections), advice)
    return overviews


def make_overview(glossary: Glossary) -> Overview:
    return make_overviews([glossary])[0]
