"""The audit's first pass, which needs no model.

It finds any fault in the file before the long work starts, settles the languages, and learns how the list uses
its words.
"""

import logging
import random
from collections import Counter
from dataclasses import dataclass, field
from itertools import product

from tqdm import tqdm

from hf_crosslingual.errors import InputError
from hf_lexrel.audit.checks.problems import TermPair
from hf_lexrel.audit.checks.rules import Rules
from hf_lexrel.audit.language_check import SAMPLE_SIZE
from hf_lexrel.audit.languages import guess_language
from hf_lexrel.data.glossaries import Glossary, GlossaryEntry
from hf_lexrel.data.termbases.entries import REJECTED
from hf_lexrel.data.termbases.language_tags import language_name
from hf_lexrel.data.termbases.statuses import EXEMPT

logger = logging.getLogger(__name__)

SectionKey = tuple[str, str, int]


def section_key(entry: GlossaryEntry) -> SectionKey:
    """Of an entry as the file gives it. The column tells apart two languages that have no name."""
    return entry.x_language, entry.y_language, entry.y_cell


def term_pairs(entry: GlossaryEntry) -> list[TermPair]:
    """None for an entry with an empty side."""
    terms = product(entry.x_synonyms or [entry.x], entry.y_synonyms or [entry.y]) if entry.x and entry.y else ()
    return [TermPair(x, y, *entry.languages, entry.x_context, entry.y_context, entry.other_form) for x, y in terms]


@dataclass(eq=False)
class Section:
    """The entries of one source language and one target language. Most glossaries have one section."""

    languages: tuple[str, str]
    origins: tuple[str, str]  # where each language was learnt
    entries: int
    rules: Rules
    sample: list[TermPair]  # for the language check

    def __str__(self) -> str:
        if not any(self.languages):
            return "neither can be told"
        source, target = (
            f"{language_name(tag)} ({tag}, from {origin})" if tag else "a language that cannot be told"
            for tag, origin in zip(self.languages, self.origins, strict=True)
        )
        return f"{source} to {target}"

    def with_languages(self, entry: GlossaryEntry) -> GlossaryEntry:
        return entry._replace(x_language=self.languages[0], y_language=self.languages[1])


@dataclass
class Survey:
    """What the first pass learns. `header` has a name for each cell of the widest row."""

    glossary: Glossary
    header: list[str]
    entries: int = 0
    sections: dict[SectionKey, Section] = field(default_factory=dict)

    @property
    def main_section(self) -> Section:
        return max(self.sections.values(), key=lambda section: section.entries)

    @property
    def sample(self) -> list[TermPair]:
        return self.main_section.sample


def _section(key: SectionKey, entries: int, pairs: list[tuple[TermPair, int]], glossary: Glossary) -> Section:
    differing = [pair for pair, _ in pairs if pair.x.casefold() != pair.y.casefold()]
    x = key[0] or guess_language(pair.x for pair in differing)
    y = key[1] or guess_language(pair.y for pair in differing)
    stated = "--languages" if glossary.given_languages else "the file"
    origins = [stated if tag else "the terms" for tag in key[:2]]
    if not x and glossary.usual_source:
        x, origins[0] = glossary.usual_source, "the format's custom"
    drawn = random.Random(0).sample(differing, min(len(differing), SAMPLE_SIZE))
    sample = [pair._replace(x_language=x, y_language=y) for pair in drawn]
    return Section((x, y), (origins[0], origins[1]), entries, Rules(pairs, y), sample)


def survey_glossary(glossary: Glossary) -> Survey:
    survey = Survey(glossary, list(glossary.header))
    sizes: Counter[SectionKey] = Counter()
    pairs: dict[SectionKey, list[tuple[TermPair, int]]] = {}
    complete = gaps = first_gap = 0
    for entry in tqdm(glossary, desc="Reading", unit=" entries", delay=1):
        survey.entries += 1
        survey.header += [""] * (len(entry.cells) - len(survey.header))
        sizes[section_key(entry)] += 1
        complete += bool(entry.x and entry.y) or entry.status in EXEMPT
        if entry.status in EXEMPT or entry.decision == REJECTED:
            continue
        pairs.setdefault(section_key(entry), []).extend((pair, entry.line) for pair in term_pairs(entry))
        if not (entry.x and entry.y):
            gaps, first_gap = gaps + 1, first_gap or entry.line
    if not complete:
        advice = "Is it translated yet?" if glossary.holds_messages else "Choose the columns with --columns."
        raise InputError(f"{glossary.path}: no entry has both of its terms. {advice}")
    if gaps:
        place = f"{glossary.unit} {first_gap}"
        logger.warning("%s: entries with an empty side: %d, the first at %s.", glossary.path, gaps, place)
    survey.header = [name or f"column {number}" for number, name in enumerate(survey.header, start=1)]
    for key, size in sizes.items():
        survey.sections[key] = section = _section(key, size, pairs.pop(key, []), glossary)
        advice = "" if all(section.languages) else " Name both with --languages, for the checks that need them."
        logger.info("Languages: %s.%s", section, advice)
    return survey
