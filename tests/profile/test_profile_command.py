import csv
import json
import random
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from hf_langvec.cli import main
from hf_langvec.databases.descriptions import describe_feature
from hf_langvec.databases.uriel import load_uriel
from hf_langvec.profile.prediction import Prediction
from hf_langvec.profile.profiler import profile_bible, profile_pairs, profile_text
from hf_langvec.profile.report import render_report
from hf_langvec.texts.bibles import Bible

EXAMPLE = str(Path(__file__).parents[2] / "examples" / "data" / "spanish-gospels.txt.xz")


def run(capsys, *arguments):
    assert main(["profile", "--json", *map(str, arguments)]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def write_table(path, rows, encoding="utf-8", delimiter="\t"):
    with open(path, "w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


def test_a_bible_gets_every_feature_and_its_relatives(spanish_profile):
    record = spanish_profile.to_dict()
    assert list(record["features"]) == load_uriel().features.tolist()
    assert all(0 < cell["probability"] < 1 and cell["source"] == "predicted" for cell in record["features"].values())
    prepositions = record["features"]["S_ADPOSITION_BEFORE_NOUN"]
    assert prepositions["probability"] > 0.9 and prepositions["accuracy"] > prepositions["majority_accuracy"] + 20
    assert [near["language"] for near in record["nearest"][:2]] == ["spa", "por"]
    assert record["warnings"] == []


@pytest.mark.parametrize("head_final", [True, False])
def test_an_unseen_language_gets_its_word_order_from_sentence_pairs(invented, head_final):
    features = profile_pairs(invented(head_final)).features
    for name in ("S_OBJECT_BEFORE_VERB", "S_ADPOSITION_AFTER_NOUN"):
        assert (features[name].probability > 0.5) == head_final


def test_pairs_give_one_result_whatever_the_file_and_its_name(tmp_path, capsys, invented):
    pairs = invented(True, 60)
    paths = [
        write_table(tmp_path / "eng.tsv", pairs),
        write_table(tmp_path / "jpn.csv", [("English", "Translation"), *pairs], "utf-16", ";"),
        write_table(tmp_path / "swapped.csv", [pair[::-1] for pair in pairs], "utf-8-sig", ","),
    ]
    for name, side in (("en", 0), ("xx", 1)):
        (tmp_path / name).write_text("\n".join(pair[side] for pair in pairs) + "\n" * side * 3)
    records = run(capsys, *paths) + run(capsys, tmp_path / "xx", "--english", tmp_path / "en")
    assert [record["path"] for record in records] == [*map(str, paths), str(tmp_path / "xx")]
    assert all(record["features"] == records[0]["features"] for record in records)
    assert "Little text" in records[0]["warnings"][0]


def test_neighbours_move_the_prediction_but_documented_values_stay_apart(tmp_path, capsys, invented):
    path = write_table(tmp_path / "pairs.tsv", invented(True, 30))

    def tone(*options):
        return run(capsys, path, *options)[0]["features"]["P_TONE"]

    yoruba, finnish = tone("--language", "Yoruba"), tone("--language", "fin")
    assert yoruba["probability"] > tone()["probability"] > finnish["probability"]
    assert (yoruba["source"], yoruba["documented"]) == ("predicted", 1)
    assert tone("--family", "Otomanguean")["probability"] > tone("--family", "Uralic")["probability"]
    lagos, helsinki = ("--latitude", 6.5, "--longitude", 3.4), ("--latitude", 60, "--longitude", 25)
    assert tone(*lagos)["probability"] > tone(*helsinki)["probability"]


def test_shuffled_verses_give_a_warning_and_no_grammar(spanish):
    texts = random.Random(0).sample(list(spanish.verses.values()), len(spanish.verses))
    profile = profile_bible(Bible(dict(zip(spanish.verses, texts, strict=True))))
    assert "misaligned" in profile.warnings[0]
    assert profile.sketch() and all(name.startswith("P_") for name in profile.sketch())
    assert (profile.findings, profile.markings, profile.features["S_SVO"].source) == ([], [], "base rate")


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("41001001\tuno\n41001002\tdos\n", [], "too little text"),
        ("just\nsome\nlines\n", [], "--english"),
        ("uno\ndos\n", ["--english", EXAMPLE], "after .* has ended"),
        ("".join(f"palabra {n}\tsana {n}\n" for n in range(40)), ["--format", "pairs"], "neither side looks like"),
        ("".join(f"41001{n:03}\t...\n" for n in range(1, 40)), [], "found no verse with text"),
        ("".join(f"41001{n:03}\tMRK 1:{n}\n" for n in range(1, 40)), [], "not a list of references"),
        ("", [], "is empty. Give a file that holds a translation.$"),
        ("", ["--family", "Bantu"], "Nearest names: Narrow Bantu"),
        ("", ["--language", "Swahilli"], "Swahili"),
        ("", ["--language", "fin", "--family", "Uralic"], "--language with --family"),
    ],
    ids=range(10),
)
def test_bad_input_gives_one_message_and_no_report(tmp_path, capsys, content, options, message):
    (tmp_path / "text.txt").write_text(content)
    assert main(["profile", str(tmp_path / "text.txt"), "--report", str(tmp_path / "out.html"), *options]) == 2
    output = capsys.readouterr()
    assert re.search(message, output.err) and not output.out and not (tmp_path / "out.html").exists()


def test_wrong_paths_are_refused_before_any_work(tmp_path, capsys):
    book = tmp_path / "MRK.usfm"
    book.write_text("precious")
    for arguments in (["--report", book], ["--report", tmp_path], [tmp_path / "missing"]):
        assert main(["profile", EXAMPLE, *map(str, arguments)]) == 2
    assert book.read_text() == "precious" and not capsys.readouterr().out


def test_a_verdict_follows_the_percentage_that_is_shown():
    assert (Prediction(0.896, 95, 60).percent, Prediction(0.896, 95, 60).verdict) == (90, "yes")


def test_the_report_names_folders_only_to_tell_texts_apart(spanish_profile):
    first, second = (replace(spanish_profile, path=f"{folder}/mark.txt") for folder in ("private", "other"))
    assert "private/" not in render_report([first])
    assert "private/mark.txt" in render_report([first, second])


def test_the_report_shows_verses_and_needs_no_other_file(spanish_profile):
    page = render_report([spanish_profile])
    adposition = next(finding for finding in spanish_profile.findings if finding.relation == "adposition")
    assert adposition.share_before > 0.85
    for example in adposition.examples:
        verse = "".join(piece for piece, _ in example.translation)
        assert verse in spanish_profile.text.texts and example.reference in page
        assert [role for _, role in example.translation if role] == ["dependent", "head"]
    assert "There are prepositions" in page
    assert not re.search(r'src=|href="[^#]|url\(|<script', page)


def test_markup_in_a_text_stays_text(invented):
    page = render_report([profile_pairs([(e, f + " <script>") for e, f in invented(True, 100)], name="<img>")])
    assert "&lt;script&gt;" in page and "<script>" not in page and "<img>" not in page


def test_every_feature_has_a_description_of_its_own():
    descriptions = {describe_feature(name) for name in load_uriel().features.tolist()}
    assert len(descriptions) == 289 and not any("_" in text for text in descriptions)
    assert "There is a near-open front unrounded vowel" in descriptions


def test_the_command_writes_a_report_and_imports_no_torch(tmp_path):
    code = "import sys; from hf_langvec.cli import main; sys.exit(main(sys.argv[1:]) or 'torch' in sys.modules)"
    command = [sys.executable, "-c", code, "profile", EXAMPLE, "--report", tmp_path / "out.html"]
    assert "S_ADPOSITION_BEFORE_NOUN" in subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert "Word order: the evidence" in (tmp_path / "out.html").read_text(encoding="utf-8")


@pytest.mark.shared
def test_one_gospel_in_an_unseen_language_and_script(shared_data):
    profile = profile_text(shared_data / "bible-formats" / "ces" / "Gujarati-NT.xml")
    assert profile.features["S_SOV"].probability > 0.8
    assert profile.nearest[0].family == "Indo-European"


@pytest.mark.parametrize("options", [["--language", "tur,und"], ["--language", "Turkish", "--language", "und"]])
def test_each_text_takes_its_own_language(options, annotated_file, capsys):
    first, second = annotated_file("toolbox"), annotated_file("conllu")
    together = run(capsys, first, second, *options)
    alone = run(capsys, first, "--language", "tur") + run(capsys, second)
    assert [record["language"] for record in together] == ["tur", None]
    assert [record["features"] for record in together] == [record["features"] for record in alone]


@pytest.mark.parametrize(
    "options", [["--language", "spa"], ["--language", "spa,por,fra"], ["--family", "Turkic"], ["--latitude", "3"]]
)
def test_one_language_is_not_applied_to_two_texts(options, capsys):
    assert main(["profile", EXAMPLE, EXAMPLE, *options]) == 2
    printed = capsys.readouterr()
    assert f"{options[0]} once for each text" in printed.err and not printed.out


@pytest.mark.parametrize(("database", "sound", "order"), [("uriel", "P_TONE", "S_SOV"), ("wals", "13A", "81A")])
def test_a_sign_language_gets_no_sounds_beside_a_spoken_one(database, sound, order, annotated_file, capsys, tmp_path):
    paths, page = [annotated_file("conllu"), annotated_file("toolbox")], tmp_path / "page.html"
    signed, spoken = run(capsys, *paths, "--language", "swl,tur", "--database", database, "--report", page)
    assert sound not in signed["features"] and sound in spoken["features"] and order in signed["features"]
    assert not [claim for claim in signed["sketch"] if (claim["feature"] or "").startswith("P_")]
    assert "P_TONE" in page.read_text(encoding="utf-8")
    run(capsys, paths[0], "--language", "swl", "--report", page)
    assert "Phonology" not in page.read_text(encoding="utf-8")


def test_a_page_replaces_only_an_earlier_page(annotated_file, capsys, tmp_path):
    text, page = annotated_file("conllu"), tmp_path / "index.html"
    page.write_text("<title>My site</title>")
    for report, options in ((page, []), (text, ["--overwrite"])):
        before = report.read_bytes()
        assert main(["profile", str(text), "--report", str(report), *options]) == 2
        assert report.read_bytes() == before
    both = str(tmp_path / "both.csv")
    assert main(["profile", str(text), "--report", both, "--output", both]) == 2
    run(capsys, text, "--report", page, "--overwrite")
    run(capsys, text, "--report", page)
    assert "Typological profile" in page.read_text(encoding="utf-8")
