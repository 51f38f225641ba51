"""`langvec profile --database` and `--output`."""

import csv
import json
from dataclasses import replace
from pathlib import Path

import pycldf
import pytest

from hf_crosslingual import InputError
from hf_langvec import profile_database, profile_text, write_report
from hf_langvec.cli import main

SPANISH = str(Path(__file__).parents[2] / "examples" / "data" / "spanish-gospels.txt.xz")


def labels(result, keys):
    return {key: result.features[key].cell.label for key in keys}


@pytest.mark.parametrize("database, feature, value", [("wals", "85A", "2"), ("grambank", "GB020", "1")])
def test_the_command_answers_in_the_databases_own_terms(database, feature, value, tmp_path, capsys):
    assert main(["profile", SPANISH, "--database", database, "--json", "--output", str(tmp_path)]) == 0
    cell = json.loads(capsys.readouterr().out)["features"][feature]
    assert (cell["value"], cell["source"]) == (value, "predicted") and 0.8 < cell["probability"] < 1
    dataset = pycldf.Dataset.from_metadata(tmp_path / "StructureDataset-metadata.json")
    assert dataset.validate() and {row["Value"] for row in dataset["ValueTable"]} == {None}


@pytest.mark.parametrize("database", ["uriel", "wals"])
def test_a_language_with_only_a_glottocode_can_be_named(database, annotated_file, capsys):
    path = str(annotated_file("toolbox"))
    assert main(["profile", path, "--database", database, "--language", "Bularnu", "--json"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert (record["given"], record["language"]) == ("Bularnu", "bula1255")


def test_several_texts_export_under_their_paths(annotated_file, tmp_path):
    paths = [str(annotated_file(format)) for format in ("toolbox", "conllu")]
    assert main(["profile", *paths, "--language", "tur,tur", "--output", str(tmp_path / "out.csv")]) == 0
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert {row["source"] for row in rows} == {"predicted"}
    orders = [(row["language"], row["value"], row["evidence"]) for row in rows if row["feature"] == "S_SOV"]
    assert orders == [(path, "1", "annotation") for path in paths]


@pytest.mark.parametrize("format", ["toolbox", "conllu"])
def test_annotation_settles_values_without_any_english(annotated_file, format):
    profile = profile_text(annotated_file(format, ""))
    wals, grambank = (profile_database(profile, name) for name in ("wals", "grambank"))
    expected = {"81A": "SOV", "83A": "OV", "33A": "Plural suffix", "51A": "Case suffixes", "112A": "Negative affix"}
    assert labels(wals, expected) == expected and wals.sketch().keys() >= expected.keys()
    assert labels(grambank, ["GB131", "GB133"]) == {"GB131": "absent", "GB133": "present"}
    assert wals.features["81A"].cell.evidence == ("annotation",)
    assert sum(wals.features["81A"].cell.distribution.values()) == pytest.approx(1, abs=0.01)
    assert not wals.features["95A"].cell.label.startswith("VO")


@pytest.mark.parametrize("share_before", [0.1, 0.37, 0.9])
def test_no_database_contradicts_the_sketchs_order(spanish_profile, share_before):
    evidence = spanish_profile.evidence
    numerals = replace(evidence.orders["numeral"], cases=100, share_before=share_before)
    profile = replace(spanish_profile, gathered=replace(evidence, orders=evidence.orders | {"numeral": numerals}))
    plausible = {"S_NUMERAL_AFTER_NOUN": replace(profile.features["S_NUMERAL_AFTER_NOUN"], probability=0.7)}
    profile = replace(profile, features=profile.features | plausible)
    statement, value = {0.1: ("after", "2"), 0.37: ("either side", "3"), 0.9: ("before", "1")}[share_before]
    assert statement in next(claim.statement for claim in profile.claims if claim.topic == "Numerals")
    wals, grambank = (profile_database(profile, name) for name in ("wals", "grambank"))
    assert wals.features["89A"].cell.value == value and grambank.features["GB024"].cell.value in (value, "3")
    assert ("89A" in wals.sketch()) == (share_before == 0.9)  # where the model is overruled, no value is sure


def test_the_page_links_a_databases_values_to_their_evidence_on_a_phone(
    page, spanish_profile, annotated_file, tmp_path
):
    profiles = [spanish_profile, profile_text(annotated_file("toolbox"))]
    write_report([profile_database(profile, "wals") for profile in profiles], tmp_path / "report.html")
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((tmp_path / "report.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    cells = page.locator(".database tr", has_text="83A").locator("td").all_inner_texts()
    assert [cell.split()[0] for cell in cells] == ["VO", "OV"]
    targets = page.eval_on_selector_all(".database a", "links => links.map(link => link.hash.slice(1))")
    assert len(targets) > 10 and set(targets) <= set(page.eval_on_selector_all("[id]", "all => all.map(e => e.id)"))


def test_one_report_does_not_mix_databases(spanish_profile, tmp_path):
    with pytest.raises(InputError, match="different databases"):
        write_report([spanish_profile, profile_database(spanish_profile, "wals")], tmp_path / "report.html")
