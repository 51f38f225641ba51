"""Files on which a reader once took the wrong cells, through each reader that users meet."""

import gzip
import os
import threading
from pathlib import Path

import openpyxl
import pytest

from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import TableOptions
from hf_crosslingual.tables.writing import open_table
from hf_crosslingual.text import tidy
from hf_langvec.texts.sentence_pairs import read_pair_table
from hf_lexrel.data.dictionaries import load_dictionary
from hf_lexrel.data.pairs import read_pairs
from hf_lexrel.termbases.glossaries import read_glossary

CASES = Path(__file__).parent / "cases"
FIRST_ENTRIES = {
    "id-de-fr.csv": [("Hund", "chien")],
    "english-pos-dholuo.csv": [("dog", "guok")],
    "term-pos-def.csv": [("dog", "Hund")],
    "source-language-column.csv": [("dog", "Hund")],
    "export-header.csv": [("door", "porta"), ("wall", "muro"), ("open", "aprire")],
    "merged-source-target.xlsx": [("dog", "Hund")],
    "merged-down.xlsx": [("dog", "Hund"), ("dog", "Köter"), ("cat", "Katze")],
    "strict.xlsx": [("dog", "perro"), ("day", "2020-03-01")],
    "colon.txt": [("dog", "Hund")],
}


def entries(path):
    return [(entry.x, entry.y) for entry in read_glossary(path)]


@pytest.mark.parametrize(("name", "expected"), FIRST_ENTRIES.items())
def test_the_terms_are_found(name, expected):
    assert entries(CASES / name)[: len(expected)] == expected
    assert [pair[:2] for pair in read_pairs(CASES / name)][: len(expected)] == expected


@pytest.mark.parametrize("name", ["source-language-column.csv", "merged-source-target.xlsx"])
def test_columns_of_languages_give_the_languages(name):
    assert {(entry.x_language, entry.y_language) for entry in read_glossary(CASES / name)} == {("en", "de")}


def test_a_short_row_is_one_incomplete_entry():
    assert [entry for entry in entries(CASES / "short-row.csv") if not all(entry)] == [("## furniture", "")]


def test_a_stray_comma_is_refused_without_a_header_too(tmp_path):
    (tmp_path / "t.csv").write_text("dog,Hund\ncat,Katze\nyes, please,ja bitte\ntree,Baum\n")
    for read in (read_pairs, read_glossary):
        with pytest.raises(InputError, match="line 3: found 3 columns"):
            list(read(tmp_path / "t.csv"))


def test_a_cell_that_shows_nothing_is_empty():
    assert entries(CASES / "invisible.tsv")[0] == ("tree", "")
    assert {tidy(text) for text in ("\u200d", "\u202a \u202c", "\u3164", "\ufe0f", "\x01")} == {""}
    assert tidy("می\u200cروم") == "می\u200cروم"


def test_characters_that_xml_forbids_go_into_a_workbook(tmp_path):
    rows = [entry.cells for entry in read_glossary(CASES / "nonchar.csv", TableOptions(header=True, columns=(1, 2)))]
    with open_table(tmp_path / "out.xlsx", "Audit") as write:
        for row in rows:
            write(row)
    assert entries(tmp_path / "out.xlsx")[0] == ("<script>alert(1)</script>", '"><b id=zz>x</b>')


def test_ids_are_no_sentences():
    assert next(read_pair_table(CASES / "sent-tatoeba.tsv", TableOptions())) == ("The dog sleeps.", "El perro duerme.")


def test_a_dictionary_is_read_from_english_wherever_it_stands():
    assert load_dictionary(CASES / "dict-foreign-first.csv") == {"dog": ["Hund"], "cat": ["Katze"]}
    assert load_dictionary(CASES / "dict-foreign-first.csv", TableOptions(columns=(1, 2)))["hund"] == ["dog"]


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "name",
    [
        "merged-down.xlsx",
        "pairs.ods",
        "pairs.xls",
        "colon.txt",
        "../../audit/cases/dct.tbx",
        "../../audit/cases/tiny.po",
    ],
)
def test_a_pipe_reads_like_its_file(tmp_path, name, compress):
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=(tmp_path / "pipe").write_bytes, args=[compress((CASES / name).read_bytes())]).start()
    assert entries(tmp_path / "pipe") == entries(CASES / name)


def saved(tmp_path, text):
    (tmp_path / "terms.csv").write_text(text.replace(" / ", "\n") + "\n", encoding="utf-8")
    return tmp_path / "terms.csv"


@pytest.mark.parametrize(
    "text",
    [
        "Term,Word class,Meaning / dog,Substantiv,Hund / run,Verb,laufen",
        "Word,Type,Meaning / dog,animals,Hund / run,sport,laufen",
        "dog,NOUN,Hund / the,DET,der / Rome,PROPN,Rom / in,ADP,in",
        "en,de,fr / dog,Hund,chien / cat,Katze,chat",
        "en,id,pos / dog,Hund,noun / cat,Katze,noun",
        "yue,cmn,pos / dog,Hund,noun / cat,Katze,noun",
        "English,German, / dog,Hund, / source,Quelle,note",
        "1,eng,dog,5,deu,Hund / 2,eng,cat,6,deu,Katze",
        "eng,deu,dog,Hund / eng,deu,cat,Katze",
        "1,dog,5,Hund,by Ann / 2,cat,6,Katze,by Bo",
    ],
)
def test_other_columns_are_passed_over(tmp_path, text):
    assert entries(saved(tmp_path, text))[0] == next(iter(read_pairs(saved(tmp_path, text))))[:2] == ("dog", "Hund")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("English,German, / source,Quelle,note / dog,Hund,", ("source", "Quelle")),
        ("CO2,Kohlendioxid,chem / H2O,Wasser,chem / O2,Sauerstoff,chem", ("CO2", "Kohlendioxid")),
    ],
)
def test_terms_that_look_like_headings_or_ids_are_kept(tmp_path, text, first):
    assert entries(saved(tmp_path, text))[0] == first


@pytest.mark.parametrize(
    "text",
    [
        "Begriff,Wortart,Übersetzung / Hund,Substantiv,dog / laufen,Verb,run",
        "UID,Vernacular,National,Category,Audio / a1b1cd,guok,mbwa,animals,a.wav / zz9q,paka,paka,animals,b.wav",
        "English,Plural,Comment / dog,dogs,a pet / cat,cats,",
        "English,Standard,Dholuo / dog,ISO x,guok / cat,ISO y,paka",
        "Sana,Luokka,Käännös / " + " / ".join(f"sana {letter},nomini,word {letter}" for letter in "abcdefg"),
    ],
)
def test_columns_that_may_not_be_the_terms_are_refused(tmp_path, text):
    for read in (entries, read_pairs):
        with pytest.raises(InputError, match="columns="):
            list(read(saved(tmp_path, text)))


def test_no_above_words_is_norwegian(tmp_path):
    glossary = read_glossary(saved(tmp_path, "en,de,no / dog,Hund,bikkje"))
    assert ([entry.y for entry in glossary], glossary.header) == (["Hund", "bikkje"], ["en", "de", "no"])


def test_a_row_that_only_merged_cells_reach_is_empty(tmp_path):
    sheet = openpyxl.Workbook().active
    for row in (["English", "German", "Notes"], [], ["dog", "Hund", "a pet"], [], ["cat", "Katze"]):
        sheet.append(row)
    for cells in ("A1:A2", "B1:B2", "C3:C4"):
        sheet.merge_cells(cells)
    sheet.parent.save(tmp_path / "terms.xlsx")
    assert entries(tmp_path / "terms.xlsx") == [("dog", "Hund"), ("cat", "Katze")]
