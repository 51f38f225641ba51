"""Sentence pairs of which one side has lost or gained lines."""

import random
import re
from itertools import islice

import pytest

from hf_langvec.nmt.fitting.reading import link_text
from hf_langvec.profile.linking.linked_text import take_pairs
from hf_langvec.profile.linking.shifts import offsets_of_pairs
from hf_langvec.profile.profiler import profile_pairs
from hf_langvec.profile.sources import link_pairs
from hf_langvec.texts.collections import paired_texts


@pytest.fixture(scope="module")
def sides(spanish_profile):
    text = spanish_profile.text
    return [" ".join(text.english.words(verse)) for verse in range(600)], text.texts[:600]


@pytest.mark.parametrize(("english_lost", "spanish_lost"), [(0, 1), (1, 0), (0, 3)])
def test_a_hundred_pairs_are_lined_up_again_after_missing_lines(sides, english_lost, spanish_lost):
    english, spanish = (side[100:200] for side in sides)
    whole = profile_pairs(zip(english, spanish, strict=True))
    del english[30 : 30 + english_lost], spanish[30 : 30 + spanish_lost]
    shifted = profile_pairs(zip(english, spanish, strict=False))
    [shift] = shifted.text.shifts
    assert (whole.text.shifts, shift.offset) == ([], spanish_lost - english_lost)
    assert int(shift.first.removeprefix("pair ")) == pytest.approx(31, abs=5)
    assert "missing line" in shifted.warnings[0]
    assert shifted.text.evidence > 0.85 * whole.text.evidence


def test_a_gap_too_long_to_correct_is_named(sides):
    english, spanish = sides
    assert not profile_pairs(zip(english, spanish, strict=True)).warnings
    [warning] = profile_pairs(zip(english, spanish[:300] + spanish[340:], strict=False)).warnings
    assert int(re.search(r"From about pair (\d+)", warning)[1]) == pytest.approx(300, abs=10)


def test_no_shift_is_found_between_sides_whose_lengths_tell_nothing(sides):
    english, spanish = sides
    for seed in range(20):
        shuffled = random.Random(seed).sample(spanish, len(spanish))
        assert not offsets_of_pairs(list(zip(english, shuffled, strict=True))).any()
    assert not offsets_of_pairs([("dog", "perro")] * 100).any()


@pytest.mark.parametrize("collection", ["tatoeba", "ntrex"])
def test_pairs_that_are_sorted_by_length_stay_as_they_are(shared_data, collection):
    texts = (sorted(text.read(), key=lambda pair: len(pair[1])) for text in paired_texts(shared_data, collection))
    misleading = list(islice((pairs for pairs in texts if offsets_of_pairs(list(take_pairs(pairs)[0])).any()), 3))
    assert [link_pairs(pairs, collection).shifts for pairs in misleading] == [[], [], []]


def test_a_shift_is_named_beside_a_later_gap_and_for_a_vector_too(sides, caplog):
    english, spanish = sides
    pairs = list(zip(english, spanish[:50] + spanish[51:400] + spanish[440:], strict=False))
    shift, gap = profile_pairs(pairs).warnings
    assert ("missing line" in shift, "From about pair" in gap) == (True, True)
    caplog.clear()
    link_text(pairs, "spa")
    assert caplog.messages == [f"spa: {shift}"]


def test_no_declaration_is_taken_for_shifted(shared_data):
    texts = paired_texts(shared_data, "udhr")
    assert len(texts) > 400
    assert [text.name for text in texts if offsets_of_pairs(list(take_pairs(text.read())[0])).any()] == []
