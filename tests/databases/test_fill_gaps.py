"""What `langvec fill` takes for a gap, for one value, and for a gap that it can fill."""

from pathlib import Path

import openpyxl
import pytest

from hf_langvec.fill.filler import Filler
from hf_langvec.fill.reading import read_dataset

CASES = Path(__file__).with_name("cases")


def table(tmp_path, *lines):
    path = tmp_path / "table.csv"
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def guesses(records):
    return {(record["language"], record["feature"]): record["value"] for record in records}


def test_a_second_column_of_few_values_is_no_reason_to_refuse(langvec):
    found = guesses(langvec("fill", CASES / "family-second.csv", "--folds", "0"))
    assert set(found) == {("Kazakh", "Adposition"), ("Uzbek", "Order"), ("Estonian", "Order")}
    assert (found["Kazakh", "Adposition"], found["Uzbek", "Order"]) == ("post", "SOV")


def test_columns_of_numbers_may_stand_between_columns_of_words(tmp_path):
    rows = [f"lect {letter},{number % 2},{letter * 3},{letter * 4}" for number, letter in enumerate("abcdefgh")]
    assert list(read_dataset(table(tmp_path, "Language,tone,one,two", *rows)).names) == ["tone", "one", "two"]


@pytest.mark.parametrize("other_gap", ["1", "", "?"])
def test_a_value_that_may_mark_gaps_is_refused_until_the_option_settles_it(other_gap, langvec, tmp_path):
    path = table(tmp_path, (CASES / "r-na.csv").read_text().replace("l0,1", f"l0,{other_gap}"))
    assert "gaps, pass --missing NA. If it is a value, pass --missing '?'." in langvec("fill", path, status=2)
    assert len(langvec("fill", path, "--folds", "0", "--missing", "?")) == (other_gap != "1")


def test_not_applicable_is_a_value_beside_question_marks_and_so_is_a_listed_code(tmp_path):
    text = (CASES / "r-na.csv").read_text().replace("l0,1", "l0,?").replace("NA", "N/A")
    assert "N/A" in Filler(table(tmp_path, text)).learned["F1"]
    (tmp_path / "languages.csv").write_text("ID\na\n")
    (tmp_path / "codes.csv").write_text("ID,Name\nf-0,no adjectives\n")
    (tmp_path / "values.csv").write_text("Language_ID,Parameter_ID,Value,Code_ID\na,f,NA,f-0\nb,f,1,\n")
    assert read_dataset(tmp_path).possible_gap_marks() == []


@pytest.mark.parametrize(("mark", "option"), [("NA", "NA,-"), ("-", "NA,-"), ("-99.0", "-99"), ("n/a", "N/A")])
def test_named_marks_are_gaps_like_empty_cells(mark, option, langvec, tmp_path):
    text = (CASES / "r-na.csv").read_text()
    expected = langvec("fill", table(tmp_path, text.replace("NA", "")), "--folds", "0")
    assert len(expected) == text.count("NA")
    assert langvec("fill", table(tmp_path, text.replace("NA", mark)), "--folds", "0", "--missing", option) == expected
    assert "--missing" not in langvec.output.err


@pytest.mark.parametrize("error", ["#N/A", "#REF!", "#DIV/0!", "Err:502"])
@pytest.mark.parametrize("name", ["table.csv", "table.xlsx"])
def test_a_spreadsheets_error_is_a_gap_whatever_else_marks_one(error, name, tmp_path, caplog):
    rows = [["ID", "Latitude", "f"], ["a", error, error], ["b", "60", "1"], ["c", "50", "#1"]]
    table(tmp_path, *map(",".join, rows))
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "table.xlsx")
    for missing in ([], ["?"]):
        (dataset := read_dataset(tmp_path / name, missing=missing)).warn_of_oddities()
        assert dataset.cells == {("b", "f"): {"1": 1.0}, ("c", "f"): {"#1": 1.0}}
    assert f"error ({error}) are read as gaps: 1." in caplog.text


def test_marks_are_gaps_in_long_tables_and_in_what_describes_a_language(tmp_path):
    path = table(tmp_path, "Language_ID,Parameter_ID,Value,Family,Latitude", "NA,f,NA,NA,.", "b,f,1,Uralic,60")
    dataset = read_dataset(path, missing=["NA", "."])
    assert dataset.cells == {("b", "f"): {"1": 1.0}}
    assert [entry.groups for entry in dataset.entries.values()] == [(), ("Uralic",)]


def test_a_minus_beside_a_plus_is_not_taken_for_a_gap(tmp_path):
    assert read_dataset(table(tmp_path, "ID,f", "a,+", "b,-")).possible_gap_marks() == []
    assert read_dataset(table(tmp_path, "ID,f", "a,1", "b,-")).possible_gap_marks() == ["-"]


def test_numbers_in_two_spellings_give_the_result_of_one(langvec, tmp_path):
    clean = table(tmp_path, (CASES / "mixed.csv").read_text().replace(".0", ""))
    assert langvec("fill", CASES / "mixed.csv", "--folds", "0") == langvec("fill", clean, "--folds", "0")


@pytest.mark.parametrize(
    ("spellings", "values"),
    [
        ("2 2.0 2,00 02 0.5 0.50", "0.5 2"),
        ("SOV SOV sov Sov SVO", "SOV SVO"),
        ("TRUE TRUE True 1 yes FALSE FALSE 0.0 n", "FALSE TRUE"),
        ("1.1 1.10 1,000 1", "1 1,000 1.1 1.10"),
        ("SOV sOV A a", "A SOV a sOV"),
        ("Noun-Rel-clause Noun-Rel-clause noun-rel-clause Noun–rel–Clause S-v s-V", "Noun-Rel-clause S-v s-V"),
        ("+ - - – −", "+ -"),
        ("0 1 2 no", "0 1 2 no"),
    ],
)
def test_only_spellings_of_one_value_are_merged(spellings, values, tmp_path):
    rows = (f'l{number},"{value}"' for number, value in enumerate(spellings.split()))
    (feature,) = read_dataset(table(tmp_path, "ID,f", *rows)).features()
    assert sorted(feature.labels) == values.split()


def test_values_that_cldf_explains_differently_stay_apart_and_lose_their_guard(tmp_path):
    (tmp_path / "languages.csv").write_text("ID\na\nb\nc\n")
    (tmp_path / "codes.csv").write_text("ID,Name\nf-1,verb first\nf-2,object first\n")
    (tmp_path / "values.csv").write_text("Language_ID,Parameter_ID,Value,Code_ID\na,f,Vo,f-1\nb,f,VO,f-2\nc,f,'-ing,\n")
    assert set(read_dataset(tmp_path).features()[0].labels) == {"Vo", "VO", "-ing"}


def test_a_feature_with_one_value_is_not_predicted_and_keeps_its_documented_cells(langvec, read_csv, tmp_path):
    assert langvec("fill", CASES / "presences.csv", "--folds", "0", "--output", tmp_path / "out.csv") == []
    assert "Only one value occurs in p, t, b" in langvec.output.err and "left to predict" not in langvec.output.err
    assert [row["source"] for row in read_csv(tmp_path / "out.csv")] == ["documented"] * 178


def test_presences_alone_are_refused_with_the_reason(langvec, tmp_path):
    rows = [line for line in (CASES / "presences.csv").read_text().splitlines() if "tone" not in line]
    assert "write the absences too" in langvec("fill", table(tmp_path, *rows), status=2)


def test_signed_and_spoken_languages_get_only_their_own_features(tmp_path):
    spoken = [f"l{number},,{number % 2},{number % 3},?" for number in range(12)]
    signed = ["ASL,ase,?,?,one", "BSL,bfi,?,1,two", "Ruritanian Sign Language,,?,?,?"]
    path = table(tmp_path, "ID,ISO,tone,order,hands", *spoken, *signed, "new,,?,?,?", "x,und,?,?,?", "y,std,?,?,?")
    assert set(guesses(Filler(path).fill().records())) == {
        *(("ASL", "order"), ("Ruritanian Sign Language", "order"), ("Ruritanian Sign Language", "hands")),
        *(("new", "tone"), ("new", "order")),
    }
