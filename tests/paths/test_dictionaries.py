import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import TableOptions
from hf_lexrel.data.dictionaries import gloss_terms, load_dictionary

CEDICT = (
    "# A header\r\n馬 马 [ma3] /horse/CL:匹[pi3]/\r\n騎 骑 [qi2] /to ride (a horse); to straddle/old variant of 奇/"
)


@pytest.mark.parametrize("separator", [" ", "\t", ",", ";"])
def test_two_columns_give_distinct_translations_in_order(write, separator):
    rows = ["dog chien", "null nul", "Dog toutou", "dog chien", "paris Paris"]
    path = write("en-fr.txt", "\n".join(row.replace(" ", separator) for row in rows))
    assert load_dictionary(path) == {"dog": ["chien", "toutou"], "null": ["nul"]}
    assert load_dictionary(path, keep_identical=True)["paris"] == ["Paris"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_cedict_is_recognised_and_its_glosses_are_cleaned(tmp_path, encoding):
    (tmp_path / "any.txt").write_bytes(CEDICT.encode(encoding))
    assert load_dictionary(tmp_path / "any.txt") == {"horse": ["马"], "ride": ["骑"], "straddle": ["骑"]}
    assert load_dictionary(tmp_path / "any.txt", script="both")["horse"] == ["马", "馬"]


def test_a_broken_cedict_line_is_named(write):
    with pytest.raises(InputError, match="line 4: found '狗 dog'"):
        load_dictionary(write("cedict.u8", CEDICT + "\n狗 dog\n"))


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["to ", "go", " ", "(", ")", ";", "馬", "[ma3]"]), max_size=12))
def test_gloss_terms_are_tidy_and_never_chinese(parts):
    for term in gloss_terms("".join(parts)):
        assert term == " ".join(term.split()) != ""
        assert not set(term) & set("馬[;")


def test_a_broken_first_line_does_not_turn_cedict_into_a_table(write):
    with pytest.raises(InputError, match=r"line 1: .* CC-CEDICT entry"):
        load_dictionary(write("cedict.u8", "狗 狗 gou3 /dog/\n" + CEDICT))


@pytest.mark.parametrize("header", ["English,French,Source", "Word,Translation,Source", "Source,Target,Book"])
def test_a_column_of_citations_is_not_the_source_word(write, header):
    assert load_dictionary(write("en-fr.csv", f"{header}\ndog,chien,Larousse\n")) == {"dog": ["chien"]}


def test_a_dash_between_the_words_is_not_the_translation(write):
    path = write("en-fr.txt", "dog - chien\ncat - chat\n")
    assert (
        load_dictionary(path)
        == load_dictionary(path, TableOptions(delimiter="-"))
        == {"dog": ["chien"], "cat": ["chat"]}
    )
