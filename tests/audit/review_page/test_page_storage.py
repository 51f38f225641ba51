"""What the browser keeps, and how it meets a decisions file, an edited glossary and another file at the same path."""

import hashlib
import json
import os
import random
import signal
import threading
import time

import pytest

OTHER_FILE = "English,Spanish,Topic\ncat,mesa,pets\nsun,luna,sky\nsea,pan,food\n"
CATALOGUE = 'msgid "Open "\nmsgstr "Zu "\n\nmsgid "Close"\nmsgstr "Auf"\n'


def delete_lines(path, word):
    lines = path.read_text("utf-8").splitlines(keepends=True)
    path.write_text("".join(line for line in lines if word not in line), "utf-8")


def test_what_is_changed_after_a_download_outlasts_a_new_page(review, page):
    review()
    for term in ("mesa", "frío", "animal"):
        review.press(term, "Accept")
    first = review.download()
    review.correct("mesa", "gato")
    review.press("frío", "Accept")  # takes it back
    review.again(*first)
    assert review.decided() == {"mesa": "gato", "animal": "accepted"}
    assert page.inner_text("#waiting") == "2 changes not downloaded"
    assert review.row("mesa").locator(".in-file").text_content() == "In the decisions file: accepted"
    assert review.downloaded("y", "decision") == [("animal", "accepted"), ("mesa", "corrected")]
    assert page.inner_text("#waiting") == ""


@pytest.mark.parametrize("with_decisions", [True, False])
def test_second_thoughts_outlast_writing_the_first_ones_into_the_file(review, tmp_path, with_decisions):
    text = CATALOGUE + "".join(f'\nmsgid "word{n}"\nmsgstr "palabra{n}"\n' for n in range(4))
    review(text, name="de.po")
    review.correct("Zu", "Offen")
    review.correct("Auf", "Schließen")
    review.write_back()
    review.correct("Zu", "Öffnen")
    review.press("Auf", "Accept")
    review.again(*(["--decisions", tmp_path / "decisions.csv"] if with_decisions else []))
    assert review.decided() == {"Offen ": "Öffnen ", "Schließen": "Auf"}
    assert review.write_back() == text.replace("Zu ", "Öffnen ")


def test_an_older_download_sets_later_decisions_aside_and_says_so(review, page):
    review()
    review.press("mesa", "Accept")
    first = review.download()
    review.correct("mesa", "gato")
    review.download("decisions (1).csv")
    review.again(*first)
    assert review.decided() == {"mesa": "accepted"}
    page.get_by_role("button", name="Use 1 decision here").click()
    page.reload()
    assert (review.decided(), page.is_visible("#set-aside")) == ({"mesa": "gato"}, False)


def test_lines_deleted_from_the_decisions_file_stay_deleted(review):
    review()
    review.press("mesa", "Accept")
    review.press("frío", "Reject")
    option, path = review.download()
    delete_lines(path, "mesa")
    review.again(option, path)
    assert review.decided() == {"frío": "rejected"}
    assert review.downloaded("y") == [("frío",)]

    review.press("animal", "Accept")
    review.download()
    delete_lines(path, "animal")  # the file is now as it was when this page was made
    review.again(option, path)
    assert review.decided() == {"frío": "rejected"}

    delete_lines(path, "frío")
    review.again(option, path)
    assert review.decided() == {}


def test_a_line_edited_in_the_decisions_file_has_the_last_word(review):
    review()
    review.correct("mesa", "gato")
    option, path = review.download()
    path.write_text(path.read_text("utf-8").replace("gato", "gata"), "utf-8")
    review.again(option, path)
    assert review.decided() == {"mesa": "gata"}


def test_another_file_at_the_same_path_inherits_nothing_and_loses_nothing(review, page):
    review()
    review.press("mesa", "Accept")
    review.press("frío", "Correct…")
    page.keyboard.type("cali")
    review(OTHER_FILE)
    assert (review.decided(), page.inner_text("#drafts"), page.is_disabled("#download")) == ({}, "", True)
    assert page.inner_text("#set-aside-count") == "1 decision"
    review.press("mesa", "Reject")
    review()
    assert (review.decided(), page.input_value("textarea")) == ({"mesa": "accepted"}, "cali")


def test_decisions_follow_their_rows_through_an_edit_of_the_file(review, page):
    head, rest = "English,German,Use\n", "".join(f"word{n},palabra{n},\n" for n in range(5))
    review(head + "book,,noun\nbook,,verb\ncat,mesa,\nhot,frío,\n" + rest)
    review.correct("verb", "buchen")
    review.press("mesa", "Reject")
    review.press("frío", "Accept")
    review(head + rest + "sun,luna,\nhot,kalt,\ncat,mesa,pets\nbook,,verb\nbook,,noun\n")
    assert review.decided() == {"": "buchen", "mesa": "rejected"}
    assert review.row("verb").get_attribute("data-decision") == "corrected"
    page.click("summary")
    page.get_by_text("hot → frío: accepted (the entry has changed or is gone)").wait_for()


def test_equal_rows_that_change_places_are_known_by_their_other_languages(review):
    noun, verb = "book,livre,\n", "book,réserver,\n"
    review("English,French,German\n" + noun + verb)
    review.page.keyboard.type("cBuch\n")
    review("English,French,German\n" + verb + noun)
    assert review.decisions()[:2] == ["", "corrected"]


def test_a_decision_on_an_entry_that_is_left_off_the_new_page_is_still_downloaded(review):
    review()
    review.correct("animal", "can")
    review.again("--report-size", 1)
    assert review.downloaded("y", "correction") == [("animal", "can")]


def test_clearing_asks_first_and_leaves_the_decisions_file_and_other_glossaries(review, page):
    review(name="other.csv")
    review.press("mesa", "Accept")
    review()
    review.press("frío", "Reject")
    review.again(*review.download())
    review.correct("mesa", "gato")
    page.click("#clear")  # the question is dismissed
    assert len(review.decided()) == 2
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("#clear")
    page.reload()
    assert review.decided() == {"frío": "rejected"}
    review(name="other.csv")
    assert review.decided() == {"mesa": "accepted"}


def test_two_tabs_add_to_one_review(review, page):
    review()
    other = page.context.new_page()
    other.goto(review.url)
    other.keyboard.type("jr")
    page.wait_for_selector("[data-decision=rejected]")
    review.press("frío", "Accept")
    assert review.downloaded("y") == [("frío",), ("mesa",)]


@pytest.fixture
def busy_browser(browser):
    """Keeps pausing the browser's main process, as a loaded machine does, while its pages run on."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    [pid] = [process["id"] for process in processes if process["type"] == "browser"]
    generator, is_done = random.Random(0), threading.Event()

    def pause():
        while not is_done.wait(generator.uniform(0.001, 0.006)):
            os.kill(pid, signal.SIGSTOP)
            time.sleep(generator.uniform(0.005, 0.03))
            os.kill(pid, signal.SIGCONT)

    thread = threading.Thread(target=pause)
    yield thread.start
    is_done.set()
    if thread.is_alive():
        thread.join()


def test_a_page_finds_its_decisions_however_busy_the_browser_is(review, page, busy_browser):
    review()
    review.press("mesa", "Accept")
    busy_browser()
    for _ in range(20):
        page.reload()
        assert "accepted" in review.decisions()


@pytest.fixture
def store_as_release(review, page, tmp_path):
    """Store an item as the pages of release 0.1 did."""

    def store(x, y, decision, correction="", over="", language="de"):
        prefix = f"lexrel-audit:{hashlib.sha256(bytes((tmp_path / review.name).resolve())).hexdigest()[:16]}:"
        key = json.dumps([x, y, language, ""], ensure_ascii=False, separators=(",", ":"))
        line = {"x": x, "y": y, "language": language, "context": "", "finding": "", "correction": correction}
        item = {"over": over, **({"decision": {**line, "decision": decision}} if decision else {})}
        page.evaluate("([name, item]) => localStorage.setItem(name, JSON.stringify(item))", [prefix + key, item])
        return prefix, key

    return store


HEADER = 'msgid ""\nmsgstr "Language: de\\n"\n\n'


def test_decisions_that_an_earlier_release_stored_are_offered_and_not_taken_unasked(review, page, store_as_release):
    review(HEADER + CATALOGUE, name="de.po")
    store_as_release("Open", "Zu", "corrected", "Öffnen")
    store_as_release("Close", "Auf", "rejected")
    page.reload()
    assert review.decided() == {}
    page.get_by_role("button", name="Use 2 decisions here").click()
    page.reload()
    assert (review.decided(), page.is_visible("#set-aside")) == ({"Zu ": "Öffnen ", "Auf": "rejected"}, False)
    assert review.write_back().count('msgstr "Öffnen "') == 1
    review.again("--decisions", review.folder / "decisions.csv")
    assert not page.is_visible("#set-aside")


def test_an_earlier_releases_decision_that_fits_several_entries_or_none_can_be_saved(review, page, store_as_release):
    review("ID,English,German\n1,dog,Hund\n2,book,\n3,book,\n")
    store_as_release("book", "", "corrected", "Buch")
    store_as_release("sun", "Mond", "rejected")
    page.reload()
    assert (review.decided(), page.is_visible("#restore")) == ({}, False)
    saved = review.downloaded("x", "correction", button="#download-set-aside")
    assert sorted(saved) == [("book", "Buch"), ("sun", "")]
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("#forget")
    page.reload()
    assert not page.is_visible("#set-aside")


def test_an_earlier_releases_draft_and_what_it_took_back_are_kept(review, page, store_as_release, tmp_path):
    (tmp_path / "earlier.csv").write_text("x,y,decision\nClose,Auf,accepted\n")
    review(HEADER + CATALOGUE, "--decisions", tmp_path / "earlier.csv", name="de.po")
    prefix, _ = store_as_release("Close", "Auf", None, over="accepted ")
    view = {"edited": '["Open","Zu","de",""]', "draft": "Öff"}
    page.evaluate("([name, view]) => sessionStorage.setItem(name, JSON.stringify(view))", [prefix, view])
    page.reload()
    assert (review.decided(), review.row("Zu").locator(".draft").text_content()) == ({"Auf": "accepted"}, "Öff ")
    page.click("#restore")
    assert (review.decided(), page.is_visible("#set-aside")) == ({}, False)
