"""`--glossary`: a termbase's approved and forbidden terms, in any of their forms."""

import pytest

from hf_lexrel import audit_glossary
from hf_lexrel.audit.checks.problems import TermPair
from hf_lexrel.audit.checks.terminology import Terminology, TermLink

FORBIDDEN, MISSING = ["forbidden term"], ["preferred term"]
LINKS = {
    "de": [
        ("folder", "Ordner"),
        ("folder", "Verzeichnis", "forbidden"),
        ("directory", "Verzeichnis"),
        ("home folder", "Zuhause"),
        ("account", "Profil"),
        ("account", "Konto", "deprecated"),
        ("IT", "EDV"),
        ("Settings", "Einstellungen"),
        ("Settings", "Einstellung", "forbidden"),
        ("select", "auswählen"),
        ("", "Handy", "forbidden"),
        ("file", "Datei"),
        ("tag", "Schlagwort", "", "n"),
        ("tag", "verschlagworten", "", "v"),
        ("tag", "Marke", "forbidden", "n"),
    ],
    "ru": [("folder", "папка"), ("folder", "директория", "forbidden"), ("hard disk", "жёсткий диск")],
    "ja": [("folder", "フォルダー"), ("folder", "ディレクトリ", "forbidden")],
    "lg": [("folder", "ettereka"), ("folder", "foluda", "forbidden")],
}


@pytest.mark.parametrize(
    ("language", "x", "y", "kinds"),
    [
        ("de", "Open the _folder", "_Verzeichnis öffnen", FORBIDDEN),
        ("de", "In all folders", "In allen Verzeichnissen", FORBIDDEN),
        ("de", "Folder name", "Verzeichnisname", FORBIDDEN),
        ("de", "Name of the folder", "Name des Unterordners", []),
        ("de", "Rename the folder", "Mappe umbenennen", MISSING),
        ("de", "Open the directory", "Verzeichnis öffnen", []),
        ("de", "A folder is a directory", "Ein Ordner ist ein Verzeichnis", []),
        ("de", "Open the home folder", "Zuhause öffnen", []),
        ("de", "Open {folder}", "{folder} öffnen", []),
        ("de", "All accounts", "Alle Konten", FORBIDDEN),
        ("de", "Context of the account", "Kontext des Profils", []),
        ("de", "Open it", "Öffnen", []),
        ("de", "Set the time", "Zeit stellen", []),
        ("de", "Settings", "Einstellungen", []),
        ("de", "Settings", "Einstellung", FORBIDDEN),
        ("de", "Nothing is selected", "Nichts ist ausgewählt", []),
        ("de", "Phones", "Handys", FORBIDDEN),
        ("de", "Please file a report", "Bitte melden", []),
        ("de", "Filed under Work", "Abgelegt unter Arbeit", []),
        ("de", "Failed to file the report", "Melden fehlgeschlagen", []),
        ("de", "Save to file", "In Akte speichern", MISSING),
        ("de", "Delete the file this program made", "Die Akte dieses Programms löschen", MISSING),
        ("de", "Tag this photo", "Dieses Foto verschlagworten", []),
        ("de", "Tag this photo", "Dieses Foto mit Marke versehen", MISSING),
        ("de", "Add a tag", "Marke hinzufügen", FORBIDDEN),
        ("ru", "No folders", "Нет папок", []),
        ("ru", "In the folder", "В директории", FORBIDDEN),
        ("ru", "On the hard disk", "На жёстком диске", []),
        ("ja", "Open the folder", "ディレクトリを開く", FORBIDDEN),
        ("ja", "Open the folder", "フォルダーを開く", []),
        ("lg", "The folders", "foludazo", FORBIDDEN),
    ],
)
def test_terms_are_found_in_their_forms_and_only_there(language, x, y, kinds):
    terms = Terminology([TermLink(*link) for link in LINKS[language]], ("en", language))
    assert [problem.kind for problem in terms.check(TermPair(x, y))] == kinds


@pytest.fixture
def held_to(tmp_path):
    def run(termbase, text, name="terms.csv"):
        (tmp_path / name).write_text(termbase, "utf-8")
        (tmp_path / "list.csv").write_text(text, "utf-8")
        result = audit_glossary(tmp_path / "list.csv", glossary=tmp_path / name)
        return {finding.entry.y: finding for finding in result}

    return run


def kinds(finding):
    return [problem.kind for problem in finding.problems]


def test_a_forbidden_term_is_flagged_and_a_missing_one_remarked_on(held_to, case, doubting):
    doubting({})
    text = case("glossary-use.csv")
    found = held_to("".join(text.splitlines(keepends=True)[:3]), text)
    assert {y: (one.flagged, kinds(one)) for y, one in found.items() if " " in y and one.problems} == {
        "Verzeichnis öffnen": (True, FORBIDDEN),
        "Mappe umbenennen": (False, MISSING),
    }


def test_an_approved_pair_is_not_held_against_a_string_but_the_rest_of_it_is(held_to, doubting):
    doubted = ["Tresor", "Tresor öffnen", "Tresor essen", "vault essen"]
    doubting(dict.fromkeys(doubted, "other"))
    rows = "Vault,Tresor\nOpen the vault,Tresor öffnen\nClose the vault,Tresor essen\n%s vault,%d Tresor\n"
    rows += "Folder name,Folder name\nLink,Verbidnung\nLink name,Name der Verbidnung\n"
    found = held_to("en,de\nvault,Tresor\nfolder name,Folder name\nlink,Verbidnung\n", "en,de\n" + rows)
    assert [y for y, one in found.items() if one.flagged] == ["Tresor essen", "%d Tresor"]


def test_the_termbase_is_read_in_either_direction_and_between_any_two_columns(held_to, doubting):
    doubting({})
    termbase = "de,fr,en\nOrdner,dossier,folder\n"
    found = held_to(termbase, "en,fr\nOpen the folder,Ouvrir le classeur\nMy folders,Mes dossiers\n")
    assert list(map(kinds, found.values())) == [MISSING, []]


def test_in_tbx_the_status_of_a_source_term_does_not_forbid_its_translation(held_to, doubting):
    doubting({})
    old = '<termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote>'
    english = f'<langSet xml:lang="en"><tig><term>directory</term>{old}</tig><tig><term>folder</term></tig></langSet>'
    german = f'<langSet xml:lang="de"><tig><term>Ordner</term></tig><tig><term>Mappe</term>{old}</tig></langSet>'
    termbase = f'<martif xml:lang="en"><text><body><termEntry>{english}{german}</termEntry></body></text></martif>'
    found = held_to(termbase, "en,de\nNew directory,Neuer Ordner\nFolder…,Mappe…\n", "terms.tbx")
    assert [(kinds(one), one.suggestions) for one in found.values()] == [([], ()), (FORBIDDEN, ("Ordner…",))]


def test_a_forbidden_term_is_never_suggested(held_to, doubting):
    doubting({"Banane": "other"})
    found = held_to("en,de,Status\nfolder,Mappe,forbidden\n", "en,de\nfolder,Mappe\nfolder,Ordner\nfolder,Banane\n")
    assert found["Banane"].suggestions == ("Ordner",)


TBX_NOUN = """<martif xml:lang="en"><text><body><termEntry>
<langSet xml:lang="en"><tig><term>toot</term><termNote type="partOfSpeech">noun</termNote></tig></langSet>
<langSet xml:lang="de"><tig><term>Tröt</term></tig></langSet></termEntry></body></text></martif>"""


@pytest.mark.parametrize(
    ("name", "termbase"), [("terms.csv", "en,de,Part of speech\ntoot,Tröt,Noun\n"), ("terms.tbx", TBX_NOUN)]
)
def test_a_stated_part_of_speech_is_read(held_to, doubting, name, termbase):
    doubting({})
    found = held_to(termbase, "en,de\nToot this photo,Dieses Foto teilen\nDelete the toot,Beitrag löschen\n", name)
    assert list(map(kinds, found.values())) == [[], MISSING]
