import csv
import lzma

import numpy as np
import pycldf
import pytest

from hf_langvec import find_features, get_languages, get_values
from hf_langvec.databases.exclusions import find_exclusions
from hf_langvec.databases.sounds import ipa
from hf_langvec.databases.wals_grambank import load_database
from hf_langvec.plots.world import world_map
from hf_langvec.shipped_tables import DATABASE_TABLES


def test_documented_values_are_the_databases_own_and_credit_their_source(langvec):
    japanese, irish = langvec("features", "Japanese", "gle", "--database", "wals")
    cell = japanese["features"]["81A"]
    assert (japanese["given"], japanese["language"], len(japanese["features"])) == ("Japanese", "jpn", 192)
    assert (cell["value"], cell["label"], cell["probability"], cell["source"]) == ("1", "SOV", 1, "documented")
    assert "Dryer" in cell["evidence"][1] and "Shibatani-1990" in cell["evidence"][2]
    assert irish["features"]["81A"]["label"] == "VSO"
    (english,) = langvec("features", "eng", "--feature", "gb020", "--feature", "GB024")
    assert [(cell["value"], cell["label"]) for cell in english["features"].values()] == [
        ("1", "present"),
        ("1", "Num-N"),
    ]


@pytest.mark.parametrize("database", ["wals", "grambank"])
def test_a_prediction_is_one_distribution_and_never_certain(database):
    (answer,) = get_values("Bhojpuri", database).languages
    predicted = [cell for cell in answer.cells.values() if cell.source == "predicted"]
    assert predicted
    for cell in predicted:
        assert sum(cell.distribution.values()) == pytest.approx(1, abs=0.002)
        assert cell.probability == cell.distribution[cell.value] == max(cell.distribution.values()) < 1


def test_undocumented_languages_get_what_their_grammars_say():
    orders = {"Aragonese": "SVO", "Gagauz": "SVO SOV", "Karakalpak": "SOV", "Awadhi": "SOV", "Tswa": "SVO"}
    for answer, order in zip(get_values(orders, features="81A").languages, orders.values(), strict=True):
        assert answer.cells["81A"].label in order.split()


def test_a_feature_meant_for_other_languages_is_marked_and_left_out_of_lists(langvec):
    (japanese,) = langvec("features", "jpn", "--database", "wals")
    assert [japanese["features"][key]["applicable"] for key in ("144D", "139A", "144L")] == [False, False, True]
    assert "144D" not in langvec("features", "jpn", "--database", "wals", as_json=False)
    assert "jpn" not in [record["language"] for record in langvec("languages", "--feature", "144D", "--area", "Japan")]


def test_dialects_and_languages_without_an_iso_code_work(langvec):
    dialect, language, entry = langvec("features", "akla1241", "Old Kannada", "wals:gzu", "--database", "wals")
    assert (dialect["language"], dialect["name"]) == ("akla1241", "Kailibo Aklanon")
    assert dialect["features"]["81A"]["evidence"][-1] == "via Aklanon (akl)"
    assert (language["language"], language["features"]["83A"]["label"]) == ("oldk1250", "OV")
    assert entry["name"] == "German (Zurich)"


@pytest.mark.parametrize("database", ["wals", "grambank"])
def test_every_row_is_reached_by_its_own_code(database):
    source = load_database(database)
    assert [source.row_of(source.language(row).code) for row in range(len(source))] == list(range(len(source)))


def test_words_and_ipa_find_features(langvec):
    found = {record["feature"] for record in langvec("features", "--search", "ergativity")}
    assert {"98A", "GB409", "S_ERGATIVE_VS_ABSOLUTIVE_MARK"} <= found and "81A" not in found
    (basque,) = langvec("features", "eus", "--database", "grambank", "--feature", "ergative")
    assert basque["features"]["GB409"]["label"] == "present"
    assert [feature.id for feature in find_features("ŋ")] == ["INV_VELAR_NASAL"]
    assert "voiceless uvular plosive /q/" in langvec("features", "kal", "--group", "inventory", as_json=False)


def test_every_single_sound_has_its_ipa():
    sounds = [each.id for each in find_features("inventory", "uriel") if each.name.startswith("There is")]
    assert len(sounds) > 110 and all(ipa(sound) and "-" not in ipa(sound) for sound in sounds)
    assert ipa("INV_VOICELESS_ALVEOLAR_PLOSIVE_WITH_VOICELESS_ALVEOLAR_LATERAL_FRICATIVE") == "/t͡ɬ/"
    assert (ipa("INV_OPEN_MID_BACK_ROUNDED_VOWEL"), ipa("S_SOV")) == ("/ɔ/", "")


def test_languages_lists_the_documented_before_the_predicted(langvec):
    records = langvec("languages", "--feature", "81A=OVS")
    sources = [record["features"]["81A"]["source"] for record in records]
    assert sources == ["documented"] * 11 + ["predicted"] * (len(records) - 11)  # WALS's chapter 81 counts 11
    assert "hix" in [record["language"] for record in records[:11]]
    assert records == langvec("languages", "--feature", "81a = 5")


@pytest.mark.parametrize(
    "arguments, inside, outside",
    [
        ("--feature 81A=VSO --family Celtic", "gle", "bre"),
        ("--feature 81A=VSO,SVO --area eurasia", "eng", "swh"),
        ("--feature 81A=SOV --feature GB409=yes", "eus", "jpn"),
        ("--feature S_VSO=yes --area IE", "gle", "cym"),
        ("--feature 13A --family Bantu", "zul", "yor"),
        ("--family ural1272", "fin", "swe"),
    ],
)
def test_conditions_families_and_areas_narrow_the_list(arguments, inside, outside, langvec):
    codes = [record["language"] for record in langvec("languages", *arguments.split())]
    assert inside in codes and outside not in codes


def test_the_map_draws_documented_values_filled_and_predicted_ones_hollow(langvec, tmp_path):
    answers = get_languages("83A=OV", family="Turkic")
    _, hollow, solid = world_map(answers).axes[0].collections
    documented = [answer.language for answer in answers.languages if answer.is_documented]
    assert len(hollow.get_offsets()) > 0 == len(hollow.get_facecolors())
    np.testing.assert_allclose(solid.get_offsets()[:, 1], [language.latitude for language in documented])
    langvec("languages", "--feature", "81A=OSV", "--area", "Iceland", "--map", tmp_path / "empty.svg")
    assert "<svg" in (tmp_path / "empty.svg").read_text()


@pytest.mark.parametrize("place", [{"area": "Peru"}, {"family": "Romance"}, {"family": "Turkic"}, {}])
def test_a_map_has_land_under_its_languages(place):
    land, *layers = world_map(get_languages("87A", source="documented", **place)).axes[0].collections
    points = np.vstack([layer.get_offsets() for layer in layers])
    on_land = np.any([path.contains_points(points) for path in land.get_paths() if len(path) > 200], axis=0)
    assert on_land.mean() > (0.7 if place.get("area") is None else 0.97)


@pytest.mark.parametrize(
    "command",
    ["features deu wals:gzu aab deu --database wals", "features hin --group syntax", "languages --feature GB024=both"],
)
def test_exports_are_valid_and_agree_with_each_other(command, langvec, read_csv, tmp_path):
    langvec(*command.split(), "--output", tmp_path / "out.csv")
    langvec(*command.split(), "--output", tmp_path / "cldf" / "mine.json")
    dataset, rows = pycldf.Dataset.from_metadata(tmp_path / "cldf" / "mine.json"), read_csv(tmp_path / "out.csv")
    assert dataset.validate()
    assert {row["source"] for row in rows} == {"documented", "predicted"}
    documented = [row["value"] if row["source"] == "documented" else None for row in rows]
    assert [row["Value"] for row in dataset["ValueTable"]] == documented


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("features hin --feature 81A --database grambank", "--database wals"),
        ("features hin --feature 81Z", "Nearest names: 81"),
        ("features hin --feature evidentiality", "Try --database wals"),
        ("features hin --feature GB158", "not shipped"),
        ("features hin --database wals --group inventory", "Its groups are"),
        ("features bula1255", "--database wals or --database grambank"),
        ("features indo1319 --database wals", "is the group Indo-European"),
        ("features ase --database grambank", "Sign Language"),
        ("languages --feature 81A=XYZ", "5  OVS"),
        ("languages --feature ergative", "GB409"),
        ("languages --family Uralik", "Nearest names: Uralic"),
        ("languages --area Atlantis", "Papunesia"),
        ("languages --feature 81A --map map.docx", ".png"),
    ],
)
def test_a_bad_question_gets_a_message_that_helps(arguments, message, langvec):
    assert message in langvec(*arguments.split(), status=2)


def test_the_shipped_files_stay_small():
    assert sum(path.stat().st_size for path in DATABASE_TABLES.iterdir()) < 6_000_000


@pytest.mark.shared
def test_every_value_of_wals_is_shipped(shared_data):
    wals = load_database("wals")
    shipped = {
        (entry, *cell) for row, entry in enumerate(wals.entry_ids) for cell in wals.documented_values(row).items()
    }
    with lzma.open(shared_data / "wals" / "values.csv.xz", "rt", encoding="utf-8") as file:
        assert shipped == {(row["Language_ID"], row["Parameter_ID"], row["Value"]) for row in csv.DictReader(file)}


def test_no_likely_prediction_of_wals_is_excluded_by_another_value():
    wals = load_database("wals")
    exclusions = find_exclusions(wals.values, wals.columns)
    for row in range(0, len(wals), 97):
        cells = wals.cells(row, range(len(wals.features)))
        sure = {key: cell for key, cell in cells.items() if cell.applicable and cell.probability > 0.6}
        places = [wals.columns.starts[wals.positions[key]] + int(cell.value) - 1 for key, cell in sure.items()]
        predicted = [place for place, cell in zip(places, sure.values(), strict=True) if cell.source == "predicted"]
        assert not exclusions[np.ix_(predicted, places)].any(), wals.language(row)
