"""Score a window of term pairs. This is the one place where the model's answer and the rules become a suspicion."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from hf_crosslingual.errors import InputError
from hf_crosslingual.text import MAX_TERM_CHARS
from hf_lexrel.audit.checks.names import is_confirmed
from hf_lexrel.audit.checks.problems import Problem, TermPair, quoted
from hf_lexrel.audit.checks.rules import Rules
from hf_lexrel.audit.checks.wording import bare, without_shortcut
from hf_lexrel.audit.findings import PLAIN_WORDS, suspicion

Classifier = Callable[[Iterable[tuple[str, str]]], Iterable[dict[str, Any]]]
Result = dict[str, Any]

SURE = 0.9  # the least suspicion of a pair with a sure problem
CONFIRMED = 0.05  # the most of one that CLDR confirms

MEANING_PROBLEMS = {
    "other": ("another meaning", "{y} seems to mean something else than {x}."),
    "forward_entailment": ("broader", "{y} seems to be more general than {x}."),
    "backward_entailment": ("narrower", "{y} seems to be more specific than {x}."),
    "exclusion": ("opposite", "{y} seems to be the opposite of {x}, or another thing of its kind."),
}
_EXPLAIN_A_DOUBT = ("wrong name", "wrong language", "negation")  # better than the relation would


class Score(NamedTuple):
    relation: str
    probabilities: dict[str, float]
    suspicion: float
    flagged: bool
    problems: tuple[Problem, ...] = ()
    confirmed: bool = False  # known to be right, whatever the relation


def classify_pairs(pipeline: Classifier, pairs: Sequence[TermPair], holds_messages: bool) -> list[Result]:
    """The audit's only call of the model."""

    def term(text: str) -> str:
        return (without_shortcut(text) if holds_messages else text)[:MAX_TERM_CHARS]

    results = list(pipeline([(term(pair.x), term(pair.y)) for pair in pairs])) if pairs else []
    if results and results[0]["probabilities"].keys() != PLAIN_WORDS.keys():
        found = ", ".join(results[0]["probabilities"])
        raise InputError(f"This model has the labels {found}, but an audit needs {', '.join(PLAIN_WORDS)}.")
    return results


class Relations:
    """The model's answers. Those that are asked for ahead of their entry are kept, so that no pair costs twice."""

    def __init__(self, pipeline: Classifier, holds_messages: bool) -> None:
        self._pipeline, self._holds_messages = pipeline, holds_messages
        self._kept: dict[TermPair, Result] = {}

    def __call__(self, pairs: Sequence[TermPair], keep: Callable[[TermPair], object] = bool) -> list[Result]:
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self._kept]
        results = dict(zip(new, classify_pairs(self._pipeline, new, self._holds_messages), strict=True))
        self._kept.update((pair, result) for pair, result in results.items() if keep(pair))
        return [results.get(pair) or self._kept[pair] for pair in pairs]


class Scorer:
    """Scores the pairs of one section of a glossary."""

    def __init__(self, relations: Relations, rules: Rules, language_known: bool, threshold: float) -> None:
        self.rules, self.language_known = rules, language_known
        self._relations, self._threshold = relations, threshold

    def score(self, pairs: Sequence[TermPair]) -> list[Score]:
        # A source's other translations are scored again as suggestions.
        results = self._relations(pairs, keep=self.rules.consistency.other_translations)
        doubts = [suspicion(result["probabilities"]) for result in results]
        return list(map(self._with_rules, pairs, results, doubts))

    def _with_rules(self, pair: TermPair, result: Result, doubt: float) -> Score:
        """`doubt`, from 0 to 1, is what the model makes of the pair."""
        relation, probabilities = result["relation"], result["probabilities"]
        if is_confirmed(pair):
            return Score(relation, probabilities, CONFIRMED * doubt, flagged=False, confirmed=True)
        problems = self.rules.check(pair)
        sure = [problem for problem in problems if problem.sure]
        # The model cannot tell a name from a word left untranslated, nor read a language that it does not know.
        model_counts = self.language_known and bare(pair.x) != bare(pair.y)
        if not model_counts:
            doubt /= 2
        elif doubt > self._threshold and not any(problem.kind in _EXPLAIN_A_DOUBT for problem in sure):
            problems.insert(len(sure), _meaning_problem(pair, probabilities))
        if sure:
            doubt = SURE + (1 - SURE) * doubt
        flagged = doubt > self._threshold and (model_counts or bool(sure))
        return Score(relation, probabilities, doubt, flagged, tuple(problems))


def _meaning_problem(pair: TermPair, probabilities: dict[str, float]) -> Problem:
    kind, message = MEANING_PROBLEMS[max(MEANING_PROBLEMS, key=probabilities.__getitem__)]
    return Problem(kind, message.format(x=quoted([pair.x]), y=quoted([pair.y])))
