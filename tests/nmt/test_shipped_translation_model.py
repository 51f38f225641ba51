import json
from pathlib import Path

import numpy as np
import pytest
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, pipeline

import hf_langvec.auto
from hf_langvec import get_vectors, shipped_model
from hf_langvec.cli import main

GOSPELS = Path(__file__).parents[2] / "examples" / "data" / "spanish-gospels.txt.xz"


def nearest(vector):
    known = get_vectors(kind="mtcell")
    return known.codes[np.linalg.norm((known.vectors - vector) / known.vectors.std(axis=0), axis=1).argmin()]


def test_it_takes_at_most_20_mb_and_its_card_names_the_licences():
    folder = Path(shipped_model())
    assert sum(file.stat().st_size for file in folder.rglob("*")) <= 20e6
    licences = {line.split("\t")[2] for line in (folder / "sources.tsv").read_text("utf-8").splitlines()[1:]}
    assert len(licences) > 3
    assert all(licence in (folder / "README.md").read_text("utf-8") for licence in licences)


@pytest.mark.parametrize("options", [{}, {"trust_remote_code": True}])
def test_the_auto_classes_open_it_and_it_prefers_the_right_translation(options):
    model = AutoModelForSeq2SeqLM.from_pretrained(shipped_model(), **options)
    tokenizer = AutoTokenizer.from_pretrained(shipped_model(), src_lang="deu", **options)
    right, wrong = (
        model(**tokenizer("Der König ging in die Stadt.", text_target=english, return_tensors="pt")).loss
        for english in ("The king went into the city.", "The woman came out of the house.")
    )
    assert right < wrong


def test_translate_needs_no_model(capsys):
    assert main(["translate", "--language", "Spanish", "Y el rey dijo a su hijo: Ven a la ciudad."]) == 0
    translation = capsys.readouterr().out
    assert all(word in translation for word in ("king", "son", "city"))


def test_extract_and_the_pipeline_give_vectors_that_fit_the_shipped_ones(capsys):
    assert main(["extract", str(GOSPELS), "--language", "spa", "--kind", "mtboth", "--json"]) == 0
    both, embedding = json.loads(capsys.readouterr().out)["vector"], get_vectors("spa", "mtvec").vectors[0]
    np.testing.assert_allclose(both[: len(embedding)], embedding, atol=1e-3)
    verses = list(hf_langvec.read_bible(GOSPELS).verses.values())[:100]
    assert nearest(both[len(embedding) :]) == "spa"
    assert nearest(pipeline("language-vector")(verses, language="spa", kind="mtcell")["vector"]) == "spa"


def test_a_revision_needs_a_model(capsys):
    assert main(["translate", "--revision", "main", "Hallo"]) == 2
    assert "no model" in capsys.readouterr().err
