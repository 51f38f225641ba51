"""Fitted vectors, on real Spanish and on ciphers of English whose word order is known."""

import json
import random
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
from transformers import AutoModelForSeq2SeqLM, pipeline

import hf_langvec.auto
from hf_crosslingual.errors import InputError
from hf_langvec import embed_texts, get_embedding, get_vectors, load_vectors, read_bible, shipped_model, split_parts
from hf_langvec.cli import main
from hf_langvec.profile.english.data import load_english
from hf_langvec.rebuild.vectors import sums
from hf_langvec.rebuild.vectors.__main__ import rebuild
from hf_langvec.texts.bibles.references import book_lines
from hf_langvec.texts.reserved import language_role, text_role

GOSPELS = Path(__file__).parents[2] / "examples" / "data" / "spanish-gospels.txt.xz"
LATIN, GREEK = "aeioukmnpst", "αεηιοκμνπστ"


def english(book, count=400):
    return {line: " ".join(load_english().bible.words(line)) for line in book_lines(book, book)[:count]}


def cipher(sentence, language, backwards=False, letters=LATIN):
    def spell(word):
        return "".join(random.Random(language + word.lower()).choices(letters, k=6))

    clauses = [list(map(spell, re.findall(r"\w+", clause))) for clause in re.split("[,.;:?!]", sentence)]
    return ", ".join(" ".join(words[::-1] if backwards else words) for words in clauses if words)


def pairs(book, language, count=400, **options):
    return [(sentence, cipher(sentence, language, **options)) for sentence in english(book, count).values()]


def cosines(vectors):
    directions = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return directions @ directions.T


def fit(texts, **options):
    return embed_texts(texts, kind="fitted", **options)


def test_grammar_follows_word_order_in_any_script_and_words_follow_the_language():
    texts = [pairs("MRK", "a"), pairs("ACT", "a"), pairs("MRK", "b", letters=GREEK), pairs("MRK", "c", backwards=True)]
    result = fit(texts)
    grammar, words = (cosines(part)[0] for part in split_parts(result.vectors))
    assert min(grammar[1], grammar[2]) > 0.8 and grammar[3] < 0.3
    assert words[1] > 0.4 > max(words[2], words[3])
    assert cosines(result.vectors)[0, 1:].argmax() == 0
    assert {record["support"] for record in result.records()} == {"full"}


def test_less_text_gives_a_shorter_grammar_and_no_english_gives_none(caplog):
    some = pairs("MRK", "a", 40)
    result = fit([pairs("MRK", "a"), some, some[:3], [text for _, text in some], ["Guten Tag."]])
    assert [record["support"] for record in result.records()] == ["full", "weak grammar", *["words only"] * 3]
    grammar, words = (np.linalg.norm(part, axis=1) for part in split_parts(result.vectors))
    assert grammar[0] > grammar[1] > 0.01 and grammar[2:].max() < 1e-5
    np.testing.assert_allclose(words, 1, atol=1e-5)
    assert caplog.text.count("holds only words") == 3 and caplog.text.count("That part is weak") == 1


def test_a_bible_is_found_from_its_plain_text(tmp_path):
    plain = list(read_bible(GOSPELS).verses.values())[-50:]
    result = fit([GOSPELS, plain, list(english("ROM", 50).values())], output=tmp_path / "v.npz")
    assert result.evidence[0] > 1000 and cosines(result.vectors)[1, 0] > cosines(result.vectors)[1, 2] + 0.3
    np.testing.assert_array_equal(load_vectors(tmp_path / "v.npz")[1], result.vectors)


def test_pairs_give_one_vector_however_they_are_stored(tmp_path, capsys):
    rows = pairs("MRK", "a", 120)
    expected = fit(rows).vectors[0]
    (tmp_path / "a.tsv").write_text("".join(f"{text}\t{source}\r\n" for source, text in rows), encoding="utf-16")
    for name, side in (("source.txt", 0), ("text.txt", 1)):
        (tmp_path / name).write_text("\n".join(row[side] for row in rows))
    (tmp_path / "glossed.txt").write_text("".join(f"\\t {text}\n\\l {source}\n\n" for source, text in rows))
    for name, *options in [("a.tsv",), ("text.txt", "--english", str(tmp_path / "source.txt")), ("glossed.txt",)]:
        assert main(["extract", str(tmp_path / name), *options, "--kind", "fitted", "--json"]) == 0
        assert cosines(np.array([expected, json.loads(capsys.readouterr().out)["vector"]]))[0, 1] > 0.99


def test_the_pipeline_says_once_that_cell_states_reflect_the_content(caplog):
    pipeline("language-vector")([["Guten Tag."], ["Buenos días."]], kind="mtcell")
    assert caplog.text.count("reflect what the text says") == 1


def test_copies_of_the_model_and_the_pipeline_give_the_same_tensor(tmp_path):
    rows = pairs("MRK", "a", 60)
    expected = fit(rows, return_tensors="pt").vectors[0]
    pipe = pipeline("language-vector", kind="fitted")
    assert torch.equal(pipe(rows, return_tensors=True)["vector"], expected)
    assert [result["evidence"] > 0 for result in pipe([rows, ["Guten Tag."]])] == [True, False]
    assert pipe("Guten Tag.", kind="mtcell", return_tensors="pt")["vector"].shape == (256,)
    pipe.save_pretrained(tmp_path / "encoder")
    whole = AutoModelForSeq2SeqLM.from_pretrained(hf_langvec.shipped_model())
    for model in (pipe, whole, tmp_path / "encoder"):
        assert torch.equal(fit(rows, model=model, return_tensors="pt").vectors[0], expected)


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (["12 34", "..."], {}, "no words"),
        (["Guten Tag."], {"language_token": "deu"}, "takes none of"),
        (["Guten Tag."], {"english": GOSPELS}, "goes with a file"),
        (["Guten Tag."], {"return_tensors": "tf"}, "pt"),
        (["Guten Tag."], {"model": Path(__file__).parents[1] / "fixtures/format_1/langvec/translation"}, "rebuild"),
    ],
)
def test_bad_input_is_refused(texts, options, message):
    with pytest.raises(InputError, match=message):
        fit(texts, **options)


def test_pairs_may_be_lists_as_json_gives_them():
    rows = pairs("MRK", "a", 60)
    expected, as_lists = fit(rows).vectors, [list(row) for row in rows]
    np.testing.assert_array_equal(fit(as_lists, return_tensors=True).vectors.numpy(), expected)
    assert pipeline("language-vector")(as_lists)["vector"] == expected[0].tolist()
    with pytest.raises(InputError, match="names a file"):
        pipeline("language-vector")(str(GOSPELS))


def test_files_of_two_languages_are_not_joined_by_the_start_of_their_names(tmp_path):
    verses = list(hf_langvec.read_bible(GOSPELS).verses.values())
    english = [english for english, _ in pairs("MRK", "a", 60)]
    for name, lines in {"new-a": verses[:60], "new-b": verses[900:960], "new-c": english}.items():
        (tmp_path / f"{name}.txt").write_text("\n".join(lines), encoding="utf-8")
    assert fit([tmp_path / "new-a.txt", tmp_path / "new-b.txt"]).codes == ["new"]
    with pytest.raises(InputError, match="their words differ"):
        fit([tmp_path / "new-a.txt", tmp_path / "new-c.txt"])


def test_an_embedding_has_a_row_for_each_language_in_order():
    embedding = get_embedding(["ko", "German", "ko"], "mtvec", freeze=False)
    np.testing.assert_array_equal(
        embedding(torch.tensor([1, 2])).detach(), get_vectors(["deu", "kor"], "mtvec").vectors
    )
    assert embedding.weight.requires_grad and not get_embedding(["de"]).weight.requires_grad
    with pytest.raises(InputError, match="ase"):
        get_embedding(["de", "ase"])


def test_a_text_has_the_stricter_role_and_twins_share_theirs():
    assert [language_role(code) for code in ("spa", "deu", "eus")] == ["fitting", "development", "test"]
    assert [text_role("spa", name) for name in ("ntrex", "acts", "letters")] == ["fitting", "development", "test"]
    assert all(language_role(one) == language_role(other) for one, other in [("zho", "cmn"), ("lav", "lvs")])


def test_the_rebuild_fits_on_fitting_languages_alone_and_resumes(tmp_path, toy, monkeypatch):
    model, data = shutil.copytree(shipped_model(), tmp_path / "model"), tmp_path / "data"
    verses = english("MRK", 150)
    for number, code in enumerate(["spa", "hin", "fra", "rus", "deu"]):
        translated = {line: cipher(text, code, backwards=number % 2) for line, text in verses.items()}
        toy.write(data / "bible" / f"{code}-toy.txt", translated)
    rebuild(model, data, tmp_path / "sums", tmp_path / "table")
    space = (model / "vector-space.npz").read_bytes()
    codes, table = load_vectors(tmp_path / "table" / "fitted.npz")
    assert codes.tolist() == ["deu", "fra", "hin", "rus", "spa"]
    np.testing.assert_allclose(table[0], fit(data / "bible" / "deu-toy.txt", model=model).vectors[0], atol=2e-3)

    (data / "bible" / "deu-toy.txt").unlink()
    monkeypatch.setattr(sums, "align_bible", None)
    rebuild(model, data, tmp_path / "sums")
    assert (model / "vector-space.npz").read_bytes() == space
