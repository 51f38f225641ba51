"""The shipped weights, over stand-in models whose answers are plain: a term means its words, whatever their case."""

import itertools
import zlib

import numpy as np
import pytest

from hf_crosslingual.unit_vectors import unit_length
from hf_lexrel.evaluation.alignment import Thesaurus, broader_found, exact_f1
from hf_lexrel.rebuild.alignment_weights import fit_choice
from hf_lexrel.search.alignment import side
from hf_lexrel.search.alignment.aligner import Aligner, shipped_weights
from hf_lexrel.search.alignment.choices import Choice, rival_claims, shares
from hf_lexrel.search.alignment.comparison import Comparison
from hf_lexrel.search.alignment.concepts import Concept

SOME = ["tax", "river", "money", "violin", "glacier", "ladder", "pepper", "senate"]


class WordModels:
    def embed(self, texts):
        def vector(word):
            return np.random.default_rng(zlib.crc32(word.encode())).normal(size=256)

        return unit_length(np.array([sum(map(vector, text.lower().split())) for text in texts]))

    def judge(self, questions):
        def relation(x, y):
            return 0 if x == y else 1 if x > y else 2 if x < y else 3 if x & y else 4

        relations = [relation(*(set(term.lower().split()) for term in question[:2])) for question in questions]
        return np.eye(5)[relations] * 0.95 + 0.01

    def linked(self, term):
        return {}


def align(source, target, others=SOME, models=WordModels):
    """The matches of each source concept, as ids and relations. A plain term is its own id."""
    source, target = (
        [each if isinstance(each, Concept) else Concept(each, each) for each in (*concepts, *others)]
        for concepts in (source, target)
    )
    result = Aligner(Comparison(source, target, models()), shipped_weights()).result()
    for concept in result.concepts:
        probabilities = [match.probability for match in concept.matches]
        assert probabilities == sorted(probabilities, reverse=True)
        assert all(0 < probability <= 1 for probability in probabilities)
    return {concept.id: [(match.id, match.relation) for match in concept.matches] for concept in result.concepts}


def test_a_concept_gets_its_exact_match_or_else_a_broader_one():
    found = align(["cow milk", "goat cheese", "comet"], ["COW MILK", "CHEESE", "SHEEP CHEESE"])
    assert found["cow milk"] == [("COW MILK", "equivalence")]
    assert found["goat cheese"][0] == ("CHEESE", "forward_entailment")
    assert "equivalence" not in dict(found["comet"]).values()


def test_terms_that_differ_in_a_number_are_not_the_same():
    class Careless(WordModels):
        def judge(self, questions):
            return np.tile([0.96, 0.01, 0.01, 0.01, 0.01], (len(questions), 1))

    assert align(["ISO 9001"], ["ISO 9002"], (), Careless) == {"ISO 9001": []}
    assert align(["1,000 t"], ["1000 t"], (), Careless) == {"1,000 t": [("1000 t", "equivalence")]}


def test_one_concept_on_each_side_is_enough():
    assert align(["dog"], ["DOG"], others=()) == {"dog": [("DOG", "equivalence")]}
    assert "equivalence" not in dict(align(["dog"], ["TAX"], others=())["dog"]).values()


def test_an_alternative_label_on_either_side_finds_the_match():
    found = align([Concept("1", "aubergine", ("eggplant",)), "maize"], ["EGGPLANT", Concept("2", "CORN", ("MAIZE",))])
    assert (found["1"], found["maize"]) == ([("EGGPLANT", "equivalence")], [("2", "equivalence")])


@pytest.mark.parametrize("field", ["definition", "broader"])
def test_a_definition_or_a_parent_tells_homonyms_apart(field):
    def banks(*topics):
        return [Concept(f"{t} bank", "bank", **{field: t if field == "definition" else (t,)}) for t in topics]

    found = align(banks("river", "money"), banks("money", "river"))
    assert [found[key] for key in ("river bank", "money bank")] == [
        [(key, "equivalence")] for key in ("river bank", "money bank")
    ]


def test_concepts_with_the_same_term_do_not_cost_each_other_their_match():
    dogs = [Concept("1", "dog"), Concept("2", "dog")]
    assert align(dogs, ["DOG"])["1"] == align(dogs, ["DOG"])["2"] == [("DOG", "equivalence")]
    assert sorted(align(["dog"], dogs)["dog"]) == [("1", "equivalence"), ("2", "equivalence")]


def test_the_match_of_a_parent_is_broader_and_that_of_a_child_narrower():
    found = align(["fruit", Concept("quince", "quince", broader=("fruit",))], ["FRUIT"])
    assert found["quince"][0] == ("FRUIT", "forward_entailment")
    found = align(["cheese", Concept("1", "goat cheese", broader=("cheese",))], ["GOAT CHEESE"])
    assert found["cheese"][0] == ("GOAT CHEESE", "backward_entailment")


def test_a_hierarchy_that_runs_in_a_circle_does_no_harm():
    circle = [Concept("1", "hen", broader=("2",)), Concept("2", "egg", broader=("1",))]
    assert align([*circle, Concept("3", "yolk", broader=("2",))], circle)["1"] == [("1", "equivalence")]


def test_neighbours_found_in_blocks_are_those_of_comparing_every_label(monkeypatch):
    monkeypatch.setattr(side, "CELLS_PER_BLOCK", 40)
    one, other = (
        side.Side([Concept(w, f"{w} {tag}", tuple(SOME[: at % 3])) for at, w in enumerate(SOME)], WordModels().embed)
        for tag in "ab"
    )
    every = [[one.closest_labels(x, other, y)[2] for y in range(len(SOME))] for x in range(len(SOME))]
    np.testing.assert_allclose(one.nearest_in_meaning(other, 3).similarities, -np.sort(-np.array(every))[:, :3])


def test_rivals_give_the_probabilities_of_counting_every_one_to_one_matching():
    xs, ys, odds = np.array([0, 0, 1, 1, 2]), np.array([0, 1, 1, 2, 2]), np.array([2.0, 9, 5, 3, 0.5])
    subsets = [np.array(chosen) for chosen in itertools.product([False, True], repeat=len(odds))]
    matchings = [chosen for chosen in subsets if len(set(xs[chosen])) == len(set(ys[chosen])) == chosen.sum()]
    expected = np.average(matchings, axis=0, weights=[odds[chosen].prod() for chosen in matchings])
    np.testing.assert_allclose(shares(odds / (1 + rival_claims(odds, xs, ys, twins=xs)), xs), expected)


def test_fitting_recovers_the_weights_that_made_the_choices():
    rng, true = np.random.default_rng(0), {"cosine": 2.0, "other": -1.0, "bias": -1.5}
    pairs = list(itertools.product(range(4000), range(3)))
    cosine, other, offset = rng.normal(size=(3, len(pairs)))
    choice = Choice(pairs, {"cosine": cosine, "other": 1 + 2 * other, "bias": np.ones(len(pairs))}, offset)
    utilities = np.log(np.pad(choice.odds(true).reshape(-1, 3), ((0, 0), (0, 1)), constant_values=1))
    right = (utilities + rng.gumbel(size=utilities.shape)).argmax(1)[choice.xs] == choice.ys
    assert fit_choice([choice], [(right, np.ones(len(pairs), dtype=bool))]) == pytest.approx(true, abs=0.2)


def test_a_task_removes_a_third_and_expects_the_nearest_ancestor_that_is_left(tmp_path):
    (tmp_path / "terms").mkdir()
    rows = [f"de\t{at}\ten{at}\tde{at}\t{at - 1 if at else ''}" for at in range(9)]  # a chain
    (tmp_path / "terms/chain.tsv").write_text("\n".join(["language\tconcept\tenglish\ttranslation\tbroader", *rows]))
    task = Thesaurus(tmp_path, "chain").task(("en", "de"), map(str, range(9)))
    left = sorted(concept.id for concept in task.target.concepts)
    assert len(left) == 6
    assert exact_f1(task, {key: key for key in left[:3]} | {left[3]: left[4]}) == pytest.approx(2 * 3 / (4 + 6))
    nearest = {key: max((other for other in left if other < key), default="") for key in task.broader}
    assert set(broader_found(task, nearest)) == {True}
    assert set(broader_found(task, dict.fromkeys(nearest, "9"))) == {False}


def test_a_term_that_drops_a_word_is_not_taken_for_a_narrower_one():
    class Unsure(WordModels):
        def judge(self, questions):
            return np.tile([0.05, 0.3, 0.3, 0.05, 0.3], (len(questions), 1))

    others = [f"word{number}" for number in range(300)]
    found = align(["budget deficit", "milk"], ["budget", "milk powder"], others, Unsure)
    assert ("milk powder", "backward_entailment") in found["milk"]
    assert ("budget", "backward_entailment") not in found["budget deficit"]
