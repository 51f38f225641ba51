"""`embed_texts` and `plot_vectors`: every way to give a text agrees, and each call agrees with its command."""

import json

import numpy as np
import pytest
from datasets import Dataset, DatasetDict
from transformers import AutoModelForSeq2SeqLM, pipeline

import hf_langvec.auto  # noqa: F401
from hf_crosslingual import InputError
from hf_langvec import (
    Translator,
    embed_texts,
    get_vectors,
    load_bible_dataset,
    load_vectors,
    open_encoder,
    plot_vectors,
)
from hf_langvec.cli import main


@pytest.fixture(scope="module")
def model(translation_model):
    return open_encoder(translation_model)


@pytest.fixture(scope="module")
def sentences(toy):
    return {code: list(toy.verses(code).values())[:30] for code in ("eng", "kor", "spa", "deu")}


def printed_records(capsys, *arguments):
    capsys.readouterr()
    assert main([*map(str, arguments), "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_every_form_of_a_text_gives_the_pipelines_vector(model, translation_model, sentences, tmp_path):
    korean, english = sentences["kor"], [f"The {sentence}" for sentence in sentences["eng"]]
    pipe = pipeline("language-vector", model=str(translation_model))
    expected = pipe(korean, language="ko")["vector"]
    plain = Dataset.from_dict({"id": range(30), "text": korean})
    pairs = Dataset.from_dict({"translation": [{"en": x, "ko": y} for x, y in zip(english, korean, strict=True)]})
    plain.to_parquet(tmp_path / "plain.parquet")
    pairs.to_json(tmp_path / "pairs.jsonl")
    (tmp_path / "my text.txt").write_text("\n".join(korean))
    files = [str(tmp_path / name) for name in ("plain.parquet", "pairs.jsonl", "my text.txt")]
    in_memory = [korean, iter(korean), plain["text"], list(zip(english, korean, strict=True)), plain, pairs]
    for text in (*files, files[2:], *in_memory, plain.to_iterable_dataset()):
        result = embed_texts(text, "Korean", model=model)
        assert (result.codes, result.given, result.verses) == (["kor"], ["Korean"], [30])
        np.testing.assert_allclose(result.vectors[0], expected, atol=1e-5)
    for result in (pipe(plain, language="ko"), *pipe([plain, pairs], language="ko")):
        assert result["vector"] == expected
    for loaded in (pipe, AutoModelForSeq2SeqLM.from_pretrained(translation_model).train(), translation_model):
        np.testing.assert_allclose(embed_texts(korean, "ko", model=loaded).vectors[0], expected, atol=1e-5)


def test_several_languages_are_kept_apart(model, sentences, toy_corpus, tmp_path):
    korean, spanish = sentences["kor"], sentences["spa"]
    expected = np.vstack([embed_texts(sentences[code], code, model=model).vectors for code in ("kor", "spa")])
    mixed = Dataset.from_dict({"text": korean + spanish, "language": ["ko"] * 30 + ["es"] * 30})
    for arguments in [({"ko": korean, "es": spanish},), ([korean, spanish], ["ko", "es"]), (mixed,)]:
        result = embed_texts(*arguments, model=model)
        assert list(result.to_frame().index) == ["kor", "spa"]
        np.testing.assert_allclose(result.vectors, expected, atol=1e-5)
    assert embed_texts([korean, spanish], model=model).codes == ["text 1", "text 2"]

    bibles = load_bible_dataset(toy_corpus, ["kor", "spa"], tmp_path)["validation"]
    by_hand = {code: [row["source"] for row in bibles if row["language"] == code] for code in ("kor", "spa")}
    np.testing.assert_array_equal(embed_texts(bibles, model=model).vectors, embed_texts(by_hand, model=model).vectors)
    with pytest.raises(InputError, match="2 languages"):
        embed_texts(mixed, "ko", model=model)


def test_the_records_are_what_the_command_prints(translation_model, toy_corpus, tmp_path, capsys):
    path = toy_corpus / "corpus" / "deu-toy.txt"
    result = embed_texts(path, model=translation_model, kind="mtboth", output=tmp_path / "v.npz")
    assert not capsys.readouterr().out
    printed = printed_records(capsys, "extract", path, "--model", translation_model, "--kind=mtboth")
    assert list(result.records()) == printed
    np.testing.assert_array_equal(load_vectors(tmp_path / "v.npz")[1], result.vectors)


def test_bad_input_is_named_as_python_would_write_it(model, sentences, toy_corpus, tmp_path):
    (own := tmp_path / "notes.npz").write_text("mine")
    bible = str(toy_corpus / "corpus" / "deu-toy.txt")
    for texts, options, message in [
        ([], {}, "no text"),
        ("Der Vater hat den Sohn lieb.", {}, "put it in a list"),
        ([bible, bible], {"language": "de"}, "2 texts and 1 `language`"),
        (bible, {"kind": "lmvec"}, "`kind='lmvec'` needs a language model"),
        (bible, {"kind": "cell"}, "Unknown kind"),
        (bible, {"verses": 0}, "`verses=0`"),
        (bible, {"output": own}, "`overwrite=True`"),
        (bible, {"output": bible, "overwrite": True}, "also an input"),
        (DatasetDict(train=Dataset.from_dict({"text": ["a"]})), {}, "splits train"),
        ([1, 2], {}, "Give a file"),
    ]:
        with pytest.raises(InputError, match=message):
            embed_texts(texts, model=model, **options)
    for mistyped in (["absent.txt"], [bible, "absent"]):
        with pytest.raises(FileNotFoundError):
            embed_texts(mistyped, model=model)


def test_a_translator_takes_names_and_data_sets(translation_model, sentences):
    dataset = Dataset.from_dict({"id": [1, 2, 3], "text": [sentences["kor"][0], None, sentences["kor"][1]]})
    translations = Translator(translation_model).translate(dataset, "Korean")
    assert translations == [sentences["eng"][0], "", sentences["eng"][1]]


def test_results_are_plotted_as_their_files_are(model, sentences, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = {code: sentences[code] for code in ("kor", "spa", "deu")}
    plots = plot_vectors(embed_texts(texts, model=model, output="v.npz"))
    assert (plots.paths, [path.name for path in tmp_path.iterdir()]) == ([], ["v.npz"])
    assert plots.to_frame()["group"].to_dict() == {"kor": "Koreanic", "spa": "Indo-European", "deu": "Indo-European"}
    assert list(plots.records()) == printed_records(capsys, "plot", "--vectors", "v.npz", "--output", "plots")


def test_related_languages_are_drawn_together():
    names = ["de", "nl", "Japanese", "ko"]
    german, dutch, japanese, korean = plot_vectors(get_vectors(names, "syntax")).points
    assert max(np.linalg.norm(german - dutch), np.linalg.norm(japanese - korean)) < np.linalg.norm(german - korean)
    assert plot_vectors(["es", "de", "Korean"]).codes == ["spa", "deu", "kor"]
    with pytest.raises(InputError, match="no vector for ase"):
        plot_vectors(get_vectors(["es", "de", "ase"]))
