"""Text that was in a Bible's file is in a verse, a note or a heading, or else it is reported with its line."""

import random
import re
from pathlib import Path

import pytest

from hf_crosslingual.errors import InputError
from hf_langvec.texts.bibles import read_bible, verse_references

CASES = Path(__file__).parent / "cases"
START = "\\id MRK\n\\c 1\n\\p\n"


def verses_of(path):
    return {verse_references()[line]: text for line, text in read_bible(path, encoding="utf-8").verses.items()}


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "bible.txt").write_text(text, encoding="utf-8")
        return verses_of(tmp_path / "bible.txt")

    return read


def test_a_bar_that_is_punctuation_stays(caplog):
    assert verses_of(CASES / "bar.usfm")["MRK 1:1"] == "लड़का घर गया | फिर वह सो गया |"
    assert not caplog.text


def test_an_unclosed_note_mark_swallows_nothing(caplog):
    verses = verses_of(CASES / "unclosed.usfm")
    assert (len(verses), verses["MRK 1:24"]) == (30, "El perro duerme junto al fuego.")
    assert "line 27" in caplog.text


def test_numbers_that_restart_begin_the_next_chapter(caplog):
    verses = verses_of(CASES / "missing-chapter.usfm")
    assert (len(verses), verses["MRK 1:1"]) == (30, "Hoy pastor abre la puerta.")
    assert "MRK 2:8" in verses and "line 27" in caplog.text


def test_dots_are_no_text():
    assert len(verses_of(CASES / "placeholders.usfm")) == 10


@pytest.mark.parametrize("placeholder", ["...", "…", "-", "[2]", "[ ]", "***"])
def test_placeholders_are_no_verses_in_any_format(read, placeholder):
    ebible = "\n" * 24_284 + f"One.\n{placeholder}\n<range>\n" + "\n" * (41_899 - 24_287)
    osis = f'<osis><verse osisID="Mark.1.1">One.</verse><verse osisID="Mark.1.2">{placeholder}</verse></osis>'
    for text in (ebible, osis, f"41001001\tOne.\n41001002\t{placeholder}\n", f"{START}\\v 1 One.\n\\v 2 {placeholder}"):
        assert read(text) == {"MRK 1:1": "One."}


def test_a_books_digit_before_its_chapters_is_taken_off(read):
    expected = {f"1CO {chapter}:1": f"Really chapter {chapter}." for chapter in (1, 7, 11)}
    assert verses_of(CASES / "ces-prefixed-chapter.xml") == expected
    excerpt = '<cesDoc><seg id="b.1CO.11.1">Eleven.</seg><seg id="b.1CO.13.1">Thirteen.</seg></cesDoc>'
    assert list(read(excerpt)) == ["1CO 11:1", "1CO 13:1"]
    assert list(read('<cesDoc><div id="b.1CO.2" type="chapter"><seg id="b.1CO.12.1">A</seg></div></cesDoc>')) == [
        "1CO 2:1"
    ]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (r"ǂkhoe |gam ||îb //ae tsî", "ǂkhoe |gam ||îb //ae tsî"),
        (r"\wj आओ | बैठो |\wj* कहा |", "आओ | बैठो | कहा |"),
        (r'\w |gam|lemma="two"\w* \w |gui\w* \w gracious|grace\w*', "|gam |gui gracious"),
        (r'\w one|strong="G1" two', "one two"),
        ('\\zaln-s |x-content="a"\\*\\w One|x-occurrence="1"\\w*\\zaln-e\\*,\n\\w two|x="2"\\w*', "One, two"),
        (r"\qt-s |Pilate\*Are you\qt-e\* he?\ts\*", "Are you he?"),
        (r'One \fig A map|src="a.png" size="col"\fig* two\va 2\va*', "One two"),
        ("One\n\\rem a remark\ntwo~three // four", "One two three four"),
        ("One\n\\s5\ntwo", "One two"),
        ("One\n\\esb\n\\p A sidebar\n\\esbe\n\\p two", "One two"),
        (r"One\f + \ft a \x - \xt b\x* c\f* two", "One two"),
        ("\\tr \\tc1 One\\tc2 two", "One two"),
        ("12 baskets", "12 baskets"),
        ("- 12 men came", "- 12 men came"),
        ("\\tr \\tc1-2 Judah", "Judah"),
        ("\\d A psalm of David", "A psalm of David"),
        (r"\k यह वचन है| और यह भी\k*", "यह वचन है| और यह भी"),
        (
            r"He said \it (about 3.5 miles away)\it* \wj (see Dan 9:27)\wj*",
            "He said (about 3.5 miles away) (see Dan 9:27)",
        ),
        (r"One. \bdit (Mt 11:10, Mal. 3:1) \bdit*", "One."),
    ],
)
def test_markup_leaves_the_words(read, caplog, written, text):
    assert read(f"{START}\\v 1 {written}\n\\v 2 Next.") == {"MRK 1:1": text, "MRK 1:2": "Next."}
    assert not caplog.text


@pytest.mark.parametrize("marker", ["\\v2 ", "\\V 2 ", "\\ v 2 ", "\\v  2. ", "\\v 2", "\\v\n2\n"])
def test_a_verse_marker_is_known_however_it_was_typed(read, marker):
    assert read(f"{START}\\v 1 One. {marker}and two.") == {"MRK 1:1": "One.", "MRK 1:2": "and two."}


@pytest.mark.parametrize(
    ("text", "report"),
    [
        (START + "Lost words.\n\\v 2 Two.", r"line 4 \('Lost words.'\): left out"),
        (START + "\\v 1 One.\n\\id JUD\n\\p\nNo numbers.", r"line 7 \('No numbers.'\): left out"),
        (START + "\\v 1 One\n\\s Heading\nand more.", r"line 6 \('and more.'\): read as part of a heading"),
        (START + "\\s Heading\nv 1 One.\n\\v 2 Two.", r"line 5 \('v 1 One.'\): read as part of a heading"),
        ('<osis><verse sID="Mark.1.1"/>One<chapter sID="Mark.2"/>Lost</osis>', r"'Lost'\): left out"),
        (START + "\\v 1 One \\word two.", r"line 4 .*word.*unknown marker"),
        (START + "\\v 1 One.\n\\v 2 Two.\n\\v 2 Three.", r"line 6 \('MRK 1:2'\): the verse number repeats"),
        (START + "\\v 1 One.\n\\v 3 Three.\n\\v 2 Two.", r"line 6 \('MRK 1:2'\): the verse numbers go back"),
        ("41001002\tTwo.\n41001001\tOne.", r"line 2 \('MRK 1:1'\): the verse numbers go back"),
        ('\n<osis><verse osisID="Mark.1.1">One</verse>\n\n<p>Lost\n\n</p></osis>', r"line 4 \('Lost'\): left out"),
        ('<cesDoc><seg id="b.MAR.1.1">One</seg>\n<seg id="b.MAR.1.1">Two</seg></cesDoc>', "line 2 .*repeats"),
        ('<cesDoc><seg id="b.MAR.1.1">One</seg>\n<seg type="vers">Two</seg></cesDoc>', "line 2 .*Two.*left out"),
    ],
)
def test_doubts_are_reported_with_their_line(read, caplog, text, report):
    read(text)
    assert re.search(report, caplog.text)


def test_a_run_of_verses_that_stands_twice_is_kept_once(read):
    run = "\\v 1 One.\n\\v 2 Two.\n\\v 3 Three.\n"
    assert read(START + run + run) == {"MRK 1:1": "One.", "MRK 1:2": "Two.", "MRK 1:3": "Three."}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\\v 1 A\n\\v 2 B\n\\v 1 C\n\\v 2 D\n\\c 2\n\\v 1 E", "line 6: the verse numbers restart"),
        ("\\v 1 A \\f + note B \\f + note\\f* C", "line 4: this note is never closed"),
        ("\\v 1 A \\f + note B \\x* C", "line 4: this note is never closed"),
        ("\\v 1 A\n\\v B", "line 5: .v has no number"),
    ],
)
def test_what_cannot_be_settled_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(START + text)


WRAPPERS = ["{}", "{} |", "|{}", "\\wj {}\\wj*", '\\w {}|strong="G1"\\w*', "\\q1 {}", "\\s Heading\n\\p {}"]
WRAPPERS += ["{}\\f + \\ft note\\f*", "{}\\fm a\\fm*", "\\rq note\\rq* {}", "\\x - \\xt note\\x*{}"]


@pytest.mark.parametrize("seed", range(200))
def test_no_verse_text_is_lost_without_a_report(read, caplog, seed):
    generator, lines = random.Random(seed), ["\\id MRK"]
    for chapter in (1, 2, 3):
        lines += [f"\\c {chapter}", "\\p"]
        for verse in range(1, 5):
            lines.append(f"\\v {verse} word{chapter}{verse}0")
            lines += [generator.choice(WRAPPERS).format(f"word{chapter}{verse}{place}") for place in (1, 2)]
    text = "\n".join(lines)
    for _ in range(seed % 4):  # lose a marker, with its number
        lost = generator.choice(list(re.finditer(r"\\(?!id)\w+(\*| \d)?", text)))
        text = text[: lost.start()] + " " + text[lost.end() :]
    try:
        kept = " ".join(read(text).values())
    except InputError as error:
        assert seed % 4 and re.search(r"line \d+", str(error))
        return
    reported = {int(line) for line in re.findall(r"line (\d+)", caplog.text)}
    for number, line in enumerate(text.split("\n"), 1):
        for word in re.findall(r"word\d+", line):
            assert kept.count(word) == 1 or number in reported, (word, text)
    assert seed % 4 or not (reported or "note" in kept or "Heading" in kept)
