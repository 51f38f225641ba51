"""What the audit reads off a list's vectors, which are made up here."""

import random

import numpy as np
import pytest

from hf_lexrel.audit.checks.problems import TermPair
from hf_lexrel.audit.scoring.margins import MOST_NEIGHBOURS, find_margins
from hf_lexrel.audit.scoring.row_shifts import shifted_rows
from hf_lexrel.audit.scoring.suspicion import error_probabilities, lowering_of_the_bar
from hf_lexrel.data.wordnet import WordNet
from hf_lexrel.supervision.planted import with_errors


def translated(count, seed=0):
    """Unit vectors of sources and of their translations, with cosines near 0.7."""
    xs, noise = np.random.default_rng(seed).normal(size=(2, count, 200))
    return [rows / np.linalg.norm(rows, axis=1, keepdims=True) for rows in (xs, xs + noise)]


@pytest.mark.parametrize("shift", [1, -1, 2, -3])
@pytest.mark.parametrize("rows", [range(10, 14), range(3, 57)])
def test_a_slipped_run_is_found_whole_with_the_place_of_each_translation(shift, rows):
    xs, ys = translated(60)
    slipped = translated(60, seed=1)[1]
    untouched = [row for row in range(60) if row not in rows and row - shift not in rows]
    slipped[untouched] = ys[untouched]
    slipped[[row + shift for row in rows]] = ys[rows]
    assert shifted_rows(xs, slipped) == {row: row + shift for row in rows}


@pytest.mark.parametrize("count", [1, 2, 500])
def test_rows_that_are_right_or_merely_swapped_have_not_slipped(count):
    xs, ys = translated(count)
    ys[:2] = ys[:2][::-1].copy()
    assert shifted_rows(xs, ys) == {}


def test_a_run_whose_rows_are_mostly_trusted_as_they_stand_has_not_slipped():
    xs, ys = translated(20)
    ys[5:11] = np.roll(ys[5:11], 1, axis=0)
    assert shifted_rows(xs, ys, trusted={5, 6}) == {row: row + 1 for row in range(5, 10)}
    assert shifted_rows(xs, ys, trusted={5, 6, 7}) == {}


def test_swapped_translations_point_to_each_other_also_past_the_first_block():
    count = MOST_NEIGHBOURS + 100
    (xs, ys), last = translated(count), [count - 9, count - 2]
    ys[last] = ys[last[::-1]]
    pairs = [TermPair(f"x{row}", f"y{row}") for row in range(count)]
    better = find_margins(pairs, xs, ys, np.zeros(count)).better_translation
    assert {row: better[row] for row in np.flatnonzero(better >= 0)} == {last[0]: last[1], last[1]: last[0]}


def test_a_planted_error_is_never_a_translation_of_its_entry():
    source = {"hot": ["heiß"], "cold": ["kalt"], "car": ["Auto"], "auto": ["Wagen"], "line width": ["Linienbreite"]}
    source |= {"line colour": ["Linienfarbe"], "sofa": ["Sofa"], "settle": ["Bank", "Sofa"]}
    entries, wordnet = [(x, ys[0]) for x, ys in source.items()], WordNet()
    planted = [e for seed in range(20) for e in with_errors(entries, source, 1.0, wordnet, random.Random(seed))]
    wrong = {(entry.x, entry.y) for entry in planted if entry.kind != "intact"}
    assert {("hot", "kalt"), ("line width", "Linienfarbe")} <= wrong
    assert wrong.isdisjoint([*entries, ("car", "Wagen"), ("auto", "Auto"), ("settle", "Sofa")])


def test_the_bar_is_lowered_for_a_tight_list_with_or_without_errors_and_not_for_a_loose_one():
    rng = np.random.default_rng(0)
    tight, loose, errors = rng.normal(-6, 2, 900), rng.normal(-4, 3, 900), rng.normal(3, 2, 100)
    assert lowering_of_the_bar(loose) == 0
    assert lowering_of_the_bar(tight) == lowering_of_the_bar(np.concatenate([tight, errors])) > 1
    assert np.mean(tight + lowering_of_the_bar(tight) > 0) < 0.03


@pytest.mark.parametrize("share", [0.01, 0.1, 0.4])
def test_error_probabilities_add_up_to_the_errors_of_the_list(share):
    rng = np.random.default_rng(0)
    is_wrong = np.arange(2000) < 2000 * share
    measure = rng.normal(np.where(is_wrong, 1.5, -1.5))
    chances = error_probabilities(3 * measure + np.log(1 / 9))  # the exact log-odds, with one error in ten
    assert chances.mean() == pytest.approx(share, rel=0.25)


def test_an_entry_alone_keeps_the_usual_share_of_errors():
    assert error_probabilities(np.log([3.0])) == pytest.approx([0.75])
