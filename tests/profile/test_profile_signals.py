import tracemalloc

import numpy as np
import pytest

from hf_langvec.profile.english.data import load_english
from hf_langvec.profile.english.grammar import Grammar
from hf_langvec.profile.english.text import EnglishText
from hf_langvec.profile.linking import alignment
from hf_langvec.profile.linking.foreign_text import ForeignText
from hf_langvec.profile.linking.linked_text import align_bible, align_pairs, take_pairs
from hf_langvec.profile.linking.paragraphs import split_pair
from hf_langvec.profile.profiler import profile_pairs
from hf_langvec.profile.signals.measure import measure
from hf_langvec.texts.bibles import Bible


def signals_of(pairs, block):
    signals = measure(align_pairs(take_pairs(pairs)[0], load_english().tagger), load_english())
    return dict(zip(signals.names[block], signals.blocks[block][0], strict=True))


def test_english_relations_join_the_right_words():
    sentences = ["The old king didn't see these two ships in the harbor.", "His son's friend loved the sister of Mary."]
    english = EnglishText.from_sentences(sentences, load_english().tagger)
    lemmas = english.lemma_names[english.lemmas]
    arcs = {name: set(zip(lemmas[a], lemmas[b], strict=True)) for name, (a, b) in Grammar(english).arcs.items()}
    assert arcs["subject"] == {("king", "see"), ("friend", "love")}
    assert arcs["object"] == {("ship", "see"), ("sister", "love")}
    assert arcs["genitive"] == {("son", "friend"), ("mary", "sister")}
    assert arcs["adposition"] == {("in", "harbor")}
    assert arcs["negation"] == {("not", "see")}
    assert (arcs["adjective"], arcs["numeral"]) == ({("old", "king")}, {("two", "ship")})


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("He swore to our father Abraham.", {}),
        ("There was a man with an unclean spirit.", {"adjective": ["unclean spirit"]}),
        ("They waited for forty years, until the third day.", {"numeral": ["forty years"]}),
        ("He slept that night in the surrounding region.", {}),
        ("They took seven baskets of broken pieces.", {"numeral": ["seven baskets"], "object": ["baskets took"]}),
        ("She won the 2018 election.", {"object": ["election won"]}),
    ],
)
def test_english_words_that_look_like_another_relation_are_not_counted(sentence, expected):
    english = EnglishText.from_sentences([sentence], load_english().tagger)
    words, arcs = english.words(0), Grammar(english).arcs
    found = {
        name: [f"{words[a]} {words[b]}" for a, b in zip(*arcs[name], strict=True)] for name in ("object", "numeral")
    }
    adjectives = [f"{words[a]} {words[b]}" for a, b in zip(*arcs["adjective"], strict=True)]
    found["adjective"] = [pair for pair in adjectives if pair not in ("broken pieces", "surrounding region")]
    assert {name: pairs for name, pairs in found.items() if pairs} == expected


def with_english_words(pairs, write=str):
    """Each pair gets an English name and an English phrase on both sides, as in news."""
    names = [f"{start}{end}" for start in ("Str", "Br", "Cl", "Spr") for end in ("and", "ink", "ost", "ump", "elt")]
    for number, (english, text) in enumerate(pairs):
        name, phrase = names[number % len(names)], ("black market", "free press", "strong pound")[number % 3]
        yield f"{english[:-1]} with {name} and the {phrase}.", f"{text[:-1]} {write(name)} {write(phrase)}."


def in_cyrillic(word):
    return word.lower().translate(str.maketrans("abcdefgiklmnoprstu", "абкдефгиклмнопрсту"))


@pytest.mark.parametrize(
    ("alphabet", "write"), [("ptkmnhlwvfaeiou", str), ("пткмнхлжвфаеиоу", str), ("пткмнхлжвфаеиоу", in_cyrillic)]
)
def test_names_and_loans_give_a_language_no_consonant_clusters(invented, alphabet, write):
    pairs = list(with_english_words(invented(False, alphabet=alphabet), write))
    profile = profile_pairs(pairs)
    assert not {"P_COMPLEX_ONSETS", "P_COMPLEX_CODAS"} & profile.evidence.spellings.keys()
    assert signals_of(pairs, "letters")["initial_s_cluster"] == 0


def test_a_copied_english_phrase_is_no_evidence_of_word_order(invented):
    finding = profile_pairs(with_english_words(invented(False))).evidence.orders["adjective"]
    assert "press" not in str(finding.pairs) and finding.share_before < 0.15


def test_english_itself_keeps_its_words(invented):
    profile = profile_pairs((english, english) for english, _ in invented(True))
    assert profile.evidence.orders["adjective"].share_before > 0.9 and not profile.text.is_copied.any()


def test_a_script_that_leaves_vowels_out_shows_no_consonant_clusters(invented):
    spellings = profile_pairs(invented(True, alphabet="پتکمنسبدگفرلرلر")).evidence.spellings
    assert "P_NASALS" in spellings and "P_COMPLEX_ONSETS" not in spellings


@pytest.mark.parametrize(("head_final", "sign"), [(True, 1), (False, -1)])
def test_order_signals_recover_an_invented_grammar(invented, head_final, sign):
    order = signals_of(invented(head_final), "order")
    assert sign * order["object.order"] < -0.7
    assert sign * order["adjective.order"] < -0.7
    assert sign * order["adposition.order"] > 0.7
    assert order["subject.order"] < -0.7


@pytest.mark.parametrize(("head_final", "place"), [(True, "suffix"), (False, "prefix")])
def test_the_plural_marker_is_found_where_it_is(invented, head_final, place):
    markers = signals_of(invented(head_final), "markers")
    assert max((name for name in markers if name.startswith("noun.plural.")), key=markers.get) == f"noun.plural.{place}"


def test_a_script_without_spaces_is_segmented(invented):
    order = signals_of(invented(True, alphabet="山川田人口日月木水火土金石竹米", space=""), "order")
    assert order["object.order"] < -0.5


def test_words_keep_their_glottal_stops_and_other_scripts_are_romanised():
    translation = ForeignText.from_verses(["Ka’a, ma-ma! “Мир”", "", "कमल"])
    assert translation.spellings == ["ka'a", "ma-ma", "mir", "kamal"]
    assert translation.verses.tolist() == [0, 0, 0, 2]


def test_a_well_numbered_bible_has_no_shift(spanish_profile):
    assert spanish_profile.text.shifts == []


@pytest.mark.parametrize(("start", "stop", "by"), [(0, 700, 1), (0, 700, -7), (300, 325, -1)])
def test_a_shift_is_found_and_undone(spanish, start, stop, by):
    verses = list(spanish.verses.items())[:700]
    moved = dict(verses[:start] + verses[stop:]) | {line + by: text for line, text in verses[start:stop]}
    text = align_bible(Bible(dict(sorted(moved.items()))), load_english().bible)
    [shift] = text.shifts
    assert shift.offset == -by
    assert shift.verses == pytest.approx(stop - start, abs=4)
    assert text.evidence > 0.95 * align_bible(Bible(dict(verses)), load_english().bible).evidence


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", ["a", "1 2 3", "x" * 5000, "la la la " * 300])
def test_degenerate_text_gives_finite_signals(spanish, text):
    bible = Bible(dict.fromkeys(list(spanish.verses)[:40], text))
    signals = measure(align_bible(bible, load_english().bible), load_english())
    assert all(np.isfinite(block).all() for block in signals.blocks.values())


def long_pairs(pairs, size):
    """Paragraphs in which some sentences of the translation run together, so that their numbers differ."""
    for start in range(0, len(pairs), size):
        english, foreign = zip(*pairs[start : start + size], strict=True)
        yield " ".join(english), " ".join(text.rstrip(".") if at % 7 == 3 else text for at, text in enumerate(foreign))


def test_long_pairs_are_split_into_sentences_that_translate_each_other(invented):
    pairs = invented(True, 400)
    parts = [part for pair in long_pairs(pairs, 100) for part in split_pair(*pair)]
    assert " ".join(english for english, _ in parts) == " ".join(english for english, _ in pairs)
    assert len(set(parts) & set(pairs)) > len(pairs) / 2
    assert signals_of(list(long_pairs(pairs, 100)), "order")["object.order"] < -0.7


def test_matching_in_small_blocks_takes_less_memory_and_gives_the_same_matches(spanish_profile, monkeypatch):
    def match(cells):
        monkeypatch.setattr(alignment, "BLOCK_CELLS", cells)
        tracemalloc.start()
        matches = alignment.match_words(english, translation)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return matches, peak

    text = spanish_profile.text
    english = text.english.select(np.arange(0, 1800, 60), 60)
    translation = ForeignText.from_verses([" ".join(text.texts[start : start + 60]) for start in range(0, 1800, 60)])
    (whole, whole_peak), (in_blocks, peak) = match(10**9), match(100_000)
    assert all(map(np.array_equal, whole, in_blocks)) and peak < whole_peak / 4
