"""A suggestion is one that the audit would pass, and never another entry's right translation."""

import pytest

from hf_lexrel import read_glossary
from hf_lexrel.audit.auditor import Audit
from hf_lexrel.audit.findings import PLAIN_WORDS
from hf_lexrel.audit.scoring.scorer import Scorer


def test_a_mended_placeholder_is_not_offered_where_the_meaning_stays_wrong(audit, doubting):
    doubting({"%d essen": "other", "%s essen": "other"})
    lines, _ = audit("en\tde\nOpen %s\t%d essen\nClose %s\t%d schließen\n")
    assert [line["suggestions"] for line in lines] == [[], ["%s schließen"]]


@pytest.mark.parametrize(("neighbour", "suggestions"), [("Unfollow", ()), ("Tomato", ()), ("Potato", ("Entfolgen",))])
def test_a_neighbours_translation_is_offered_only_if_the_two_were_swapped(
    tmp_path, monkeypatch, neighbour, suggestions
):
    def pipeline(pairs):
        for x, y in pairs:
            relation = "other" if y == "Kartoffel" or x in ("Potato", "Tomato") else "equivalence"
            yield {"relation": relation, "probabilities": {r: 0.96 if r == relation else 0.01 for r in PLAIN_WORDS}}

    def with_a_better_translation(self, pairs, score=Scorer.score, **options):
        found = zip(pairs, score(self, pairs, **options), strict=True)
        return [one._replace(better_translation=better.get(pair.x, "")) for pair, one in found]

    better = {"Follow back": "Entfolgen", "Potato": "Kartoffel"}

    monkeypatch.setattr(Scorer, "score", with_a_better_translation)
    (tmp_path / "a.tsv").write_text(f"en\tde\nFollow back\tKartoffel\n{neighbour}\tEntfolgen\n")
    first, _ = Audit(read_glossary(tmp_path / "a.tsv"), pipeline)
    assert first.suggestions == suggestions


@pytest.mark.parametrize(("share", "suggestions"), [(0.95, ("Einstellungen speichern",)), (0.8, ())])
def test_a_typo_is_mended_only_if_the_model_reads_that_no_worse(tmp_path, share, suggestions):
    def pipeline(pairs):
        for _, y in pairs:
            same = share if y.startswith("Einstellungen") else 0.9
            probabilities = dict.fromkeys(PLAIN_WORDS, (1 - same) / 4) | {"equivalence": same}
            yield {"relation": "equivalence", "probabilities": probabilities}

    (tmp_path / "a.tsv").write_text("en\tde\nSave settings\tEinstelungen speichern\n")
    (finding,) = Audit(read_glossary(tmp_path / "a.tsv"), pipeline)
    assert ([problem.kind for problem in finding.problems], finding.suggestions) == (["typo"], suggestions)


def test_a_clause_that_was_taken_for_a_synonym_is_not_offered(audit, doubting):
    doubting({"Gesicht": "other", "Beil": "other"})
    lines, _ = audit("en\tde\nface exhaling\tGesicht, das ausatmet\naxe\tBeil, Axt\n")
    assert [line["suggestions"] for line in lines] == [[], ["Axt"]]
