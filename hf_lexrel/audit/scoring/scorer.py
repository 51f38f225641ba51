"""Score a window of term pairs. This is the one place where the model's suspicion and the rules are joined."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from hf_crosslingual.errors import InputError
from hf_crosslingual.options import option
from hf_lexrel.audit.checks.problems import Problem, TermPair
from hf_lexrel.audit.checks.rules import Rules
from hf_lexrel.audit.checks.terminology import FORBIDDEN_TERM
from hf_lexrel.audit.checks.wording import bare
from hf_lexrel.audit.scoring.explanations import meaning_problem
from hf_lexrel.audit.scoring.model_limits import can_read, pieces
from hf_lexrel.audit.scoring.relations import PairPrediction, PairPredictor
from hf_lexrel.audit.scoring.suspicion import ModelSuspicion, model_suspicions

SURE = 0.9  # the least suspicion of a pair with a sure problem
SURE_IS_RIGHT = 0.6  # about the share of such problems that prove to be errors
CONFIRMED = 0.05  # the most suspicion of a pair that CLDR or the termbase confirms
TAKEN_FOR_RIGHT = 0.5  # under this suspicion from the networks, whatever the relation
_EXPLAIN_SUSPICION = ("wrong name", "wrong language", "negation", "typo")  # better than the relation would


class Score(NamedTuple):
    relation: str
    probabilities: dict[str, float]
    suspicion: float
    flagged: bool
    problems: tuple[Problem, ...] = ()
    confirmed: bool = False  # taken to be right, whatever the relation
    error_probability: float | None = None
    better_translation: str = ""
    vectors: tuple[np.ndarray, np.ndarray] | None = None
    language_known: bool = True  # the model could read this pair
    rank: float = 0.0  # higher for a pair that looks worse to the model, whatever its list and the rules say

    def with_sure_problem(self) -> "Score":
        """With the suspicion and the chance of an error raised, once a check is sure of a fault."""
        chance = self.error_probability
        return self._replace(
            suspicion=SURE + (1 - SURE) * self.suspicion,
            error_probability=None if chance is None else SURE_IS_RIGHT + (1 - SURE_IS_RIGHT) * chance,
        )


class Scorer:
    """Scores the pairs of one section of a glossary."""

    def __init__(self, predictor: PairPredictor, rules: Rules, language_known: bool, threshold: float) -> None:
        self.predictor, self.rules, self.language_known, self.threshold = predictor, rules, language_known, threshold

    def score(self, pairs: Sequence[TermPair], as_a_list: bool = True) -> list[Score]:
        """The pairs of a list are compared with each other."""
        read, predictions = self._worst_pieces(pairs)
        if self.rules.terms:
            predictions = self._with_approved_terms(pairs, predictions)
        parts = [slice(None)] if as_a_list else [slice(at, at + 1) for at in range(len(pairs))]
        networks, may_lower = self.predictor.networks, as_a_list and not self.predictor.holds_messages
        choices = self.rules.word_choices
        found = chain(*(model_suspicions(read[p], predictions[p], networks, choices, may_lower) for p in parts))
        return list(map(self._with_rules, pairs, predictions, found))

    def _with_approved_terms(self, pairs: Sequence[TermPair], own: list[PairPrediction]) -> list[PairPrediction]:
        """The model may not know a project's terms, so it also reads each pair without them. The better one counts."""
        rests = {pair: rest for pair in pairs if (rest := self.rules.terms.without_approved(pair)) != pair}
        found = dict(zip(rests, self._worst_pieces(list(rests.values()))[1], strict=True))
        both = ((one, found.get(pair, one)) for pair, one in zip(pairs, own, strict=True))
        return [min(readings, key=lambda prediction: prediction.rank) for readings in both]

    def _worst_pieces(self, pairs: Sequence[TermPair]) -> tuple[list[TermPair], list[PairPrediction]]:
        """A pair that is too long for the model is read in pieces, and the worst one stands for it."""
        by_pair = list(map(pieces, pairs))
        asked = [piece for own in by_pair for piece in own]
        # A source's other translations are scored again as suggestions.
        found = self.predictor(asked, keep=self.rules.consistency.other_translations)
        predictions = dict(zip(asked, found, strict=True))
        if not all(math.isfinite(sum(prediction.probabilities.values())) for prediction in predictions.values()):
            raise InputError(
                f"The model's probabilities are not numbers, so it judges nothing. Use another {option('model')}."
            )
        worst = [max(own, key=lambda piece: predictions[piece].rank) for own in by_pair]
        return worst, [predictions[piece] for piece in worst]

    def _with_rules(self, pair: TermPair, prediction: PairPrediction, estimate: ModelSuspicion) -> Score:
        suspicion, chance, details = estimate.suspicion, estimate.error_probability, prediction.details
        vectors = (details.x.vector, details.y.vector) if details else None
        known = self.language_known and can_read(self.predictor.pipeline, pair)
        score = Score(prediction.relation, prediction.probabilities, suspicion, False)
        score = score._replace(vectors=vectors, language_known=known, rank=prediction.rank)
        if self.rules.confirms(pair):
            chance = chance and CONFIRMED * chance
            return score._replace(suspicion=CONFIRMED * suspicion, confirmed=True, error_probability=chance)
        problems = self.rules.check(pair)
        sure = [problem for problem in problems if problem.sure]
        # The model cannot tell a name from a word left untranslated, nor read a language that it does not know.
        model_counts = known and bare(pair.x) != bare(pair.y)
        if not model_counts:
            suspicion, chance = suspicion / 2, chance if known else None
        elif suspicion > self.threshold and not any(problem.kind in _EXPLAIN_SUSPICION for problem in sure):
            problems.insert(len(sure), meaning_problem(pair, prediction, estimate.wrong_sense, self.predictor.pipeline))
        score = score._replace(suspicion=suspicion, error_probability=chance)
        score = score.with_sure_problem() if sure else score
        flagged = score.suspicion > self.threshold and (model_counts or bool(sure))
        flagged = flagged or any(problem.kind == FORBIDDEN_TERM for problem in sure)  # the user's rule is no guess
        return score._replace(
            flagged=flagged,
            problems=tuple(problems),
            confirmed=details is not None and score.suspicion < TAKEN_FOR_RIGHT and not flagged,
            better_translation=estimate.better_translation,
        )
