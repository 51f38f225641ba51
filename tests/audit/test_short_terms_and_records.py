"""Faults that hide in short terms, and the shapes in which released programs take entries and findings."""

import pytest

from hf_lexrel import Audit, read_glossary


@pytest.mark.parametrize(
    ("x", "y", "kinds"),
    [
        ("dog", "chien", ["wrong language"]),
        ("Length (mm)", "Länge (cm)", ["numbers"]),
        ("Length in mm", "Länge (mm)", []),
        ("cat", "Katze; KUH", ["another meaning"]),
        ("United Nations", "Vereinte Nationen; UNO", []),
    ],
)
def test_short_terms(audit, doubting, x, y, kinds):
    doubting({"KUH": "other", "UNO": "other"})
    (line,), _ = audit(f"en\tde\n{x}\t{y}\n")
    assert ([finding["kind"] for finding in line["findings"]], line["flagged"]) == (kinds, bool(kinds))


def test_entries_and_findings_unpack_as_they_were_released(tmp_path):
    def trusting(pairs):
        others = dict.fromkeys(("forward_entailment", "backward_entailment", "exclusion", "other"), 0.0)
        return [{"relation": "equivalence", "probabilities": {"equivalence": 1.0, **others}} for _ in pairs]

    (tmp_path / "a.tsv").write_text("x\ty\ndog\tperro\n")
    ((entry, relation, _, suspicion, flagged, language_known),) = Audit(read_glossary(tmp_path / "a.tsv"), trusting)
    assert (relation, suspicion, flagged, language_known) == ("equivalence", 0.0, False, True)
    assert entry == tuple(entry) == ("dog", "perro", 2, ["dog", "perro"])
