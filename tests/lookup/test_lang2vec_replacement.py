import json
import math
import runpy
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import numpy as np
import pytest

import hf_langvec.lang2vec as l2v
from hf_crosslingual.errors import InputError
from hf_langvec.lookup.lang2vec_sets import set_values

CALLS = Path(__file__).with_name("lang2vec_calls.py")


def test_every_call_gives_what_the_real_package_gives():
    assert metadata.version("lang2vec") == "1.1.2"
    expected = json.loads(subprocess.run([sys.executable, CALLS], capture_output=True, check=True).stdout)
    found = json.loads(json.dumps(runpy.run_path(str(CALLS))["answers"](l2v)))
    assert found.keys() == expected.keys()
    assert [name for name in expected if found[name] != expected[name]] == []


@pytest.mark.parametrize("file", ["features", "feature_averages", "feature_predictions", "geocoord_features"])
def test_every_language_has_the_values_in_the_real_package_files(file):
    with np.load(metadata.distribution("lang2vec").locate_file(f"lang2vec/data/{file}.npz")) as archive:
        codes, features, sources, data = (archive[key] for key in ("langs", "feats", "sources", "data"))
    sets = {name: entry for name, entry in l2v.FEATURE_SETS_DICT.items() if entry[0] == f"{file}.npz"}
    assert sets
    for name, (_, source, prefix) in sets.items():
        expected = data[:, np.char.startswith(features, prefix), sources.tolist().index(source)]
        assert np.array_equal(set_values(codes.tolist(), name)[1], expected), name


@pytest.mark.shared
def test_learned_gives_the_released_vectors(shared_data):
    with np.load(shared_data / "uriel" / "learned-2017.npz") as released:
        found = l2v.get_features(released["codes"].tolist(), "learned")
        assert np.array_equal(list(found.values()), released["vectors"])


def test_learned_marks_a_language_without_a_vector_and_finds_albanian():
    found = l2v.get_features("eng sq alb", "learned", header=True)
    assert found["eng"] == ["--"] * 512
    assert found["sq"] == found["alb"]
    assert "--" not in found["sq"]
    assert found["CODE"][-1] == "LEARNED_511"


def test_syntactic_distance_is_the_angle_over_shared_features():
    union = l2v.get_features("deu eng", "syntax_wals|syntax_sswl|syntax_ethnologue")
    german, english = np.array([pair for pair in zip(*union.values(), strict=True) if "--" not in pair]).T
    angle = math.acos(german @ english / math.sqrt(german.sum() * english.sum()))
    assert l2v.syntactic_distance("deu", "eng") == pytest.approx(angle / (math.pi / 2), abs=1e-4)


def test_distance_gives_a_number_a_matrix_or_a_list_of_them():
    matrix = l2v.distance("genetic", ["deu", "eng", "jpn"])
    assert matrix.shape == (3, 3)
    assert matrix[0, 0] == 0 < matrix[0, 1] < matrix[0, 2] == 1
    assert l2v.genetic_distance("deu", "eng") == l2v.genetic_distance(["deu", "eng"]) == matrix[0, 1]
    singles = [getattr(l2v, f"{kind}_distance")("deu", "hin") for kind in l2v.DISTANCES]
    assert l2v.distance(l2v.DISTANCES, "deu", "hin") == singles
    assert all(0 < value < 1 for value in singles)


def test_distance_without_data_is_nan():
    assert math.isnan(l2v.syntactic_distance("hin", "aab"))


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: l2v.get_features("eng", "syntax"), "Unknown feature set"),
        (lambda: l2v.get_features("eng", "syntax_knn|geo"), "one size"),
        (lambda: l2v.get_features("qqq", "geo"), "Unknown language"),
        (lambda: l2v.get_features(7, "geo"), "Expected a string"),
        (lambda: l2v.fs_union("geo", "gep"), "Unknown feature set"),
        (lambda: l2v.distance("genetic", "eng"), "only the language"),
        (lambda: l2v.distance("lexical", "eng", "deu"), "Unknown distance"),
    ],
)
def test_a_bad_call_says_what_is_wrong(call, message):
    with pytest.raises(InputError, match=message):
        call()
