"""A decision finds its own entry, and a correction changes nothing else."""

import csv
import shutil
from pathlib import Path

import openpyxl
import pytest

from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import TableOptions
from hf_lexrel import read_glossary
from hf_lexrel.audit.review.decisions import Decisions
from hf_lexrel.audit.review.labelled_pairs import is_labelled_pairs
from hf_lexrel.audit.review.outputs import is_audit_output
from hf_lexrel.termbases.entries import GlossaryEntry
from hf_lexrel.termbases.spacing import spaced_like

CASES = Path(__file__).parent / "cases" / "review"
STORED = Path(__file__).parents[1] / "fixtures" / "decisions"
PO_HEADER = (
    'msgid ""\nmsgstr "Language: de\\nContent-Type: text/plain; charset=UTF-8\\n"\n'
    '"Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'
)
XLIFF = '<xliff version="1.2"><file source-language="en" target-language="de"><body>{}</body></file></xliff>'


@pytest.fixture(autouse=True)
def model(doubting):
    doubting({})


@pytest.fixture
def save(tmp_path):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


def decisions_of(name):
    return CASES / f"{Path(name).stem}.decisions.csv"


def translations(path, decisions, options=None):
    return [entry.raw_y for entry in Decisions(decisions).applied_to([read_glossary(path, options)], True)[0]]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("regional-tbx.tbx", '"zh"><tig><term>軟體', '"zh"><tig><term>软件'),
        ("suggestion-lines.po", "9 Tage", "7 Tage"),
        ("suggestion-nbsp.po", "%(nom)s", "%(name)s"),
        ("edge-space-xlf.xlf", "Abgemeldet", "Angemeldet"),
        ("escapes.po", "Werbung", "Warnung"),
        ("mrk-protected.xlf", "beenden", "starten"),
        ("segs-missing.sdlxliff", "es.</mrk>", 'es.</mrk> <mrk mtype="seg" mid="2">Schließen Sie es.</mrk>'),
        (
            "fuzzy.po",
            '#, fuzzy\n#| msgid "Open folder"\nmsgid "Delete folder"\nmsgstr "Ordner öffnen"',
            'msgid "Delete folder"\nmsgstr "Ordner löschen"',
        ),
    ],
)
def test_a_decision_by_text_changes_just_the_faulty_part_and_only_once(audit, tmp_path, name, old, new):
    content = (CASES / name).read_bytes()
    expected = content.replace(old.encode(), new.encode())
    assert expected != content
    for source, output in ((name, f"once-{name}"), (f"once-{name}", f"twice-{name}")):
        options = "--decisions", decisions_of(name), "--output", tmp_path / output
        audit(content if source == name else None, *options, name=source)
        assert (tmp_path / output).read_bytes() == expected


def test_a_decision_by_text_keeps_to_its_own_column(save):
    assert translations(CASES / "regional-csv.csv", decisions_of("regional-csv"))[2:4] == ["comboio", "trem"]
    text = (CASES / "unnamed.csv").read_text("utf-8")
    for path in (CASES / "unnamed.csv", save("corrected.csv", text.replace("milk,,", "milk,Milch,"))):
        assert translations(path, decisions_of("unnamed"), TableOptions(columns=(1, 2, 3)))[-2:] == ["Milch", ""]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("plural-forms.po", "line 2 .* line 11, form 1, ru; line 11, form 2"),
        ("same-source-xlf.xlf", "line 2 .*'door.state'.*'menu.file'"),
        ("same-source-csv.csv", "line 2 and line 3 .* line 3, .* line 4"),
        ("question-marks.po", "line 2: .* lost letters"),
        ("ansi-cs.po", "line 2: the file is not in Unicode"),
    ],
)
def test_an_ambiguous_or_damaged_decision_is_refused_with_its_line(name, message):
    with pytest.raises(InputError, match=message):
        translations(CASES / name, decisions_of(name))


@pytest.mark.parametrize(
    ("correction", "encoding"),
    [("ke?", "ascii"), ("mo?e", "utf-8-sig"), ("#NAME?", "utf-8-sig"), ("BÃ¼sche", "utf-8")],
)
def test_other_damage_by_a_spreadsheet_is_refused(save, correction, encoding):
    decisions = save("d.csv", f"x;y;decision;correction\r\nbush;;corrected;{correction}\r\n", encoding)
    with pytest.raises(InputError, match="line 2"):
        Decisions(decisions)


def test_decisions_that_a_spreadsheet_saved_still_apply_unless_it_changed_a_corrected_line(save, write_decisions):
    path = save("a.csv", "ID,English,German\n007,agent,Agentur\n1-2,true,0815\n")
    first, second = read_glossary(path)
    text = write_decisions((first, "corrected", "Agent"), (second, "accepted", "")).read_text("utf-8-sig")
    text = text.replace('"', "").replace(",", ";").replace(";007;", ";7;").replace("true;0815", "TRUE;815")
    entries = Decisions(save("d.csv", text, "utf-16")).applied_to([read_glossary(path)], follow_copies=True)[0]
    assert [(entry.y, entry.decision) for entry in entries] == [("Agent", "corrected"), ("0815", "accepted")]
    with pytest.raises(InputError, match="line 2: its x and y are not those of its entry"):
        translations(path, save("d.csv", text.replace("Agentur", "Agent?r")))


def test_a_line_written_by_hand_can_name_an_id_or_a_form(save):
    decisions = save("d.csv", "x,y,decision,correction,id\nOpen,,corrected,Ouverte,door.state\n")
    assert translations(CASES / "same-source-xlf.xlf", decisions)[1:] == ["Ouverte", ""]
    decisions = save("d.csv", "x,y,decision,correction,form\n%d files,%d файлов,corrected,%d файла,1\n")
    assert translations(CASES / "plural-forms.po", decisions)[2:] == ["%d файла", "%d файлов"]


def test_a_plural_form_that_was_corrected_by_hand_does_not_pass_the_correction_to_its_sibling(save):
    text = (CASES / "plural-forms.po").read_text("utf-8").replace("файлов", "файла", 1)
    with pytest.raises(InputError, match="cannot tell which entry"):
        translations(save("ru.po", text), decisions_of("plural-forms"))


@pytest.mark.parametrize("by_text", [False, True])
@pytest.mark.parametrize("last", ["Offen", "Aufmachen"])
def test_a_correction_that_was_corrected_again_ends_the_same_from_every_state(save, write_decisions, by_text, last):
    def glossary(translation):
        return save("a.csv", f"English,German\nOpen,{translation}\n")

    steps = [("Offen", "Öffnen"), ("Öffnen", last)]
    decisions = write_decisions(*((*read_glossary(glossary(old)), "corrected", new) for old, new in steps))
    if by_text:
        save(
            decisions.name, "x,y,decision,correction\n" + "".join(f"Open,{old},corrected,{new}\n" for old, new in steps)
        )
    assert [translations(glossary(state), decisions) for state in ("Offen", "Öffnen", last)] == [[last]] * 3


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("book,,verb\nbook,,noun", ["", "Buch"]),
        ("book,,adjective\nbook,,noun\nbook,,verb", ["", "Buch", ""]),
        ("book,,a noun\nbook,,a verb", ["Buch", ""]),
        ("book,,verb", [""]),
        ("book,Band,noun\nbook,,verb", ["Band", ""]),
    ],
    ids=["moved", "added", "notes edited", "removed", "translated by hand"],
)
def test_a_decision_follows_its_row_and_never_falls_on_its_equal(save, write_decisions, rows, expected):
    noun, _ = read_glossary(save("a.csv", "English,German,POS\nbook,,noun\nbook,,verb\n"))
    decisions = write_decisions((noun, "corrected", "Buch"))
    assert translations(save("a.csv", f"English,German,POS\n{rows}\n"), decisions) == expected


def test_equal_rows_are_told_apart_by_their_other_translations(save, write_decisions):
    rows = ["bank,,rive", "bank,,banque"]
    river = next(iter(read_glossary(save("a.csv", "\n".join(["en,de,fr", *rows])))))
    decisions = write_decisions((river, "corrected", "Ufer"))
    assert translations(save("a.csv", "\n".join(["en,de,fr", *reversed(rows)])), decisions) == [
        "",
        "banque",
        "Ufer",
        "rive",
    ]
    assert translations(save("a.csv", f"en,de,fr\n{rows[1]}"), decisions) == ["", "banque"]


def test_decisions_know_their_file_by_any_path_and_its_corrected_copy_but_no_other(
    tmp_path, monkeypatch, save, write_decisions, write_back
):
    (tmp_path / ".git").mkdir()
    app, lib = (save(f"{folder}/de.po", PO_HEADER + 'msgid "Open"\nmsgstr "Zu"\n') for folder in ("app", "lib"))
    lines = [(*read_glossary(app), "corrected", "Öffnen"), (*read_glossary(lib), "corrected", "Offen")]
    both, one = write_decisions(*lines, name="both.csv"), write_decisions(lines[0])
    monkeypatch.chdir(lib.parent)
    assert [translations(path, both) for path in ("../app/de.po", "de.po")] == [["Öffnen"], ["Offen"]]
    with pytest.raises(InputError, match=r"holds decisions on app/de\.po, not on lib/de\.po"):
        translations(lib, one)
    write_back(app, one, tmp_path / "corrected.po")
    assert [entry.decision for entry in write_back(tmp_path / "corrected.po", one, tmp_path / "o.po")] == ["accepted"]
    assert translations(app.rename(tmp_path / "renamed.po"), one) == ["Öffnen"]


@pytest.mark.parametrize("output", ["out.xlf", "out.csv"])
def test_a_file_that_changes_during_the_audit_is_refused(audit, tmp_path, monkeypatch, output):
    def pipeline(pairs):
        shutil.copy(CASES / "live-saved-later.xlf", tmp_path / "live.xlf")
        shares = dict.fromkeys(("forward_entailment", "backward_entailment", "exclusion", "other"), 0.0)
        return ({"relation": "equivalence", "probabilities": {"equivalence": 1.0, **shares}} for _ in pairs)

    monkeypatch.setattr("hf_lexrel.loading.load_pipeline", lambda *_, **__: pipeline)
    options = "--decisions", decisions_of("live"), "--output", tmp_path / output
    assert "has changed since" in audit((CASES / "live.xlf").read_bytes(), *options, name="live.xlf", status=2)[1]
    assert not (tmp_path / output).exists()


def test_a_correction_with_a_wrong_number_is_not_made(audit, save):
    decisions = save("d.csv", "x,y,decision,correction\nPast 7 days,Letzte 7 Wochen,corrected,Letzte 30 Tage\n")
    (line,), _ = audit("en\tde\nPast 7 days\tLetzte 7 Wochen\n", "--decisions", decisions)
    assert (line["y"], line["flagged"], line["findings"][0]["kind"]) == ("Letzte 7 Wochen", True, "numbers")


def test_a_term_that_several_pairs_share_stays_settled_in_all_of_them(tmp_path, save, write_decisions, write_back):
    text = (CASES / "regional-tbx.tbx").read_text("utf-8")
    path = save("a.tbx", text.replace("<tig><term>dog", "<tig><term>hound</term></tig><tig><term>dog"))
    decisions = write_decisions((next(iter(read_glossary(path))), "corrected", "犬"))
    for source, output, outcome in ((path, "b.tbx", "corrected"), (tmp_path / "b.tbx", "c.tbx", "accepted")):
        entries = write_back(source, decisions, tmp_path / output)[:4]
        assert [(entry.y, entry.decision) for entry in entries] == [("犬", outcome)] * 2 + [("狗", "")] * 2


def test_what_breaks_a_placeholder_is_neither_written_nor_accepted(audit, tmp_path, save, write_decisions):
    messages = '#, c-format\nmsgid "Open %s"\nmsgstr "Zu %s"\n\n#, fuzzy, c-format\nmsgid "Save %s"\nmsgstr "Sichern"\n'
    first, second = read_glossary(save("de.po", PO_HEADER + messages))
    decisions = write_decisions((first, "corrected", "Öffnen"), (second, "accepted", ""))
    options = "--decisions", decisions, "--output", tmp_path / "out.po", "--labelled-pairs", tmp_path / "pairs.tsv"
    lines, errors = audit(None, *options, name="de.po")
    assert [(line["y"], line["flagged"], line["findings"][0]["kind"]) for line in lines] == [
        ("Zu %s", True, "placeholders"),
        ("Sichern", True, "placeholders"),
    ]
    assert "line 2: this correction is not made" in errors
    written = (tmp_path / "out.po").read_text("utf-8").splitlines(keepends=True)
    assert "".join(line for line in written if "lexrel" not in line) == PO_HEADER + messages
    assert "Öffnen" not in (tmp_path / "pairs.tsv").read_text("utf-8")

    (line, _), _ = audit(PO_HEADER + messages.replace("Zu %s", "Öffnen"), "--decisions", decisions, name="de.po")
    assert (line["decision"], line["flagged"]) == ("accepted", True)

    rejections = write_decisions((first, "rejected", ""), (second, "rejected", ""))
    lines, _ = audit(PO_HEADER + messages, "--decisions", rejections, name="de.po")
    assert [line["flagged"] for line in lines] == [False, True]


@pytest.mark.parametrize(
    ("second", "decision", "flags"),
    [
        ("%d Dateien", "accepted", "#, c-format\n"),
        ("%d Dateien", "rejected", "#, fuzzy, c-format\n"),
        ("", None, "#, fuzzy, c-format\n"),
    ],
)
def test_a_plural_message_stays_fuzzy_while_a_form_is_in_doubt(
    tmp_path, save, write_decisions, audit, second, decision, flags
):
    message = f'msgid "%d file"\nmsgid_plural "%d files"\nmsgstr[0] "%d Datei"\nmsgstr[1] "{second}"\n'
    one, many = read_glossary(save("de.po", f"{PO_HEADER}#, fuzzy, c-format\n{message}"))
    decisions = write_decisions((one, "accepted", ""), *[(many, decision, "")] * bool(decision))
    audit(None, "--decisions", decisions, "--output", tmp_path / "out.po", name="de.po")
    assert (tmp_path / "out.po").read_text("utf-8").endswith(flags + message)


@pytest.mark.parametrize(
    ("name", "text", "correction", "old", "new"),
    [
        ("a.po", 'msgid "a\\\\033 \\033 b"\nmsgstr  "a\\\\033 \\033 Bad"', "a\\033 \\033 Gut\\1", "Bad", "Gut\\\\1"),
        ("a.po", 'msgid "a\\nb\\n"\r\nmsgstr ""\r\n"A\\n"\r\n"Bad\\n"\r\n', "A\nGut", "Bad", "Gut"),
        ("a.po", 'msgid "Name: "\nmsgstr "\u200fBad: "\n', "Gut:", "Bad", "Gut"),
        ("a.po", 'msgid "Name"\nmsgstr "Name "\n', "Name", '"Name "', '"Name"'),
        ("a.xlf", "<source>a</source><target>&quot;a&#160;b&#13;\r\nBad</target>", '"a\u00a0b\r\nGut', "Bad", "Gut"),
        ("a.xlf", "<source>a</source><target><![CDATA[a & Bad]]></target>", "a & Gut", "Bad", "Gut"),
        ("a.xlf", "<source>a</source><target>a <mrk mtype='term'>Bad</mrk>!</target>", "a Gut!", "Bad", "Gut"),
        (
            "a.xlf",
            "<source>a</source><target><mrk mtype='x'>Zo</mrk> b c</target>",
            "b c Zo",
            "<mrk mtype='x'>Zo</mrk> b c",
            "b c <mrk mtype='x'>Zo</mrk>",
        ),
        (
            "a.xlf",
            "<source>a<ph>1</ph><ph>2</ph></source><target>Bad<ph>1</ph><ph>2</ph></target>",
            "Gut<ph:/><ph:_2/>",
            "Bad",
            "Gut",
        ),
        ("a.tbx", "<term>CO<hi type='subscript'>2</hi>-Bad</term>", "CO2-Gut", "Bad", "Gut"),
    ],
)
def test_the_spelling_of_the_file_stays(tmp_path, save, write_decisions, write_back, name, text, correction, old, new):
    sections = (
        f'<langSet xml:lang="en"><tig><term>a</term></tig></langSet><langSet xml:lang="de"><tig>{text}</tig></langSet>'
    )
    text = {
        "a.po": text,
        "a.xlf": XLIFF.format(f"<trans-unit id='1'>{text}</trans-unit>"),
        "a.tbx": f"<martif><termEntry>{sections}</termEntry></martif>",
    }[name]
    path, output = save(name, text), tmp_path / f"out-{name}"
    write_back(path, write_decisions((*read_glossary(path), "corrected", correction)), output)
    assert output.read_bytes().decode() == text.replace(old, new)


def test_a_gap_is_filled_in_its_own_regional_language(tmp_path, save, write_decisions, write_back):
    text = (CASES / "regional-tbx.tbx").read_text("utf-8")
    simplified = '<langSet xml:lang="zh"><tig><term>軟體</term></tig></langSet>'
    path = save("a.tbx", text.replace(simplified, "").replace("軟體", ""))
    write_back(path, write_decisions((list(read_glossary(path))[-1], "corrected", "软件")), tmp_path / "out.tbx")
    assert [(entry.y_language, entry.y) for entry in read_glossary(tmp_path / "out.tbx")][2:] == [("zh", "软件")]


def test_native_codes_of_tmx_stay_out_of_the_raw_text_and_reach_the_output(save):
    unit = '<tuv xml:lang="{}"><seg><bpt i="{}" x="1">\\lang{}</bpt> {}<ept i="{}">]</ept></seg></tuv>'
    variants = unit.format("en", 1, 1033, "Open", 1) + unit.format("de", 7, 1031, "Zu", 7)
    path = save("a.tmx", f'<tmx><header srclang="en"/><body><tu>{variants}</tu></body></tmx>')
    decisions = save("d.csv", "x,y,decision,correction\n\\lang1033 Open],\\lang1031 Zu],corrected,\\lang1031 Auf]\n")
    (entry,) = Decisions(decisions).applied_to([read_glossary(path)], follow_copies=True)[0]
    assert (entry.raw_x, entry.raw_y, entry.cells[2]) == (
        "<bpt:1/> Open<ept:1/>",
        "<bpt:1/> Auf<ept:1/>",
        "\\lang1031 Auf]",
    )


def test_a_long_text_keeps_its_spacing_around_every_change():
    raw = "".join(f"Zeile\u00a0{number}:\t\u2068alt{number % 7}\u2069\n" for number in range(3000))
    entry = GlossaryEntry("x", "y", 1, [], raw_y=raw)
    tidied = " ".join(f"Zeile {number}: alt{number % 7}" for number in range(3000))
    assert spaced_like(entry, tidied.replace("alt3", "ganz neu")) == raw.replace("alt3", "ganz neu")


@pytest.mark.parametrize("version", [1, 2])
def test_stored_decisions_still_apply(version):
    entries = Decisions(STORED / f"version-{version}.csv").applied_to(
        [read_glossary(STORED / "pl.po")], follow_copies=True
    )[0]
    forms = [("%d pliki", "corrected"), ("%d plików", "corrected")] if version == 2 else [("", "")] * 2
    assert [(entry.raw_y, entry.decision) for entry in entries] == [
        ("Otwórz", "corrected"),
        ("Otwarte", "accepted"),
        ("-ość", "rejected"),
        ("Nazwa:\n", "corrected"),
        ("%d plik", ""),
        *forms,
    ]


def test_a_table_says_what_it_leaves_unread(tmp_path, save):
    workbook = openpyxl.Workbook()
    for sheet in (workbook.active, workbook.create_sheet("French")):
        sheet.append(["dog", "Hund"])
    workbook.save(tmp_path / "a.xlsx")
    assert "French" in read_glossary(tmp_path / "a.xlsx").unread[0]
    assert "not read: 3." in read_glossary(CASES / "unnamed.csv").unread[0]
    assert "not read: 3." in read_glossary(save("b.csv", "x,y,French\ndog,Hund,chien\n")).unread[0]
    assert not read_glossary(tmp_path / "a.xlsx", TableOptions(sheet="French")).unread
    assert not read_glossary(CASES / "unnamed.csv", TableOptions(columns=(1, 2))).unread
    assert not read_glossary(save("c.csv", "dog,Hund,noun\ncat,Katze,noun\nhouse,Haus,noun\n")).unread


def test_earlier_outputs_are_known_and_the_users_own_files_are_not(audit, tmp_path, save):
    decisions, text = decisions_of("fuzzy"), (CASES / "fuzzy.po").read_text("utf-8")
    glossary = Decisions(decisions).applied_to([read_glossary(save("de.po", text))], follow_copies=True)[0]
    for name in ("out.po", "out.csv", "out.xlsx", "out.jsonl"):
        options = "--decisions", decisions, "--labelled-pairs", tmp_path / "pairs.tsv"
        audit(None, *options, "--output", tmp_path / name, name="de.po")
        assert is_audit_output(tmp_path / name, glossary)
    assert is_audit_output(save("noted.po", text.replace("#, fuzzy", "# lexrel: a note")), glossary)
    others = {
        "newer.po": text.replace("Ordner öffnen", "Verzeichnis löschen"),
        "fr.po": text.replace("Language: de", "Language: fr").replace("#, fuzzy", "# lexrel: a note"),
        "terms.csv": "English,German\ndog,Hund\n",
        "data.jsonl": '{"x": "dog"}\n',
    }
    assert not any(is_audit_output(save(name, content), glossary) for name, content in others.items())
    assert is_labelled_pairs(tmp_path / "pairs.tsv", Decisions(decisions))
    assert not is_labelled_pairs(save("own.tsv", "x\ty\tlabel\ndog\tHund\tequivalence\n"), Decisions(decisions))


def test_no_cell_of_an_output_becomes_a_row_or_a_formula(audit, tmp_path):
    audit((CASES / "cr.po").read_bytes(), "--output", tmp_path / "cr.csv", name="cr.po")
    with open(tmp_path / "cr.csv", encoding="utf-8-sig", newline="") as file:
        assert [row[1] for row in csv.reader(file)] == ["msgid", "Close the window", "Copying\r=1+1"]

    options = "--decisions", decisions_of("formulas"), "--labelled-pairs", tmp_path / "pairs.csv"
    audit((CASES / "formulas.csv").read_bytes(), *options, "--output", tmp_path / "out.xlsx", name="formulas.csv")
    assert "f" not in {cell.data_type for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active for cell in row}
    assert [entry.y for entry in read_glossary(tmp_path / "out.xlsx")] == [
        "=3+3",
        "<i>fett</i>",
        "Datei_x0041_name",
        "-end",
    ]
    assert "'=1+1,'=3+3,equivalence" in (tmp_path / "pairs.csv").read_text("utf-8")

    audit((CASES / "apostrophe.csv").read_bytes(), "--output", tmp_path / "out.csv", name="apostrophe.csv")
    assert [line["x"] for line in audit(None, name="out.csv")[0]] == ["-less", "-ness", "dog"]
