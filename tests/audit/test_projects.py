"""One audit of many files: its outputs, its decisions, its gate, and `--since`."""

import csv
import json
import subprocess
from pathlib import Path

import pytest

from hf_crosslingual import InputError
from hf_lexrel import audit_glossary, read_glossary
from hf_lexrel.audit.auditor import CONTEXT_ENTRIES
from hf_lexrel.audit.checks.terminology import FORBIDDEN_TERM, PREFERRED_TERM
from hf_lexrel.audit.gate import KINDS
from hf_lexrel.cli import main

GERMAN = {"Open": "Öffnen", "Close": "Kartoffel", "Copy %s": "%d kopieren", "Print": ""}
FRENCH = {"Open": "Ouvrir", "Close": "Fermer", "Copy %s": "Copier %s", "Print": "Imprimer"}
DE, FR = "po/de/app.po", "po/fr/app.po"


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, "utf-8")


def write_po(name, language, messages):
    body = "".join(f'msgid "{x}"\nmsgstr "{y}"\n\n' for x, y in messages.items())
    write(name, f'msgid ""\nmsgstr "Language: {language}\\n"\n\n{body}')


def git(*arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


def commit():
    git("add", "-A")
    git("commit", "-m", "Translate")


@pytest.fixture(autouse=True)
def asked(tmp_path, monkeypatch, doubting):
    """A project in the working folder. Returns the pairs that the model is asked."""
    monkeypatch.chdir(tmp_path)
    write_po(DE, "de", GERMAN)
    write_po(FR, "fr", FRENCH)
    return doubting({"Kartoffel": "other", "Patate": "other"})


@pytest.fixture
def repository():
    git("init", "--initial-branch=main")
    commit()


@pytest.fixture
def lexrel(capsys):
    def run(*arguments):
        try:
            status = main(["audit", *map(str, arguments)])
        except SystemExit as ending:
            status = ending.code
        return status, *capsys.readouterr()

    return run


def flagged(result):
    return [(finding.entry.identity.file, finding.entry.x) for finding in result if finding.flagged]


def entry_of(name, x):
    return next(entry for entry in read_glossary(name) if entry.x == x)


@pytest.mark.parametrize("paths", [["po"], [DE, FR], ["po/de", FR, DE]])
def test_files_and_folders_give_one_audit_in_which_each_line_names_its_file(lexrel, paths):
    status, output, errors = lexrel(*paths, "--json")
    lines = [json.loads(line) for line in output.splitlines()]
    assert (status, [line["file"] for line in lines]) == (0, [DE] * 4 + [FR] * 4)
    assert [line["x"] for line in lines if line["flagged"]] == ["Close", "Copy %s"]
    assert "2 of 8 entries are flagged" in errors
    assert "Not yet translated: 1." in errors


def test_files_of_one_name_outside_the_working_folder_are_told_apart(tmp_path, monkeypatch):
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    assert {line["file"] for line in audit_glossary(tmp_path / "po").records()} == {"de/app.po", "fr/app.po"}


def test_a_language_is_checked_against_its_other_files_and_no_other_language():
    write_po("po/de/more.po", "de", {"Open": "Aufmachen"})
    remarks = {
        f.entry.y: [problem.message for problem in f.problems] for f in audit_glossary("po") if f.entry.x == "Open"
    }
    assert remarks["Aufmachen"] == ["Elsewhere “Open” is translated as “Öffnen”."]
    assert remarks["Ouvrir"] == []


def test_languages_choose_among_the_files_and_relabel_none():
    assert {(f.entry.identity.file, f.entry.y_language) for f in audit_glossary("po", languages="en,fr")} == {
        (FR, "fr")
    }
    with pytest.raises(InputError, match="no file in the languages"):
        audit_glossary("po", languages="en,it")


def test_a_broken_file_in_a_folder_is_reported_and_fails_the_gate(lexrel):
    write(DE, 'msgid "Open\n')
    status, output, errors = lexrel("po", "--fail-on", "placeholders")
    assert (status, len(output.splitlines()), DE in errors) == (2, 4, True)
    assert lexrel(DE, FR)[:2] == (2, "")


@pytest.mark.parametrize(
    ("kinds", "failed"),
    [("flags", 2), ("placeholders", 1), ("formats,Another_Meaning", 2), ("numbers", 0), ("untranslated", 1)],
)
def test_only_the_kinds_that_are_asked_for_fail(lexrel, kinds, failed):
    assert audit_glossary("po", fail_on=kinds).failed == failed
    status, _, errors = lexrel("po", "--fail-on", kinds, "--report", "page.html")
    assert (status, errors.count(f"  {DE}:")) == (int(failed > 0), failed)


@pytest.mark.parametrize("kinds", ["placeholder", "", ","])
def test_a_mistyped_kind_is_refused_and_never_passes(lexrel, kinds):
    status, _, errors = lexrel("po", "--fail-on", kinds)
    assert (status, "forbidden-term" in errors) == (2, True)


def test_every_kind_in_the_manual_can_be_asked_for():
    table = (Path(__file__).parents[2] / "docs/checks.md").read_text("utf-8").split("\n\n")[2].splitlines()[2:]
    assert {kind for row in table for kind in row.split("|")[1].strip().split(", ")} | {"fuzzy"} == set(KINDS)


def test_a_broken_placeholder_and_a_forbidden_term_are_flagged_at_any_threshold():
    write("terms.csv", "en,fr,Status\nclose,fermer,forbidden\n")
    assert flagged(audit_glossary("po", threshold=1, glossary="terms.csv")) == [(DE, "Copy %s"), (FR, "Close")]


def test_a_language_that_nobody_has_begun_is_counted_and_passes():
    write_po(DE, "de", dict.fromkeys(GERMAN, ""))
    result = audit_glossary("po")
    assert (result.untranslated, result.passed) == (4, True)


def test_a_message_that_lacks_one_plural_form_is_a_fault():
    header = 'msgid ""\nmsgstr "Language: de\\nPlural-Forms: nplurals=2; plural=n != 1;\\n"\n\n'
    message = 'msgid "{0}"\nmsgid_plural "{0}s"\nmsgstr[0] "{1}"\nmsgstr[1] ""\n\n'
    write(DE, header + message.format("file", "Datei") + message.format("folder", ""))
    result = audit_glossary(DE)
    assert (flagged(result), result.untranslated) == ([(DE, "files")], 2)


def test_sarif_points_at_the_lines_and_is_replaced_by_the_next_run():
    for _ in range(2):
        audit_glossary("po", output="audit.sarif", fail_on="placeholders")
    (run,) = json.loads(Path("audit.sarif").read_text("utf-8"))["runs"]
    found = []
    for result in run["results"]:
        place = result["locations"][0]["physicalLocation"]
        lines = Path(place["artifactLocation"]["uri"]).read_text("utf-8").splitlines()
        found.append((result["ruleId"], result["level"], lines[place["region"]["startLine"] - 1]))
    assert found == [
        ("another-meaning", "warning", 'msgstr "Kartoffel"'),
        ("placeholders", "error", 'msgstr "%d kopieren"'),
    ]
    rules = run["tool"]["driver"]["rules"]
    assert [rule["id"] for rule in rules] == ["another-meaning", "placeholders"]
    assert all(rule[name]["text"] for rule in rules for name in ("shortDescription", "fullDescription", "help"))


def test_a_finding_in_po_stands_at_the_text_of_its_own_form():
    header = 'msgid ""\nmsgstr "Language: de\\nPlural-Forms: nplurals=2; plural=n != 1;\\n"\n\n'
    plural = 'msgid "file"\nmsgid_plural "files"\nmsgstr[0] "Datei"\nmsgstr[1] ""\n"Dateien"\n\n'
    write(DE, header + plural + 'msgctxt "menu"\nmsgid ""\n"Open"\nmsgstr ""')
    lines = Path(DE).read_text("utf-8").splitlines()
    found = [lines[entry.file_line - 1] for entry in read_glossary(DE)]
    assert found == ['msgstr[0] "Datei"', '"Dateien"', 'msgstr ""']


def test_sarif_keeps_the_gravest_findings_that_a_code_host_takes(monkeypatch, caplog):
    monkeypatch.setattr("hf_lexrel.audit.review.sarif.MOST_RESULTS", 1)
    audit_glossary("po", output="audit.sarif", fail_on="placeholders")
    (run,) = json.loads(Path("audit.sarif").read_text("utf-8"))["runs"]
    assert [result["ruleId"] for result in run["results"]] == ["placeholders"]
    assert "1 gravest of 2 findings" in caplog.text


def test_a_source_file_is_reported_once_for_all_its_translations(lexrel):
    for language, text in {"en": "Open", "de": "Öffnen", "fr": "Ouvrir"}.items():
        write(f"locales/{language}.json", json.dumps({"open": text}))
    assert lexrel("locales")[-1].count("en.json") == 1


def test_the_model_reads_a_source_without_what_only_the_program_reads(asked):
    write_po(DE, "de", {"paper size|Letter": "US-Brief", "Yes|No": "Ja|Nein", "Open | Close": "Öffnen"})
    write("java/messages.properties", "quit=Don''t close {0}\n")
    write("java/messages_fr.properties", "quit=Fermer {0}\n")
    result = audit_glossary([DE, "java"])
    assert {x for x, _ in asked} == {"Letter", "Yes|No", "Open | Close", "Don't close {0}"}
    assert [problem.kind for finding in result for problem in finding.problems] == ["negation"]


def test_one_table_and_one_list_of_json_lines_hold_every_file():
    for name in ["all.csv", "all.jsonl"] * 2:
        audit_glossary("po", output=name)
    with open("all.csv", encoding="utf-8-sig") as file:
        rows = [(row["file"], row["source"], row["translation"]) for row in csv.DictReader(file)]
    assert rows == [(DE, *pair) for pair in GERMAN.items()] + [(FR, *pair) for pair in FRENCH.items()]
    assert [json.loads(line)["file"] for line in Path("all.jsonl").read_text("utf-8").splitlines()] == [
        r[0] for r in rows
    ]
    with pytest.raises(InputError, match="name a folder"):
        audit_glossary("po", output="all.po")


def test_one_decisions_file_corrects_each_file_and_no_twin(write_decisions):
    write_po("twin/po/de/app.po", "de", GERMAN)
    decisions = write_decisions(
        (entry_of(DE, "Close"), "corrected", "Schließen"), (entry_of(FR, "Open"), "corrected", "Ouvrez")
    )
    for _ in range(2):  # the second run does not take the first one's copies for catalogues
        assert audit_glossary(".", decisions=decisions, output="mended").total == 12
    assert [entry.y for entry in read_glossary(f"mended/{DE}")] == ["Öffnen", "Schließen", "%d kopieren", ""]
    assert Path(f"mended/{DE}").read_text("utf-8") == Path(DE).read_text("utf-8").replace("Kartoffel", "Schließen")
    assert entry_of(f"mended/{FR}", "Open").y == "Ouvrez"
    assert entry_of("mended/twin/po/de/app.po", "Close").y == "Kartoffel"
    assert flagged(audit_glossary(DE, decisions=decisions)) == [(DE, "Copy %s")]


def test_a_broken_placeholder_fails_until_its_correction_is_written(write_decisions):
    decisions = write_decisions((entry_of(DE, "Copy %s"), "corrected", "%s kopieren"))
    options = {"decisions": decisions, "fail_on": "formats"}
    (failure,) = audit_glossary(DE, output="a.sarif", **options).first_failures
    assert "lacks the correction" in failure and "lacks the correction" in Path("a.sarif").read_text("utf-8")
    assert audit_glossary(DE, output="mended.po", **options).passed
    Path("mended.po").replace(DE)
    assert audit_glossary(DE, **options).passed


def test_a_key_that_a_file_lacks_is_counted_and_can_be_filled_in(write_decisions):
    write("locales/en.json", '{"open": "Open", "save": "Save"}')
    write("locales/de.json", '{"open": "Öffnen", "save": ""}')
    write("locales/fr.json", '{"open": "Ouvrir"}')
    result = audit_glossary("locales", fail_on="untranslated")
    assert [failure.split(": ")[0] for failure in result.first_failures] == [
        "locales/de.json:1",
        "locales/fr.json (save)",
    ]
    decisions = write_decisions((entry_of("locales/de.json", "Save"), "corrected", "Speichern"))
    for _ in range(2):
        audit_glossary("locales", decisions=decisions, output="mended")
    assert Path("mended/locales/de.json").read_text("utf-8") == '{"open": "Öffnen", "save": "Speichern"}'


def test_the_copies_never_replace_the_catalogues():
    with pytest.raises(InputError, match="also an input"):
        audit_glossary("po", output=".", overwrite=True)


def test_since_audits_what_is_new_or_edited_and_not_what_was_moved(repository):
    write_po(DE, "de", {"Save": "Patate", **dict(reversed(GERMAN.items())), "Open": "Aufmachen"})
    git("mv", FR, "po/fr/renamed.po")
    write_po("po/it/app.po", "it", {"Open": "Apri"})
    result = audit_glossary("po", since="HEAD", report="page.html")
    assert [finding.entry.y for finding in result] == ["Patate", "Aufmachen", "Apri"]
    assert flagged(result) == [(DE, "Save")]


def test_since_with_no_change_passes_without_the_model(repository, lexrel, asked):
    options = "--since", "HEAD", "--fail-on-flags", "--output", "a.sarif", "--report", "a.html"
    assert (lexrel("po", *options)[0], asked) == (0, [])
    assert json.loads(Path("a.sarif").read_text("utf-8"))["runs"][0]["results"] == []


def test_since_leaves_out_what_the_other_branch_did_later(repository):
    git("branch", "feature")
    write_po(DE, "de", {**GERMAN, "Close": "Schließen"})
    commit()
    git("switch", "feature")
    write_po(FR, "fr", {**FRENCH, "Close": "Patate"})
    commit()
    assert [finding.entry.y for finding in audit_glossary("po", since="main")] == ["Patate"]


def test_since_has_the_whole_file_for_its_checks(repository):
    many = {f"word{n}": f"Wort{n}" for n in range(5 * CONTEXT_ENTRIES)}
    write_po(DE, "de", {"Open": "Öffnen", **many})
    commit()
    write_po(DE, "de", {"Open": "Öffnen", **many, "Open...": "Kartoffel"})
    (finding,) = audit_glossary(DE, since="HEAD")
    assert finding.problems[-1].message == "Elsewhere “Open...” is translated as “Öffnen”."


def test_since_sees_an_edit_of_the_source_language_alone(repository):
    write("locales/en.json", '{"open": "Open", "keep": "Keep 7 days"}')
    write("locales/de.json", '{"open": "Öffnen", "keep": "7 Tage behalten"}')
    commit()
    write("locales/en.json", '{"open": "Open", "keep": "Keep 30 days"}')
    (line,) = audit_glossary("locales", since="HEAD").records()
    assert (line["file"], line["id"], line["findings"][0]["kind"]) == ("locales/de.json", "keep", "numbers")


def test_since_refuses_what_it_cannot_do():
    with pytest.raises(InputError, match="repository"):
        audit_glossary("po", since="HEAD")
    git("init")
    commit()
    for revision in ("origin/main", "--all", ""):
        with pytest.raises(InputError, match="no revision"):
            audit_glossary("po", since=revision)
    with pytest.raises(InputError, match="all of its entries"):
        audit_glossary(DE, since="HEAD", output="copy.po")


def test_a_glossary_holds_each_language_to_its_own_terms():
    write("terms.csv", "en,de,fr,Status\nopen,öffnen,déplier,\nclose,Kartoffel,fermer,forbidden\n")
    result = audit_glossary("po", glossary="terms.csv", fail_on="glossary")
    kinds = {(f.entry.y, p.kind) for f in result for p in f.problems if p.kind.endswith(" term")}
    assert kinds == {("Kartoffel", FORBIDDEN_TERM), ("Fermer", FORBIDDEN_TERM), ("Ouvrir", PREFERRED_TERM)}
    assert result.failed == 3
    write("terms.csv", "en,it\nopen,apri\n")
    with pytest.raises(InputError, match="no terms in the languages"):
        audit_glossary("po", glossary="terms.csv")
