import csv
import gzip
import io
import lzma
import unicodedata
import zipfile
from xml.sax.saxutils import escape

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from hf_crosslingual.errors import InputError
from hf_langvec.texts.bibles import FORMATS, read_bible, reading, verse_references

MARK = 24_284  # the line of Mark 1:1: 23,213 verses of the Old Testament and 1,071 of Matthew come before it
VERSES = [
    "Commencement de l'Évangile de Jésus-Christ, Fils de Dieu.",
    "Voici, j'envoie mon messager devant ta face, qui préparera le chemin;",
    "C'est la voix de celui qui crie dans le désert: Préparez le chemin du Seigneur.",
]


def written(format, verses=VERSES):
    numbered = list(enumerate(verses, start=1))
    if format == "ebible":
        return "\n" * MARK + "\n".join(verses) + "\n" * (41_900 - MARK - len(verses))
    if format == "usfm":
        return "\\id MRK\n\\c 1\n\\p\n" + "".join(f"\\v {number} {text}\n" for number, text in numbered)
    if format == "pbc":
        return "# language_name: French\n" + "".join(f"41001{number:03}\t{text}\n" for number, text in numbered)
    declaration = '<?xml version="1.0" encoding="UTF-8"?>\n'
    if format == "osis":
        body = "".join(f'<verse osisID="Mark.1.{number}">{escape(text)}</verse>\n' for number, text in numbered)
        return f'{declaration}<osis xmlns="http://example.org/osis"><osisText>{body}</osisText></osis>'
    body = "".join(f'<seg id="b.MAR.1.{number}" type="verse">\n\t{escape(text)}\n</seg>' for number, text in numbered)
    return f"{declaration}<cesDoc><text>{body}</text></cesDoc>"


def read(tmp_path, content, name="bible.txt", **options):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_bible(path, **options)


def by_reference(bible):
    return {verse_references()[line]: text for line, text in bible.verses.items()}


SAVED = {
    "clean": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "stray spaces": lambda text: (
        text.replace(" de ", "\u00a0de  ").replace("\\v ", "\\v\u00a0").replace("\n", " \n").encode()
    ),
    "empty lines at the end": lambda text: (text + "\n\n").encode(),
    "lower-case codes": lambda text: text.replace("MRK", "mrk").replace("Mark", "mark").replace("MAR", "mar").encode(),
}


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("format", FORMATS)
def test_every_format_reads_alike_however_it_was_saved(tmp_path, format, form):
    bible = read(tmp_path, SAVED[form](written(format)))
    assert bible.format == format
    assert bible.verses == dict(enumerate(VERSES, start=MARK))


@pytest.mark.parametrize(("suffix", "compress"), [(".xz", lzma.compress), (".gz", gzip.compress)])
def test_compressed_files_are_read(tmp_path, suffix, compress):
    assert list(read(tmp_path, compress(written("osis").encode()), "a.xml" + suffix).verses.values()) == VERSES


@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(FORMATS),
    st.lists(st.lists(st.text("aŋéж字क<&'\",.", min_size=1), min_size=1).map(" ".join), min_size=1, max_size=20),
)
def test_any_verses_survive_any_format(tmp_path_factory, format, verses):
    verses = [f"{verse} ŋ" for verse in verses]  # without a letter, it would be a placeholder
    assume(format != "pbc" or '""' not in " ".join(verses))  # there, doubled quotes are a spreadsheet's
    bible = read(tmp_path_factory.mktemp("bible"), written(format, verses), encoding="utf-8")
    assert list(bible.verses.values()) == verses


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(FORMATS[1:]), st.integers(0, 300), st.integers(0, 30), st.text("\\<>/vcf*| \n1-", max_size=6))
def test_damage_gives_a_message_or_valid_verses(tmp_path_factory, format, start, length, junk):
    text = written(format)
    try:
        bible = read(tmp_path_factory.mktemp("bible"), text[:start] + junk + text[start + length :], encoding="utf-8")
    except InputError as error:
        assert "bible.txt" in str(error)
    else:
        assert all(0 <= line < 41_899 and verse == verse.strip() != "" for line, verse in bible.verses.items())


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", ["\t", ",", ";"])
def test_a_pbc_file_survives_a_spreadsheet(tmp_path, caplog, delimiter, quoting):
    verses = [*VERSES, 'Il dit: "Viens"', "Fin."]
    rows = [["Marc", ""], ["", ""], ["# note, 1", ""], ["id", "text"], *enumerate(verses, start=41_001_001)]
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter, quoting=quoting).writerows(rows)
    assert list(read(tmp_path, saved.getvalue()).verses.values()) == verses
    assert "line 4: skipped" in caplog.text


def test_usfm_keeps_only_verse_text(tmp_path):
    text = r"""\id MRK Test
\h Mark
\ip An introduction.
\c 1
\s A heading
\p
\v 1 One\f + \ft a note\f* \wj two \+w three|strong="G1"\+w*\wj*
\s Another heading
\q1 four \x + \xt Isa 1:1\x* \bdit (Isa. 40:3)\bdit*
\v 2-3 Joined.
\v 4a Half
\v 4b and half.
\s A heading with no paragraph after it
\v 5 Kept.
\id JUD
\c 1
\p
\v 1 Jude.
"""
    bible = read(tmp_path, text)
    assert by_reference(bible) == {
        "MRK 1:1": "One two three four",
        "MRK 1:2": "Joined.",
        "MRK 1:4": "Half and half.",
        "MRK 1:5": "Kept.",
        "JUD 1:1": "Jude.",
    }
    assert bible.spans == {MARK + 1: 2}


def test_osis_milestones_cross_paragraphs_and_skip_notes(tmp_path):
    text = """<osis><osisText><header>No</header><title>No</title>
    <p><verse sID="a" osisID="Mark.1.1"/>One<note>no</note></p>
    <lg><l>two</l><l>three<verse eID="a"/></l></lg> no
    <verse osisID="Mark.1.2 Mark.1.3">Four</verse></osisText></osis>"""
    bible = read(tmp_path, text)
    assert by_reference(bible) == {"MRK 1:1": "One two three", "MRK 1:2": "Four"}
    assert bible.spans == {MARK + 1: 2}


@pytest.mark.parametrize(("format", "mark"), [("ebible", "<range>"), ("pbc", "")])
def test_joined_verses_become_a_span(tmp_path, format, mark):
    bible = read(tmp_path, written(format, ["One.", mark, mark, "Four."]))
    assert (bible.verses, bible.spans) == ({MARK: "One.", MARK + 3: "Four."}, {MARK: 3})


def test_a_unicode_line_separator_shifts_no_verse(tmp_path):
    assert read(tmp_path, written("ebible", ["a\u2028b", "c"])).verses == {MARK: "a b", MARK + 1: "c"}


def test_english_numbering_is_mapped_and_original_numbering_kept(tmp_path):
    def malachi(chapters):
        return "".join(f"39{c:03}{v:03}\tverse {c}:{v}\n" for c, n in chapters.items() for v in range(1, n + 1))

    assert by_reference(read(tmp_path, malachi({3: 18, 4: 6})))["MAL 3:19"] == "verse 4:1"
    assert by_reference(read(tmp_path, malachi({3: 24})))["MAL 3:19"] == "verse 3:19"


def test_no_verse_is_dropped_silently(tmp_path, caplog):
    bible = read(tmp_path, "41009050\tFifty.\n41009051\tFifty-one.\n41099001\tNo such chapter.\n")
    assert by_reference(bible) == {"MRK 9:50": "Fifty. Fifty-one."}
    assert "left out 1 verses" in caplog.text and "MRK 99" in caplog.text


def test_a_folder_or_archive_of_books_is_one_bible(tmp_path, caplog):
    files = {"a.usfm": written("usfm"), "b.SFM": written("usfm").replace("MRK", "JUD"), "Settings.xml": "<Settings/>"}
    files |= {"c.usx": "<usx/>", "glossary.usfm": "\\id GLO\n\\p " + "word " * 50_000}
    (tmp_path / "books").mkdir()
    with zipfile.ZipFile(tmp_path / "books.zip", "w") as archive:
        for name, text in files.items():
            (tmp_path / "books" / name).write_text(text, encoding="utf-8")
            archive.writestr(f"inner/{name}", text)
    bible = read_bible(tmp_path / "books")
    assert list(by_reference(bible)) == ["MRK 1:1", "MRK 1:2", "MRK 1:3", "JUD 1:1", "JUD 1:2", "JUD 1:3"]
    assert read_bible(tmp_path / "books.zip") == bible
    assert "Settings.xml, c.usx" in caplog.text


@pytest.mark.parametrize("format", ["usfm", "ebible"])
def test_a_folder_of_two_translations_is_refused(tmp_path, format):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text(written(format), encoding="utf-8")
    with pytest.raises(InputError, match="translations"):
        read_bible(tmp_path)


def test_an_archive_over_the_limit_is_not_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BIBLE_SIZE", 100)
    with zipfile.ZipFile(tmp_path / "big.zip", "w") as archive:
        archive.writestr("a.usfm", written("usfm"))
    with pytest.raises(InputError, match="unpacks to more than"):
        read_bible(tmp_path / "big.zip")


def test_an_ebible_file_without_its_last_empty_lines_needs_the_format(tmp_path):
    with pytest.raises(InputError, match="41,899"):
        read(tmp_path, written("ebible").rstrip())
    assert list(read(tmp_path, written("ebible").rstrip(), format="ebible").verses.values()) == VERSES


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("\n" * 41_899, "no verse|empty"),
        ('<!DOCTYPE osis [<!ENTITY a "b">]><osis><verse osisID="Mark.1.1">&a;</verse></osis>', "entities"),
        ('<?xml version="1.0"?><osis><verse>', "damaged"),
        ('<?xml version="1.0"?><XMLBIBLE/>', "expected <osis>"),
        ("\\c 1\n\\v 1 Text.\n", "before any .id"),
        ("\\id MRK\n\\c 1\n\\p\n\\v 1 A \\f + note\n\\v 2 B\n", "line 4: this note is never closed"),
        ("41001001\tA\n41001002\tB\nstray\n", "line 3"),
        ("41001001\t" + "word " * 5000, "limit is 20,000"),
        ("\\id MRK\n\\c 1\n\\p\n\\v 1 " + "word " * 50_000, "limit is 200,000"),
        ("\\id MRK\n\\c 1\n\\p\n" + "\\v 1 a\n" * 100_001, "100,000 verses"),
        ("41001001\ta\n" + "\n" * 200_000, "200,000 lines"),
        ("<osis>" + "<p/>" * 3_000_000, "3,000,000 XML tags"),
        (f'<osis><verse osisID="{"a" * 200_000}"/></osis>', "book.chapter.verse"),
        (written("pbc", VERSES * 10) * 2, "MRK 1:1 and 29 other verses"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files_name_their_fault(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


@pytest.mark.shared
def test_references_equal_those_of_the_corpus(shared_data):
    assert list(verse_references()) == (shared_data / "bible" / "vref.txt").read_text().splitlines()


@pytest.mark.shared
@pytest.mark.parametrize(
    ("sample", "translation", "share"), [("ces/English-WEB.xml", "eng-engwebp", 1), ("usfm/hin", "hin-hinfbi", 0.9)]
)
def test_real_samples_agree_with_the_same_translation_in_the_ebible_layout(shared_data, sample, translation, share):
    verses = read_bible(shared_data / "bible-formats" / sample).verses
    reference = read_bible(shared_data / "bible" / "corpus" / f"{translation}.txt.xz").verses
    assert len(verses) == 703
    assert sum(reference[line] == text for line, text in verses.items()) >= share * 703
