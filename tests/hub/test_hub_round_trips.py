"""Upload with the real client to the loopback Hub, and load the result where this package cannot be imported."""

import json
import re
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
from huggingface_hub import DatasetCard
from tokenizers import Tokenizer, models
from transformers import AutoModel, AutoModelForSeq2SeqLM, PreTrainedTokenizerFast

import hf_langvec.auto
from hf_crosslingual.errors import InputError
from hf_langvec import export_bibles, find_translations, load_bible_dataset, split_english
from hf_langvec.hub import may_be_shared
from hf_langvec.nmt.corpus.translations import Translation
from hf_langvec.texts.bibles.references import LINE_COUNT, book_lines
from hf_lexrel import RELATIONS, load_pipeline, shipped_model
from hf_lexrel.training.cross_encoder.adapter import save_adapter

ROOT = Path(__file__).parents[2]
STORED = ROOT / "tests" / "fixtures" / "format_1"
PAIRS = [["dog", "chien"], ["hot dog", "chat"]]
IDS = [[5, 7, 8, 2]]
CARD = "---\nlicense: mit\n---\nThe card that training wrote.\n"
WITHOUT_THE_PACKAGE = """
import json, sys
sys.modules.update(hf_lexrel=None, hf_langvec=None, hf_crosslingual=None)
"""


def last_line(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def test_every_model_class_survives_the_hub_with_and_without_the_package(hub, run_python, tmp_path):
    relations = {"bilexnet": "bilexnet", "stm": "stm", "cross": "cross_encoder/whole"}
    networks = {name: f"langvec/{name}" for name in ("translation", "language_model", "encoder")}
    for name, folder in (relations | networks).items():
        shutil.copytree(STORED / folder, tmp_path / name)
    for name in ("bilexnet", *networks):
        (tmp_path / name / "README.md").write_text(CARD)
    # The stored copies hold no code, so save this one as training does, and leave a checkpoint beside it.
    AutoModelForSeq2SeqLM.from_pretrained(tmp_path / "translation").save_pretrained(tmp_path / "translation")
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=Tokenizer(models.WordLevel({"a": 0, "b": 1}, "a")))
    tokenizer.save_pretrained(tmp_path / "translation")
    (tmp_path / "translation" / "checkpoint-5").mkdir()
    (tmp_path / "translation" / "checkpoint-5" / "trainer_state.json").write_text("{}")

    upload = f"""
import json, hf_langvec.cli, hf_lexrel.cli
for name in {list(relations)}:
    assert hf_lexrel.cli.main(["push", f"me/{{name}}", "--model", name]) == 0
assert hf_langvec.cli.main(["push", "me/translation", "--model", "translation"]) == 0
hf_langvec.LangVecForLanguageModeling.from_pretrained("language_model").push_to_hub("me/language_model")
hf_langvec.LangVecEncoder.from_pretrained("encoder").push_to_hub("me/encoder")
hf_lexrel.BiLexNetForRelationClassification.from_pretrained("bilexnet").push_to_hub("me/method")
from transformers import pipeline
print(json.dumps([pipeline("lexical-relation", "me/cross")({PAIRS}), hf_lexrel.load_pipeline("me/method")({PAIRS})]))
"""
    expected = {name: load_pipeline(tmp_path / name, lexicon=False)(PAIRS) for name in relations}
    with_the_package = last_line(run_python("-c", upload))
    assert_same_answers(with_the_package[0], load_pipeline(tmp_path / "cross")(PAIRS))
    assert_same_answers(with_the_package[1], expected["bilexnet"])
    for name in ("bilexnet", "method", *networks):
        assert hub.repos["models", f"me/{name}"]["README.md"].decode() == CARD
    assert b"not recorded" in hub.repos["models", "me/stm"]["README.md"]
    assert not any("checkpoint" in path for path in hub.repos["models", "me/translation"])

    download = f"""{WITHOUT_THE_PACKAGE}
import torch, transformers as t
ids, remote, found = torch.tensor({IDS}), dict(trust_remote_code=True), dict()
for name in {list(relations)}:
    found[name] = t.pipeline("lexical-relation", f"me/{{name}}", **remote)({PAIRS})
for name in {[*relations, *networks]}:
    found[name + " class"] = type(t.AutoModel.from_pretrained(f"me/{{name}}", **remote)).__module__
found["encoder"] = t.AutoModel.from_pretrained("me/encoder", **remote)(ids).last_hidden_state.tolist()
found["language_model"] = t.AutoModel.from_pretrained("me/language_model", **remote)(ids).logits.tolist()
translator = t.AutoModelForSeq2SeqLM.from_pretrained("me/translation", **remote)
found["translation"] = translator(ids, decoder_input_ids=ids).logits.tolist()
found["tokens"] = t.AutoTokenizer.from_pretrained("me/translation", **remote)("b").input_ids
print(json.dumps(found))
"""
    found, ids = last_line(run_python("-c", download)), torch.tensor(IDS)
    for name in relations:
        assert_same_answers(found[name], expected[name])
    assert all(found[f"{name} class"].startswith("transformers_modules") for name in relations | networks)
    outputs = {
        "encoder": AutoModel.from_pretrained(tmp_path / "encoder")(ids).last_hidden_state,
        "language_model": AutoModel.from_pretrained(tmp_path / "language_model")(ids).logits,
        "translation": AutoModelForSeq2SeqLM.from_pretrained(tmp_path / "translation")(
            ids, decoder_input_ids=ids
        ).logits,
    }
    for name, output in outputs.items():
        torch.testing.assert_close(torch.tensor(found[name]), output)
    assert found["tokens"] == [1]


HABITS = """
import json, transformers as t
def answers(name, **options):
    tokenizer = t.AutoTokenizer.from_pretrained(name, **options)
    model = t.AutoModelForSequenceClassification.from_pretrained(name, **options)
    rows = model(**tokenizer(PAIRS, padding=True, return_tensors="pt")).logits.softmax(-1).tolist()
    return [dict(probabilities=dict(zip(model.config.id2label.values(), row))) for row in rows]
""".replace("PAIRS", repr(PAIRS))


def test_cross_encoders_load_by_habit_from_folders_and_the_hub_with_and_without_the_package(hub, run_python, tmp_path):
    shutil.copytree(STORED / "cross_encoder", tmp_path, dirs_exist_ok=True)
    hub.repos["models", "me/encoder"] = {path.name: path.read_bytes() for path in (tmp_path / "encoder").iterdir()}
    model = AutoModel.from_pretrained(tmp_path / "whole", encoder_name="me/encoder")
    (tmp_path / "new").mkdir()
    save_adapter(model, {name: weight.data for name, weight in model.trained_parameters().items()}, 2, tmp_path / "new")
    hub.repos["models", "me/adapter"] = {f"v1/{path.name}": path.read_bytes() for path in (tmp_path / "new").iterdir()}
    expected = load_pipeline(tmp_path / "whole", lexicon=False)(PAIRS)

    with_the_package = f"""{HABITS}
import hf_lexrel
hf_lexrel.push_to_hub("whole", "me/whole")
hf_lexrel.load_pipeline("whole").save_pretrained("saved")
place = dict(subfolder="v1", revision="main", cache_dir="cache")
found = [answers("me/whole"), answers("me/adapter", **place), answers("me/adapter", local_files_only=True, **place)]
print(json.dumps(found + [answers(name, trust_remote_code=True) for name in ("whole", "saved", "new")]))
"""
    without = f"""{WITHOUT_THE_PACKAGE}{HABITS}
found = [answers(name, trust_remote_code=True) for name in ("saved", "new", "me/whole")]
found += [t.pipeline("lexical-relation", name, trust_remote_code=True)({PAIRS}) for name in ("saved", "new")]
for auto in (t.AutoModel, t.AutoTokenizer):
    auto.from_pretrained("new", trust_remote_code=True).save_pretrained("again")
print(json.dumps(found + [answers("again", trust_remote_code=True)]))
"""
    for found in last_line(run_python("-c", with_the_package)):
        assert_same_answers(found, expected)
    assert (tmp_path / "cache" / "models--me--encoder").is_dir()
    assert not (tmp_path / "hf-home" / "hub" / "models--me--adapter").exists()
    for found in last_line(run_python("-c", without)):
        assert_same_answers(found, expected)


def test_pipelines_and_plain_copies_of_shipped_folders_go_up_with_their_cards_and_code(hub, run_python, tmp_path):
    shutil.copytree(STORED / "cross_encoder" / "whole", tmp_path / "cross")
    (tmp_path / "cross" / "README.md").write_text(CARD)
    shutil.copytree(hf_langvec.shipped_model(), tmp_path / "translation")
    hub.repos["models", "me/described"] = {"README.md": CARD.encode()}
    upload = f"""
import json, hf_langvec.auto, hf_lexrel.auto, transformers as t
t.pipeline("lexical-relation", "cross", lexicon=False).push_to_hub("me/alone")
t.AutoModel.from_pretrained("cross").save_pretrained("saved", push_to_hub=True, repo_id="me/saved")
t.AutoModel.from_pretrained({str(STORED / "stm")!r}).push_to_hub("me/described")
hf_langvec.push_to_hub("translation", "me/translation")
t.pipeline("language-vector").push_to_hub("me/vectors")
vectors = [t.pipeline("language-vector", name)("Guten Tag.") for name in (None, "me/vectors", "me/translation")]
print(json.dumps([t.pipeline("lexical-relation", "me/alone")("dog", "chien"), vectors]))
"""
    alone, vectors = last_line(run_python("-c", upload))
    assert "evidence" not in alone
    assert vectors[0] == vectors[1] == vectors[2]
    for name in ("alone", "saved", "described"):
        assert hub.repos["models", f"me/{name}"]["README.md"].decode() == CARD
    assert b"Non-commercial sources" in hub.repos["models", "me/vectors"]["README.md"]
    download = f"""{WITHOUT_THE_PACKAGE}
import transformers as t
names = ("alone", "saved", "vectors", "translation")
for name in names:
    t.AutoModel.from_pretrained(f"me/{{name}}", trust_remote_code=True).save_pretrained(f"again/{{name}}")
print(json.dumps([open(f"again/{{name}}/README.md", encoding="utf-8").read() for name in names]))
"""
    cards = last_line(run_python("-c", download))
    assert cards[:2] == [CARD, CARD]
    assert all("Non-commercial sources" in card for card in cards[2:])


@pytest.mark.parametrize("first_call", ["import hf_lexrel; name = hf_lexrel.shipped_model()", "options = TRUST"])
def test_a_shipped_folder_needs_no_other_import(run_python, first_call):
    program = f"""
import json, transformers as t
name, options, TRUST = {shipped_model()!r}, dict(), dict(trust_remote_code=True)
{first_call}
config = t.AutoConfig.from_pretrained(name, **options)
tables = (t.TOKENIZER_MAPPING, t.MODEL_FOR_SEQUENCE_CLASSIFICATION_MAPPING)
print(json.dumps([table[type(config)].__name__ for table in tables]))
"""
    assert last_line(run_python("-c", program)) == ["CrossEncoderTokenizer", "CrossEncoderForRelationClassification"]


@pytest.mark.parametrize("copied", ["hf_langvec/configuration_langvec.py", "hf_lexrel/configuration_relation.py"])
def test_copied_code_refuses_a_transformers_below_the_packages_own_bound(copied, monkeypatch):
    bound = re.search(r"transformers>=([\d.]+)", (ROOT / "setup.cfg").read_text())[1]
    monkeypatch.setattr("transformers.__version__", "5.20.0")
    with pytest.raises(ImportError, match=f"needs transformers {bound} or later, but found 5.20.0"):
        runpy.run_path(str(ROOT / copied))


def assert_same_answers(found, expected):
    for one, other in zip(found, expected, strict=True):
        assert one["probabilities"] == pytest.approx(other["probabilities"], abs=1e-6)


@pytest.fixture
def bibles(tmp_path):
    folder = tmp_path / "bibles"
    folder.mkdir()
    lines = set(book_lines("JHN", "JHN")[:200])
    for code in ("eng", "deu", "fra", "spa"):
        verses = (f"{code} verse {line}" if line in lines else "" for line in range(LINE_COUNT))
        (folder / f"{code}-toy.txt").write_text("\n".join(verses) + "\n")
    licences = "eng-toy.txt\tPublic Domain\ndeu-toy.txt\tCC BY-SA 4.0\nfra-toy.txt\tCC BY-NC-ND 4.0\n"
    (folder / "licences.tsv").write_text("file\tlicence\n" + licences)
    return folder


def test_bibles_become_a_dataset_in_one_call(bibles, tmp_path):
    def rows(*arguments, **options):
        splits = load_bible_dataset(*arguments, cache_dir=tmp_path / "cache", **options).values()
        return sorted((row["source"], row["english"]) for split in splits for row in split)

    lines = book_lines("JHN", "JHN")[:200]
    expected = sorted((f"{code} verse {line}", f"eng verse {line}") for code in ("deu", "spa") for line in lines)
    english, translations = split_english(find_translations(bibles), languages=["deu", "spa"])
    assert rows(bibles, ["deu", "spa"]) == rows(str(bibles), languages=["German", "es"]) == expected
    assert rows(translations, english) == expected
    assert len(rows(bibles)) == 600
    with pytest.raises(InputError, match="no Bible in kor"):
        rows(bibles, ["deu", "kor"])


def test_data_sets_and_vectors_come_back_through_plain_load_dataset(hub, run_python, tmp_path, bibles):
    pinned = "yogarshi/BiLexNet/2672f391e2c2b4993d38c569c6956f14e013fc0a/data"
    for config, word in {"en-hi": "पशु", "en-zh": "动物"}.items():
        rows = {"train-clean": f"null\tanimal\tForwardEntailment\t{word}\t{word}\n"}
        rows["val-entrans"] = rows["en-trans-sorted"] = f"cat\t{word}\tForwardEntailment\tUNK_HI\tanimal\n"
        hub.raw_files |= {f"{pinned}/{config}/{file}.tsv": row.encode() for file, row in rows.items()}
    np.savez(tmp_path / "mine.npz", codes=["nan", "deu"], vectors=[[0.5, 1.0], [2.0, -1.0]])

    upload = f"""
import runpy, sys
from hf_langvec.cli import main
for script, *sys.argv[1:] in [
    ["multilexrel.py", "--push", "me/multilexrel"], ["bibles.py", "--data-dir", "bibles", "--output", "exported"]
]:
    runpy.run_path({str(ROOT / "dataset_scripts")!r} + "/" + script)["main"]()
assert main(["push", "me/bibles", "--dataset", "exported"]) == 0
assert main(["push", "me/typology", "--dataset", "typology"]) == 0
assert main(["push", "me/mine", "--vectors", "mine.npz"]) == 0
assert main(["push", "me/shipped", "--vectors", "default"]) == 0
"""
    done = run_python("-c", upload)
    assert done.returncode == 0, done.stderr
    for file in ("LICENSE", "README.md"):
        assert b"Copyright (c) 2019 Yogarshi Vyas\n\nPermission is" in hub.repos["datasets", "me/multilexrel"][file]
    assert {path.split("/")[0] for path in hub.repos["datasets", "me/bibles"]} == {"README.md", "deu"}
    card = DatasetCard(hub.repos["datasets", "me/bibles"]["README.md"].decode())
    assert [config["config_name"] for config in card.data.configs] == ["deu"]
    assert "(fra): CC BY-NC-ND 4.0" in card.text
    assert "(spa): unknown" in card.text

    download = f"""{WITHOUT_THE_PACKAGE}
import datasets
from datasets import load_dataset
datasets.config.USE_PARQUET_EXPORT = False  # or it would ask the real Hub's viewer
pairs = load_dataset("me/multilexrel", "en-zh")
documented = load_dataset("me/typology", "documented", split="train")[:]
print(json.dumps(dict(
    pair=pairs["train"][0],
    labels=pairs["test"].features["label"].names,
    verses=[verse for split in load_dataset("me/bibles", "deu").values() for verse in split["source"]],
    mine=load_dataset("me/mine", split="train")[:],
    shipped=len(load_dataset("me/shipped", "mtcell", split="train")),
    typology=dict(zip(documented["language"], documented["S_SOV"]))["jpn"],
)))
"""
    found = last_line(run_python("-c", download))
    assert (found["pair"]["x"], found["pair"]["label"], found["pair"]["candidates"]) == ("null", 1, ["动物"])
    assert found["labels"] == list(RELATIONS)
    assert sorted(found["verses"]) == sorted(f"deu verse {line}" for line in book_lines("JHN", "JHN")[:200])
    assert found["mine"] == {"language": ["nan", "deu"], "vector": [[0.5, 1.0], [2.0, -1.0]]}
    assert (found["shipped"], found["typology"]) == (730, 1.0)


@pytest.mark.parametrize(
    ("licence", "allowed"),
    [
        *((name, True) for name in ("Public Domain", "CC0 1.0", "CC BY 3.0", "cc-by-sa-4.0", "CC BY-NC 4.0")),
        *((name, False) for name in ("CC BY-ND 4.0", "CC BY-NC-ND 4.0", "unknown", "", "not public domain")),
    ],
)
def test_only_a_licence_that_allows_changes_lets_a_bible_be_shared(licence, allowed):
    assert may_be_shared(Translation("deu", "toy", Path("deu-toy.txt"), licence)) is allowed


def test_a_bible_marked_both_public_domain_and_copyrighted_is_not_shared():
    assert not may_be_shared(Translation("deu", "toy", Path("deu-toy.txt"), "Public Domain", "Copyright © 2020 A Team"))
    assert may_be_shared(Translation("deu", "toy", Path("deu-toy.txt"), "CC BY 4.0", "Copyright © 2020 A Team"))


def test_nothing_is_exported_when_no_bible_may_be_shared(bibles, tmp_path):
    with pytest.raises(InputError, match="CC BY-NC-ND"):
        export_bibles(tmp_path / "exported", bibles, ["fra"])
    assert not (tmp_path / "exported").exists()


def test_a_pushed_translation_model_embeds_a_new_text_in_the_space_of_the_exported_vectors(hub, run_python):
    program = f"""
import json, pathlib, datasets, hf_langvec.auto, transformers
text = pathlib.Path({str(ROOT / "examples" / "data" / "spanish-gospels.txt.xz")!r})
hf_langvec.push_to_hub(hf_langvec.shipped_model(), "me/mt")
hf_langvec.export_vectors("vectors")
vectors = [hf_langvec.embed_texts(text, model=model).vectors[0].tolist() for model in (None, "me/mt")]
vectors.append(transformers.pipeline("language-vector", "me/mt")(text)["vector"])
table = datasets.load_dataset("vectors", "fitted", split="train")
print(json.dumps([vectors, table[:]]))
"""
    (shipped, pushed, piped), table = last_line(run_python("-c", program))
    assert shipped == pushed == piped
    assert table["language"][np.argmax(np.array(table["vector"]) @ pushed)] == "spa"
