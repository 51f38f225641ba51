"""The shipped table of fitted vectors, the vectors predicted from it, and rankings for a text."""

from pathlib import Path

import numpy as np
import pytest

from hf_crosslingual.errors import InputError
from hf_crosslingual.unit_vectors import unit_length
from hf_langvec import (
    embed_texts,
    get_distances,
    get_nearest,
    get_nearest_to_text,
    get_vectors,
    read_bible,
    save_vectors,
    split_parts,
)
from hf_langvec.lookup.fitted import FittedTable, load_fitted, predict_vectors

GOSPELS = Path(__file__).parents[2] / "examples" / "data" / "spanish-gospels.txt.xz"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("vector") / "v.npz"
    assert embed_texts(GOSPELS, output=path).space == load_fitted().space
    return path


def test_the_learned_distance_is_the_plain_cosine_of_the_default_vectors():
    first, second = unit_length(get_vectors(["spa", "kor"]).vectors)
    assert get_distances("spa", "kor", "learned").values[0, 0] == pytest.approx((1 - first @ second) / 2, abs=1e-6)


@pytest.mark.parametrize("kind", ["learned", "lexical", "syntactic"])
def test_the_nearest_list_each_language_once(kind):
    assert [code for code in get_nearest("yue", kind=kind, top=50).codes if code in ("cmn", "zho")] == ["cmn"]


def test_a_language_with_only_the_declaration_has_the_grammar_of_its_like():
    table = load_fitted()
    weak = unit_length(split_parts(table.vectors[table.evidence < 1000])[0])
    assert len(weak) > 100 and np.linalg.norm(weak.mean(axis=0)) < 0.4  # they do not all point one way
    found = get_vectors(["fur", "ita", "kor"])
    friulian, italian, korean = unit_length(split_parts(found.vectors)[0])
    assert next(iter(found.records()))["support"] == "weak grammar"
    assert friulian @ italian > 0.7 and friulian @ korean < 0.1


def test_a_predicted_vector_is_marked_and_is_no_copy():
    found = get_vectors(["aab", "aaa", "ayb", "gbh", "amh", "mlt"])
    assert found.sources == ["predicted"] * 4 + ["learned"] * 2
    assert [record["support"] == "predicted" for record in found.records()] == [True] * 4 + [False] * 2
    assert len(np.unique(np.vstack([found.vectors[:4], load_fitted().vectors]), axis=0)) == 4 + len(load_fitted().codes)


def test_predicted_vectors_are_nearer_to_the_real_ones_than_the_mean_is():
    codes, vectors, evidence, space = load_fitted()
    hidden = np.arange(len(codes)) % 10 == 0
    rest = FittedTable(np.array(codes)[~hidden].tolist(), vectors[~hidden], evidence[~hidden], space)
    predicted, _ = predict_vectors(np.array(codes)[hidden].tolist(), rest)
    errors = [np.square(guess - vectors[hidden]).sum() for guess in (predicted, rest.vectors.mean(axis=0))]
    assert errors[0] < 0.9 * errors[1]


def test_a_text_and_its_saved_vector_find_their_language(langvec, saved):
    (record,) = langvec("nearest", "--text", saved, "--among", "aab,jpn,es,por")
    assert [near["given"] for near in record["nearest"]] == ["es", "por", "jpn", "aab"]
    (plain,) = get_nearest_to_text(list(read_bible(GOSPELS).verses.values())[:30])
    assert plain.codes[0] == "spa" and len(plain.codes) == 10


def test_a_text_gets_the_sources_of_languages_like_it(langvec, saved):
    (record,) = langvec("transfer", "--text", saved, "--among", "jpn,es,por", "--task", "parsing")
    assert [entry["given"] for entry in record["ranking"]] == ["es", "por", "jpn"]


def test_a_saved_vector_with_no_grammar_says_so_again(tmp_path, caplog):
    embed_texts(["En el principio era el Verbo."], output=tmp_path / "v.npz")
    caplog.clear()
    get_nearest_to_text(tmp_path / "v.npz")
    assert "only words and spelling" in caplog.text


def test_a_saved_prediction_is_not_said_to_lack_grammar(langvec, tmp_path, caplog):
    assert langvec("vectors", "tcy", "--output", tmp_path / "v.npz")[0]["source"] == "predicted"
    caplog.clear()
    get_nearest_to_text(tmp_path / "v.npz")
    assert not caplog.text


def test_vectors_of_another_kind_or_model_are_refused(tmp_path):
    for width, extras in [(256, {}), (512, {"space": np.array("another")})]:
        save_vectors(tmp_path / "v.npz", ["x"], np.ones((1, width)), **extras)
        with pytest.raises(InputError, match="cannot be compared"):
            get_nearest_to_text(tmp_path / "v.npz")
