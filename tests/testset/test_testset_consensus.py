"""MACE on simulated annotators, whose truth and reliability are known."""

import random

import pytest

from hf_lexrel.testset.consensus import find_consensus


def simulated_crowd():
    """Each knows the answer with the first chance, and otherwise says yes with the second."""
    rng = random.Random(0)
    truth = {f"q{number}": rng.random() < 0.55 for number in range(600)}
    habits = {"zoe": (0.9, 0.5), "yes-sayer": (0, 1), "max": (0.7, 0.5), "guesser": (0, 0.8), "ada": (0.5, 0.5)}
    answers = {
        name: {key: holds if rng.random() < knows else rng.random() < says_yes for key, holds in truth.items()}
        for name, (knows, says_yes) in habits.items()
    }
    return truth, answers, {name: knows for name, (knows, _) in habits.items()}


def test_mace_recovers_competence_and_beats_the_majority_among_simulated_spammers():
    truth, answers, knows = simulated_crowd()
    consensus = find_consensus(answers)
    assert consensus.competence == pytest.approx(knows, abs=0.1)
    mace = sum((consensus.probabilities[key] > 0.5) == holds for key, holds in truth.items())
    majority = sum((sum(sheet[key] for sheet in answers.values()) >= 3) == holds for key, holds in truth.items())
    assert mace > 0.92 * len(truth)
    assert mace > majority + 0.05 * len(truth)


def test_neither_the_annotators_names_nor_the_meaning_of_yes_sways_the_result():
    _, answers, _ = simulated_crowd()
    original = find_consensus(answers)
    mirrored = find_consensus({name[::-1]: {key: not a for key, a in sheet.items()} for name, sheet in answers.items()})
    assert {name[::-1]: c for name, c in mirrored.competence.items()} == pytest.approx(original.competence, abs=0.01)
    assert {key: 1 - p for key, p in mirrored.probabilities.items()} == pytest.approx(original.probabilities, abs=0.01)


def test_agreement_is_krippendorffs_alpha():
    # 20 answers, of which 14 are no and 6 yes, and 4 disagreements.
    rows = {"meg": "0100000010", "owen": "1110010000"}
    answers = {name: {str(unit): digit == "1" for unit, digit in enumerate(row)} for name, row in rows.items()}
    assert find_consensus(answers).agreement == pytest.approx(1 - 19 * 4 / (14 * 6))
