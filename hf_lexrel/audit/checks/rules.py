"""Run the checks of wording, which need no model, on the pairs of one source language and one target language."""

from collections.abc import Sequence

from hf_lexrel.audit.checks.consistency import Consistency
from hf_lexrel.audit.checks.names import check_names, is_confirmed
from hf_lexrel.audit.checks.negation import check_negation
from hf_lexrel.audit.checks.numbers import check_numbers, check_units
from hf_lexrel.audit.checks.problems import Problem, TermPair
from hf_lexrel.audit.checks.terminology import Terminology
from hf_lexrel.audit.checks.typos import Speller
from hf_lexrel.audit.checks.untranslated import check_untranslated
from hf_lexrel.audit.checks.usage import Usage
from hf_lexrel.audit.checks.word_choices import WordChoices
from hf_lexrel.audit.checks.wording import words
from hf_lexrel.audit.checks.wrong_language import check_wrong_language


def _subject(problem: Problem) -> str:
    """Each typo is about one word, and any other problem about the whole pair."""
    return problem.message if problem.kind == "typo" else problem.kind


class Rules:
    """`pairs` are all those of the list in these languages, each with its line."""

    def __init__(
        self, pairs: Sequence[tuple[TermPair, int]], y_language: str, terms: Terminology | None = None
    ) -> None:
        self.terms = terms or Terminology()
        self.consistency = Consistency(pairs)
        self._usage = Usage(dict.fromkeys(TermPair(pair.x, pair.y) for pair, _ in pairs), y_language)
        self.word_choices = WordChoices(pair for pair, _ in pairs)
        self._speller = Speller(self._usage)

    def uses(self, text: str) -> bool:
        """Whether each of its words stands in some translation of the list."""
        return all(self._usage.in_translations[word.lower()] for word in words(text))

    def confirms(self, pair: TermPair) -> bool:
        """Whether the termbase or CLDR has the pair. The termbase has the last word."""
        return self.terms.approves(pair) or (is_confirmed(pair) and not any(self.terms.check(pair)))

    def check(self, pair: TermPair) -> list[Problem]:
        """For a pair that is not confirmed. The sure problems come first."""
        problems = self._check_alone(pair)
        if problems and (rest := self.terms.without_approved(pair)) != pair:
            remaining = set(map(_subject, self._check_alone(rest)))
            problems = [problem for problem in problems if _subject(problem) in remaining]
        problems += [*self.terms.check(pair), *self.consistency.check(pair)]
        return sorted(problems, key=lambda problem: not problem.sure)

    def _check_alone(self, pair: TermPair) -> list[Problem]:
        return [*check_names(pair)] or [
            *check_numbers(pair),
            *check_units(pair),
            *check_untranslated(pair, self._usage),
            *self._check_wording(pair),
        ]

    def _check_wording(self, pair: TermPair) -> list[Problem]:
        """Spelling and negation mean nothing in the wrong language, and a typo may look like a foreign word."""
        typos = [*self._speller.check(pair)]
        language = [*check_wrong_language(pair, self._usage)]
        if language and not (typos and typos[0].sure and " " not in pair.y):
            return language
        return [*check_negation(pair), *typos]
