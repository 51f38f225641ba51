import random
import zlib

import numpy as np
import pytest

WIDTH = 8
FILE_LABELS = ["Equivalence", "ForwardEntailment", "ReverseEntailment", "Exclusion", "OtherRelated"]


def word_vector(word):
    return np.random.default_rng(zlib.crc32(word.encode())).normal(size=WIDTH)


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    return str(path)


def write_vec(path, vectors):
    lines = [f"{word} {' '.join(f'{value:.4f}' for value in vector)}\n" for word, vector in vectors.items()]
    path.write_text(f"{len(vectors)} {WIDTH}\n" + "".join(lines), encoding="utf-8")
    return str(path)


@pytest.fixture(name="write_rows")
def write_rows_fixture():
    return write_rows


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """A small MultiLexRel in which y settles the label, and `fN` is the exact translation of `eN`.

    Each training pair has that translation and a random word as its candidates.
    """
    folder, rng = tmp_path_factory.mktemp("toy"), random.Random(0)
    english = {f"e{n}": word_vector(f"e{n}") + 4 * np.eye(WIDTH)[n % 5] for n in range(40)}
    foreign = {f"f{word[1:]}": vector for word, vector in english.items()}
    pairs = rng.sample([(x, y) for x in range(40) for y in range(40)], 360)
    train = [(f"e{x}", f"e{y}", FILE_LABELS[y % 5], *[f"f{y},f{rng.randrange(40)}"] * 2) for x, y in pairs[:300]]
    crossed = [(f"e{x}", f"f{y}", FILE_LABELS[y % 5], "UNK_HI", f"e{y}") for x, y in pairs[300:]]
    write_rows(folder / "multilexrel/en-hi/train-clean.tsv", train)
    write_rows(folder / "multilexrel/en-hi/val-entrans.tsv", crossed[:31])
    write_rows(folder / "multilexrel/en-hi/en-trans-sorted.tsv", crossed[30:])
    write_rows(folder / "dictionary.tsv", [(word, f"f{word[1:]}") for word in english])
    path = "X/NOUN/nsubj/>_e1/VERB/root/^_Y/NOUN/obj/<"
    write_rows(folder / "paths/en.tsv", [(x, y, path, 2) for x, y, *_ in train[::3]])
    write_rows(folder / "paths/en-hi.tsv", [(x, y, path, "hi", 1) for x, y, *_ in crossed[::3]])
    write_vec(folder / "en.vec", english)
    write_vec(folder / "hi.vec", foreign)
    return folder


@pytest.fixture(scope="session")
def quick(toy):
    """Options under which the toy data trains in a fraction of a second."""
    settings = [
        "model.hidden_size=64",
        "model.word_norm=2",
        "model.path_size=4",
        "model.dropout=0",
        "model.attention_temperature=5",
        "training.bf16=false",
    ]
    settings += [
        "training.per_device_train_batch_size=100",
        "training.learning_rate=0.03",
        "training.num_train_epochs=8",
    ]
    vectors = ["--vectors", str(toy / "en.vec"), str(toy / "hi.vec")]
    return ["--data-dir", str(toy), *vectors, *(f"--set={setting}" for setting in settings)]


@pytest.fixture(autouse=True)
def no_forced_collection(monkeypatch):
    """Each Trainer asks for full garbage collections, which take longer than these trainings."""
    monkeypatch.setattr("gc.collect", lambda *arguments: 0)
