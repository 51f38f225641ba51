"""Audit a glossary in two passes. The first makes its overview. The second scores the entries, a window at a time."""

import logging
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
from tqdm import tqdm

from hf_crosslingual.languages import language_name
from hf_lexrel.audit import THRESHOLD
from hf_lexrel.audit.checks.problems import quoted
from hf_lexrel.audit.checks.rules import Rules
from hf_lexrel.audit.checks.term_pairs import term_pairs
from hf_lexrel.audit.findings import Finding
from hf_lexrel.audit.judging import finding_of, key_finding, untranslated_finding
from hf_lexrel.audit.overview import Overview, Section, audited_sections, make_overview, section_key
from hf_lexrel.audit.scoring.cache import CachedPredictor
from hf_lexrel.audit.scoring.entry_scores import score_entries
from hf_lexrel.audit.scoring.language_check import MIN_ENTRIES, LanguageCheck, check_language
from hf_lexrel.audit.scoring.model_limits import lists_languages, pieces
from hf_lexrel.audit.scoring.relations import Classifier, PairPredictor
from hf_lexrel.audit.scoring.scorer import Scorer
from hf_lexrel.audit.suggestions import with_suggestions
from hf_lexrel.lexicon.spelling import unload_lemmatisers
from hf_lexrel.termbases.entries import Glossary, GlossaryEntry

logger = logging.getLogger(__name__)

_WINDOW = 2_048
_LOADED_LANGUAGES = 12
CONTEXT_ENTRIES = 100  # unchanged ones, which the changed entries of a window are compared with
GLANCE = 40  # entries of a language, which may settle whether the model reads it
PLAINLY_KNOWN, MOSTLY = 0.7, 0.5  # shares of those that it takes for translations

_Part = tuple[Overview, Section, dict[int, GlossaryEntry]]  # a section's entries in a window, by their places


class Audit:
    """Iterate for one `Finding` an entry, in the order of the file. `classify` is a `lexical-relation` pipeline.

    An entry is flagged when its suspicion is above `threshold`. If the model does not know a language, its failure to
    recognise an entry is no evidence: only empty sides and what the rules find are then flagged. `language` is the
    check of the glossary's largest section, and `language_checks` has that of each. With `cache`, the answers of a
    model that is as its files have it are kept on disk.
    """

    def __init__(
        self,
        glossary: Glossary | Overview | list[Overview],
        classify: Classifier,
        threshold: float = THRESHOLD,
        cache: bool = False,
    ) -> None:
        if isinstance(glossary, Glossary):
            glossary = make_overview(glossary)
        self.overviews = glossary if isinstance(glossary, list) else [glossary]
        self.threshold = threshold
        self.language_checks: dict[Section, LanguageCheck] = {}
        self._scorers: dict[Section, Scorer] = {}
        self._rules: dict[tuple[object, ...], Rules] = {}
        for holds_messages in dict.fromkeys(overview.glossary.holds_messages for overview in self.overviews):
            predictor = (CachedPredictor if cache else PairPredictor)(classify, holds_messages)
            alike = (overview for overview in self.overviews if overview.glossary.holds_messages == holds_messages)
            for section, check in _check_languages(predictor, audited_sections(alike)).items():
                self.language_checks[section] = check
                self._scorers[section] = Scorer(predictor, section.rules, check.status != "unknown", threshold)
        self.language = self.language_checks[max(self.language_checks, key=lambda section: section.entries)]
        for overview in self.overviews:
            for (*_, column), section in overview.sections.items():
                self._rules[overview.glossary.name, *section.languages, column] = section.rules
        for message in self.language_messages:
            logger.warning(message)

    def rules_of(self, entry: GlossaryEntry) -> Rules:
        """The checks that the entry of a finding was held to."""
        return self._rules[entry.identity.file, *section_key(entry)]

    @property
    def language_messages(self) -> list[str]:
        sections: dict[str, list[Section]] = {}
        for section, check in self.language_checks.items():
            if check.message:
                sections.setdefault(check.message, []).append(section)
            if section.keys:
                sections.setdefault(_keys_message(section), []).append(section)
        if len(self.language_checks) == 1:
            return list(sections)
        return [f"{_target_names(concerned)}: {message}" for message, concerned in sections.items()]

    def __iter__(self) -> Iterator[Finding]:
        total = sum(overview.entries for overview in self.overviews)
        with tqdm(total=total, desc="Auditing", unit=" entries", delay=1) as progress:
            for parts in self._batches():
                self._ask_ahead(parts)
                findings = dict(found for part in parts for found in self._judge(*part).items())
                progress.update(len(findings))
                unload_lemmatisers(if_more_than=_LOADED_LANGUAGES)
                yield from (findings[at] for at in sorted(findings))

    def _batches(self) -> Iterator[list[_Part]]:
        """The windows of small files go to the model together."""
        parts: list[_Part] = []
        places = count()
        for overview in (overview for overview in self.overviews if overview.entries):
            for window in _windows(overview):
                entries: dict[Section, dict[int, GlossaryEntry]] = {}
                for entry, place in zip(window, places, strict=False):
                    if (section := overview.sections[section_key(entry)]).is_audited:
                        entries.setdefault(section, {})[place] = section.with_languages(entry)
                parts += [(overview, section, _with_context(own, overview)) for section, own in entries.items()]
                if sum(len(own) for *_, own in parts) >= _WINDOW:
                    yield parts
                    parts = []
        yield parts

    def _ask_ahead(self, parts: list[_Part]) -> None:
        """In one call the batches are full, and a source that stands in many languages is read once."""
        asked: dict[PairPredictor, list[GlossaryEntry]] = {}
        for _, section, entries in parts if len(parts) > 1 else ():
            texts = (entry for entry in entries.values() if entry.x not in section.keys)
            asked.setdefault(self._scorers[section].predictor, []).extend(texts)
        for predictor, own in asked.items():
            predictor([piece for entry in own for pair in term_pairs(entry) for piece in pieces(pair)][: 8 * _WINDOW])

    def _judge(self, overview: Overview, section: Section, entries: dict[int, GlossaryEntry]) -> dict[int, Finding]:
        glossary, scorer = overview.glossary, self._scorers[section]
        keys = {at: key_finding(entry) for at, entry in entries.items() if entry.y and entry.x in section.keys}
        texts = {at: entry for at, entry in entries.items() if at not in keys}
        scores = score_entries(list(texts.values()), scorer, are_concepts=glossary.unit == "concept")
        # Once a message has one plural form, gettext shows an empty string for another that it lacks.
        begun = {entry.line for entry in texts.values() if entry.is_gettext and entry.y}
        findings = {
            at: untranslated_finding(entry)
            if glossary.holds_messages and entry.x and not entry.y and entry.line not in begun
            else finding_of(entry, score, section, scorer.language_known)
            for (at, entry), score in zip(texts.items(), scores, strict=True)
        }
        audited = {at: finding for at, finding in findings.items() if overview.audits(finding.entry)}
        suggested = with_suggestions(list(audited.values()), scorer, list(findings.values()))
        keys = {at: finding for at, finding in keys.items() if overview.audits(finding.entry)}
        return keys | dict(zip(audited, suggested, strict=True))


def _windows(overview: Overview) -> Iterator[list[GlossaryEntry]]:
    """No concept is cut in two. Sections are scored apart, so more of them need a wider window."""
    size, window = _WINDOW * min(len(overview.sections), 8), []
    for entries in overview.glossary.lines():
        window += entries
        if len(window) >= size:
            yield window
            window = []
    yield window


def _with_context(entries: dict[int, GlossaryEntry], overview: Overview) -> dict[int, GlossaryEntry]:
    """The entries that are audited, and the nearest translated ones of the rest, each with its whole line."""
    changed = [at for at, entry in entries.items() if overview.audits(entry)]
    if len(changed) in (0, len(entries)):
        return entries if changed else {}
    rest = np.array([at for at, entry in entries.items() if entry.y and not overview.audits(entry)], dtype=int)
    nearest = []
    if translated := [at for at in changed if entries[at].y]:
        distances = np.abs(rest[:, None] - translated).min(1)
        nearest = rest[np.argsort(distances, kind="stable")[:CONTEXT_ENTRIES]].tolist()
    lines = {entries[at].line for at in changed + nearest}
    return {at: entry for at, entry in entries.items() if entry.line in lines}


def _target_names(sections: Sequence[Section]) -> str:
    return ", ".join(dict.fromkeys(language_name(section.languages[1]) or "Unnamed language" for section in sections))


def _check_languages(predictor: PairPredictor, sections: list[Section]) -> dict[Section, LanguageCheck]:
    """Sections that need a check, and are too small for one of their own, share one."""
    distinct = {section.rules: section for section in sections}.values()
    listed = [section for section in distinct if lists_languages(predictor.pipeline, section.languages)]
    small = [section for section in distinct if len(section.sample) < MIN_ENTRIES and section not in listed]
    shared = check_language(predictor, [pair for section in small for pair in section.sample])
    predictor([pair for section in listed for pair in section.sample[:GLANCE]])

    def translates(section: Section, share: float) -> bool:
        relations = [prediction.relation for prediction in predictor(section.sample[:GLANCE])]
        return relations.count("equivalence") >= share * len(relations)

    def check(section: Section) -> LanguageCheck:
        if section in small:
            is_unlisted = lists_languages(predictor.pipeline, section.languages) is False
            is_unread = shared.status == "unchecked" and is_unlisted and not translates(section, MOSTLY)
            return LanguageCheck("unknown") if is_unread else shared
        if section in listed and translates(section, PLAINLY_KNOWN):  # random pairs would double the work
            return LanguageCheck("known")
        return check_language(predictor, section.sample, section in listed)

    checks = {section.rules: check(section) for section in distinct}
    return {section: checks[section.rules] for section in sections}


def _keys_message(section: Section) -> str:
    return (
        f"{len(section.keys):,} of the sources are keys, not text: {quoted(sorted(section.keys), most=3)}. Their "
        "translations are not judged. Audit a file that has the source language's text."
    )
