"""A gloss's label is read by its host, its neighbours, the corpus's habits and the user's own table."""

import json
from itertools import product

import pytest

from hf_crosslingual import InputError
from hf_langvec.cli import main
from hf_langvec.profile.profiler import profile_text
from hf_langvec.profile.sketch.annotation import reliability
from hf_langvec.texts.annotated.labels import labels_named

NOUNS = {"taku": "man", "mira": "woman", "belo": "child", "suna": "dog", "kopi": "hunter", "rafu": "boy"}
THINGS = {"lemu": "fish", "dari": "bread", "wano": "stone", "pesi": "meat", "kale": "knife", "tiro": "pot"}
VERBS = {"nak": "see", "tum": "take", "rel": "bring", "sop": "find", "gad": "eat", "vir": "buy", "hul": "carry"}


@pytest.fixture
def corpus(tmp_path):
    """36 sentences from a pattern of morphemes and one of glosses, in which S, O and V stand for the stems."""

    def write(morphemes, glosses, tags="", gloss_of=str):
        records = []
        for number, pair in enumerate(product(NOUNS.items(), THINGS.items())):
            stems = dict(zip("SOV", (*pair, list(VERBS.items())[number % len(VERBS)]), strict=True))
            analysed = morphemes.format(**{role: form for role, (form, _) in stems.items()})
            glossed = glosses.format(**{role: gloss_of(gloss) for role, (_, gloss) in stems.items()})
            records.append(f"\\tx {analysed.replace('-', '')} a{'h' * number}\n\\mb {analysed} ah\n\\ge {glossed} oh")
            records[-1] += f"\n\\ps {tags} part" * bool(tags)
        (tmp_path / "corpus.txt").write_text("\n\n".join(records), encoding="utf-8")
        return tmp_path / "corpus.txt"

    return write


def markers(profile):
    return {marking.meaning: [marker.form for marker in marking.markers] for marking in profile.markings}


def not_english(gloss):
    return f"z{gloss}u"


@pytest.mark.parametrize(("tags", "gloss_of"), [("", str), ("tam-v n n", not_english), ("", not_english)])
def test_a_case_label_that_stands_on_verbs_is_no_case(corpus, tags, gloss_of):
    profile = profile_text(corpus("x-{V} {O} {S}", "COM-{V} {O} {S}", tags, gloss_of))
    assert markers(profile) == {} and profile.unknown_labels == {"COM": 36}
    assert "COM (36)" in profile.warnings[-1]


def test_the_same_label_on_nouns_is_a_case(corpus):
    profile = profile_text(corpus("{S}-x {O} {V}", "{S}-COM {O} {V}"))
    assert markers(profile) == {"comitative": ["-x"]} and profile.unknown_labels == {}


def test_the_outermost_case_of_a_stack_gives_the_role(corpus):
    profile = profile_text(corpus("{O}-m {S}-di-z {V}-ta", "{O}-ABS {S}-ERG-DAT {V}-PST"))
    assert markers(profile).keys() == {"absolutive", "dative", "past"}
    assert profile.evidence.orders.keys() == {"subject", "oblique"}


@pytest.mark.parametrize(("outer", "is_ergative"), [("FOC", True), ("SPSS", False)])
def test_an_unknown_label_may_be_the_real_case(corpus, outer, is_ergative):
    profile = profile_text(corpus("{S}-di-l {O} {V}-ta", f"{{S}}-ERG-{outer} {{O}} {{V}}-PST"))
    assert ("ergative" in markers(profile)) == ("object" in profile.evidence.orders) == is_ergative


def test_agreement_and_verb_forms_are_no_plural_and_no_article(corpus):
    profile = profile_text(corpus("{S} {O}-bi b-ex r-{V}-an", "{S} {O}-PL I.PL-big IV.PL-{V}-FUT.DEF"))
    assert markers(profile) == {"plural": ["-bi"], "future": ["-an"]}


@pytest.mark.parametrize(("past", "is_a_label"), [("PST", False), ("pst", True)])
def test_a_word_in_lower_case_is_a_label_only_where_the_others_are_in_lower_case(corpus, past, is_a_label):
    profile = profile_text(corpus("{S} {O}-is {V}-ta", f"{{S}} {{O}}-all {{V}}-{past}"))
    assert ("allative" in markers(profile)) == is_a_label and markers(profile)["past"] == ["-ta"]


@pytest.mark.parametrize(("form", "expected"), [("ni", {"definite": ["ni"]}), ("the", {})])
def test_an_english_word_in_the_text_is_no_marker_of_its_language(corpus, form, expected):
    assert markers(profile_text(corpus(form + " {S} {O} {V}", "the {S} {O} {V}"))) == expected


def test_a_fused_gloss_counts_but_tells_no_kind_of_affix(corpus):
    profile = profile_text(corpus("{S} {O} {V}ta", "{S} {O} {V}.PST"))
    assert [(marking.meaning, marking.cases) for marking in profile.markings] == [("past", 36)]
    assert "S_PAST_VS_PRESENT_MARK" in profile.sketch()
    assert {profile.features[name].source for name in ("S_TAM_PREFIX", "S_TAM_SUFFIX")} == {"base rate"}


@pytest.mark.parametrize("header", ["", "Abbreviation;Meaning\n"])
def test_a_table_declares_labels_and_parts_of_speech(corpus, tmp_path, capsys, header):
    path = corpus("x-{V} {O}-ebebeb {S}", "COM-{V} {O}-mz {S}", "t-w k k", not_english)
    (tmp_path / "own.csv").write_text(f"{header}COM;completive aspect\nmz;Mehrzahl, plural\nk;noun\nw;verb\n")
    assert main(["profile", str(path), "--abbreviations", str(tmp_path / "own.csv"), "--json"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert [(each["meaning"], each["form"]) for each in record["markers"]] == [
        ("plural", "-ebebeb"),
        ("completive", "x-"),
    ]
    assert record["unknown_labels"] == {} and record["features"]["S_TAM_PREFIX"]["probability"] > 0.8


def test_a_label_with_two_meanings_is_refused(corpus, tmp_path):
    (tmp_path / "own.csv").write_text("COM,completive\nCOM,comitative\n")
    with pytest.raises(InputError, match="line 2: COM means 'comitative' here"):
        profile_text(corpus("{S} {V}", "{S} {V}"), abbreviations=tmp_path / "own.csv")


@pytest.mark.parametrize(
    ("meaning", "labels"),
    [
        ("non-past", "NPST"),
        ("3rd person plural", "3 PL"),
        ("3.PL", "3 PL"),
        ("ergative case", "ERG"),
        ("superessive", "CASE"),
        ("relative clause marker", ""),
        ("superlative", ""),
        ("interrogative pronoun", ""),
        ("past participle", "PST PTCP"),
    ],
)
def test_a_meaning_is_read_as_a_grammar_would_write_it(meaning, labels):
    assert labels_named(meaning) == set(labels.split())


def test_a_treebanks_word_that_is_sometimes_left_joined_is_no_affix(tmp_path):
    rows = []
    for number, (noun, verb) in enumerate(product([*NOUNS, *THINGS], VERBS)):
        joined = number % 4 == 0
        rows += [f"1 {noun} {noun} NOUN _ _ 2 nsubj _ _"]
        rows += [f"2 {'bu' * joined}{verb} {verb} VERB _ {'Polarity=Neg' if joined else '_'} 0 root _ _"]
        rows += ["3 bu bu ADV _ Polarity=Neg 2 advmod _ _"] * (number % 4 in (1, 2)) + [""]
    (tmp_path / "trees").write_text("\n".join(rows).replace(" ", "\t") + "\n1\ta b c d\t_\t_\t_\t_\t0\troot\t_\t_")
    assert markers(profile_text(tmp_path / "trees"))["negation"] == ["bu"]


def test_an_annotated_claim_has_the_measured_figures_and_grows_surer_with_its_cases(corpus, annotated_file):
    sketch = profile_text(annotated_file("toolbox", "")).sketch()
    for name in ("S_SOV", "S_PLURAL_SUFFIX"):
        assert (sketch[name].accuracy, sketch[name].majority_accuracy) == reliability()[1:]
    path = corpus("{S} {O}-bi {V}", "{S} {O}-PL {V}")
    many = profile_text(path).features["S_PLURAL_SUFFIX"].probability
    path.write_text(path.read_text().replace("-PL", "-DIM", 32))
    assert profile_text(path).features["S_PLURAL_SUFFIX"].probability < many < 0.98
