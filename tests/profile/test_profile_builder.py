"""The builder, from a tiny data folder to a profile. Made-up languages stand in for real ones of like word order."""

import io
import json
import lzma
import random
import sys
import tarfile

import pytest

from hf_langvec.profile.english.data import load_english
from hf_langvec.profile.english.tagger import TAGS, Tag
from hf_langvec.profile.english.text import EnglishText
from hf_langvec.profile.linking.linked_text import align_pairs, take_pairs
from hf_langvec.profile.predictor.model import load_model
from hf_langvec.profile.profiler import predict
from hf_langvec.rebuild.profile import other_texts, validation
from hf_langvec.rebuild.profile.__main__ import main
from hf_langvec.rebuild.profile.wordnet_tags import WordNetTags
from hf_langvec.texts.bibles.references import LINE_COUNT, book_lines

VERB_FINAL = ("hin", "tur", "kor", "kan", "eus", "quy")
VERB_MEDIAL = ("spa", "cmn", "vie", "ind", "hau", "deu")
ONLY_IN_PAIRS = ("urd", "som")  # Somali is reserved for the test
CONSONANTS = "bdfgklmnprstvz"
TREEBANK_TAGS = {
    Tag.DETERMINER: "DET\tDT",
    Tag.ADJECTIVE: "ADJ\tJJ",
    Tag.PLURAL_NOUN: "NOUN\tNNS",
    Tag.PAST_VERB: "VERB\tVBD",
    Tag.PREPOSITION: "ADP\tIN",
    Tag.PUNCTUATION: "PUNCT\t.",
}


def write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(lzma.compress("".join(f"{line}\n" for line in lines).encode(), preset=0))


def treebank(sentences):
    english = EnglishText.from_sentences(sentences, load_english().tagger)
    for sentence in range(len(sentences)):
        for number, form in enumerate(english.tokens[english.verses == sentence], start=1):
            tags = TREEBANK_TAGS.get(TAGS[english.form_tags[form]], "NOUN\tNN")
            yield f"{number}\t{english.form_words[form]}\t{english.lemma_names[english.form_lemmas[form]]}\t{tags}"
        yield ""


def write_wordnet(path):
    files = {
        "index.sense": "arise%2:30 1 1 9\nabraham%1:18 2 1 3\nfather%1:18 3 1 70\nfather%2:29 4 1 0",
        "data.noun": " A licence\n2 18 n 01 Abraham 0 000 | a man\n3 18 n 02 father 0 sire 0 000 | a parent",
        "verb.exc": "arisen arise\narose arise",
        **dict.fromkeys(("noun.exc", "adj.exc", "adv.exc"), ""),
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(path, "w:xz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(f"princeton-3.0/{name}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return path


def test_wordnet_gives_the_tags_and_lemmas_of_inflected_words_and_names(tmp_path):
    wordnet = WordNetTags(write_wordnet(tmp_path / "wordnet.tar.xz"))
    found = {
        word: [each[:2] for each in wordnet.analyses(word)] for word in ("arisen", "arising", "abraham", "fathers")
    }
    assert found == {
        "arisen": [(Tag.PARTICIPLE, "arise")],
        "arising": [(Tag.ING_VERB, "arise")],
        "abraham": [(Tag.NAME, "abraham")],
        "fathers": [(Tag.PLURAL_NOUN, "father"), (Tag.PRESENT_VERB, "father")],
    }


@pytest.fixture
def data_dir(tmp_path, invented):
    lines = [line for book, size in (("GEN", 20), ("PSA", 20), ("MRK", 80)) for line in book_lines(book, book)[:size]]
    texts = {"eng": [english for english, _ in invented(True, len(lines))]}
    for code in VERB_FINAL + VERB_MEDIAL:
        alphabet = "".join(random.Random(code).sample(CONSONANTS, 10)) + "aeiou"
        texts[code] = [text for _, text in invented(code in VERB_FINAL, len(lines), alphabet)]

    folder = tmp_path / "data"
    write(folder / "ud" / "en_ewt-ud-train.conllu.xz", treebank(texts["eng"]))
    for code, text in texts.items():
        verses, name = dict(zip(lines, text, strict=True)), "engwebp" if code == "eng" else "toy"
        write(folder / "bible" / "corpus" / f"{code}-{name}.txt.xz", (verses.get(n, "") for n in range(LINE_COUNT)))
    articles = [
        f"{code}\t{code}\tLatn\t{number}\t{text[number]}" for code, text in texts.items() for number in range(30)
    ]
    write(folder / "udhr" / "udhr.tsv.xz", ["iso639_3\tcode\tscript\tarticle\ttext", *articles])
    for code in ("eng", "hin", "spa", *ONLY_IN_PAIRS):
        pairs = invented(code not in VERB_MEDIAL, 200, "".join(random.Random(code).sample(CONSONANTS, 10)) + "aeiou")
        write(folder / "ntrex" / f"{code}.txt.xz", (pair[code != "eng"] for pair in pairs))
        write(folder / "tatoeba" / f"{code}.tsv.xz", ["english\ttranslation", *map("\t".join, pairs)])
    write_wordnet(folder / "wordnets" / "princeton-3.0.tar.xz")
    for code, short in (("hin", "hi"), ("cmn", "zh")):
        for name in other_texts.PAIR_SETS:
            write(folder / "parallel" / f"en-{short}" / f"{name}.en.xz", texts["eng"][:30])
            write(folder / "parallel" / f"en-{short}" / f"{name}.{short}.xz", texts[code][:30])
    return folder


@pytest.fixture
def run(data_dir, tmp_path, monkeypatch):
    def run(*options):
        folders = ["--data-dir", data_dir, "--cache-dir", tmp_path / "cache", "--output", tmp_path / "model"]
        monkeypatch.setattr(sys, "argv", ["rebuild", *map(str, folders), *options])
        return main()

    return run


def test_a_built_model_tells_the_word_order_of_an_unseen_language(run, tmp_path, monkeypatch, capsys, invented):
    monkeypatch.setattr(validation, "FOLDS", 2)  # most of the time goes to refitting for each fold
    assert run() == 0

    model = tmp_path / "model"
    assert set(load_model(model).codes) == {"eng", "urd", *VERB_FINAL, *VERB_MEDIAL}
    assert "2 folds" in (model / "README.md").read_text(encoding="utf-8")
    rows = map(json.loads, capsys.readouterr().out.splitlines())
    scores = {row["test"]: row["scores"] for row in rows if "test" in row}
    accuracy = {method: row["object_before_verb"] for method, row in scores["Gospels and Acts"].items()}
    assert accuracy["text"] > accuracy["majority"]

    for verb_final in (True, False):
        text = align_pairs(take_pairs(invented(verb_final, 200, "hjqwxcaeiou"))[0], load_english(model).tagger)
        profile = predict(text, None, "unseen", model)
        features = profile.features
        assert (profile.orders["oblique"].probability > 0.5) == verb_final
        for name in ("S_OBJECT_BEFORE_VERB", "S_ADPOSITION_AFTER_NOUN"):
            assert (features[name].probability > 0.5) == verb_final


@pytest.mark.parametrize("missing", ["bible/corpus/deu-toy.txt.xz", "udhr/udhr.tsv.xz"])
def test_missing_data_is_named_before_the_bibles_are_measured(run, data_dir, tmp_path, capsys, missing):
    (data_dir / missing).unlink()
    assert run() == 2
    assert ("deu" if "deu" in missing else "udhr holds no texts") in capsys.readouterr().err
    assert not list(tmp_path.glob("cache/spa-*")) and not (tmp_path / "model").exists()
