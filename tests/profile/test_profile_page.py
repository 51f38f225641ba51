"""The report, in a real browser."""

import re

import pytest

from hf_langvec import profile_database
from hf_langvec.cli import main
from hf_langvec.profile.profiler import profile_pairs, profile_text
from hf_langvec.profile.report import write_report

PHONE, DESKTOP = {"width": 390, "height": 800}, {"width": 1200, "height": 800}


@pytest.fixture
def show(page, tmp_path):
    def show(profiles, viewport):
        write_report(profiles, tmp_path / "report.html")
        page.set_viewport_size(viewport)
        page.goto((tmp_path / "report.html").as_uri())
        return page

    return show


@pytest.fixture
def profiles(spanish_profile, invented, annotated_file):
    name = "a-very-long-file-name-with-no-space-in-it" * 2
    return [spanish_profile, profile_pairs(invented(True), "tur", name), profile_text(annotated_file("toolbox"))]


@pytest.mark.parametrize("chosen", [[0], [1], [2], [0, 1, 2], [0, 1, 2] * 2])
def test_nothing_overflows_a_phone(show, profiles, chosen):
    page = show([profiles[number] for number in chosen], PHONE)
    page.evaluate("document.querySelectorAll('details').forEach(section => section.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert (
        page.evaluate("[...document.querySelectorAll('td, th')].filter(e => e.scrollWidth > e.clientWidth + 1).length")
        == 0
    )


def test_every_line_of_the_sketch_links_to_one_visible_place(show, profiles):
    page = show(profiles, DESKTOP)
    targets = page.eval_on_selector_all(".claim a", "links => links.map(link => link.hash.slice(1))")
    assert len(targets) == sum(len(profile.claims) for profile in profiles) > 30
    visible = page.eval_on_selector_all("[id]", "all => all.filter(e => e.checkVisibility()).map(e => e.id)")
    assert all(visible.count(target) == 1 for target in targets)


def test_a_click_on_the_plural_brings_its_morphemes_into_view(show, spanish_profile):
    page = show([spanish_profile], PHONE)
    line = page.locator(".claim", has_text="The plural is a suffix")
    assert "% confidence" in line.inner_text()
    line.get_by_role("link").click()
    assert abs(page.locator(":target").bounding_box()["y"]) < 100
    assert page.locator(":target ~ table").first.locator("td").first.inner_text() == "-s suffix"


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP])
def test_texts_stand_side_by_side_topic_by_topic(show, profiles, viewport):
    cells = show(profiles, viewport).locator(".sketch tr", has_text="Subject, object and verb").locator("td")
    boxes = [cell.bounding_box() for cell in cells.all()]
    assert len({box["y"] for box in boxes}) == 1 and len({box["x"] for box in boxes}) == 3
    assert boxes[-1]["x"] + boxes[-1]["width"] <= viewport["width"]
    assert ["subject, object, verb" in text for text in cells.all_inner_texts()] == [False, True, True]


@pytest.mark.parametrize(("database", "cells"), [("uriel", ".claim"), ("wals", ".database td")])
def test_two_texts_show_the_terminals_figures(page, annotated_file, tmp_path, capsys, database, cells):
    paths = [str(annotated_file(format)) for format in ("toolbox", "conllu")]
    assert main(["profile", *paths, "--database", database, "--report", str(tmp_path / "both.html")]) == 0
    printed = re.findall(r"(?m)^ *0\.(\d\d) +(\d+)% +(\d+)%", capsys.readouterr().out)
    page.goto((tmp_path / "both.html").as_uri())
    text = " ".join(page.locator(cells).all_inner_texts())
    shown = re.findall(r"(\d+)% confidence\s+accuracy\s(\d+)%, majority\s(\d+)%", text)
    assert len(shown) == text.count("% confidence") > 10 and sorted(shown) == sorted(printed)


@pytest.mark.parametrize(("viewport", "copies"), [(PHONE, 1), (DESKTOP, 1), (PHONE, 2), (DESKTOP, 3)])
def test_the_names_of_the_texts_stay_in_view(show, profiles, viewport, copies):
    page = show([profile_database(profile, "wals") for profile in profiles] * copies, viewport)
    page.locator(".database tr").nth(20).evaluate("row => row.scrollIntoView({block: 'end'})")
    assert 0 <= page.locator(".database thead").bounding_box()["y"] < viewport["height"] / 2
    page.locator("#marking-plural-3").evaluate("heading => heading.scrollIntoView()")
    assert "toolbox.txt" in page.inner_text("#marking-plural-3")
    assert page.locator("#text-3 > h1").bounding_box()["y"] == pytest.approx(0, abs=1)


def test_markup_in_glosses_and_references_stays_text(show, annotated_file):
    path = annotated_file("toolbox")
    path.write_text(path.read_text().replace("\\ref s", "\\ref <img/src=x>").replace("-PST", "-PST.<u>x</u>"))
    page = show([profile_text(path)], DESKTOP)
    assert page.locator("img, u").count() == 0 and "<img/src=x>" in page.inner_text("body")
