"""A toy corpus of ciphered languages, half of them verb-final, and tiny models trained on it."""

import random

import pytest
import yaml

from hf_langvec.cli import main
from hf_langvec.texts.bibles.references import LINE_COUNT, book_lines

NOUNS = ["dog", "cat", "king", "child", "bird", "fish", "woman", "man"]
VERBS = ["sees", "loves", "finds", "hears"]
VERB_FINAL = ["deu", "kor", "hin", "tam", "tur", "jpn", "eus", "amh", "kat", "quz"]
VERB_MEDIAL = ["por", "spa", "fin", "hun", "swh", "ind", "vie", "hau", "yor", "cmn", "arb", "tha"]
LINES = book_lines("JHN", "JHN")[:300]
RECIPE = {
    "initialize_from_counts": True,
    "zero_language_vectors": True,
    "corpus": {"source_vocab_size": 900, "english_vocab_size": 100},
    "model": {
        "embedding_size": 16,
        "hidden_size": 24,
        "decoder_hidden_size": 20,
        "dropout": 0.05,
        "language_dropout": 0.2,
        "language_at_every_step": True,
        "lexical_shortcut": True,
        "word_order_weight": 1.0,
        "sparse_embeddings": True,
    },
    "batches": {"tokens": 200, "length_bins": 4},
    "training": {"max_steps": 12, "learning_rate": 0.02, "decay_share": 0.5, "bf16": False, "save_steps": 3},
}


def write_bible(path, verses):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(verses.get(line, "") + "\n" for line in range(LINE_COUNT)), encoding="utf-8")
    return path


def toy_verses(language):
    chooser = random.Random(0)
    speller = random.Random(language)
    words = {word: "".join(speller.choices("aeioukmnpst", k=6)) for word in NOUNS + VERBS}
    verses = {}
    for line in LINES:
        (subject, object_), verb = chooser.sample(NOUNS, 2), chooser.choice(VERBS)
        order = (subject, object_, verb) if language in VERB_FINAL else (subject, verb, object_)
        verses[line] = " ".join(word if language == "eng" else words[word] for word in order) + "."
    return verses


@pytest.fixture(scope="session")
def toy():
    """The helpers above, for tests that build data of their own."""
    return type("Toy", (), {"write": staticmethod(write_bible), "verses": staticmethod(toy_verses), "lines": LINES})


@pytest.fixture(scope="session")
def toy_corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bible")
    for language in ["eng", *VERB_FINAL, *VERB_MEDIAL]:
        write_bible(folder / "corpus" / f"{language}-toy.txt", toy_verses(language))
    (folder / "licences.tsv").write_text("file\tlicence\tcopyright_holder\ndeu-toy.txt\tCC BY-NC 4.0\tSomeone\n")
    (folder / "recipe.yaml").write_text(yaml.safe_dump(RECIPE))
    return folder


@pytest.fixture(scope="session")
def train_arguments(toy_corpus):
    def arguments(output, *settings):
        fixed = ["--recipe", str(toy_corpus / "recipe.yaml"), "--data-dir", str(toy_corpus), "--output", str(output)]
        return fixed + [f"--set={setting}" for setting in settings]

    return arguments


def _trained(tmp_path_factory, train_arguments, *settings):
    output = tmp_path_factory.mktemp("model")
    assert main(["train", *train_arguments(output, "training.save_steps=1000", *settings)]) == 0
    return output


@pytest.fixture(scope="session")
def translation_model(tmp_path_factory, train_arguments):
    return _trained(tmp_path_factory, train_arguments, "training.max_steps=250", "training.snapshots=1")


@pytest.fixture(scope="session")
def language_model(tmp_path_factory, train_arguments):
    settings = ("task=language_model", "initialize_from_counts=false", "training.max_steps=60")
    return _trained(tmp_path_factory, train_arguments, *settings)
