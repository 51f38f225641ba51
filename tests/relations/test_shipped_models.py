"""The shipped models' own answers. Tests download nothing, so these need the encoders in the cache."""

from pathlib import Path

import pytest
import torch
from huggingface_hub import ModelCard
from transformers import AutoTokenizer, pipeline

import hf_langvec
import hf_lexrel
from hf_lexrel.audit.auditor import Audit
from hf_lexrel.audit.overview import make_overview
from hf_lexrel.evaluation.evaluate_pairs import evaluate_pairs, named_sets
from hf_lexrel.loading import SHIPPED_MODELS, load_pipeline
from hf_lexrel.termbases.glossaries import read_glossary

CASES = {
    ("dog", "perro"): "equivalence",
    ("dog", "Tier"): "forward_entailment",
    ("Tier", "dog"): "backward_entailment",
    ("hot", "froid"): "exclusion",
    ("dog", "民主"): "other",
    ("chair", "chaise"): "equivalence",
    ("tree", "Baum"): "equivalence",
}
WITH_LANGUAGES = {
    ("bread", "pain", "fr"): "equivalence",
    ("pain", "pain", "fr"): "other",
    ("gift", "Gift", "de"): "other",
    ("password", "Passwort", "de"): "equivalence",  # a cognate that the lexicon lacks
    ("bank (river)", "rive", "fr"): "equivalence",
    ("bank (river)", "banque", "fr"): "other",
    ("water", "yaku", "qu"): "equivalence",  # the encoder lacks Quechua
}
default_only = pytest.mark.parametrize("shipped", ["default"], indirect=True)


@pytest.fixture(scope="module", params=["default", "small"])
def shipped(request, need_encoder):
    need_encoder(request.param)
    classify = pipeline("lexical-relation") if request.param == "default" else load_pipeline(request.param)
    return SHIPPED_MODELS[request.param], classify


@default_only
def test_plain_cases_come_out_right(shipped):
    assert [result["relation"] for result in shipped[1](list(CASES))] == list(CASES.values())


@default_only
def test_languages_and_contexts_choose_the_sense(shipped):
    results = shipped[1]([{"x": x, "y": y, "y_language": code} for x, y, code in WITH_LANGUAGES], x_language="en")
    assert [result["relation"] for result in results] == list(WITH_LANGUAGES.values())


@default_only
@pytest.mark.parametrize(("y", "language"), [("Katze", "de"), ("gato", "es")])
def test_a_cat_is_no_kind_of_dog(shipped, y, language):
    assert shipped[1]("dog", y, x_language="en", y_language=language)["relation"] in ("exclusion", "other")


@default_only
def test_a_search_leads_with_the_usual_words(shipped):
    search = hf_lexrel.Search(shipped[1], ("en", "fr"))
    dog, hot = (search(term)["related"] for term in ("dog", "hot"))
    assert (dog["equivalence"][0]["term"], hot["exclusion"][0]["term"]) == ("chien", "froid")
    assert "animal" in [answer["term"] for answer in dog["forward_entailment"]]
    assert "être" not in [answer["term"] for answer in dog["forward_entailment"]]
    leader = hf_lexrel.Search(shipped[1], ("en", "nl"))("leader", top_k=5)["related"]
    assert "leider" in [answer["term"] for answer in leader["equivalence"]]
    listed = hf_lexrel.Search(shipped[1], ("en", "fr"), ["président", "fille", "caniche", "chien"])("dog")["related"]
    assert [[answer["term"] for answer in answers] for answers in listed.values()] == [["chien"], [], ["caniche"], []]


def test_the_shipped_models_are_free_for_companies(shipped):
    card = ModelCard.load(shipped[0] / "README.md")
    assert "nc" not in card.data.license.split("-")
    assert "MUSE" not in card.text


def test_the_auto_classes_give_the_pipelines_answers_in_any_letter_case(shipped):
    folder, classify = shipped
    tokenizer = AutoTokenizer.from_pretrained(hf_lexrel.shipped_model(folder.name))
    xs, ys = ["Dog", "ice cream", "[CLS] <s>"], ["PERRO", "Haus", "民主"]
    found = classify.model(**tokenizer(xs, ys, padding=True, return_tensors="pt")).logits.softmax(-1)
    alone = pipeline("lexical-relation", classify.model, tokenizer=tokenizer, lexicon=False)
    for row, result in zip(found.tolist(), alone(xs, ys), strict=True):
        assert row == pytest.approx(list(result["probabilities"].values()), abs=1e-5)


def test_the_card_states_the_score_that_the_model_gets(shipped):
    folder, classify = shipped
    ((name, pairs),) = named_sets("plain").items()
    results = ModelCard.load(folder / "README.md").data.eval_results
    stated = next(result.metric_value for result in results if result.dataset_name == name)
    assert evaluate_pairs(classify, pairs, lexicon=False)["f1"] == pytest.approx(stated, abs=0.011)


@pytest.mark.shared
@pytest.mark.parametrize(("name", "paper"), [("en-hi", 0.433), ("en-zh", 0.411)])
def test_the_paper_is_beaten(shipped, shared_data, name, paper):
    assert evaluate_pairs(shipped[1], named_sets(name, "test", shared_data)[f"{name} test"])["f1"] > paper


@pytest.mark.shared
@pytest.mark.parametrize(("language", "status"), [("hi", "known"), ("lg", "unknown"), ("qu", "unknown")])
def test_an_audit_knows_hindi_and_says_that_it_lacks_luganda_and_quechua(shipped, shared_data, language, status):
    overview = make_overview(read_glossary(shared_data / "dictionaries" / "gatitos" / f"en_{language}.tsv"))
    (section,) = overview.sections.values()
    del section.sample[100:]
    assert Audit(overview, shipped[1]).language.status == status


RIGHT = [
    *[("Open file", "Datei öffnen"), ("Print preview", "Druckvorschau"), ("Search", "Suchen"), ("Help", "Hilfe")],
    *[("Close window", "Fenster schließen"), ("Settings", "Einstellungen"), ("Password", "Passwort")],
    *[("Line width", "Linienbreite"), ("Send a message", "Eine Nachricht senden"), ("Invoice", "Rechnung")],
]


@pytest.fixture
def audited(shipped, tmp_path):
    def run(rows, header=("en", "de")):
        (tmp_path / "list.tsv").write_text("".join("\t".join(row) + "\n" for row in [header, *rows]), encoding="utf-8")
        return list(Audit(read_glossary(tmp_path / "list.tsv"), shipped[1]))

    return run


@default_only
def test_an_audit_flags_near_misses_and_says_what_is_wrong(audited):
    wrong = [("Upload", "Herunterladen"), ("First name", "Nachname"), ("dog", "Katze")]
    wrong += [("Delete the selected folder permanently", "Ordner löschen"), ("Save", "Alle Bilder speichern")]
    findings = audited(RIGHT + wrong)
    assert [finding.flagged for finding in findings] == [False] * len(RIGHT) + [True] * len(wrong)
    assert [finding.verdict == "same meaning" for finding in findings] == [not f.flagged for f in findings]
    assert max(f.error_probability for f in findings[: len(RIGHT)]) < min(f.error_probability for f in findings[-5:])
    assert findings[-3].suggestions[0] == "Hund"
    assert [finding.problems[0].kind for finding in findings[-2:]] == ["word missing", "word added"]


@default_only
def test_an_audit_finds_rows_that_have_slipped_and_offers_each_its_own_translation(audited):
    xs, ys = zip(*RIGHT, strict=True)
    findings = audited(zip(xs, [*ys[:4], "Apfel", *ys[4:-1]], strict=True))
    assert not any(finding.flagged for finding in findings[:4])
    assert [(f.problems[0].kind, f.suggestions[0]) for f in findings[4:-1]] == [("slipped", y) for y in ys[4:-1]]


@default_only
def test_an_audit_suggests_no_word_for_a_rare_sense(audited):
    (finding,) = audited([("long", "قصير")], header=("en", "ar"))
    assert finding.flagged
    assert "اشتاق" not in finding.suggestions  # to long for


@default_only
def test_an_audit_reads_the_definitions(audited):
    rows = [("bank", y, "the sloping land beside a river") for y in ("rive", "banque")]
    right, wrong = audited(rows, header=("en", "fr", "Definition"))
    assert (right.flagged, wrong.flagged, wrong.suggestions[0]) == (False, True, "rive")


@default_only
def test_an_audit_passes_right_entries_with_brackets_and_with_fillers_for_definitions(audited):
    rows = [("Door (left)", "linke Tür", ""), ("bank (river)", "Ufer", ""), ("window", "Fenster", "TBD")]
    rows += [("table", "Tisch", "n.a."), ("key", "Schlüssel", "see above")]
    assert [finding.entry.x for finding in audited(rows, header=("en", "de", "Definition")) if finding.flagged] == []


@default_only
@pytest.mark.parametrize(
    ("language", "forms"),
    [("ru", ["%d файл", "%d файла", "%d файлов"]), ("ar", ["ملف واحد", "ملفان", "%d ملفات", "%d ملفا", "%d ملف"])],
)
def test_an_audit_passes_plural_forms(shipped, tmp_path, language, forms):
    translations = "".join(f'msgstr[{number}] "{form}"\n' for number, form in enumerate(forms))
    (tmp_path / "a.po").write_text(f'msgid "One file"\nmsgid_plural "%d files"\n{translations}', encoding="utf-8")
    findings = list(Audit(read_glossary(tmp_path / "a.po", languages=("en", language)), shipped[1]))
    assert [finding.flagged for finding in findings] == [False] * len(forms)


def test_in_int8_the_embeddings_are_read_from_their_file_and_are_the_same(shipped):
    folder, in_float32 = shipped
    in_int8, ids = load_pipeline(folder.name, precision="int8"), torch.tensor([[5, 70_000, 200_000]])
    mapped, loaded = (each.model.encoder.get_input_embeddings() for each in (in_int8, in_float32))
    assert not list(mapped.parameters())
    assert torch.equal(mapped(ids), loaded(ids))
    assert in_int8("dog", "perro")["relation"] == "equivalence"


def test_all_that_ships_is_under_85_mb_and_has_a_card():
    folders = [folder for package in (hf_lexrel, hf_langvec) for folder in Path(package.__path__[0]).glob("shipped/*")]
    assert sum(file.stat().st_size for folder in folders for file in folder.rglob("*")) < 85e6
    assert all((folder / "README.md").is_file() for folder in folders)
