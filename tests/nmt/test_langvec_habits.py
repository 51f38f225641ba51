"""The translation model as a transformers user calls it, and on the texts that users have."""

import json
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer, pipeline

import hf_langvec.auto
from hf_crosslingual import InputError
from hf_langvec.cli import main
from hf_langvec.rebuild.translation_model import shrink
from hf_langvec.texts.samples import MAX_SENTENCE_CHARS, split_sentences


@pytest.fixture(scope="module")
def pairs(toy):
    return [(toy.verses("eng")[line], toy.verses("kor")[line]) for line in toy.lines[:30]]


@pytest.fixture
def extract(translation_model, capsys):
    def run(*arguments, status=0):
        capsys.readouterr()
        assert main(["extract", "--model", str(translation_model), "--json", *map(str, arguments)]) == status
        output = capsys.readouterr()
        return output.err if status else json.loads(output.out)

    return run


@pytest.mark.parametrize("saved_again", [False, True])
def test_one_tokenizer_gives_inputs_and_labels_and_decodes_the_output(translation_model, pairs, tmp_path, saved_again):
    model, tokenizer = (auto.from_pretrained(translation_model) for auto in (AutoModelForSeq2SeqLM, AutoTokenizer))
    if saved_again:
        tokenizer.save_pretrained(tmp_path)
        tokenizer = AutoTokenizer.from_pretrained(tmp_path)
    english, korean = map(list, zip(*pairs[:4], strict=True))
    batch = tokenizer(korean, text_target=english, src_lang="kor", return_tensors="pt")
    apart = AutoTokenizer.from_pretrained(translation_model, subfolder="english_tokenizer")
    assert batch["labels"].tolist() == apart(english)["input_ids"] == tokenizer(text_target=english)["input_ids"]
    assert model(**batch).loss < 0.1
    output = model.generate(**tokenizer([f"<kor> {text}" for text in korean], return_tensors="pt"))
    assert tokenizer.batch_decode(output, skip_special_tokens=True) == english
    assert tokenizer.decode(batch["input_ids"][0]).startswith(f"<kor> {korean[0].split()[0]}")


def test_padded_labels_count_for_nothing(translation_model, pairs):
    model, tokenizer = (auto.from_pretrained(translation_model) for auto in (AutoModelForSeq2SeqLM, AutoTokenizer))
    english, korean = pairs[0]
    padded = tokenizer(korean, text_target=english, padding="max_length", max_length=12, return_tensors="pt")
    plain = tokenizer(korean, text_target=english, return_tensors="pt")
    torch.testing.assert_close(model(**padded).loss, model(**plain).loss)


def test_a_source_always_begins_with_a_language_token(translation_model):
    tokenizer = AutoTokenizer.from_pretrained(translation_model)
    first = [ids[0] for ids in tokenizer(["word", "<deu> word"])["input_ids"]]
    assert tokenizer.convert_ids_to_tokens(first) == ["<und>", "<deu>"]
    with pytest.raises(ValueError, match="no token <fra>"):
        tokenizer("<fra> mot")


def test_the_tokenizer_works_without_the_package(translation_model, pairs):
    code = f"""
import sys
from transformers import AutoTokenizer
tokenizer = AutoTokenizer.from_pretrained({str(translation_model)!r}, trust_remote_code=True)
assert "hf_langvec" not in sys.modules
print(tokenizer.decode(tokenizer("a", text_target={pairs[0][0]!r})["labels"], skip_special_tokens=True))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == pairs[0][0]


@torch.no_grad()
def test_the_mean_of_the_cell_states_is_the_vector_of_the_pipeline_and_of_extract(
    translation_model, pairs, extract, tmp_path
):
    texts = [f"{korean} {korean[:-1]} {korean}" for _, korean in pairs]
    encoder, tokenizer = (auto.from_pretrained(translation_model) for auto in (AutoModel, AutoTokenizer))
    inputs = tokenizer(list(split_sentences(texts)), src_lang="kor", padding=True, return_tensors="pt")
    assert encoder(**inputs).cell_states is None
    expected = encoder(**inputs, output_cell_states=True).cell_states[inputs["attention_mask"].bool()].mean(0)

    vector_of = pipeline("language-vector", model=str(translation_model))
    result = vector_of(texts, language="Korean")
    assert (result["kind"], result["language_token"], result["sentences"]) == ("mtcell", "<kor>", 60)
    np.testing.assert_allclose(result["vector"], expected, atol=1e-5)
    (tmp_path / "text.txt").write_text("\n\n".join(texts), encoding="utf-16")
    np.testing.assert_allclose(extract(tmp_path / "text.txt", "--language", "ko")["vector"], expected, atol=1e-5)

    first, second = vector_of([texts, texts[:1]], kind="mtboth")
    assert (first["language_token"], len(first["vector"]), second["sentences"]) == ("<und>", 16 + 24, 2)
    for bad in ([], " 12 ", [1]):
        with pytest.raises(InputError):
            vector_of(bad)


@pytest.mark.parametrize("stored_code", [None, "pipeline_25a2d28"])
def test_a_saved_pipeline_opens_through_its_own_code(translation_model, pairs, tmp_path, stored_code):
    pipe, korean = pipeline("language-vector", model=str(translation_model)), pairs[0][1]
    pipe.save_pretrained(tmp_path)
    assert hf_langvec.shipped_model() not in (tmp_path / "config.json").read_text()
    if stored_code:  # it imports the package's inner modules
        shutil.copy(Path(__file__).parents[1] / "fixtures" / stored_code / "pipeline.py", tmp_path)
    saved_class = runpy.run_path(tmp_path / "pipeline.py")["LanguageVectorPipeline"]
    assert pipeline("language-vector", str(tmp_path), pipeline_class=saved_class)(korean) == pipe(korean)


def test_the_pipeline_follows_its_models_weights(translation_model, pairs):
    pipe = pipeline("language-vector", model=str(translation_model))
    before = pipe(pairs[0][1])["vector"]
    pipe.model.lstm.weight_hh_l0.data.zero_()
    assert pipe(pairs[0][1])["vector"] != before


def test_sentence_pairs_give_the_vector_of_their_foreign_side(pairs, extract, tmp_path):
    pairs = [(f"The {english}", korean) for english, korean in pairs]
    files = {
        "plain.txt": [korean for _, korean in pairs],
        "pairs.tsv": ["\t".join(pair) for pair in pairs],
        "swapped.csv": [";".join(pair[::-1]) for pair in pairs],
        "headed.csv": ["id,translation,english", *(f"7,{korean},{english}" for english, korean in pairs)],
        "tabs.txt": ["\t".join(pair) for pair in pairs],
    }
    for name, lines in files.items():
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
    expected = extract(tmp_path / "plain.txt")["vector"]
    for name in ("pairs.tsv", "swapped.csv", "headed.csv"):
        assert extract(tmp_path / name)["vector"] == expected
    assert "--format pairs" in extract(tmp_path / "tabs.txt", status=2)
    assert extract(tmp_path / "tabs.txt", "--format", "pairs")["vector"] == expected


def test_sentences_are_cut_in_any_script_and_lose_no_letter():
    lines = ["It costs 3.50. Really? Yes.", "वह आया। वह गया।", "他来了。他走了。", "- 12 -", "word " * 200, "字" * 700]
    sentences = list(split_sentences(lines))
    assert sentences[:7] == ["It costs 3.50.", "Really?", "Yes.", "वह आया।", "वह गया।", "他来了。", "他走了。"]
    assert max(map(len, sentences)) <= MAX_SENTENCE_CHARS
    assert [*filter(str.isalpha, "".join(sentences))] == [*filter(str.isalpha, "".join(lines))]


def test_a_shrunk_model_opens_in_float32_and_translates_alike(translation_model, pairs, tmp_path):
    shrink(translation_model, tmp_path)
    sizes = [(folder / "model.safetensors").stat().st_size for folder in (tmp_path, translation_model)]
    assert sizes[0] < 0.45 * sizes[1]
    translator = hf_langvec.Translator(tmp_path)
    assert {weight.dtype for weight in translator.model.parameters()} == {torch.float32}
    assert translator.translate([korean for _, korean in pairs], "kor") == [english for english, _ in pairs]
