import numpy as np
import pytest

import hf_langvec.lang2vec as l2v
from hf_langvec import get_features, get_nearest
from hf_langvec.databases.uriel import load_uriel
from hf_langvec.estimators.folds import make_folds
from hf_langvec.estimators.neighbour_votes import votes_by_range
from hf_langvec.estimators.neighbours import PairDistances, held_out_neighbours
from hf_langvec.languages.table import load_languages
from hf_langvec.languages.twins import are_twins
from hf_langvec.profile.predictor.neighbour_opinions import neighbour_weights


@pytest.mark.parametrize("variety, macrolanguage", [("lvs", "lav"), ("ory", "ori"), ("azj", "aze"), ("nno", "nor")])
def test_a_standard_variety_uses_its_macrolanguages_data_and_says_so(variety, macrolanguage):
    borrower, lender = (record["features"] for record in get_features([variety, macrolanguage], "syntax").records())
    documented = [name for name, cell in lender.items() if cell["source"] == "documented"]
    assert len(documented) >= 50
    for name in documented:
        *databases, credit = borrower[name]["evidence"]
        assert borrower[name] | {"evidence": databases} == lender[name]
        assert f"({macrolanguage})" in credit
    assert set(l2v.get_features(variety, "syntax_average")[variety]) == {"--"}


def test_a_varietys_own_data_comes_first_and_other_members_borrow_nothing():
    own = load_uriel().values[load_languages().rows(["arb", "ary"])]
    found = get_features(["arb", "ary"])
    np.testing.assert_allclose(found.probabilities[~np.isnan(own)], own[~np.isnan(own)], atol=1e-6)
    assert np.array_equal(found.documented[1], ~np.isnan(own[1]))


@pytest.mark.parametrize("variety, group", [("quz", "syntax"), ("zai", "inventory"), ("arb", "inventory")])
def test_what_describes_another_member_is_not_documented_for_the_standard(variety, group):
    (record,) = get_features(variety, group).records()
    own = load_uriel().values[load_languages().row(variety), load_uriel().columns(group)]
    assert [cell["source"] == "predicted" for cell in record["features"].values()] == np.isnan(own).tolist()
    assert "via" not in str(record)


def test_two_members_of_one_macrolanguage_are_no_twins():
    assert are_twins(["swh", "swa"], ["swa", "swc", "zul"]).tolist() == [[True, False, False], [False, True, False]]


def test_a_twin_is_no_neighbour_in_any_evaluation():
    table, labels = load_languages(), load_uriel().labels(["swa", "jpn"])
    votes = held_out_neighbours(["swh"], np.zeros(1, int), "language", pool=["swa", "jpn"])
    np.testing.assert_array_equal(votes[0, 0], labels[1])
    assert not neighbour_weights([table["swh"]], [table["swa"]]).any()
    _, log_weights = votes_by_range(PairDistances(["swh"], ["swa"]), labels[:1])
    assert log_weights.max() < -13


def test_twins_share_their_fold():
    others = load_uriel().documented_codes()[::200]
    assert all(len(set(make_folds(["swa", "swh", *others], seed=seed)[:2])) == 1 for seed in range(5))


def test_a_language_is_not_nearest_to_itself_under_its_other_code():
    assert "lav" not in get_nearest("lvs").codes
