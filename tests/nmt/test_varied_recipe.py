"""The recipe `cpu-varied`: other texts beside the Bibles, and on request nothing that is reserved for tests."""

import json
import lzma

import pytest

from hf_langvec.cli import main
from hf_langvec.nmt.corpus.prepared import CorpusSettings, prepare_corpus, training_texts
from hf_langvec.nmt.corpus.translations import find_translations, split_english
from hf_langvec.texts.bibles.references import book_lines

ACTS = book_lines("ACT", "ACT")


@pytest.fixture(scope="module")
def data(tmp_path_factory, toy):
    """`eus` and `quz` are test languages, and `por` has only Acts."""
    folder = tmp_path_factory.mktemp("data")

    def write(name, lines):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(lzma.compress("".join(f"{line}\n" for line in lines).encode()))

    texts = {code: list(toy.verses(code).values()) for code in ("eng", "deu", "eus", "por", "tha", "quz", "yor")}
    for code in ("eng", "deu", "eus", "por"):
        gospel = {} if code == "por" else toy.verses(code)
        toy.write(folder / "bible" / f"{code}-toy.txt", gospel | dict(zip(ACTS, texts[code], strict=False)))
    for code in ("eng", "tha", "quz"):
        write(f"ntrex/{code}.txt.xz", texts[code])
    write("tatoeba/deu.tsv.xz", ["english\ttranslation", *map("{}\t{}".format, texts["eng"], texts["deu"])])
    articles = (f"{code}\t{code}\tLatn\t{at}\t{texts[code][at]}" for code in ("eng", "tha", "yor") for at in range(30))
    write("udhr/udhr.tsv.xz", ["code\tiso639_3\tscript\tarticle\ttext", *articles])
    return folder


def test_the_corpus_has_other_texts_and_nothing_reserved(data):
    settings = CorpusSettings(150, 100, collections=["udhr", "ntrex", "tatoeba"], hold_out=True)
    english, bibles = split_english(find_translations(data))
    texts = training_texts(bibles, data, settings)
    assert [text.name for text in texts] == ["toy", "ntrex-tha", "tatoeba-deu", "udhr-tha"]
    corpus = prepare_corpus(english, texts, settings)
    assert corpus.languages == ["deu", "tha"] and not set(corpus.open(0)["line"].to_pylist()) & set(ACTS)
    rows = corpus.open(1)["source"].to_pylist()
    decoded = [corpus.tokenizers()[0].decode(row).replace(" .", ".") for row in rows]
    assert decoded == [translation for _, translation in texts[1].pairs()]


def test_the_recipe_runs_when_shrunk_and_its_card_credits_the_texts(data, tmp_path, capsys):
    settings = [f"model.{name}_size=8" for name in ("embedding", "hidden", "decoder_hidden")]
    settings += ["batches.tokens=200", "batches.length_bins=2", "training.max_steps=3", "training.snapshots=0"]
    arguments = ["--recipe", "cpu-varied", "--data-dir", str(data), "--output", str(tmp_path), "--json"]
    assert main(["train", *arguments, *(f"--set={setting}" for setting in settings)]) == 0
    assert json.loads(capsys.readouterr().out)["steps"] == 3
    assert "NTREX-128" in (tmp_path / "README.md").read_text()
