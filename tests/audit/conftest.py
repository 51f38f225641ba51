import csv
import json
from pathlib import Path

import pytest

from hf_crosslingual.tables.formulas import escape_formula
from hf_lexrel import read_glossary
from hf_lexrel.audit.findings import Finding
from hf_lexrel.audit.overview import Overview
from hf_lexrel.audit.review.decisions import Decisions
from hf_lexrel.audit.review.decisions_file import DECISION_COLUMNS, decision_subject
from hf_lexrel.audit.review.outputs import open_output
from hf_lexrel.cli import main

RELATIONS = ("equivalence", "forward_entailment", "backward_entailment", "exclusion", "other")
KNOWN = {
    ("dog", "perro"): ("equivalence", 0.9),
    ("dog", "animal"): ("forward_entailment", 0.6),
    ("dog", "caniche"): ("backward_entailment", 0.7),
    ("hot", "frío"): ("exclusion", 0.8),
}


def toy_pipeline(pairs):
    """Knows the pairs above, and that `word7` is `palabra7`. All else is `other`."""
    for x, y in pairs:
        translated = y in (x, x.replace("word", "palabra"))
        relation, share = KNOWN.get((x, y), ("equivalence" if translated else "other", 0.96))
        probabilities = {name: share if name == relation else (1 - share) / 4 for name in RELATIONS}
        yield {"x": x, "y": y, "relation": relation, "probabilities": probabilities}


@pytest.fixture
def doubting(monkeypatch, toy_model):
    """Make the model take every pair for a translation, but for those whose y is given here with a relation."""

    def use(relations):
        asked = []

        def pipeline(pairs):
            for x, y in pairs:
                asked.append((x, y))
                relation = relations.get((x, y)) or relations.get(y, "equivalence")
                yield {"relation": relation, "probabilities": {r: 0.96 if r == relation else 0.01 for r in RELATIONS}}

        monkeypatch.setattr("hf_lexrel.loading.load_pipeline", lambda *_, **__: pipeline)
        return asked

    return use


@pytest.fixture
def case():
    return lambda name: (Path(__file__).parent / "cases" / name).read_text("utf-8")


@pytest.fixture
def toy_model(monkeypatch):
    monkeypatch.setattr("hf_lexrel.loading.load_pipeline", lambda *_, **__: toy_pipeline)


@pytest.fixture
def audit(toy_model, tmp_path, capsys):
    """Audit a file with this text, and return the JSON lines and the standard error."""

    def run(text, *options, name="glossary.tsv", status=0):
        if text is not None:
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        assert main(["audit", str(tmp_path / name), "--json", *map(str, options)]) == status
        output = capsys.readouterr()
        return [json.loads(line) for line in output.out.splitlines()], output.err

    return run


@pytest.fixture
def write_decisions(tmp_path):
    """Save lines as the page does. Each is an entry, a decision and a correction."""

    def write(*lines, name="decisions.csv"):
        with open(tmp_path / name, "w", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, DECISION_COLUMNS, quoting=csv.QUOTE_ALL)
            writer.writeheader()
            for entry, decision, correction in lines:
                cells = {**decision_subject(entry), "decision": decision, "correction": correction}
                writer.writerow({column: escape_formula(cell) for column, cell in cells.items()})
        return tmp_path / name

    return write


@pytest.fixture
def write_back():
    """Apply decisions and write the output, with no model: nothing is flagged. Returns the decided entries."""

    def run(path, decisions, output, options=None):
        glossary = Decisions(decisions).applied_to([read_glossary(path, options)], follow_copies=True)[0]
        entries = list(glossary)
        with open_output(output, Overview(glossary, list(glossary.header))) as write:
            for entry in entries:
                write(Finding(entry, None, None, 0.0, False, True))
        return entries

    return run
