"""Scores are kept by content, and only for the same model."""

import pickle
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from hf_lexrel import audit_glossary, load_pipeline
from hf_lexrel.audit.checks.problems import TermPair
from hf_lexrel.audit.scoring import cache
from hf_lexrel.audit.scoring.relations import PairPrediction, PairPredictor
from hf_lexrel.audit.scoring.token_matching import MatchedTerm

TINY_MODEL = Path(__file__).parents[1] / "fixtures" / "format_1" / "cross_encoder" / "whole"
TEXT = "en,es\ndog,perro\ncat,gato\nhouse,casa\n"


@pytest.fixture
def asked(monkeypatch):
    """The translations that reach the model."""
    seen, ask = [], PairPredictor._ask
    monkeypatch.setattr(PairPredictor, "_ask", lambda self, pairs: seen.extend(p.y for p in pairs) or ask(self, pairs))
    return seen


@pytest.fixture
def audit(tmp_path, asked):
    def run(text=TEXT, model=TINY_MODEL, **options):
        asked.clear()
        (tmp_path / "terms.csv").write_text(text)
        return list(audit_glossary(tmp_path / "terms.csv", model=model, threshold=1, **options).records())

    return run


def test_only_an_edited_pair_is_scored_again(audit, asked):
    first = audit()
    assert (audit(), asked) == (first, [])
    audit(TEXT.replace("gato", "mesa"))
    assert asked == ["mesa"]


@pytest.mark.parametrize("large_file", [1000, cache.LARGE_FILE])
def test_a_copy_of_the_model_shares_the_scores_until_a_file_or_the_precision_differs(
    audit, asked, tmp_path, monkeypatch, large_file
):
    monkeypatch.setattr(cache, "LARGE_FILE", large_file)
    audit()
    copy = shutil.copytree(TINY_MODEL, tmp_path / "copy")
    audit(model=copy)
    assert not asked
    audit(model=copy, precision="bfloat16")
    assert len(asked) == 3
    weights = bytearray((copy / "model.safetensors").read_bytes())
    weights[-4] ^= 1
    (copy / "model.safetensors").write_bytes(weights)
    audit(model=copy)
    assert len(asked) == 3


def test_nothing_is_kept_for_a_loaded_model_or_when_that_is_asked(audit, assets_cache):
    audit(model=load_pipeline(TINY_MODEL))
    audit(cache=False)
    assert not any(assets_cache.iterdir())


@pytest.mark.parametrize("damage", ["file", "answer"])
def test_a_damaged_cache_changes_no_result(audit, caplog, damage):
    first = audit()
    if damage == "file":
        cache.cache_file().write_text("no database" * 100)
    else:
        with closing(sqlite3.connect(cache.cache_file())) as database, database:
            database.execute("UPDATE answers SET answer = ?", [pickle.dumps(Path("a"))])
    assert audit() == first
    assert "not cached" in caplog.text


def test_arrays_come_back_exactly_and_the_longest_unused_make_room(asked, monkeypatch):
    monkeypatch.setattr(cache, "MOST_PAIRS", 2)
    term = MatchedTerm("dog", np.arange(3, dtype=np.float16) / 3, np.ones((2, 1), dtype=np.float32))
    answer = PairPrediction("other", {"other": np.float64(0.1)}, term)
    keys = {TermPair(name, name): name.encode() for name in "abc"}
    cache._look_up(keys)
    for pair, key in keys.items():
        cache._store({pair: key}, {pair: answer})
    found = cache._look_up(keys)
    assert [pair.x for pair in found] == ["b", "c"]
    np.testing.assert_equal(found[TermPair("b", "b")], answer)
