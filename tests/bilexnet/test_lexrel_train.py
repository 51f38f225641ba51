import json
import os
import random
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from manual_pages import as_script

from hf_crosslingual.errors import InputError
from hf_lexrel import RELATIONS
from hf_lexrel.cli import main
from hf_lexrel.data.pairs import Pair
from hf_lexrel.loading import load_pipeline
from hf_lexrel.training.word_pair.recipe import DataSettings
from hf_lexrel.training.word_pair.task import load_task
from hf_lexrel.training.word_pair.translations import add_candidates
from hf_lexrel.training.word_pair.vectors import read_vec

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def train(tmp_path, quick, capsys):
    def run(*options, output="model"):
        assert main(["train", "--output", str(tmp_path / output), "--json", "--paths", *quick, *map(str, options)]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_training_on_multilexrel_saves_a_model_that_classifies(train, toy, tmp_path):
    summary = train("--language", "HIN", "--paths", *(toy / "paths").iterdir())
    assert summary["validation"]["f1"] > 0.7 > summary["majority_f1"]
    assert summary["validation_pairs"] == 30  # less the one that the test set holds
    # Every third pair has a path, and 20 more of the 300 training pairs are the reverse of one that has.
    assert summary["path_coverage"] == pytest.approx({"train": 120 / 300, "validation": 1 / 3})
    assert [path.name for path in tmp_path.iterdir()] == ["model"]
    pipe = load_pipeline(tmp_path / "model")
    assert pipe("e7", "f3")["relation"] == "exclusion" and len(pipe.model.bags) == 20
    record = (tmp_path / "model/training.json").read_text(encoding="utf-8")
    assert {"teacher_loss", "student_loss", "distillation_loss"} < set(json.loads(record)["log"][0])
    assert str(toy) not in record and "MUSE" in (tmp_path / "model/README.md").read_text(encoding="utf-8")


def test_a_dictionary_is_enough_for_a_new_language(train, toy):
    summary = train("--language", "fr", "--dictionary", toy / "dictionary.tsv")
    assert (summary["language"], summary["train_pairs"]) == ("fr", 270) and summary["validation"]["f1"] > 0.7


def test_the_noisy_validation_set_is_translated_and_out_of_training(toy):
    task = load_task(DataSettings(language="fr", dictionary=str(toy / "dictionary.tsv"), paths=[]), toy)
    assert len(task.validation) == 30 and all(pair.y.startswith("f") for pair in task.validation)
    assert not {(pair.x, pair.y) for pair in task.validation} & {(pair.x, pair.candidates[0]) for pair in task.train}


def test_cc_cedict_serves_as_a_dictionary(toy, tmp_path):
    entries = "# CC-CEDICT\n貓 猫 [mao1] /e1/to e2 (dialect)/\n狗 狗 [gou3] /e3/\n"
    (path := tmp_path / "cedict.txt").write_text(entries, encoding="utf-8")
    task = load_task(DataSettings(language="zh", dictionary=str(path), paths=[]), toy)
    found = {pair.y: pair.candidates for pair in task.train if pair.candidates}
    assert found == {"e1": ("猫",), "e2": ("猫",), "e3": ("狗",)}


def test_candidates_are_the_most_frequent_translations():
    (pair,) = add_candidates([Pair("pet", "Dog")], {"dog": ["clébard", "toutou", "chien"]}, "fr", limit=2)
    assert pair.candidates == ("chien", "toutou")


@pytest.mark.parametrize("distilled", [False, True])
def test_the_model_learns_a_label_that_only_paths_carry(train, tmp_path, write_rows, toy, distilled):
    """No word has a vector. In the distilled case the student meets only translated pairs."""
    rng = random.Random(0)
    paths = {"kind": "X/NOUN/nsubj/>_e1/VERB/root/^_Y/NOUN/obj/<", "part": "X/NOUN/nsubj/>_e2/VERB/root/^_Y/NOUN/obj/<"}
    pairs = [(f"a{n}", f"b{n}", rng.choice(list(paths))) for n in range(300)]
    options = ["--train", write_rows(tmp_path / "pairs.tsv", pairs), "--set=model.path_size=8"]
    options += ["--set=training.num_train_epochs=12", "--set=training.save_strategy=no"]
    files = [write_rows(tmp_path / "en.tsv", [(x, y, paths[label], 1) for x, y, label in pairs])]
    if distilled:
        dictionary = write_rows(tmp_path / "dictionary.tsv", [(y, f"{y}e") for _, y, _ in pairs])
        options += ["--dictionary", dictionary, "--language", "fr"]
        files.append(write_rows(tmp_path / "en-fr.tsv", [(x, f"{y}e", paths[label], "fr", 1) for x, y, label in pairs]))
    assert train(*options)["validation"]["f1"] < 0.7
    assert train(*options, "--paths", *files)["validation"]["f1"] == 1
    results = load_pipeline(tmp_path / "model")([{"x": "p", "y": "q", "paths": [path]} for path in paths.values()])
    assert [result["relation"] for result in results] == list(paths)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "Say what to train on"),
        (["--language", "fr"], "--dictionary"),
        (["--language", "frensh"], "is no language"),
        (["--dictionary", "words.tsv"], "needs --language"),
        (["--dictionary", "missing.tsv", "--language", "fr"], "missing.tsv"),
        (["--dictionary", "words.tsv", "--language", "fr"], "--columns 2,1"),
        (["--language", "hi", "--validation", "words.tsv"], "unknown label 'akin'"),
        (["--language", "hi", "--recipe", "nothing"], "bilexnet-paper"),
        (["--language", "hi", "--set", "loss.alpha=2"], "less than or equal to 1"),
        (["--language", "hi", "--set", "loss.alpha=high"], "loss.alpha is 'high'"),
        (["--language", "hi", "--set", "model.hiden_size=2"], "hidden_size"),
        (["--language", "hi", "--set", "model.hidden_size=wide"], "hidden_size"),
        (["--language", "hi", "--set", "training.learning_rate=fast"], "learning_rate"),
        (["--language", "hi", "--vectors", "words.tsv"], "words.tsv, line 1"),
    ],
)
def test_bad_input_gives_one_message_and_no_output(quick, tmp_path, monkeypatch, capsys, options, message):
    monkeypatch.chdir(tmp_path)
    Path("words.tsv").write_text("f1\te1\takin\nf2\te2\takin\n")
    assert main(["train", "--output", "model", "--paths", *quick, *options]) == 2
    assert message in capsys.readouterr().err.splitlines()[-1]
    assert os.listdir() == ["words.tsv"]


@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(
    st.dictionaries(
        st.text("a1狗,", min_size=1, max_size=4),
        st.lists(st.floats(-8, 8, width=16), min_size=2, max_size=2),
        min_size=1,
    ),
    st.booleans(),
)
def test_any_vectors_survive_a_vec_file(tmp_path_factory, vectors, header):
    path = tmp_path_factory.mktemp("vec") / "words.vec"
    lines = [f"{len(vectors)} 2"] * header + [f"{word} {first} {second} " for word, (first, second) in vectors.items()]
    path.write_text("\r\n".join(lines), encoding="utf-8")
    words, matrix = read_vec(path)
    assert dict(zip(words, matrix.tolist(), strict=True)) == vectors


@pytest.mark.parametrize("line", ["b 1", "b 1 x", "b 1 nan", "b"])
def test_a_bad_vector_is_named(tmp_path, line):
    (tmp_path / "words.vec").write_text(f"a 1 2\n{line}\n")
    with pytest.raises(InputError, match="line 2"):
        read_vec(tmp_path / "words.vec")


def test_the_example_trains_in_two_synchronised_processes(toy, tmp_path):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = str(free.getsockname()[1])
    launch = [sys.executable, "-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes", "2"]
    launch += ["--main_process_ip", "127.0.0.1", "--main_process_port", port]
    changes = [f"vectors.files=[{toy}/en.vec, {toy}/hi.vec]", f"data.paths=[{toy}/paths/en.tsv]"]
    changes += ["training.per_device_train_batch_size=32", "training.learning_rate=0.01", "training.bf16=false"]
    changes += ["model.attention_temperature=5", "model.word_norm=2"]
    script = [EXAMPLES / "train_relations.py", EXAMPLES / "recipes/bilexnet-hindi.yaml", tmp_path / "model"]
    finished = subprocess.run(
        [*launch, *script, "--data-dir", toy, *(f"--set={change}" for change in changes)],
        env=os.environ | {"ACCELERATE_USE_CPU": "true", "GLOO_SOCKET_IFNAME": "lo", "OMP_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    assert finished.returncode == 0, finished.stderr[-3000:]
    (summary,) = (json.loads(line) for line in finished.stdout.splitlines() if line.startswith("{"))
    assert summary["processes"] == 2 and summary["validation"]["f1"] > 0.7
    assert load_pipeline(tmp_path / "model")("e7", "f3")["relation"] == "exclusion"


def test_the_guide_trains_and_publishes_a_model(toy, quick, hub, run_python, tmp_path):
    (tmp_path / "en-fr.txt").write_text((toy / "dictionary.tsv").read_text().replace("\t", " "))
    done = run_python("-c", as_script("docs/guides/train-bilexnet.md", quick))
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[-1] in RELATIONS
    assert {"model.safetensors", "README.md"} <= hub.repos["models", "me/bilexnet-fr"].keys()


ENGLISH_ONLY, LABSE = "sentence-transformers/all-mpnet-base-v2", "sentence-transformers/LaBSE"


@pytest.mark.parametrize(
    ("ys", "options", "encoder"),
    [
        (["aardvarks", "ice cream", "smartphone"], [], ENGLISH_ONLY),
        (["perro", "helado", "gato"], [], LABSE),
        (["狗", "动物", "猫"], [], LABSE),
        (["perro", "helado", "gato"], ["--encoder", ENGLISH_ONLY], ENGLISH_ONLY),
        (["perro", "helado", "gato"], ["--set", f"vectors.encoder={ENGLISH_ONLY}"], ENGLISH_ONLY),
    ],
)
def test_own_pairs_get_an_encoder_that_reads_them(tmp_path, write_rows, monkeypatch, capsys, ys, options, encoder):
    def stop(settings):
        raise InputError(f"would open {settings.encoder}")

    monkeypatch.setattr("hf_lexrel.training.word_pair.run.VectorSource", stop)
    rows = [(x, y, label) for x, label in [("dog", "equivalence"), ("cat", "other")] for y in ys]
    main(["train", "--train", write_rows(tmp_path / "pairs.tsv", rows), "--output", str(tmp_path / "model"), *options])
    assert f"would open {encoder}" in capsys.readouterr().err
