"""What the rest of a catalogue says of an entry's words, and how the networks come to read it."""

import random
import weakref

import numpy as np
import pytest
import scipy.stats

from hf_lexrel.audit.checks.problems import TermPair
from hf_lexrel.audit.checks.word_choices import WordChoices
from hf_lexrel.audit.scoring.networks import LIST_MEASURES, SHIPPED, WEIGHTS, Networks
from hf_lexrel.audit.scoring.relations import as_read
from hf_lexrel.data.wordnet import WordNet
from hf_lexrel.supervision.real_catalogues import Catalogue, NearSources

GERMAN = {"Copy files": "Dateien kopieren", "Copy link": "Link kopieren", "Copy here": "Hierher kopieren"}
GERMAN |= {"Move files": "Dateien verschieben", "Move link": "Link verschieben", "Move here": "Hierher verschieben"}
GERMAN |= {"New issue": "Neues Ticket", "Close issue": "Ticket schließen", "All issues": "Alle Tickets"}
CHINESE = {"Copy files": "复制文件", "Copy link": "复制链接", "Move files": "移动文件", "Move link": "移动链接"}


def choices_of(catalogue, x, y):
    pairs = [TermPair(*entry) for entry in [*catalogue.items(), (x, y)]]
    return [{choice.stem: choice for choice in side} for side in WordChoices(pairs).of(pairs[-1])]


@pytest.mark.parametrize(
    ("catalogue", "wrong", "right", "moved"),
    [(GERMAN, "Ordner verschieben", "Ordner kopieren", "versc"), (CHINESE, "移动目录", "复制目录", "移动")],
)
def test_the_odd_word_out_is_tied_to_another_on_both_sides(catalogue, wrong, right, moved):
    source, translation = choices_of(catalogue, "Copy folder", wrong)
    assert source["copy"].rival_tie >= 0.5 > source["copy"].tie == 0
    assert translation[moved].rival_tie >= 0.5 > translation[moved].tie == 0
    source, _ = choices_of(catalogue, "Copy folder", right)
    assert source["copy"].tie > source["copy"].rival_tie


def test_a_projects_own_term_is_vouched_for_in_any_of_its_forms():
    source, _ = choices_of(GERMAN, "Issues", "Tickets")
    assert source["issue"].tie == 3 / 4  # all three others, and one for doubt


def test_an_error_that_is_repeated_does_not_vouch_for_itself():
    pairs = [TermPair(x, "Gestern") for x in ("Today", "_Today", "today:")]
    assert not any(WordChoices(pairs).measures(pairs[0]))


@pytest.mark.parametrize(
    "context", ["field:cuisine=coffee_shop", "shop/food/bakery", "bank-side-label", "a/b.c:1 d/e.c:2"]
)
def test_a_key_says_nothing_of_the_sense(context):
    assert as_read(TermPair("bank", "Ufer", "en", "de", context), holds_messages=False).x_context == ""


@pytest.mark.parametrize("context", ["The land beside a river", "A river's side, left and/or right.", "河流两边的陆地"])
def test_a_definition_does(context):
    assert as_read(TermPair("bank", "Ufer", "en", "de", context), holds_messages=False).x_context == context


def test_networks_of_the_first_format_answer_as_they_did_whatever_the_newer_measures():
    file = SHIPPED / "audit" / "LaBSE.npz"
    stored, networks = WEIGHTS.read(file), Networks.load(file)
    measures = np.random.default_rng(0).normal(size=(20, LIST_MEASURES)).astype(np.float32)
    known = len(stored["in_list.scale.mean"])
    scaled = (measures[:, :known] - stored["in_list.scale.mean"]) / stored["in_list.scale.deviation"]
    hidden = scaled @ stored["in_list.layers.0.weight"].T + stored["in_list.layers.0.bias"]
    hidden = hidden * scipy.stats.norm.cdf(hidden)
    logits = measures[:, 0] + hidden @ stored["in_list.layers.2.weight"][0] + stored["in_list.layers.2.bias"]
    assert known < LIST_MEASURES
    np.testing.assert_allclose(networks.log_odds(measures), np.polyval(stored["calibration"], logits), atol=1e-4)


def test_a_near_source_differs_in_meaning_and_often_in_one_word():
    entries = GERMAN | {"Copy folder": "Ordner kopieren", "Duplicate folder": "Ordner kopieren"}
    near = NearSources([Catalogue("files", "de", entries)], {}, WordNet(), random.Random(0))
    drawn = {near.draw("Copy folder") for _ in range(50)}
    assert "Move folder" in drawn
    assert drawn.isdisjoint(["Copy folder", "Duplicate folder"])


def test_nothing_keeps_a_finished_catalogue_alive():
    choices = WordChoices(TermPair(*entry) for entry in GERMAN.items())
    assert any(choice.tie for choice in choices.of(TermPair("Copy all", "Alles kopieren"))[0])
    alive = weakref.ref(choices)
    del choices
    assert alive() is None
