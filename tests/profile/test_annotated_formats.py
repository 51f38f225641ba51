"""Toolbox, FLEx, CLDF and CoNLL-U, as their programs really write them."""

import json

import pytest

from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import TableOptions
from hf_langvec.texts.annotated import ANNOTATED_FORMATS, Morph, annotated_format, read_annotated, reading
from hf_langvec.texts.annotated.glosses import parse_gloss
from hf_langvec.texts.annotated.interlinear import split_word
from hf_langvec.texts.sentence_pairs import read_pair_table

TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"


def read(path, content=None, **keywords):
    if content is not None:
        path.write_text(content, encoding="utf-8")
    return read_annotated(path, annotated_format(path), **keywords).sentences


def analysis(sentence):
    return [(word.analysed, word.gloss) for word in sentence.words]


@pytest.mark.parametrize("format", ANNOTATED_FORMATS)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_each_format_is_told_from_its_content_however_it_is_saved(annotated_file, glossed, format, encoding, newline):
    path = annotated_file(format, encoding=encoding, newline=newline)
    assert annotated_format(path) == format
    sentences = read(path)
    assert [(sentence.reference, sentence.translation) for sentence in sentences] == [
        (f"s{number}", english) for number, (english, _) in enumerate(glossed)
    ]
    if format != "conllu":
        expected = [morph for _, words in glossed for morphs, _ in words for morph in morphs]
        assert [morph[:2] for sentence in sentences for word in sentence.words for morph in word.morphs] == expected


@pytest.mark.parametrize(
    ("analysed", "gloss", "kinds"),
    [
        ("ha-wa-ku-soma", "NEG-3PL-PST-read", "prefix prefix prefix stem"),
        ("ev-ler-de=mi", "house-PL-LOC=Q", "stem suffix suffix enclitic"),
        ("l=ami", "def=friend", "proclitic stem"),
        ("b<um>ili", "<ACTFOC>buy", "stem infix"),
        ("one-two-three", "whole-word", "stem"),
    ],
)
def test_the_place_of_a_morpheme_follows_from_its_joints_and_its_gloss(analysed, gloss, kinds):
    assert [morph.kind for morph in split_word(analysed, gloss)] == kinds.split()


def test_labels_are_told_from_words_in_either_case():
    assert parse_gloss("go.past.3sg", is_bound=True) == ({"PST", "3", "SG"}, ("go",))
    assert parse_gloss("all") == (set(), ("all",)) and parse_gloss("ALL").labels == {"ALL"}
    assert parse_gloss("I") == (set(), ("i",))


def test_toolbox_joins_wrapped_lines_and_reads_glosses_by_their_columns(tmp_path):
    [sentence] = read(
        tmp_path / "tale.txt",
        "\\id tale\n\\ref t.1\n"
        "\\tx Çocuk       çıktı,\n"
        "\\mb çocuk       çık    -DI\n"
        "\\ge small child go out -PST\n"
        "\\ps n           v      -tns\n\n"
        "\\tx hakuja.\n\\mb ha- ku- ja\n\\ge NEG PST come\n\\ps neg- tns- v\n"
        "\\nt A note\nof two lines\n\\ft The child went out,\nand did not come.\n",
    )
    assert analysis(sentence) == [("çocuk", "small.child"), ("çık-DI", "go.out-PST"), ("ha-ku-ja", "NEG-PST-come")]
    assert [(word.form, word.tag) for word in sentence.words] == [
        ("Çocuk", "NOUN"),
        ("çıktı,", "VERB"),
        ("hakuja.", "VERB"),
    ]
    assert sentence.translation == "The child went out, and did not come."


def test_toolbox_markers_can_be_named_and_are_listed_when_unknown(tmp_path):
    content = "\\_sh v3.0  400  Text\n\\ref 1\n\\src evler\n\\seg ev-ler\n\\ig house-PL\n\\en houses\n"
    with pytest.raises(InputError, match=r"only: .*\\src \\seg .*TableOptions\(columns="):
        read(tmp_path / "own.txt", content)
    [sentence] = read(tmp_path / "own.txt", options=TableOptions(columns=("src", "seg", "ig", "en")))
    assert (analysis(sentence), sentence.translation) == ([("ev-ler", "house-PL")], "houses")


def test_a_marker_that_is_passed_over_is_named(tmp_path, caplog):
    [sentence] = read(
        tmp_path / "a.txt", "\\id a\n\\t evler\n\\m ev-ler\n\\p n-num\n\\g house-PL\n\\l houses\n\\xv evler\n"
    )
    assert (sentence.translation, sentence.words[0].tag) == ("houses", "NOUN")
    assert "passed over the markers \\xv." in caplog.text


def test_conllu_plus_is_read_by_the_names_of_its_columns(tmp_path):
    content = "# global.columns = FORM ID HEAD DEPREL UPOS PARSEME:MWE\n"
    content += "cats\t1\t2\tnsubj\tNOUN\t*\nrun\t2\t0\troot\tVERB\t*\n"
    [sentence] = read(tmp_path / "a.conllup", content)
    assert [(word.form, word.tag, word.head) for word in sentence.words] == [("cats", "NOUN", 1), ("run", "VERB", -1)]


def test_elan_is_refused_with_the_export_that_works_unless_that_lies_beside_it(tmp_path):
    (tmp_path / "a.eaf").write_text('<?xml version="1.0"?>\n<ANNOTATION_DOCUMENT FORMAT="3.0"/>')
    for path in (tmp_path, tmp_path / "a.eaf"):
        with pytest.raises(InputError, match=r"ELAN.*Export As > Toolbox"):
            read(path)
    (tmp_path / "a.txt").write_text("\\ref a\n\\tx@Anna uno\n")
    assert [sentence.text for sentence in read(tmp_path)] == ["uno"]


def test_glosses_that_do_not_line_up_are_left_out_and_named(tmp_path, caplog):
    first, second = read(tmp_path / "a.txt", "\\ref a\n\\tx bir iki\n\\ge one\n\\ref b\n\\tx üç\n\\ge three\n")
    assert (first.text, first.words, analysis(second)) == ("bir iki", (), [("üç", "three")])
    assert "1 sentences do not line up with their words, and were left out: a" in caplog.text


def test_a_bible_is_no_toolbox_text_even_beside_one(tmp_path):
    (tmp_path / "MRK.sfm").write_text("\\_sh v3.0  400  Scripture\n\\id MRK\n\\c 1\n\\p\n\\v 1 Principio\n")
    (tmp_path / "notes.txt").write_text("\\ref 1\n\\tx uno\n")
    assert annotated_format(tmp_path / "MRK.sfm") is None and annotated_format(tmp_path) is None


def test_a_folder_of_texts_is_one_text(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(f"\\ref {name}\n\\tx uno\n")
    (tmp_path / "README.md").write_text("\\tx is the text")
    assert [sentence.reference for sentence in read(tmp_path)] == ["a", "b"]


def test_flex_prefers_english_and_takes_the_types_of_morphemes(tmp_path):
    [sentence] = read(
        tmp_path / "a.flextext",
        '<document><interlinear-text><item type="title" lang="en">Tale</item><paragraphs><paragraph><phrases><word>'
        '<item type="segnum" lang="en">1.2</item><words><word><item type="txt" lang="qaa">nedu</item><morphemes>'
        '<morph type="bound stem"><item type="txt" lang="qaa">*ne</item><item type="gls" lang="es">casa</item>'
        '<item type="gls" lang="en">house</item><item type="msa" lang="en">n</item></morph>'
        '<morph type="enclitic"><item type="txt" lang="qaa">=du</item><item type="gls" lang="en">=DEF</item></morph>'
        '</morphemes></word><word><item type="punct" lang="qaa">!</item></word></words>'
        '<item type="gls" lang="es">¡La casa!</item><item type="gls" lang="en">The house!</item>'
        "</word></phrases></paragraph></paragraphs></interlinear-text></document>",
    )
    assert sentence[:3] == ("Tale 1.2", "nedu!", "The house!") and sentence.words[0].tag == "NOUN"
    assert sentence.words[0].morphs == (
        Morph("ne", "house", "stem", words=("house",)),
        Morph("du", "DEF", "enclitic", frozenset({"DEF"})),
    )


@pytest.fixture
def cldf_folder(tmp_path):
    columns = {"id": "Key", "languageReference": "Lect", "primaryText": "Text", "analyzedWord": "Words", "gloss": "Gl"}
    schema = [{"name": name, "propertyUrl": TERMS + term, "separator": "\\t"} for term, name in columns.items()]
    tables = [
        {"url": "lines.csv", "dc:conformsTo": f"{TERMS}ExampleTable", "tableSchema": {"columns": schema}},
        {"url": "lects.csv", "dc:conformsTo": f"{TERMS}LanguageTable", "tableSchema": {"columns": []}},
    ]
    (tmp_path / "metadata.json").write_text(json.dumps({"dc:conformsTo": f"{TERMS}Generic", "tables": tables}))
    (tmp_path / "lects.csv").write_text("ID,Name,Glottocode\n1,Turkish,nucl1301\n2,Finnish,finn1318\n")
    (tmp_path / "lines.csv").write_text(
        "Key,Lect,Text,Words,Gl\na,1,Evler yok.,ev-ler\\tyok,house-PL\\tnot exist\nb,2,Talot,talo-t,house-PL\n"
        "c,1,*Evlar,ev-lar,house-PL\n"
    )
    return tmp_path


def test_cldf_finds_its_columns_by_the_metadata_and_its_language_by_code(cldf_folder):
    for path in (cldf_folder, cldf_folder / "metadata.json"):
        [sentence] = read(path, language=["tur", "nucl1301"])
        assert analysis(sentence) == [("ev-ler", "house-PL"), ("yok", "not.exist")]
    with pytest.raises(InputError, match=r"2 languages: 1 \(2\), 2 \(1\).*`language`"):
        read(cldf_folder)


def test_conllu_skips_ranges_and_empty_nodes_and_reads_glosses(tmp_path):
    rows = ["1-2 dels _ _ _ _ _ _ _ _", "1 de de ADP _ _ 2 case _ _", "1.1 x _ _ _ _ _ _ _ _"]
    rows += ["2 gats gat NOUN _ Number=Plur 0 root _ MSeg=gat-s|MGloss=cat-PL"]
    [sentence] = read(tmp_path / "a", "# text[eng] = of cats\n" + "\n".join(row.replace(" ", "\t") for row in rows))
    assert [(word.form, word.head) for word in sentence.words] == [("de", 1), ("gats", -1)]
    assert (sentence.translation, sentence.words[1].gloss) == ("of cats", "cat-PL")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1\ta\t_\t_\t_\t_\t0\troot\t_\t_\n2\tb\t_\n", "line 2: found 3 tab-separated columns"),
        ("1\ta\t_\t_\t_\t_\t7\tobj\t_\t_\n", "names the HEAD 7"),
        ("<document><interlinear-text><phrases>", "XML is damaged"),
        ('<!DOCTYPE d [<!ENTITY a "b">]><document><interlinear-text/></document>', "declares entities"),
        (json.dumps({"dc:conformsTo": f"{TERMS}Wordlist", "tables": []}), "no ExampleTable"),
        ("\\ref 1\n\\tx " + "la " * 8000, "limit is 20,000"),
    ],
    ids=range(6),
)
def test_a_faulty_file_is_refused_with_its_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path / "text.json" if content[0] == "{" else tmp_path / "text", content)


def test_reading_stops_when_there_is_text_enough(annotated_file, monkeypatch):
    monkeypatch.setattr(reading, "MAX_CHARACTERS", 500)
    text = read_annotated(annotated_file("conllu"), "conllu")
    assert 4 <= len(text.sentences) <= 8 and not text.is_whole


def test_the_ids_of_a_tatoeba_export_are_no_sentences(tmp_path):
    (tmp_path / "pairs.tsv").write_text("1276\tThe dog sleeps.\t2481\tEl perro duerme.\n1279\tGo.\t2489\tVe.\n")
    pairs = list(read_pair_table(tmp_path / "pairs.tsv", TableOptions()))
    assert pairs == [("The dog sleeps.", "El perro duerme."), ("Go.", "Ve.")]
