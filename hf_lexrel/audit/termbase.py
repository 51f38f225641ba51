"""The termbase of `--glossary`, as the terms that it approves and forbids between any two of its languages."""

from collections.abc import Iterator
from typing import NamedTuple

from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath
from hf_crosslingual.languages import tags_match
from hf_lexrel.audit.checks.terminology import Terminology, TermLink
from hf_lexrel.audit.checks.word_classes import stated_class
from hf_lexrel.audit.language_detection import guess_language
from hf_lexrel.lexicon.qualifiers import split_qualifier
from hf_lexrel.termbases.entries import GlossaryEntry
from hf_lexrel.termbases.glossaries import read_glossary
from hf_lexrel.termbases.statuses import DEPRECATED, DO_NOT_TRANSLATE, FORBIDDEN

Languages = tuple[str, str]
_UNNAMED_SOURCE, _UNNAMED_TARGET = "source", "target"


class _Concept(NamedTuple):
    terms: dict[str, dict[str, str]]  # by language: each term with its status
    word_class: str


def _terms(term: str, synonyms: tuple[str, ...]) -> list[str]:
    return [split_qualifier(one)[0] for one in synonyms or [term] if one]


def _concept(entries: list[GlossaryEntry], header: list[str]) -> _Concept:
    """An entry's status may be that of either side. It does not mean a term that has a good entry too."""
    concept = _Concept({}, stated_class(header, entries[0].cells))
    has_good_entry = any(entry.x and entry.y and entry.status not in (FORBIDDEN, DEPRECATED) for entry in entries)
    for entry in entries:
        status = entry.status if entry.status in (FORBIDDEN, DEPRECATED) else ""
        xs, ys = _terms(entry.x, entry.x_synonyms), _terms(entry.y, entry.y_synonyms)
        for language, terms, own_status in (
            (entry.x_language or _UNNAMED_SOURCE, xs, status if has_good_entry or not ys else ""),
            (entry.y_language or _UNNAMED_TARGET, ys or xs * (entry.status == DO_NOT_TRANSLATE), status),
        ):
            known = concept.terms.setdefault(language, {})
            known.update({term: known.get(term, own_status) and own_status for term in terms})
    return concept


class Termbase:
    def __init__(self, path: StrPath) -> None:
        self.path = path
        glossary = read_glossary(path)
        self._concepts = [_concept(entries, glossary.header) for entries in glossary.lines()]
        self._tags = {name: name for concept in self._concepts for name in concept.terms}
        for name in self._tags.keys() & {_UNNAMED_SOURCE, _UNNAMED_TARGET}:
            self._tags[name] = guess_language(term for each in self._concepts for term in each.terms.get(name, ()))

    def for_languages(self, wanted: set[Languages]) -> dict[Languages, Terminology]:
        """A side with no known language is taken to fit, if that leaves no doubt."""
        found = {}
        for x, y in wanted:
            sources = self._named(x) or self._unnamed(_UNNAMED_SOURCE, {other for other, _ in wanted})
            targets = self._named(y) or self._unnamed(_UNNAMED_TARGET, {other for _, other in wanted})
            if len(self._tags) == 2 and len(wanted) == 1 and not (x and y):
                sources = sources or ([] if x else [name for name in self._tags if name not in targets][:1])
                targets = targets or ([] if y else [name for name in self._tags if name not in sources][-1:])
            found[x, y] = Terminology(self._links(sources, targets), (x, y))
        return found

    def _named(self, tag: str) -> list[str]:
        """`pt` serves `pt-BR` only in a termbase that has no `pt-BR`."""
        if not tag:
            return []
        exact = [name for name, own in self._tags.items() if own == tag]
        return exact or [name for name, own in self._tags.items() if own and tags_match(own, tag)]

    def _unnamed(self, name: str, audited: set[str]) -> list[str]:
        if self._tags.get(name) != "":
            return []
        if len(audited) > 1:
            raise InputError(
                f"{self.path} does not say which language its {name} terms are in. Head their column with it, as in de."
            )
        return [name]

    def _links(self, sources: list[str], targets: list[str]) -> Iterator[TermLink]:
        if not sources or sources == targets:
            return
        for terms, word_class in self._concepts:
            xs = [term for name in sources for term in terms.get(name, ())]
            is_general = sum(map(bool, terms.values())) == 1
            for name in targets:
                for y, status in terms.get(name, {}).items():
                    yield from (TermLink(x, y, status, word_class) for x in xs or [""] * (bool(status) and is_general))
