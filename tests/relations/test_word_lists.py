"""Drawing from word lists: what is read, what is kept from training, and whether the labels mean what they say."""

import lzma
import random
import re

import pytest

from hf_crosslingual.errors import InputError
from hf_lexrel.configuration_relation import DETAILS, DETAILS_OF
from hf_lexrel.data.wordnet import WordNet
from hf_lexrel.supervision.changed_words import changed_words
from hf_lexrel.supervision.drawing import PAPER_KINDS
from hf_lexrel.supervision.everyday_sets import PARTS, everyday_sets
from hf_lexrel.supervision.listed_pairs import ListedPairs
from hf_lexrel.supervision.near_pairs import NearPairs
from hf_lexrel.supervision.plain_cases import read_plain_cases
from hf_lexrel.supervision.reserved import Reserved
from hf_lexrel.supervision.sense_cases import read_sense_cases
from hf_lexrel.supervision.splits import DEVELOPMENT, LANGUAGES, TEST
from hf_lexrel.supervision.wide_drawing import WideSupervision
from hf_lexrel.supervision.word_lists import Rewording, WordLists, language_of, plain_text
from hf_lexrel.training.cross_encoder.recipe import Recipe
from hf_lexrel.training.recipe import load_recipe


def write(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(row.replace("|", "\t") + "\n" for row in rows), encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("_Open…", "Open"),
        ("打开(_O)", "打开"),
        ("oppi (verb)", "oppi"),
        ("Park & Ride", "Park & Ride"),
        ("%d files", ""),
    ],
)
def test_plain_text(text, plain):
    assert plain_text(text) == plain


def test_a_list_gives_each_alternative_under_the_lexicons_code_and_nothing_untranslated(tmp_path):
    rows = ["pt-BR|car|carro, automóvel", "pt_XX|car|carro", "de|virus|Virus", "es|yes honey|sí, cariño", "en-GB|a|b"]
    write(tmp_path / "dictionaries/gatitos/all.tsv", "language|english|translation", *rows)
    found = WordLists(tmp_path, ["gatitos"]).translations["gatitos"]
    assert found["car"] == {"pt": ["carro", "automóvel"]}
    assert found.keys() == {"car", "yes honey"}


def test_only_a_change_that_was_no_fix_is_a_rewording(tmp_path):
    write(tmp_path / "corrections/unchanged.tsv", "project|language|source|translation", "redmine|de|Name|Bezeichnung")
    write(
        tmp_path / "corrections/all.tsv",
        "project|language|source|before|after|kind|subject_says|after_is_current|before_also_translates",
        "redmine|de|Quit|Verlassen|Beenden|reworded||1|",
        "redmine|de|Old|Neu|Alt|reworded|wrong|1|",
        "redmine|de|Left|Rechts|Links|reworded||1|Right",
        "redmine|de|Top|Oben|Unten|reworded||0|",
    )
    lists = WordLists(tmp_path, ["corrections"])
    assert lists.rewordings == [Rewording("Quit", "de", "Verlassen", "Beenden")]
    assert lists.translations["corrections"].keys() == {"Name", "Quit", "Old", "Left"}
    with pytest.raises(InputError, match=r"read\.tsv: no such file"):
        lists.benchmark_sources()


@pytest.mark.parametrize(
    ("rows", "message"),
    [(["language|english", "de|a"], "no column 'translation'"), (["language|english", "de"], "line 2: found 1 col")],
)
def test_a_broken_list_is_explained(tmp_path, rows, message):
    write(tmp_path / "terms/tico19-terms.tsv", *rows)
    with pytest.raises(InputError, match=message):
        WordLists(tmp_path, ["tico19-terms"])


@pytest.fixture(scope="module")
def listed():
    return ListedPairs(WordNet(), random.Random(0))


@pytest.mark.parametrize(
    ("kind", "word", "gloss"),
    [("machine", "crane", "lifts"), ("season", "spring", "season"), ("fruit", "orange", "fruit")],
)
def test_a_listed_word_has_the_sense_of_its_kind(listed, kind, word, gloss):
    example = next(example for example in listed.hypernyms() if example.english == (word, kind))
    assert gloss in listed.wordnet.synsets[example.synsets[0]].gloss


def test_near_pairs_keep_their_direction_and_their_senses():
    wordnet = WordNet()
    near = NearPairs(wordnet, random.Random(0)).examples
    kinds = {example.english for example in near["near_hypernyms"]}
    assert ("bedroom", "room") in kinds and not kinds & {pair[::-1] for pair in kinds}
    related = [frozenset(e.english) for kind in near.keys() - {"near_translations"} for e in near[kind]]
    assert len(related) == len(set(related)) > 20_000
    assert set().union(*related) == {example.x for example in near["near_translations"]}
    canoe = next(example for example in near["near_hypernyms"] if example.english == ("canoe", "boat"))
    assert "vessel" in wordnet.synsets[canoe.synsets[1]].gloss


def test_a_changed_word_is_an_opposite_and_no_preposition(listed):
    stream = changed_words(["Click on it", "Turn it on", "Upload a song"], listed, random.Random(0))
    assert {next(stream).x for _ in range(20)} == {"Turn it off", "Download a song"}


@pytest.fixture(scope="module")
def drawn(shared_data):
    """The long recipe's own draw, with every kind alike, and the sets that it is measured on."""
    data = Recipe.from_dict(load_recipe("cross-encoder-long-near")).data
    reserved, lists = Reserved(shared_data), WordLists(shared_data, data.word_lists)
    sets = {split: everyday_sets(reserved, lists, split) for split in (DEVELOPMENT, TEST)}
    supervision = WideSupervision(reserved, lists, data.languages, seed=0)
    return {kind: supervision.draw({kind: 1000}) for kind in data.mix}, sets, reserved


def english_of(examples):
    return {term.lower() for example in examples for term in example.english}


def unordered(pairs):
    return {frozenset(term.lower() for term in pair[:2]) for pair in pairs}


@pytest.mark.shared
def test_every_kind_is_drawn_with_sound_details_in_many_languages(drawn):
    assert {kind: len(examples) for kind, examples in drawn[0].items()} == dict.fromkeys(drawn[0], 1000)
    examples = [example for examples in drawn[0].values() for example in examples]
    assert all(not e.detail or e.detail in DETAILS_OF[e.label] for e in examples)
    assert {e.detail for example in examples for e in (example, example.swapped())} == {"", *DETAILS}
    assert len({language for example in examples for language in example.languages}) > 200
    assert sum(bool(e.languages) and "en" not in e.languages for e in examples) > len(examples) / 10


@pytest.mark.shared
@pytest.mark.parametrize("split", [DEVELOPMENT, TEST])
def test_each_everyday_pair_has_a_term_or_a_language_that_training_lacks(drawn, split):
    training, sets, _ = drawn
    earlier = [example for examples in training.values() for example in examples]
    earlier += [example for part in sets[DEVELOPMENT].values() for example in part] if split == TEST else []
    terms, languages = english_of(earlier), {language for example in earlier for language in example.languages}
    assert {name: len(sets[split][name]) for name in PARTS} == {name: sum(PARTS[name].values()) for name in PARTS}
    assert all(not english_of([example]) <= terms for name in PARTS for example in sets[split][name])
    assert all(not set(example.languages) <= languages for example in sets[split]["unseen languages"])
    assert len({language_of(code) for code in LANGUAGES[split]} - languages) == len(LANGUAGES[split])


@pytest.mark.shared
def test_no_source_of_the_audits_benchmark_is_trained_on(drawn, shared_data):
    def letters(text):
        return re.sub(r"[\W_]", "", text.lower())

    with lzma.open(shared_data / "corrections/read.tsv.xz", "rt", encoding="utf-8") as lines:
        sources = {letters(line.split("\t")[5]) for line in list(lines)[1:]}
    assert len(sources) > 1000
    assert not [term for examples in drawn[0].values() for term in english_of(examples) if letters(term) in sources]


@pytest.mark.shared
def test_the_earlier_tests_stay_out_of_training(drawn):
    training, _, reserved = drawn
    added = [example for kind in training.keys() - {*PAPER_KINDS} for example in training[kind]]
    rows = [row for splits in reserved.multilexrel.values() for row in splits["test"]]
    tests = [(row["x"], y) for row in rows for y in (row["y"], *row["candidates"]) if y != row["x"]]
    assert not unordered(added + [example.english for example in added]) & unordered(tests)

    everything = [example for examples in training.values() for example in examples]
    plain = read_plain_cases()
    measured = [*plain, *(case[3] for case in plain if case[2] != "equivalence"), *read_sense_cases()]
    measured += [example for part in reserved.development.values() for example in part]
    english = [example.english for example in everything if example.label != "equivalence"]
    assert not unordered(everything + english) & unordered(measured)
    held_out = {key for example in reserved.held_out_languages["en-it"] for key in example.synsets}
    assert held_out.isdisjoint(key for example in everything for key in example.synsets)
