import numpy as np
import pytest

from hf_langvec.databases.feature_rules import IMPLICATIONS, made_consistent
from hf_langvec.databases.uriel import load_uriel
from hf_langvec.estimators.folds import cell_folds
from hf_langvec.estimators.implications import condition
from hf_langvec.estimators.neighbour_votes import votes_by_range
from hf_langvec.estimators.neighbours import PairDistances
from hf_langvec.lookup.features import load_filled
from hf_langvec.rebuild.filling.blocks import feature_blocks
from hf_langvec.rebuild.filling.measure import measure_filling
from hf_langvec.rebuild.filling.text import text_codes, text_predictions

URIEL = load_uriel()
FEATURES = URIEL.features.tolist()
BLOCKS = feature_blocks(FEATURES)


def test_complementary_features_are_hidden_together():
    folds = cell_folds(URIEL.documented_codes(), BLOCKS, "cells", seed=0)
    opposites = [(name, name.replace("BEFORE", "AFTER")) for name in FEATURES if "BEFORE" in name]
    assert len(opposites) > 15
    others = [("S_SOV", "S_OBJECT_BEFORE_VERB"), ("INV_VOWEL_5", "INV_VOW_8"), ("P_VELAR_NASAL", "INV_VELAR_NASAL")]
    for first, second in opposites + others:
        assert np.array_equal(folds[:, URIEL.column(first)], folds[:, URIEL.column(second)]), first
    assert not np.array_equal(folds[:, URIEL.column("S_SOV")], folds[:, URIEL.column("P_TONE")])


def test_conditioning_equals_the_textbook_formula():
    factors = np.random.default_rng(0).normal(size=(5, 9))
    covariance, blocks = factors @ factors.T, np.array([0, 0, 1, 2, 2])
    residuals = np.array([1.0, -0.5, 2.0, np.nan, 0.3])
    found = condition(covariance, residuals, blocks)
    for feature, given in {0: [2, 4], 1: [2, 4], 2: [0, 1, 4], 3: [0, 1, 2, 4], 4: [0, 1, 2]}.items():
        weights = np.linalg.solve(covariance[np.ix_(given, given)], covariance[given, feature])
        np.testing.assert_allclose(found[feature], [weights @ residuals[given], weights @ covariance[given, feature]])


def test_a_language_has_no_vote_on_its_own_features():
    codes = ["deu", "eng", "nld", "jpn"]
    weights = votes_by_range(
        PairDistances(codes, codes), np.array([[1], [np.nan], [np.nan], [np.nan]], dtype=np.float32)
    )[1]
    assert np.exp(weights[0]).max() < 1e-5 < np.exp(weights[1]).max()


def test_filling_uses_text_beats_the_neighbours_and_never_shows_the_text_model_a_hidden_cell():
    codes, seen = URIEL.documented_codes()[::12], []
    truth = URIEL.labels(codes)

    def good_at_syntax(codes, visible):
        seen.append(visible)
        text = np.full(truth.shape, 0.5, dtype=np.float32)
        text[:, URIEL.columns("syntax")] = np.nan_to_num(0.1 + 0.8 * truth[:, URIEL.columns("syntax")], nan=0.5)
        return text

    result = measure_filling(codes, good_at_syntax, "cells", scored_folds=[0])
    scores = result.scores()
    assert np.isnan(seen[0][~np.isnan(result.labels)]).all()
    assert scores["syntax"]["filled"] > 98
    assert scores["inventory"]["neighbours"] < scores["inventory"]["filled"] < 97


def test_text_predictions_land_on_their_languages_and_need_no_label_of_theirs():
    codes = ["aab", *text_codes()[::-1]]
    labels = URIEL.labels(codes)
    japanese, french, object_first = codes.index("jpn"), codes.index("fra"), URIEL.column("S_OBJECT_BEFORE_VERB")
    labels[[japanese, french]] = np.nan
    text = text_predictions(codes, labels)
    assert np.isnan(text).any(axis=1).tolist() == [True] + [False] * (len(codes) - 1)
    assert text[japanese, object_first] > 0.5 > text[french, object_first]


def test_no_language_is_predicted_to_lack_both_of_two_opposites():
    filled = load_filled()
    rows = np.flatnonzero(filled.is_predicted(np.arange(len(filled.uriel.codes))))
    probabilities, documented = filled.probabilities(rows), filled.documented(rows)
    for pair in [("S_OBJECT_BEFORE_VERB", "S_OBJECT_AFTER_VERB"), ("S_NEGATIVE_WORD", "S_NEGATIVE_AFFIX")]:
        columns = list(map(filled.uriel.column, pair))
        assert probabilities[:, columns][~documented[:, columns].all(axis=1)].sum(axis=1).min() > 0.99
    assert ((probabilities > 0) & (probabilities < 1))[~documented].all()


def test_no_language_is_predicted_to_have_a_feature_and_lack_one_that_follows_from_it():
    filled = load_filled()
    rows = np.arange(len(filled.uriel.codes))
    probabilities, documented = filled.probabilities(rows), filled.documented(rows)
    for pair in IMPLICATIONS:
        narrow, wide = map(filled.uriel.column, pair)
        contradicts = (probabilities[:, narrow] > 0.5) & (probabilities[:, wide] < 0.5)
        assert documented[contradicts][:, [narrow, wide]].all(), pair


@pytest.mark.parametrize(
    ("given", "documented", "expected"),
    [
        ([0.2, 0.5, 0.9], [], [0.2, 0.5, 0.9]),
        ([0.8, 0.4, 0.9], [], [0.6, 0.6, 0.9]),
        ([1.0, 0.4, 0.6], [0], [1.0, 1.0, 1.0]),
        ([0.8, 0.4, 0.0], [2], [0.0, 0.0, 0.0]),
        ([1.0, 0.0, 1.0], [0, 1, 2], [1.0, 0.0, 1.0]),
    ],
)
def test_predictions_meet_half_way_and_yield_to_documented_values_along_a_chain(given, documented, expected):
    chain = ["S_NEGATIVE_WORD_ADJACENT_BEFORE_VERB", "S_NEGATIVE_WORD_BEFORE_VERB", "S_NEGATIVE_WORD"]
    columns = np.array(list(map(URIEL.column, chain)))
    values, is_predicted = np.zeros((1, len(FEATURES))), np.ones((1, len(FEATURES)), dtype=bool)
    values[0, columns], values[0, URIEL.column("S_NEGATIVE_AFFIX")] = given, 1
    is_predicted[0, columns[documented]] = False
    assert made_consistent(values, is_predicted, FEATURES)[0, columns] == pytest.approx(expected)
