import json

import pytest

from hf_lexrel.cli import main

PAIRS = """\
x\ty\tlabel
dog\tanimal\tforward_entailment
fruit\tapple\tReverseEntailment
hot\tcold\texclusion
car\tautomobile\tequivalence
bee\thoney\tother
oak\ttree\tforward_entailment
oak\tacorn\tother
"""
DICTIONARY = """\
animal bestiole
animal bête
apple pomme
cold froid
automobile voiture
honey miel
tree arbre
"""


@pytest.fixture
def lexrel(capsys):
    def run(*arguments):
        status = main([*map(str, arguments), "--json"])
        printed = capsys.readouterr()
        return status, json.loads(printed.out or "null"), printed.err

    return run


@pytest.fixture
def draw(lexrel, tmp_path):
    def run(*options, pairs=PAIRS, dictionary=DICTIONARY, output="survey"):
        (tmp_path / "pairs.tsv").write_text(pairs, encoding="utf-8")
        (tmp_path / "en-fr.txt").write_text(dictionary, encoding="utf-8")
        files = [tmp_path / "pairs.tsv", "--dictionary", tmp_path / "en-fr.txt", "--output", tmp_path / output]
        return lexrel("testset", "draw", *files, "--language", "fra", *options)

    return run
