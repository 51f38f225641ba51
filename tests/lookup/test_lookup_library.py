from itertools import compress

import numpy as np
import pytest

from hf_crosslingual.errors import InputError
from hf_langvec.databases.uriel import load_uriel
from hf_langvec.languages.table import load_languages
from hf_langvec.languages.twins import load_twins
from hf_langvec.lookup.distances import get_distances
from hf_langvec.lookup.features import get_features, load_filled
from hf_langvec.lookup.frames import table_frames, vector_frames
from hf_langvec.lookup.kinds import DISTANCE_KINDS, LEARNED_KINDS
from hf_langvec.lookup.nearest import get_nearest
from hf_langvec.lookup.vectors import get_vectors

ALL = load_languages().codes.tolist()
IS_PREDICTED = load_filled().is_predicted(np.arange(len(ALL)))
UNDESCRIBED = sorted(set(compress(ALL, IS_PREDICTED)) - {*load_uriel().documented_codes(), *load_twins().lender_of})


def test_every_language_has_every_feature_and_only_documented_ones_are_certain():
    found, values = get_features(ALL), load_uriel().values
    assert found.probabilities.shape == (7970, 289)
    own, borrows = ~np.isnan(values), np.isin(ALL, list(load_twins().lender_of))
    assert np.array_equal(found.documented[~borrows], own[~borrows])
    np.testing.assert_allclose(found.probabilities[own], values[own], atol=1e-6)
    predicted = found.probabilities[~found.documented & IS_PREDICTED[:, None]]
    assert 0 < predicted.min() < predicted.max() < 1 and IS_PREDICTED.sum() > 7600


def test_an_undescribed_language_takes_after_its_relatives():
    table = load_languages()
    share = {}
    for family in ("Turkic", "Mayan", "Tai-Kadai"):
        codes = [code for code in UNDESCRIBED if table[code].family == family]
        share[family] = get_features(codes, features="S_OBJECT_BEFORE_VERB").probabilities.mean()
    assert share["Turkic"] > 0.7 > 0.3 > max(share["Mayan"], share["Tai-Kadai"])


def test_each_value_says_where_it_came_from():
    frame = get_features(["hin", "aab"], features=["s_sov"]).to_long_frame()
    assert frame["source"].tolist() == ["documented", "predicted"]
    assert "WALS" in frame["evidence"][0]
    assert frame["evidence"][1] == "neighbours"


def test_a_language_with_a_bible_is_predicted_from_its_text_too():
    (record,) = get_features("aak").records()
    predicted = [cell for cell in record["features"].values() if cell["source"] == "predicted"]
    assert predicted
    assert all(cell["evidence"][:2] == ["text", "neighbours"] for cell in predicted)


def test_nan_stays_a_language_in_pandas():
    assert get_features("nan", "phonology").to_frame().loc["nan", "P_TONE"] > 0.5


def test_a_distance_is_the_expected_share_of_differing_features():
    features = get_features(["hin", "tam"], "syntax")
    (p, q), both = features.probabilities, features.documented.all(axis=0)
    filled, strict = get_distances("hin", "tam"), get_distances("hin", "tam", documented_only=True)
    sureness = np.abs(2 * p - 1) * np.abs(2 * q - 1)
    assert filled.values[0, 0] == pytest.approx(np.average(p * (1 - q) + q * (1 - p), weights=sureness))
    assert strict.values[0, 0] == pytest.approx(np.mean((p * (1 - q) + q * (1 - p))[both]))
    assert filled.documented[0, 0] == strict.documented[0, 0] == both.sum()


@pytest.mark.parametrize("kind", DISTANCE_KINDS)
def test_distances_are_symmetric_and_put_a_relative_before_a_stranger(kind):
    values = get_distances(["spa", "por", "kor"], kind=kind, vectors="mtcell").values
    np.testing.assert_allclose(values, values.T, atol=1e-12)
    assert values[0, 0] == 0 <= values[0, 1] < values[0, 2] <= 1
    assert values[0, 1] > 0 or kind == "script"


@pytest.mark.parametrize("kind", ["syntactic", "phonological", "inventory"])
def test_no_data_never_means_distance_0(kind):
    found = get_distances(["hin", UNDESCRIBED[0]], UNDESCRIBED[1:], kind)
    assert found.values.min() > 0.01
    assert not found.documented.any()
    assert np.isnan(get_distances("hin", UNDESCRIBED, kind, documented_only=True).values).all()


@pytest.mark.parametrize("kind", ["genetic", "geographic", "learned", "script", "lexical"])
def test_a_distance_with_nothing_under_it_is_unknown(kind):
    assert get_distances("hin", "und", kind).record(0, 0) == {"distance": None, "documented": 0}


def test_nearest_ranks_all_of_among_with_unknown_distances_last():
    ranking = get_nearest("hin", among=["und", "jpn", "hin", "deu", "urd", "ur"], kind="genetic")
    assert ranking.codes == ["urd", "deu", "jpn", "und"]
    assert np.isnan(ranking.distances[-1])


def test_nearest_by_several_kinds_takes_their_mean():
    ranking = get_nearest("hin", kind=["genetic", "geographic"], top=3)
    parts = [get_distances("hin", ranking.codes, kind).values[0] for kind in ("genetic", "geographic")]
    np.testing.assert_allclose(ranking.to_frame()["distance"], np.mean(parts, axis=0), atol=1e-6)


@pytest.mark.parametrize("kind", ["syntactic", "phonological", "inventory"])
@pytest.mark.parametrize("language", ["eng", "deu", "hin", "cmn", "swh", "eus"])
def test_no_guess_outranks_a_known_language(language, kind):
    ranking = get_nearest(language, kind=kind, top=9000)
    known = ranking.documented >= 10
    assert 10 < known.sum() < len(known) and known[: known.sum()].all()
    assert (np.diff(ranking.distances[known]) >= 0).all()
    assert ranking.guessed_kinds == [[] if is_known else [kind] for is_known in known]


@pytest.mark.parametrize("other", ["geographic", "inventory", "lexical"])
def test_another_kinds_facts_do_not_make_a_guess_known(other):
    ranking = get_nearest("eng", kind=["syntactic", other], top=10)
    assert get_distances("eng", ranking.codes).documented.min() >= 10
    assert not any(ranking.guessed_kinds + ranking.unknown_kinds)


def test_the_guesses_that_are_passed_over_are_named_and_can_be_ranked(caplog):
    passed_over = set(get_nearest("ces", min_documented=0).codes) - set(get_nearest("ces", top=10).codes)
    assert "slk" in passed_over and "Slovak (slk)" in caplog.text
    caplog.clear()
    assert not get_nearest("eus", kind="genetic").codes and "Perhaps" not in caplog.text


def test_a_close_relative_that_is_guessed_follows_the_known_languages():
    ranking = get_nearest("ces")
    assert ranking.codes[:10] == get_nearest("ces", top=10).codes and not any(ranking.guessed_kinds[:10])
    assert "slk" in ranking.codes[10:] and all(ranking.guessed_kinds[10:])


def test_an_undescribed_language_is_compared_with_described_ones():
    ranking = get_nearest("aab", top=10)
    assert ranking.guessed_kinds == [["syntactic"]] * 10
    assert get_features(ranking.codes, "syntax").documented.sum(axis=1).min() >= 10


def test_in_a_list_a_guess_passes_only_languages_that_are_far_behind():
    assert get_nearest("eng", ["jpn", "enm", "deu", "swe"]).codes == ["swe", "deu", "enm", "jpn"]


def test_nearest_says_whom_a_chosen_filter_hides(caplog):
    assert "slk" not in get_nearest("ces", min_documented=10).codes
    assert "Slovak (slk)" in caplog.text


def test_a_little_described_language_is_near_its_close_relative_and_far_from_a_stranger():
    slovak, tamil = get_distances("slk", ["ces", "tam"]).values[0]
    assert slovak < get_distances("deu", "eng").values[0, 0] < tamil


def test_a_kind_that_the_language_lacks_is_left_out_with_a_warning(caplog):
    among = ["jpn", "ces", "deu"]
    ranking = get_nearest("slk", among, kind=["syntactic", "learned"], vectors="mtboth")
    np.testing.assert_allclose(ranking.distances, get_nearest("slk", among).distances)
    assert ranking.unknown_kinds == [["learned"]] * 3
    assert "no learned distance" in caplog.text


def test_a_candidate_gains_nothing_by_lacking_a_kind_on_a_larger_scale():
    ranking = get_nearest("ces", ["aab", "slk", "pol"], kind=["geographic", "lexical"])
    assert (ranking.codes, ranking.unknown_kinds) == (["slk", "pol", "aab"], [[], [], ["lexical"]])


def test_a_tag_overrides_the_usual_script():
    found = get_distances("srp", ["rus", "hrv", "srp_Latn", "zh-TW"], "script")
    assert found.values.tolist() == [[0, 1, 1, 1]]
    assert 0 < get_distances("zho_Hans", "zho_Hant", "script").values[0, 0] < 1


@pytest.mark.parametrize("language, near, far", [("ces", "slk", "rus"), ("hrv", "rus", "hun"), ("urd", "hin", "tam")])
def test_the_lexical_distance_follows_shared_words_across_scripts(language, near, far):
    assert get_nearest(language, [far, near], kind="lexical").codes == [near, far]


def test_nearest_by_documented_features_needs_enough_of_them():
    assert get_nearest("hin", documented_only=True).documented.min() >= 10
    with pytest.raises(InputError, match="no known syntactic distance"):
        get_nearest("aab", documented_only=True)


@pytest.mark.parametrize("language, relatives", [("spa", {"ita", "por", "cat"}), ("deu", {"nld"}), ("fin", {"ekk"})])
def test_a_stranger_that_agrees_on_a_few_features_does_not_outrank_a_relative(language, relatives):
    assert get_nearest(language, documented_only=True).codes[0] in relatives
    by_distance = get_nearest(language, documented_only=True, min_documented=10).distances.tolist()
    assert by_distance == sorted(by_distance)


def test_a_language_without_a_learned_vector_gets_the_mean_of_its_neighbours():
    found = get_vectors(["German", "lb"], "released")
    assert found.to_frame(by_given=True).index.tolist() == [record["given"] for record in found.records()]
    assert (found.given, found.codes) == (["German", "lb"], ["deu", "ltz"])
    assert found.sources == ["learned", "predicted"]
    assert "deu" in found.neighbours[1]
    np.testing.assert_allclose(found.vectors[1], get_vectors(found.neighbours[1], "released").vectors.mean(axis=0))


def test_frames_hold_all_tables_and_vectors():
    tables, vectors = table_frames(), vector_frames()
    assert {name: len(frame) for name, frame in tables.items()} == {
        "languages": 7970,
        "documented": 7970,
        "filled": 7970,
    }
    assert tables["documented"].drop(columns="language").notna().sum().sum() == 381_130
    assert tables["filled"][IS_PREDICTED].notna().all().all()
    assert tuple(vectors) == LEARNED_KINDS
    assert np.stack(vectors["released"]["vector"]).shape == (1017, 512)
