"""The sketch agrees with itself and with its evidence, and says what it rests on."""

import csv
import json
import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from hf_crosslingual.tables import TableOptions
from hf_crosslingual.text import read_lines
from hf_langvec.cli import main
from hf_langvec.databases.feature_rules import IMPLICATIONS
from hf_langvec.databases.uriel import load_uriel
from hf_langvec.databases.word_orders import CLAUSES, OBLIQUE_CLAUSES, ORDERS
from hf_langvec.estimators.neighbours import distances_without_twins, neighbour_average
from hf_langvec.profile.evidence.gathering import TextEvidence
from hf_langvec.profile.evidence.records import OrderFinding, with_base
from hf_langvec.profile.prediction import Prediction
from hf_langvec.profile.predictor.consistency import reconcile
from hf_langvec.profile.predictor.orders import with_clauses
from hf_langvec.profile.profiler import profile_pairs, profile_text
from hf_langvec.profile.report import render_report
from hf_langvec.profile.sketch.all_claims import make_claims
from hf_langvec.texts.annotated import ANNOTATED_FORMATS

FEATURES = load_uriel().features.tolist()


def forms(profile, meaning):
    return [marker.form for marking in profile.markings if marking.meaning == meaning for marker in marking.markers]


def statements(profile):
    return [claim.statement for claim in profile.claims]


def test_any_opinions_are_made_to_agree():
    generator = np.random.default_rng(0)
    dominance = with_clauses({name: generator.uniform(0.01, 0.99, 500) for name in ORDERS})
    for clauses in (CLAUSES, OBLIQUE_CLAUSES):
        assert sum(dominance[clause] for clause in clauses) == pytest.approx(1)
    assert np.all(dominance["SOV"] + dominance["VOX"] <= 1 + 1e-9)
    result = dict(zip(FEATURES, reconcile(generator.uniform(size=(500, 289)), FEATURES, dominance).T, strict=True))
    for narrow, wide in (*IMPLICATIONS, ("S_VOX", "S_OBJECT_AFTER_VERB"), ("S_XOV", "S_OBLIQUE_BEFORE_VERB")):
        assert np.all(result[narrow] <= result[wide] + 1e-9), (narrow, wide)
    lead = result["S_ADJECTIVE_BEFORE_NOUN"] - result["S_ADJECTIVE_AFTER_NOUN"]
    assert np.all(lead * np.sign(dominance["adjective"] - 0.5) > -0.01)


def test_sure_pairs_give_the_one_clause_that_holds_them():
    sure = {"subject": 0.01, "object": 0.01, "subject_object": 0.99, "oblique": 0.01, "oblique_object": 0.01}
    dominance = with_clauses({name: np.array([value]) for name, value in sure.items()})
    assert dominance["VSO"] > 0.95 and dominance["VOX"] > 0.95


def test_spanish_has_each_order_once_and_no_adjective_before_the_noun(spanish_profile):
    topics = [claim.topic for claim in spanish_profile.claims if claim.section.startswith("Order")]
    assert all(topics.count(topic) == 1 for topic in topics if topic != "Subject, object and verb")
    assert "There are prepositions" in statements(spanish_profile)
    assert "The adjective comes before the noun" not in statements(spanish_profile)
    features = spanish_profile.features
    assert features["S_ADJECTIVE_AFTER_NOUN"].probability > features["S_ADJECTIVE_BEFORE_NOUN"].probability


@pytest.mark.parametrize(
    ("share_before", "expected"),
    [(0.1, ("The numeral comes after the noun", True)), (0.9, ("The numeral comes before the noun", False))],
)
def test_no_order_is_claimed_against_the_counts(spanish_profile, share_before, expected):
    finding = OrderFinding("numeral", "numeral", "noun", 50, share_before, [], [], 5, 1)
    orders = spanish_profile.orders | {"numeral": Prediction(0.05, 95, 60)}
    features = spanish_profile.features | {"S_NUMERAL_AFTER_NOUN": Prediction(0.97, 95, 60)}
    claims = make_claims(features, orders, TextEvidence({"numeral": finding}, [], {}))
    assert [(claim.statement, bool(claim.prediction)) for claim in claims if claim.topic == "Numerals"] == [expected]


@pytest.mark.parametrize(("noise", "is_listed"), [(3.0, True), (7.0, False)])
def test_a_gain_within_the_noise_is_left_out(spanish_profile, noise, is_listed):
    features = spanish_profile.features | {"S_NUMCLASS_MARK": Prediction(0.99, 75, 70, noise=noise)}
    claims = {claim.feature: claim for claim in replace(spanish_profile, features=features).claims}
    assert ("S_NUMCLASS_MARK" in claims) == is_listed
    assert not is_listed or claims["S_NUMCLASS_MARK"].summary == "no evidence in the text"


def test_a_claim_that_is_documented_otherwise_says_so(annotated_file, capsys):
    path = annotated_file("toolbox")
    assert not any(claim.denied for claim in profile_text(path).claims)
    assert main(["profile", str(path), "--language", "yor"]) == 0  # Yoruba has its verb second, and no case
    lines = capsys.readouterr().out.splitlines()
    for feature in ("S_SOV", "S_CASE_SUFFIX"):
        assert "but URIEL documents that this is not so" in next(line for line in lines if f"({feature})" in line)
    turkish = profile_text(path, "tur")
    assert not next(claim for claim in turkish.claims if claim.feature == "S_SOV").denied
    assert "but URIEL" in render_report([profile_text(path, "yor")])


def test_the_english_is_quoted_as_it_was_written(invented, spanish_profile):
    pairs = [(f"“It’s the twins’ well-known 'cannot'”:  {english}", text) for english, text in invented(True, 60)]
    profile = profile_pairs(pairs)
    quoted = {"".join(piece for piece, _ in each.english) for found in profile.findings for each in found.examples}
    assert quoted and quoted <= {" " + english.replace("  ", " ") for english, _ in pairs}
    english = spanish_profile.text.english
    assert "Simon’s" in "".join("".join(english.as_written(token)) for token in range(len(english.tokens)))


def test_mistagged_english_is_not_shown_as_an_example(spanish_profile):
    objects = spanish_profile.evidence.orders["object"]
    verbs = {piece for each in objects.examples for piece, role in each.english if role == "head"}
    assert not {"father", "unclean"} & {*verbs, *(pair.english[1] for pair in objects.pairs)}
    assert "third" not in {pair.english[0] for pair in spanish_profile.evidence.orders["adjective"].pairs}


def test_a_combining_mark_gets_a_base_only_where_it_has_none():
    assert [with_base(form) for form in ("-ों", "कों", "\u0301a", "-lar")] == ["-◌ों", "कों", "◌\u0301a", "-lar"]


def test_spanish_shows_its_morphemes(spanish_profile):
    expected = {"plural": "-s", "definite": "el", "indefinite": "un", "negation": "no", "past": "-ó", "future": "-rá"}
    assert all(form in forms(spanish_profile, meaning) for meaning, form in expected.items())
    assert not forms(spanish_profile, "yes-no question")
    assert "-s" in next(claim.summary for claim in spanish_profile.claims if claim.feature == "S_PLURAL_SUFFIX")
    for marker in (marker for marking in spanish_profile.markings for marker in marking.markers):
        [shown] = [piece for piece, role in marker.example.translation if role == "dependent"]
        assert marker.letters in shown.lower()


def test_markers_are_found_without_glosses_and_counted_rightly(glossed):
    pairs = [(english, " ".join("".join(form for form, _ in word[0]) for word in words)) for english, words in glossed]
    profile = profile_pairs(pairs)
    assert [forms(profile, meaning) for meaning in ("plural", "object")] == [["-lar"], ["-yi"]]
    assert "me" in forms(profile, "negation")[0] and not forms(profile, "definite")
    [plural] = profile.markings[0].markers
    total = sum(gloss == "PL" for _, words in glossed for morphs, _ in words for _, gloss in morphs)
    assert total / 2 < plural.count <= total and plural.count_elsewhere == 0


@pytest.mark.parametrize("particle_first", [True, False])
def test_a_question_particle_is_found_in_its_place(invented, particle_first):
    pairs = invented(True, 200)
    for at in range(0, 200, 5):
        english, foreign = (side.rstrip(".") for side in pairs[at])
        pairs[at] = f"{english}?", f"xu {foreign}?" if particle_first else f"{foreign} xu?"
    [marker] = next(marking for marking in profile_pairs(pairs).markings if marking.category == "question").markers
    assert (marker.form, marker.count, marker.position) == ("xu", 40, "first" if particle_first else "last")


@pytest.mark.parametrize(("format", "translation"), list(product(ANNOTATED_FORMATS, [None, "", "Lo siguió ayer."])))
def test_glosses_and_trees_settle_the_grammar_with_or_without_english(annotated_file, glossed, format, translation):
    profile = profile_text(annotated_file(format, translation))
    assert ("English" in profile.basis) == (translation is None)
    assert {"The usual order is subject, object, verb", "The plural is a suffix"} <= set(statements(profile))
    assert "The oblique comes before the object and the verb" in statements(profile)
    assert profile.features["S_CASE_SUFFIX"].source == "annotated"
    assert profile.features["S_PLURAL_PREFIX"].probability < 0.1 < 0.85 < profile.features["S_SOV"].probability
    plurals = sum(gloss == "PL" for _, words in glossed for morphs, _ in words for _, gloss in morphs)
    assert [(marker.form, marker.count) for marker in profile.markings[0].markers] == [("-lar", plurals)]
    assert forms(profile, "accusative") == ["-yi"]


def test_a_word_that_recurs_is_not_taken_for_the_subject_in_its_other_role(annotated_file):
    subject = profile_text(annotated_file("toolbox")).evidence.orders["subject"]
    shown = [gloss for example in subject.examples for _, gloss, role in example.glosses if role == "dependent"]
    assert subject.source == "glosses" and shown and not any("ACC" in gloss for gloss in shown)


def test_a_treebank_takes_its_english_from_a_file(annotated_file, glossed, tmp_path, capsys):
    (tmp_path / "en").write_text("\n".join(english for english, _ in glossed))
    assert profile_text(annotated_file("conllu", ""), english=tmp_path / "en").basis == ["English", "trees"]
    (tmp_path / "en").write_text("One line.")
    assert main(["profile", str(annotated_file("conllu", "")), "--english", str(tmp_path / "en")]) == 2
    assert "has 1 lines, but" in capsys.readouterr().err


@pytest.mark.parametrize("format", ANNOTATED_FORMATS)
def test_a_short_glossed_text_is_refused_as_short(annotated_file, format, capsys):
    path = annotated_file(format)
    content = path.read_text()
    ending = "</paragraphs></interlinear-text></document>" * (format == "flex")
    start = {"toolbox": "\\ref s2\n", "flex": '<paragraph><phrases><phrase><item type="segnum" lang="en">s2<'}
    path.write_text(
        content[: content.index(start.get(format, "# sent_id = s2\n" if format == "conllu" else "s2,"))] + ending
    )
    assert main(["profile", str(path)]) == 2
    assert re.search("found 2 sentences of (glossed text|a treebank), too little", capsys.readouterr().err)


def test_text_with_no_translation_gets_its_sounds_and_says_so(spanish, tmp_path, capsys):
    (tmp_path / "text.txt").write_text("\n".join(list(spanish.verses.values())[:100]), encoding="utf-8")
    assert main(["profile", "--json", str(tmp_path / "text.txt")]) == 0
    output = capsys.readouterr()
    record = json.loads(output.out)
    assert "no translation" in output.err and record["basis"] == [] and record["markers"] == []
    assert record["sketch"] and all(claim["feature"].startswith("P_") for claim in record["sketch"])
    assert record["nearest"][0]["language"] == "spa"


def test_two_columns_of_a_cldf_table_can_be_read_as_pairs(annotated_file):
    options = TableOptions(columns=("Translated_Text", "Primary_Text"), delimiter="comma")
    assert profile_text(annotated_file("cldf"), options=options).basis == ["English"]


def test_a_named_language_does_not_overrule_what_its_text_shows(invented):
    alone, as_french = (profile_pairs(invented(True), language).features for language in (None, "fra"))
    assert as_french["S_OBJECT_BEFORE_VERB"].probability > 0.5
    assert as_french["P_FRONT_ROUND_VOWELS"].probability > alone["P_FRONT_ROUND_VOWELS"].probability


def test_a_claim_with_no_evidence_must_be_surer_than_others(spanish_profile):
    def is_claimed(name, probability):
        features = spanish_profile.features | {name: Prediction(probability, 90, 60)}
        return name in [
            claim.feature for claim in make_claims(features, spanish_profile.orders, spanish_profile.evidence)
        ]

    assert is_claimed("S_NUMCLASS_MARK", 0.99) and not is_claimed("S_NUMCLASS_MARK", 0.96)
    assert is_claimed("S_PLURAL_SUFFIX", 0.85)


def test_a_marker_that_only_links_suggest_is_not_stated_if_the_model_finds_it_unlikely(spanish_profile):
    def stated(probability):
        features = spanish_profile.features | {"S_PLURAL_SUFFIX": Prediction(probability, 90, 60)}
        return [claim.statement for claim in make_claims(features, spanish_profile.orders, spanish_profile.evidence)]

    assert "The plural is marked" in stated(0.6) and "The plural is marked" not in stated(0.1)


@pytest.mark.parametrize(("probability", "is_stated"), [(0.8, True), (0.5, False)])
def test_links_alone_make_an_order_mixed_only_if_both_sides_are_probable(spanish_profile, probability, is_stated):
    features = spanish_profile.features | {"S_SUBJECT_AFTER_VERB": Prediction(probability, 90, 60)}
    claims = make_claims(features, spanish_profile.orders, spanish_profile.evidence)
    assert ("The subject stands on either side of the verb" in [claim.statement for claim in claims]) == is_stated


@pytest.mark.parametrize("database", ["uriel", "wals"])
def test_a_base_rate_is_named_and_not_exported(spanish, tmp_path, capsys, database):
    text, table = tmp_path / "text.txt", tmp_path / "values.csv"
    text.write_text("\n".join(list(spanish.verses.values())[:100]), encoding="utf-8")
    of_syntax, of_sounds = ("S_SVO", "P_TONE") if database == "uriel" else ("81A", "13A")
    for options, is_informed in (([], False), (["--language", "spa"], True)):
        command = ["profile", str(text), "--all", "--database", database, "--output", str(table), "--overwrite"]
        assert main([*command, *options]) == 0
        marked = [line for line in capsys.readouterr().out.splitlines() if "[base rate]" in line]
        assert bool(marked) != is_informed and not any(re.search(rf"\b{of_sounds}\b", line) for line in marked)
        exported = {row["feature"] for row in csv.DictReader(read_lines(table))}
        assert of_sounds in exported and (of_syntax in exported) == is_informed


def test_a_noun_with_another_adposition_than_the_usual_one_is_no_possessor(tmp_path):
    def sentence(number, adposition):
        words = [
            (f"casa{'ab' * number}", "NOUN", 0, "root"),
            (adposition, "ADP", 3, "case"),
            ("rei", "NOUN", 1, "nmod"),
        ]
        rows = (
            f"{at}\t{form}\t{form}\t{tag}\t_\t_\t{head}\t{kind}\t_\t_\n"
            for at, (form, tag, head, kind) in enumerate(words, 1)
        )
        return "".join(rows) + "\n"

    path = tmp_path / "trees.conllu"
    path.write_text("".join(sentence(number, "de" if number < 18 else "em") for number in range(30)))
    assert profile_text(path).evidence.orders["genitive"].cases == 18


@pytest.mark.parametrize("name", ["pairs.tsv", "pairs.txt"])
def test_pairs_without_english_are_told_just_that(spanish, invented, tmp_path, capsys, name):
    rows = zip(spanish.verses.values(), invented(True, 40), strict=False)
    (tmp_path / name).write_text("".join(f"{verse}\t{text}\n" for verse, (_, text) in rows), encoding="utf-8")
    assert main(["profile", str(tmp_path / name)]) == 2
    message = capsys.readouterr().err
    assert "only if one side is English" in message and "--" not in message.partition("English")[2]


def test_a_training_language_is_named_and_a_stranger_has_no_close_match(spanish_profile, invented, tmp_path, capsys):
    assert spanish_profile.in_training == "spa" and "training" in spanish_profile.notes[0]
    assert spanish_profile.close_matches[0].language == "spa"
    assert profile_pairs(invented(True, 60), "fin").in_training == "fin"
    assert profile_pairs(invented(True, 60), "som").in_training is None
    (tmp_path / "pairs.tsv").write_text("".join("\t".join(pair) + "\n" for pair in invented(True, 60, "hjqwxcaeiou")))
    assert main(["profile", str(tmp_path / "pairs.tsv")]) == 0
    output = capsys.readouterr().out
    assert "nearest: no close match" in output and "in training" not in output


@pytest.mark.shared
@pytest.mark.parametrize(("short", "code"), [("hi", "hin"), ("zh", "cmn")])
def test_modern_prose_is_nearest_to_its_own_language_and_not_to_a_relatives_news(shared_data, short, code):
    stem = shared_data / "parallel" / f"en-{short}" / "pud"
    assert profile_text(f"{stem}.{short}.xz", english=f"{stem}.en.xz").nearest[0].language == code


@pytest.mark.shared
def test_han_characters_alone_look_like_no_one_language(shared_data):
    assert profile_text(shared_data / "ud" / "zh_gsdsimp-ud-dev.conllu.xz").in_training is None


@pytest.mark.shared
def test_only_the_postposition_of_a_hindi_object_is_accusative(shared_data):
    profile = profile_text(shared_data / "ud" / "hi_pud-ud-test.conllu.xz")
    assert forms(profile, "accusative")[0] == "को" and "में" not in forms(profile, "accusative")
    assert "वाला" not in forms(profile, "nominative")


@pytest.mark.shared
def test_turkish_shows_both_forms_of_its_suffixes(shared_data):
    profile = profile_text(shared_data / "bible" / "corpus" / "tur-turytc.txt.xz")
    assert sorted(forms(profile, "plural")) == ["-lar", "-ler"]
    assert ("çocuk", "çocuklar") in [(use.unmarked, use.word) for use in profile.markings[0].markers[0].uses]
    assert {"-da", "-de"} <= set(forms(profile, "“in”")) and {"mi", "mı"} <= set(forms(profile, "yes-no question"))
    assert not forms(profile, "definite")


@pytest.mark.shared
def test_hindi_pairs_have_the_oblique_first_and_are_no_worse_than_the_neighbours(shared_data):
    sides = (read_lines(shared_data / "parallel" / "en-hi" / f"ntrex.{side}.xz") for side in ("en", "hi"))
    pairs = list(zip(*sides, strict=True))[:300]
    features = profile_pairs(pairs).features
    assert features["S_SOV"].probability > 0.8 and features["S_VOX"].probability < 0.2

    uriel = load_uriel()
    pool, labels = uriel.documented_codes(), uriel.labels(["hin"])[0]
    votes = neighbour_average(distances_without_twins(["hin"], pool), uriel.labels(pool))[0]
    ours = np.array([feature.probability for feature in profile_pairs(pairs, "hin").features.values()])
    assert np.sum((ours > 0.5) == labels) >= np.sum((votes > 0.5) == labels)


@pytest.mark.shared
def test_short_texts_of_languages_with_no_relative_in_training_have_no_close_match(shared_data):
    articles = [line.split("\t") for line in read_lines(shared_data / "udhr" / "udhr.tsv.xz")]
    english = {row[4]: row[5] for row in articles if row[0] == "eng"}
    for code in ("eus", "abk", "als"):
        assert not profile_pairs((english[row[4]], row[5]) for row in articles if row[0] == code).close_matches
