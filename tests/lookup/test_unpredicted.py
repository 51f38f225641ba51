"""No route predicts for a sign language, for a code that names no language, or for a language never recorded."""

import csv

import numpy as np
import pytest

from hf_crosslingual.errors import InputError
from hf_langvec import get_distances, get_features, get_languages, get_nearest, get_transfer, get_values, get_vectors
from hf_langvec.lookup.frames import table_frames

SIGNED = ["ase", "bfi", "rsi", "sls", "zhk"]  # Glottolog files the last three elsewhere, or not at all
UNPREDICTED = [*SIGNED, "und", "mul", "zxx", "mis", "zbl", "std", "cbe"]


def test_features_and_their_export_hold_no_prediction(langvec, tmp_path, caplog):
    found = get_features(UNPREDICTED)
    assert np.isnan(found.probabilities).all() and found.to_long_frame().empty
    assert "Nothing is predicted for American Sign Language (ase), a sign language" in caplog.text
    assert not any(answer.cells for answer in get_values(UNPREDICTED).languages)
    records = langvec("features", *UNPREDICTED, "hin", "--output", tmp_path / "out.csv")
    assert [len(record["features"]) for record in records] == [0] * len(UNPREDICTED) + [289]
    with open(tmp_path / "out.csv", encoding="utf-8-sig") as file:
        assert {row["language"] for row in csv.DictReader(file)} == {"hin"}
    assert table_frames()["filled"].set_index("language").loc[["ase", "und"]].isna().all().all()


def test_what_is_documented_for_a_sign_language_stays():
    (record,) = get_features("icl").records()
    assert [cell["source"] for cell in record["features"].values()] == ["documented"] * 12
    assert get_distances("icl", "eng", documented_only=True).documented[0, 0] == 12
    assert np.isnan(get_distances("icl", "eng").values[0, 0])


def test_real_languages_outside_the_family_tree_keep_their_predictions():
    assert np.isfinite(get_features(["epo", "tok", "wlm", "otk", "tzc", "xpi"]).probabilities).all()


@pytest.mark.parametrize("feature", ["P_TONE", "S_SOV", "13A", "GB020"])
def test_no_list_or_map_has_them(feature):
    listed = get_languages(feature, source="predicted").languages
    assert len(listed) > 5000
    assert not [str(each.language) for each in listed if each.iso in UNPREDICTED or " Sign" in each.language.name]


@pytest.mark.parametrize("kind", ["syntactic", "phonological", "inventory", "learned"])
def test_their_distances_are_unknown(kind):
    assert np.isnan(get_distances(UNPREDICTED, ["eng", *UNPREDICTED], kind).values).all()
    with pytest.raises(InputError, match="a sign language"):
        get_nearest("ase", kind=kind)


def test_a_ranking_estimates_no_distance_for_them():
    ranking = get_nearest("eng", ["bfi", "jpn", "und"], kind=["phonological", "geographic"])
    assert ranking.codes[0] == "jpn" and np.isnan(ranking.distances[1:]).all()


@pytest.mark.parametrize("kind", ["fitted", "mtboth", "released", "features", "phonology"])
def test_they_get_no_vector(kind, langvec):
    *records, real = langvec("vectors", *UNPREDICTED, "glg", "--kind", kind)
    assert all(record["source"] == "unpredicted" and set(record["vector"]) == {None} for record in records)
    assert None not in real["vector"]
    assert np.isfinite(get_vectors(kind=kind).vectors).all()


def test_transfer_ranks_only_the_sign_language_that_was_measured():
    records = list(get_transfer(["und", "ase", "nob"], ["zxx", "bfi", "swl", "dan"]).records())
    assert [[entry["language"] for entry in record["ranking"]] for record in records] == [[], [], ["dan", "swl"]]
    reasons = records[2]["ranking"][1]["reasons"]
    assert reasons["sounds"] == reasons["syntax"] == 0
    with pytest.raises(InputError, match="no particular language"):
        get_transfer("mul")
