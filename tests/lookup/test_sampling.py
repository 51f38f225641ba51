"""`langvec sample` and `sample_languages`."""

from itertools import combinations

import numpy as np
import pytest

from hf_crosslingual.errors import InputError
from hf_langvec import get_features, sample_languages

EUROPEAN = ["eng", "deu", "fra", "spa", "ita", "por", "nld", "swe"]
METHODS = ["maxsum", "maxmin"]
MEASURES = ["mean_pairwise_distance", "feature_value_inclusion"]


def documented_values(codes):
    """For each language, its features that have a clear documented value."""
    return [
        {
            name: cell["probability"] > 0.5
            for name, cell in record["features"].items()
            if cell["source"] == "documented" and cell["probability"] != 0.5
        }
        for record in get_features(codes, "syntax").records()
    ]


def test_the_scores_equal_a_count_by_hand():
    codes = ["eng", "glg", "jpn", "kaz", "swh"]
    languages, scores = documented_values(codes), sample_languages(codes).scores
    shares = []
    for name in set().union(*languages):
        differ = [a != b for a, b in combinations([each[name] for each in languages if name in each], 2)]
        shares.append(np.mean(differ or 0))
    assert scores["mean_pairwise_distance"].value == pytest.approx(sum(shares) / 103, abs=1e-6)
    values = {value for each in languages for value in each.items()}
    assert scores["feature_value_inclusion"].value == pytest.approx(len(values) / 206, abs=1e-6)
    assert scores["families"].value == 4


@pytest.mark.parametrize(("method", "combine"), [("maxsum", sum), ("maxmin", min)])
def test_each_pick_is_the_farthest_from_those_before_it(method, combine):
    codes = [*EUROPEAN, "jpn", "kor", "tur", "gle", "zul", "tha", "smo"]
    values = dict(zip(codes, documented_values(codes), strict=True))

    def gain(code, before):
        own = values[code].items()
        return combine(sum(values[other].get(name, value) != value for name, value in own) for other in before)

    picked = sample_languages(["de", "aab"], size=8, among=codes, method=method).codes
    assert picked[:2] == ["deu", "aab"] and len(set(picked)) == 8
    for place in range(2, 8):
        before = set(picked[:place]) - {"aab"}
        assert gain(picked[place], before) == max(gain(code, before) for code in set(codes) - before)


@pytest.mark.parametrize("method", METHODS)
def test_picks_beat_random_samples_and_not_by_their_gaps(method):
    scores = sample_languages(size=12, method=method).scores
    assert all(scores[name].random_lower > 0.95 for name in MEASURES)
    assert scores["documented_share"].value > scores["documented_share"].random_mean


def test_a_large_default_sample_holds_no_two_languages_that_are_alike():
    for one, other in combinations(documented_values(sample_languages(size=50).codes), 2):
        assert sum(other.get(name, value) != value for name, value in one.items()) >= 10


def test_european_languages_fall_below_random_samples():
    scores = sample_languages(EUROPEAN).scores
    assert scores["mean_pairwise_distance"].random_lower < 0.01
    assert scores["feature_value_inclusion"].value < scores["feature_value_inclusion"].random_mean


def test_undescribed_languages_add_nothing_and_are_never_picked(caplog):
    alone, padded = (sample_languages([*EUROPEAN, *more]).scores for more in ([], ["aab", "ase", "und"]))
    assert all(alone[name].value == padded[name].value for name in MEASURES)
    assert "Arum (aab)" in caplog.text
    assert set(sample_languages(size=2, among=["slk", "eng", "ase", "deu"]).codes) == {"eng", "deu"}
    assert "Slovak (slk)" in caplog.text


def test_two_codes_of_one_language_count_once():
    assert sample_languages(["zh", "cmn", "en", "English"]).given == ["zh", "en"]


def test_the_command_gives_what_the_call_gives(langvec, tmp_path):
    (tmp_path / "list.csv").write_text("code\n" + "\n".join([*EUROPEAN, "ja"]))
    (record,) = langvec("sample", "--size", 3, "--among-file", tmp_path / "list.csv", "--among", "ga")
    assert record == sample_languages(size=3, among=["ga", *EUROPEAN, "ja"]).record()
    assert record["candidates"] == 10 and "ja" in {language["given"] for language in record["languages"]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "two or more"),
        ({"size": -1}, "two or more"),
        ({"languages": EUROPEAN, "size": 3}, "give them with `among`"),
        ({"size": 3, "among": ["eng", "deu", "aab"]}, "2 described"),
        ({"size": 3, "method": "best"}, "maxsum"),
        ({"size": 3, "group": "words"}, "syntax"),
    ],
)
def test_a_sample_that_cannot_be_drawn_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        sample_languages(**arguments)
