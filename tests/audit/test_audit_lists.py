"""The lists from which the audit's networks learn."""

from itertools import product

from hf_lexrel.rebuild import audit_lists
from hf_lexrel.supervision.real_lists import EVERYDAY, RealList, split_of

VERBS = {"Open": "öffnen", "Close": "schließen", "Show": "zeigen", "Hide": "verbergen"}
NOUNS = {"file": "Datei", "folder": "Ordner", "window": "Fenster", "menu": "Menü", "image": "Bild", "list": "Liste"}
ENTRIES = {f"{verb} {noun}": f"{NOUNS[noun]} {VERBS[verb]}" for verb, noun in product(VERBS, NOUNS)}


def test_no_source_of_the_benchmark_is_drawn_on_either_side_of_a_real_catalogue(tmp_path, monkeypatch):
    measured = next(x for x in ENTRIES if split_of(x) == "train")
    files = {
        "corrections/read.tsv": ["source", f"_{measured.upper()}…"],
        "corrections/all.tsv": ["project\tlanguage\tsource\tafter\tafter_is_current", "app\tde\tNew tab\tAlt\t0"],
        "corrections/unchanged.tsv": ["project\tlanguage\tsource\ttranslation"]
        + [f"app\tde\t{x}\t{y}" for x, y in ENTRIES.items()],
        "terms/osm-presets.tsv": ["english\tbroader"],
    }
    for name, lines in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
    dictionary = RealList("words", EVERYDAY, "de", list(ENTRIES.items()), {x: [y] for x, y in ENTRIES.items()})
    monkeypatch.setattr(audit_lists, "real_lists", lambda *arguments: [dictionary])
    monkeypatch.setattr(audit_lists, "FEWEST_IN_A_CATALOGUE", 5)

    words, catalogue = audit_lists.draw_lists(tmp_path, tmp_path)["train"]
    for choices in (words, catalogue):
        assert measured not in {pair.x for pair in choices.pairs}
        assert len(choices.word_choices) == len(choices.pairs) > len(choices.entries)
        for right, *wrong in ([choices.pairs[row] for row in rows] for rows in choices.entries):
            assert ENTRIES[right.x] == right.y
            assert all(ENTRIES.get(pair.x) != pair.y for pair in wrong)
    assert {split_of(catalogue.pairs[rows[0]].x) for rows in catalogue.entries} == {"train"}
