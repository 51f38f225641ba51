"""The checks that need no model. The model here takes everything for a translation, so each flag is a rule's."""

import pytest

from hf_lexrel import Audit, read_glossary

# By target language: x, y, the kind of the sure finding or None, and the first suggestion if one is expected.
CASES = {
    "de": [
        ("Save changes", "Änderungen nicht speichern", "negation"),
        ("Do _not ask again", "Erneut _fragen", "negation"),
        ("Not valid", "Ungültig", None),
        ("Unable to connect", "Keine Verbindung", None),
        ("Whether or not to show it", "Ob es angezeigt wird", None),
        ("Past 7 days", "Letzte 30 Tage", "numbers", "Letzte 7 Tage"),
        ("Heading 4", "Überschrift", "numbers"),
        ("1.5 litres", "15 Liter", "numbers"),
        ("1,000.5 metres", "1.000,5 Meter", None),
        ("2 pages in 3D", "Zwei räumliche Seiten", None),
        ("Delete %(name)s", "%(nom)s löschen", "placeholders", "%(name)s löschen"),
        ("Hello {user}", "Hallo", "placeholders"),
        ("%s has %d", "%d hat %s", "placeholders"),
        ("%s owns %d", "%2$d besitzt %1$s", None),
        ("{0} and {0}", "zweimal {0}", None),
        ("{n, plural, one {cat} other {cats}}", "{n, plural, one {Katze} other {Katzen}}", None),
        ("Error.~%Select one.", "Fehler.~%Eines wählen.", None),
        ("From 1..128", "Von 1~128", None),
        ("Rotate 9_0°", "Um _90° drehen", None),
        ("<B>Loud</B>", "<b>Laut</b>", None),
        ("50% done", "50%ig fertig", None),
        ("%b %d, %Y", "%d.%m.%Y", None),
        ("<b>Bold</b> type", "<b>Fette Schrift", "markup"),
        ('<a href="en">Help</a>', '<a href="de">Hilfe</a>', None),
        ("add <file>", "<Datei> hinzufügen", None),
        ("Window", "Fenêtre", "wrong language"),
        ("House", "Большой дом", "wrong language"),
        ("Comma", "Komma", None),
        ("quince", "Quitte", None),
        ("management", "Management", None),
        ("Choose another folder", "Choose another folder", "untranslated"),
        ("Server", "Server", None),
        ("Red Hat", "Red Hat", None),
        ("git log --all", "git log --all", None),
        ("Connection", "Verbidnung", "typo", "Verbindung"),
        ("Directory", "Vrzeichnis", "typo", "Verzeichnis"),
        ("Brush folder", "Pinselordner", None),
        ("Monday", "Freitag", "wrong name", "Montag"),
        ("Austria", "Australien", "wrong name", "Österreich"),
        ("Dutch", "Deutsch", "wrong name", "Niederländisch"),
        ("Tuesday", "Tuesday", "untranslated", "Dienstag"),
        ("Sun", "Sonne", None),
    ],
    "fr": [("Grid step", "Pas de la grille", None), ("Show it", "Ne pas l’afficher", "negation")],
    "zh": [
        ("Save", "不保存", "negation"),
        ("Opacity", "不透明度", None),
        ("7 days", "七天", None),
        ("Mar", "3月", None),
    ],
    "ar": [("Page 12", "صفحة ١٢", None), ("Page 13", "صفحة ٣١", "numbers"), ("Door", "Puerta", "wrong language")],
    "tr": [("5% Gray", "Gri %5", None)],
    "lg": [("Open %s", "Ggulawo", "placeholders"), ("March", "Apuli", "wrong name", "Marisi"), ("dog", "embwa", None)],
}


def trusting(pairs):
    others = ("forward_entailment", "backward_entailment", "exclusion", "other")
    return [{"relation": "equivalence", "probabilities": {"equivalence": 1, **dict.fromkeys(others, 0)}} for _ in pairs]


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    path = tmp_path_factory.mktemp("checks") / "list.tsv"
    rows = [f"{x}\t{y}\ten\t{language}\n" for language, cases in CASES.items() for x, y, *_ in cases]
    path.write_text("x\ty\tx_language\ty_language\n" + "".join(rows), "utf-8")
    return {(finding.entry.x, finding.entry.y): finding for finding in Audit(read_glossary(path), trusting)}


@pytest.mark.parametrize("case", [case for cases in CASES.values() for case in cases], ids=lambda case: case[0])
def test_a_rule_flags_the_fault_and_spares_what_is_right(findings, case):
    x, y, kind, *suggestion = case
    finding = findings[x, y]
    assert [problem.kind for problem in finding.problems if problem.sure] == ([kind] if kind else [])
    assert finding.flagged == (finding.suspicion > 0.8) == bool(kind)
    assert list(finding.suggestions[: len(suggestion)]) == suggestion


def test_cldr_clears_what_the_model_doubts_unless_a_definition_says_otherwise(audit, doubting):
    rows = [
        ("Tue", "Di", ""),
        ("Sep", "Sep", ""),
        ("Wed", "Mit", ""),
        ("Polish", "Polnisch", ""),
        ("polish", "Polnisch", "wax"),
    ]
    doubting({y: "other" for _, y, _ in rows})
    lines, _ = audit("English\tGerman\tDefinition\n" + "".join("\t".join(row) + "\n" for row in rows))
    assert [line["flagged"] for line in lines] == [False, False, False, False, True]
    assert (lines[0]["verdict"], lines[0]["relation"]) == ("same meaning", "other")


def test_the_relation_is_named_as_a_finding(audit):
    lines, _ = audit("dog\tperro\ndog\tanimal\ndog\tcaniche\nhot\tfrío\ncat\tmesa\n")
    assert [line["findings"][0]["kind"] for line in lines[1:]] == ["broader", "narrower", "opposite", "another meaning"]
    assert [line["suggestions"] for line in lines] == [[], ["perro"], ["perro"], [], []]


def test_inconsistency_is_a_remark_on_both_entries(audit, doubting):
    doubting({})
    lines, _ = audit("_Delete\t_Löschen\nDelete…\tEntfernen…\nRemove\tEntfernen\nSave\tSichern\nsave\tsichern\n")
    assert [[finding["kind"] for finding in line["findings"]] for line in lines] == [
        ["several translations"],
        ["several translations", "several sources"],
        ["several sources"],
        [],
        [],
    ]
    assert not any(line["flagged"] for line in lines)


def test_without_a_word_list_the_glossary_itself_shows_copies_and_typos(audit, doubting):
    doubting({})
    rows = "big house\tennyumba ennene\nsmall house\tennyumba entono\nmy house\tennyumba yange\n"
    lines, _ = audit(rows + "house\thouse\nnew house\tennymuba empya\nKampala\tKampala\n", "--languages", "en,lg")
    assert [[finding["kind"] for finding in line["findings"]] for line in lines[3:]] == [["untranslated"], ["typo"], []]
    assert lines[4]["suggestions"] == ["ennyumba empya"]
