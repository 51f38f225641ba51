"""The lexicon's word lists: how they are built and read, and what a search makes of them."""

import json
import zipfile

import pytest

from hf_crosslingual.errors import InputError
from hf_lexrel import Search, load_lexicon, load_pipeline
from hf_lexrel.lexicon.links import Links
from hf_lexrel.lexicon.lists import EnglishTerm, WordList, write_list
from hf_lexrel.lexicon.senses import load_wordnets
from hf_lexrel.rebuild.lexicon_lists import KeptOut, Row, build_list

DOG = "02084071-n"
SAME, BROADER, NARROWER, EXCLUSION, OTHER = ([0.96 if at == n else 0.01 for at in range(5)] for n in range(5))


class NothingKeptOut:
    def holds(self, name, row):
        return False


def test_a_built_list_has_the_plain_words_in_the_languages_own_script(tmp_path):
    rows = [
        ("uk", "Dog", "Псюра (розм.), псяра"),
        ("uk", "dog", "sobaka"),
        ("uk", "cat", "Cat"),
        ("uk", "Dog Shop", "зоо"),
    ]
    rows += [("uk", english, f"слово{n}") for n, english in enumerate(("goat", "horse", "cow", "hen"))]
    (tmp_path / "terms").mkdir()
    lines = ["\t".join(row) for row in [("language", "english", "translation"), *rows]]
    (tmp_path / "terms/osm-presets.tsv").write_text("\n".join(lines), encoding="utf-8")
    build_list("osm-presets", tmp_path, NothingKeptOut(), tmp_path)
    found = [each for each in WordList(tmp_path / "osm-presets.zip").words("uk") if not each.word.startswith("слово")]
    assert [(each.word, each.english.main_senses) for each in found] == [("псюра", [DOG]), ("псяра", [DOG])]


def test_a_damaged_or_newer_list_is_refused(tmp_path):
    write_list(path := tmp_path / "list.zip", "A list", [EnglishTerm("dog", [DOG])], {"ha": {"dog": ["kare"]}})
    assert [each.word for each in WordList(path).words("ha")] == ["kare"]
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InputError, match="holds no word list"):
        WordList(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("header.json", json.dumps({"format_version": 99}))
        archive.writestr("ha", "kare")
    with pytest.raises(InputError, match="99"):
        list(WordList(path).words("ha"))


@pytest.mark.shared
def test_the_shipped_lists_hold_no_entry_of_a_test(shared_data):
    kept_out, files = KeptOut(shared_data), load_lexicon().lists.files
    listed = [
        (file.path.stem, code, each) for file in files for code in ("hi", "zh", "de") for each in file.words(code)
    ]
    assert len(listed) > 4000
    assert not [each for name, code, each in listed if kept_out.holds(name, Row(code, each.english.text, each.word))]


@pytest.mark.parametrize(("word", "language"), [("guok", "luo"), ("mbwa", "ln"), ("kare", "ha"), ("inja", "xh")])
def test_a_listed_word_has_its_sense_only_where_its_language_is_named(word, language):
    lexicon = load_lexicon()
    assert DOG in [sense.synset for sense in lexicon.senses(word, language)]
    assert word in dict(lexicon.words(DOG, language))
    assert lexicon.senses(word) == load_wordnets().senses(word)
    assert not load_wordnets().senses(word, language)


def test_the_evidence_names_the_list():
    links, lexicon = Links(load_lexicon()), load_lexicon()
    same = links.between(lexicon.senses("dog", "en"), lexicon.senses("guok", "luo"))["same"]
    assert links.sentence("same", same).endswith("(WordNet, GATITOS)")


def test_a_grammatical_word_gets_no_sense_of_its_namesake():
    lexicon = load_lexicon()
    inch = lexicon.senses("inch", "en")[0].synset
    assert lexicon.listed_translations("in", "en", "ln")
    assert not set(lexicon.listed_translations("in", "en", "ln")) & set(dict(lexicon.words(inch, "ln")))


def test_a_vehicle_is_no_container_but_a_bottle_is():
    lexicon = load_lexicon()
    kinds = {
        x: Links(lexicon).between(lexicon.senses(x, "en"), lexicon.senses("контейнер", "uk"))
        for x in ("tractor", "bottle")
    }
    assert "kind of" in kinds["bottle"]
    assert not {"kind of", "distant kind of"} & set(kinds["tractor"])


@pytest.mark.parametrize(
    ("x", "y", "kinds"),
    [("borrow", "leihen", {"same"}), ("lend", "leihen", {"same"}), ("borrow", "verleihen", {"opposite"})],
)
def test_a_word_for_both_directions_is_the_opposite_of_neither(x, y, kinds):
    lexicon = load_lexicon()
    assert set(Links(lexicon).between(lexicon.senses(x, "en"), lexicon.senses(y, "de"))) == kinds


@pytest.fixture
def search(saved_model, monkeypatch):
    """A search whose network gives one answer to every pair."""
    pipeline = load_pipeline(saved_model)
    real = pipeline.detailed_answers

    def run(term, languages, answer, among=None, detail="opposite"):
        def fixed(*args):
            return [(case, answer, {"exclusion": detail}) for case, _, _ in real(*args)]

        monkeypatch.setattr(pipeline, "detailed_answers", fixed)
        found = Search(pipeline, languages, among)(term, top_k=50)["related"]
        return {relation: [each["term"] for each in answers] for relation, answers in found.items()}

    return run


def test_a_listed_translation_stands_whatever_the_network_says(search):
    found = search("borrow", ("en", "de"), EXCLUSION)
    assert "leihen" in found["equivalence"] and "leihen" not in found["exclusion"]
    assert search("because", ("en", "ha"), OTHER, ["Saboda", "kare"])["equivalence"] == ["Saboda"]


def test_siblings_are_not_opposites(search):
    sure = [0.0, 0.0, 0.0, 1.0, 0.0]
    assert search("xqzt", ("en", "de"), sure, ["blorpfen"])["exclusion"] == ["blorpfen"]
    assert search("xqzt", ("en", "de"), sure, ["blorpfen"], "sibling")["exclusion"] == []
    assert search("blue", ("en", "de"), sure, ["schwarz", "rot"])["exclusion"] == []
    assert search("hot", ("en", "de"), sure, ["kalt"], "sibling")["exclusion"] == ["kalt"]


def test_a_distant_kind_needs_the_networks_word(search):
    assert search("poodle", ("en", "de"), BROADER, ["Tier"])["forward_entailment"] == ["Tier"]
    assert search("poodle", ("en", "de"), OTHER, ["Tier"])["forward_entailment"] == []


def test_english_words_of_a_frequency_list_are_not_offered(search, monkeypatch):
    monkeypatch.setattr("hf_lexrel.search.neighbours.Neighbours.of", lambda *_: ["blue", "water", "Blauton"])
    found = search("bleu", ("fr", "de"), SAME)["equivalence"]
    assert {"blau", "Blauton"} <= set(found) and not {"blue", "water"} & set(found)


def test_a_search_says_which_language_is_thinly_covered(search, caplog):
    search("dog", ("en", "fr"), SAME)
    assert "thinly" not in caplog.text
    search("kare", ("ha", "fr"), SAME)
    assert "Hausa is thinly covered" in caplog.text and "French" not in caplog.text
