"""How much the model doubts each pair of a list, before the rules have their say."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from hf_lexrel.audit import ERROR_SHARE, THRESHOLD
from hf_lexrel.audit.checks.problems import TermPair
from hf_lexrel.audit.checks.word_choices import WordChoices
from hf_lexrel.audit.findings import suspicion
from hf_lexrel.audit.scoring.margins import find_margins
from hf_lexrel.audit.scoring.networks import Networks
from hf_lexrel.audit.scoring.relations import PairPrediction

WRONG_SENSE_ODDS = 1 / 9  # where the lexicon's weights take them to be even
# The networks learnt from short strings, and any long one has a word that is loosely translated.
LONG, LENIENCE = 8, 2.0
TERMS_AND_PHRASES = (2.0, 3.0)  # words in the mean source of each kind of list
# The bar suits lists with many loose translations. Few entries just under it show a tighter list, which needs less.
JUST_UNDER, TIGHT_AND_LOOSE, MOST_LOWERED = 1.5, (0.04, 0.08), 1.7
TELLING_ENTRIES, LOWERED_WHEN_SHORT = 100, 1.2  # a short list shows too little, and its false alarms cost little
PRIOR_ENTRIES, ROUNDS = 20, 50  # the usual share of errors weighs as much as so many entries of the list


class ModelSuspicion(NamedTuple):
    suspicion: float
    error_probability: float | None = None  # only the networks are calibrated
    wrong_sense: bool = False  # it is the context that speaks against the pair
    better_translation: str = ""  # another entry's


def lowering_of_the_bar(over_the_bar: np.ndarray) -> float:
    """For a list of terms, from each one's log-odds less the usual bar."""
    share = np.mean((over_the_bar > -JUST_UNDER) & (over_the_bar < 0))
    by_the_list = np.interp(share, TIGHT_AND_LOOSE, (MOST_LOWERED, 0))
    return float(np.interp(len(over_the_bar), (0, TELLING_ENTRIES), (LOWERED_WHEN_SHORT, by_the_list)))


def error_probabilities(log_odds: np.ndarray) -> np.ndarray:
    """The networks' odds hold in a list with `ERROR_SHARE` of errors. This list's own share is estimated by EM.

    An entry's prior comes from the other entries, so that it does not count against itself twice.
    """
    chances = expit(log_odds)
    for _ in range(ROUNDS):
        shares = (PRIOR_ENTRIES * ERROR_SHARE + chances.sum() - chances) / (PRIOR_ENTRIES + len(chances) - 1)
        chances = expit(log_odds + logit(shares) - logit(ERROR_SHARE))
    return chances


def model_suspicions(
    pairs: Sequence[TermPair],
    predictions: Sequence[PairPrediction],
    networks: Networks | None,
    choices: WordChoices,
    may_lower: bool,
) -> list[ModelSuspicion]:
    seen = [prediction.details for prediction in predictions if prediction.details]
    if not (networks and seen):
        return [ModelSuspicion(suspicion(prediction.probabilities)) for prediction in predictions]
    xs, ys = np.array([(details.x.vector, details.y.vector) for details in seen], dtype=np.float32).swapaxes(0, 1)
    margins = find_margins(pairs, xs, ys, np.array([details.log_odds for details in seen]))
    lengths = np.array([pair.x.count(" ") + 1 for pair in pairs])
    measures = np.hstack([margins.measures, list(map(choices.measures, pairs))], dtype=np.float32)
    by_terms = networks.log_odds(measures) - LENIENCE * np.log(np.maximum(1, lengths / LONG))
    # Opposites lie close in the encoder, so the networks find their words well matched.
    by_terms = np.where([bool(details.contrast) for details in seen], np.maximum(by_terms, 0), by_terms)
    by_context = np.log(WRONG_SENSE_ODDS) - logit([details.right_sense for details in seen])
    log_odds = np.logaddexp(by_terms, by_context)
    flag_at = np.interp(lengths.mean(), TERMS_AND_PHRASES, networks.flag_at)
    lowered = may_lower * np.interp(lengths.mean(), TERMS_AND_PHRASES, (lowering_of_the_bar(log_odds - flag_at), 0))
    suspicions = expit(np.logaddexp(by_terms + lowered, by_context) - flag_at + logit(THRESHOLD))
    better = ["" if row < 0 else pairs[row].y for row in margins.better_translation]
    chances = error_probabilities(log_odds)
    return list(map(ModelSuspicion, suspicions.tolist(), chances.tolist(), (by_context > by_terms).tolist(), better))
