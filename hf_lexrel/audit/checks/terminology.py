"""Hold a translation to the terms that a termbase approves and forbids."""

import functools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hf_crosslingual.languages import base_language
from hf_lexrel.audit.checks.problems import Problem, TermPair, quoted
from hf_lexrel.audit.checks.shared_senses import shared_senses
from hf_lexrel.audit.checks.term_matching import Span, TermFinder, find_term, may_hold
from hf_lexrel.audit.checks.word_classes import NOUN, VERB, class_in_english
from hf_lexrel.audit.checks.wording import bare, prose, without_shortcut
from hf_lexrel.termbases.statuses import FORBIDDEN

FORBIDDEN_TERM, PREFERRED_TERM = "forbidden term", "preferred term"


class TermLink(NamedTuple):
    source: str  # empty for a target that is wrong whatever it translates
    target: str
    status: str = ""  # forbidden or deprecated, or empty for an approved pair
    word_class: str = ""  # if the termbase says that it is a noun or a verb


class _Use(NamedTuple):
    """A link that a pair uses, and where in the prose of each side."""

    link: TermLink
    in_x: Span
    in_y: Span


class Terminology:
    """The links of one source language and one target language. With none, it finds nothing."""

    def __init__(self, links: Iterable[TermLink] = (), languages: tuple[str, str] = ("", "")) -> None:
        self._links: dict[str, list[TermLink]] = {}
        for link in dict.fromkeys(links):
            self._links.setdefault(link.source.lower(), []).append(link)
        self._x_language, self._y_language = map(base_language, languages)
        self._finder = TermFinder((own[0].source for own in self._links.values()), self._x_language)
        self._sources = functools.lru_cache(maxsize=4096)(self._find_sources)
        self._approved_uses = functools.lru_cache(maxsize=64)(self._find_approved_uses)

    def __bool__(self) -> bool:
        return bool(self._links)

    def _find_sources(self, x: str) -> list[tuple[TermLink, Span]]:
        """The longest term counts: `home folder` may have a translation that lacks that of `folder`."""
        found = self._finder.find(prose(x))
        return [
            (link, span)
            for term, span in found
            if not any(other != span and other.covers(span) for _, other in found)
            for link in self._links[term.lower()]
            if not self._is_another_word(link, prose(x), span)
        ]

    def _is_another_word(self, link: TermLink, text: str, span: Span) -> bool:
        """`Please file a report` does not hold the noun `file`. The lexicon tells what a termbase leaves unsaid."""
        if self._x_language != "en" or not (used_as := class_in_english(link.source, text, span)):
            return False
        if link.word_class:
            return link.word_class != used_as
        meant = {synset[-1] for synset in shared_senses(link.source, link.target, ("en", self._y_language))}
        return meant == {NOUN if used_as == VERB else VERB}

    def links_in(self, x: str) -> list[TermLink]:
        """Those that bear on the translation of this source."""
        return list(dict.fromkeys([*(link for link, _ in self._sources(x)), *self._links.get("", ())]))

    def _find_approved_uses(self, pair: TermPair) -> list[_Use]:
        return [
            _Use(link, in_x, in_y)
            for link, in_x in self._sources(pair.x)
            if not link.status
            for in_y in find_term(link.target, prose(pair.y), self._y_language)
        ]

    def approves(self, pair: TermPair) -> bool:
        """Whether the pair is one of the termbase's, and holds nothing else."""
        x, y = prose(pair.x), prose(pair.y)
        rests = (x[: a.start] + x[a.end :] + y[: b.start] + y[b.end :] for _, a, b in self._approved_uses(pair))
        return any(not any(map(str.isalnum, rest)) for rest in rests) and not any(self._forbidden(pair))

    def without_approved(self, pair: TermPair) -> TermPair:
        """With each approved term spelt as in the source, so that only the rest of the pair is left to doubt."""
        y = without_shortcut(pair.y)
        for use in sorted(uses := self._approved_uses(pair), key=lambda use: use.in_y.start - use.in_y.end):
            target, source = prose(pair.y)[slice(*use.in_y)], prose(pair.x)[slice(*use.in_x)]
            y = y.replace(target, f" {source} ", 1)
        return pair._replace(y=" ".join(y.split())) if uses else pair

    def check(self, pair: TermPair) -> Iterator[Problem]:
        links, wrongly_translated = self.links_in(pair.x), set()
        preferred: dict[str, list[str]] = {}
        for link in links:
            if not link.status:
                preferred.setdefault(link.source.lower(), []).append(link.target)
        for link in dict.fromkeys(self._forbidden(pair)):
            wrongly_translated.add(link.source.lower())
            yield _forbidden_term(link, preferred.get(link.source.lower(), []), pair)
        for source, targets in preferred.items():
            is_used = any(may_hold(target, prose(pair.y), self._y_language) for target in targets)
            if not is_used and source not in wrongly_translated:
                term = quoted([self._links[source][0].source])
                yield Problem(PREFERRED_TERM, f"The glossary has {quoted(targets)} for {term}.")

    def _forbidden(self, pair: TermPair) -> Iterator[TermLink]:
        y, approved = prose(pair.y), self._approved_uses(pair)
        for link in (link for link in self.links_in(pair.x) if link.status):
            for span in find_term(link.target, y, self._y_language):
                # The two may be forms of one word, and then the spelling tells which it is.
                text = y[slice(*span)]
                if not any(
                    use.in_y.covers(span) and (use.in_y != span or _is_spelt_as(text, use.link.target, link.target))
                    for use in approved
                ):
                    yield link


def _is_spelt_as(text: str, approved: str, forbidden: str) -> bool:
    return text == approved or approved == forbidden or text.lower() != forbidden.lower()


def _forbidden_term(link: TermLink, preferred: list[str], pair: TermPair) -> Problem:
    verb = "forbids" if link.status == FORBIDDEN else "advises against"
    message = f"The glossary {verb} {quoted([link.target])}" + (
        f" for {quoted([link.source])}." if link.source else "."
    )
    if not preferred:
        return Problem(FORBIDDEN_TERM, message, sure=True)
    # In a longer text, the words around a new term may need another gender or case.
    stands_alone = bare(pair.y) == bare(link.target) and link.target in pair.y
    suggestion = pair.y.replace(link.target, preferred[0]) if stands_alone else ""
    return Problem(FORBIDDEN_TERM, f"{message} It has {quoted(preferred)}.", True, suggestion)
