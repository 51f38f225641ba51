"""The shipped lexicon, and how its evidence joins the answer of a tiny model."""

import gc
from collections import Counter

import pyarrow
import pytest
from pyarrow import compute, parquet

from hf_crosslingual.errors import InputError
from hf_lexrel import Search, load_lexicon, load_pipeline
from hf_lexrel.data.labels import swapped_label
from hf_lexrel.lexicon.judge import Judge
from hf_lexrel.lexicon.links import Links
from hf_lexrel.lexicon.spelling import foreign_lemmas, unload_lemmatisers
from hf_lexrel.lexicon.store import FOLDER

DOG, BREAD = "02084071-n", "07679356-n"  # WordNet 3.0's offsets


@pytest.fixture(scope="module")
def joined(saved_model):
    return load_pipeline(saved_model)


@pytest.mark.parametrize(
    ("term", "language", "synset"),
    [
        ("dog", "en", DOG),
        ("Dogs", "eng", DOG),
        ("chiens", "French", DOG),
        ("Hunden", "de-AT", DOG),
        ("собаки", "ru", DOG),
        ("كَلْب", "ar", DOG),
        ("pain", "fr", BREAD),
        ("麵包", "zh", BREAD),
    ],
)
def test_a_form_finds_its_sense_in_its_language(term, language, synset):
    senses = load_lexicon().senses(term, language)
    assert synset in [sense.synset for sense in senses[:3]]
    assert sum(sense.probability for sense in senses) == pytest.approx(1)


def test_a_language_keeps_out_the_senses_of_another():
    lexicon = load_lexicon()
    assert BREAD not in [sense.synset for sense in lexicon.senses("pain", "en")]
    assert BREAD in [sense.synset for sense in lexicon.senses("pain")]
    assert lexicon.senses("xqzt", "en") == []
    with pytest.raises(InputError, match="is no language"):
        lexicon.senses("dog", "doggish")


@pytest.mark.parametrize(
    ("x", "y", "kind", "turned"),
    [
        ("apple", "fruit", "kind of", "includes"),
        ("hot", "cold", "opposite", "opposite"),
        ("car", "auto", "same", "same"),
        ("finger", "hand", "part", "part"),
        ("thumb", "hand", "part", "part"),
    ],
)
def test_links_have_the_same_strength_from_either_end(x, y, kind, turned):
    lexicon = load_lexicon()
    links, xs, ys = Links(lexicon), lexicon.senses(x, "en"), lexicon.senses(y, "en")
    assert links.between(xs, ys)[kind].strength == links.between(ys, xs)[turned].strength > 0


def test_a_colour_is_not_the_opposite_of_one_without_a_hue():
    lexicon = load_lexicon()
    blue, grey = (lexicon.senses(word, "en")[:1] for word in ("blue", "grey"))
    assert "opposite" not in Links(lexicon).between(blue, grey)


def case_of(judge, x, y, language):
    return judge.cases([[(x, "en", ""), (y, language, "")]])[0]


@pytest.mark.parametrize(
    ("x", "y", "language", "is_the_same"),
    [("format", "formato", "es", True), ("cuboctahedron", "cuboctaedro", "es", True), ("gift", "Gift", "de", False)],
)
def test_a_gap_in_the_lexicon_makes_no_false_friend_of_a_cognate(joined, x, y, language, is_the_same):
    judge = joined.judge
    case, sure = case_of(judge, x, y, language), [0.92, 0.02, 0.02, 0.02, 0.02]
    assert "same" not in case.links
    assert (judge.join(case, sure)[0] > 0.5) == is_the_same


@pytest.mark.parametrize(
    ("word", "language", "read_as"), [("sin", "es", "without"), ("Gift", "de", "poison"), ("utile", "it", "utile")]
)
def test_the_model_gets_an_english_name_only_for_a_word_that_it_would_misread(joined, word, language, read_as):
    assert joined.judge.for_the_model(case_of(joined.judge, "dog", word, language).y) == read_as


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        ("knee", "Bein", {"other": "part"}),
        ("hand", "Finger", {"other": "whole"}),
        ("upload", "herunterladen", {"exclusion": "opposite"}),
        ("dog", "Katze", {}),
    ],
)
def test_a_link_corrects_the_networks_detail(joined, x, y, expected):
    own, case = {"exclusion": "sibling", "other": "associated"}, case_of(joined.judge, x, y, "de")
    assert joined.judge.details(case, own) == own | expected
    assert joined.judge.details(case._replace(network_decides=True), own) == own
    assert joined.judge.details(case, {}) == {}


@pytest.mark.parametrize(("y", "language", "guesses"), [("xqz", "xh", 1), ("inja", "xh", 0), ("xqz", "de", 0)])
def test_an_answer_on_a_word_that_nothing_understands_is_called_a_guess(y, language, guesses):
    judge = Judge(embed=None, encoder_languages=["en", "de"])
    assert sum("a guess" in line for line in judge.evidence(case_of(judge, "dog", y, language), "other")) == guesses


def test_a_rare_loan_is_offered_only_for_what_it_means(joined):
    search = Search(joined, ("en", "de"))
    assert "down" in search.linked("blue")["equivalence"]
    offered = {term: [each["term"] for each in search(term)["related"]["equivalence"]] for term in ("blue", "job")}
    assert "blau" in offered["blue"] and "down" not in offered["blue"] and "Job" in offered["job"]


def test_a_swap_is_exact_with_languages_and_contexts(joined):
    sides = [("bank", "en", "the side of a river"), ("rive", "fr", ""), ("Tier", "de", ""), ("dog", "", "it barks")]
    keys = [side + part for side in "xy" for part in ("", "_language", "_context")]
    pairs = [(x, y) for x in sides for y in sides]
    answers = dict(zip(pairs, joined([dict(zip(keys, x + y, strict=True)) for x, y in pairs]), strict=True))
    for (x, y), answer in answers.items():
        assert sum(answer["probabilities"].values()) == pytest.approx(1)
        assert {swapped_label(name): p for name, p in answer["probabilities"].items()} == answers[y, x]["probabilities"]


@pytest.mark.parametrize("extra", [{"x": "dog", "y": "animal"}, {"x": "bank (river)", "y": "rive"}])
def test_look_ups_beside_the_network_change_no_answer(joined, monkeypatch, extra):
    pairs = [{"x": "gift", "y": y, "y_language": code} for y, code in [("Gift", "de"), ("inja", "xh"), ("xq", "en")]]
    answers = []
    for threads in (1, 2):
        monkeypatch.setattr("torch.get_num_threads", lambda threads=threads: threads)
        answers.append(joined([*pairs, extra]))
    assert answers[0] == answers[1]


def test_a_look_up_finds_the_rows_that_a_scan_of_the_file_finds():
    keys = parquet.read_table(FOLDER / "words.parquet", columns=["key"])["key"]
    chosen = [keys[row].as_py() for row in (0, len(keys) - 1, *range(15, len(keys), len(keys) // 40))]
    counts = Counter(keys.filter(compute.is_in(keys, pyarrow.array(chosen))).to_pylist())
    table = load_lexicon().table
    assert {key: len(table.under_key(key)) for key in chosen} == counts
    assert table.under_key("\0") == table.under_key("\U0010ffff") == table.under_key("dog", "xx") == []


def test_the_lexicon_moves_the_answer_and_says_why(joined, saved_model):
    alone = load_pipeline(saved_model, lexicon=False)("apple", "fruta")
    answer = joined("apple", "fruta", x_language="en", y_language="es")
    assert "evidence" not in alone
    assert answer["probabilities"]["forward_entailment"] > alone["probabilities"]["forward_entailment"] + 0.2
    assert "apple is a kind of fruit" in answer["evidence"][0]


def test_brackets_are_a_context_only_where_the_other_term_has_none(joined):
    pairs = [{"x": "bank (river)", "y": y} for y in ("rive", "rive (fleuve)")]
    readings = [case.x for case, _ in joined.judged(pairs)]
    assert [(reading.word, reading.context) for reading in readings] == [("bank", "river"), ("bank (river)", "")]


def test_a_model_without_the_lexicon_says_that_it_ignores_languages(saved_model, caplog):
    load_pipeline(saved_model, lexicon=False)("dog", "perro", x_language="en")
    assert "Ignoring 'x_language'" in caplog.text


def test_a_search_keeps_to_its_list_and_encodes_each_word_once(joined, monkeypatch):
    encoded, term_states = [], joined.model.term_states

    def counted(terms):
        encoded.extend(terms := set(terms))
        return term_states(terms)

    monkeypatch.setattr(joined.model, "term_states", counted)
    words = ["perro", "animal", "helado", "perro"]
    search = Search(joined, ("en", "es"), words)
    found = [search(term)["related"] for term in ("dog", "ice cream", "dog")]
    assert found[0]["equivalence"][0]["term"] == "perro"
    assert {answer["term"] for lists in found for answers in lists.values() for answer in answers} <= set(words)
    assert len(encoded) == len(set(encoded))


@pytest.mark.parametrize(
    ("languages", "among", "message"),
    [(("en", ""), None, "Name the language"), (("en", "pjt"), None, "no words of"), (("", ""), [" "], "Found 0 words")],
)
def test_a_search_with_nowhere_to_look_is_refused(joined, languages, among, message):
    with pytest.raises(InputError, match=message):
        Search(joined, languages, among)


def test_unloaded_lemmatisers_leave_memory_and_load_again():
    def loaded():
        return sum(type(each).__name__ == "StreamMap" for each in gc.get_objects())

    assert foreign_lemmas("chevaux", "fr") == ["cheval"]
    gc.collect()
    before = loaded()
    unload_lemmatisers(if_more_than=1000)
    assert loaded() == before > 0
    unload_lemmatisers(if_more_than=0)
    assert loaded() == 0
    assert foreign_lemmas("chevaux", "fr") == ["cheval"]


def test_each_language_with_a_guess_gets_one_warning(saved_model, caplog):
    classify = load_pipeline(saved_model)
    classify.judge = Judge(embed=None, encoder_languages=["en", "de"])
    words = [("xqz", "xh"), ("zqx", "xh"), ("inja", "zu"), ("xqz", "de")]
    classify([{"x": "dog", "y": y, "y_language": language} for y, language in words])
    assert [message.split(".")[0] for message in caplog.messages] == ["The model does not read Xhosa"]


def test_one_spelling_with_no_language_named_is_shown_in_its_other_language(joined):
    def remarks(*pair, **languages):
        evidence = " ".join(joined(*pair, **languages)["evidence"])
        return evidence if "name the languages" in evidence else ""

    assert "German Gift means poison" in remarks("gift", "Gift")
    assert "French pain means bread" in remarks("pain", "pain")
    assert remarks("gift", "Gift", x_language="en", y_language="de") == ""
    assert remarks("gift", "present") == remarks("elephant", "elephant") == ""


@pytest.mark.parametrize(("language", "is_offered"), [("sw", False), ("fr", True)])
def test_a_doubtful_word_of_the_models_is_not_offered_in_a_thin_language(joined, monkeypatch, language, is_offered):
    search = Search(joined, ("en", language))
    monkeypatch.setattr(search, "_candidates", lambda *_: ["tatu"])
    monkeypatch.setattr(search, "_verdict", lambda *_: ("equivalence", 0.45, False))
    assert bool(search("tank")["related"]["equivalence"]) == is_offered
