import numpy as np
import pandas as pd
import pytest

from hf_crosslingual.errors import InputError
from hf_langvec import get_transfer
from hf_langvec.cli import main
from hf_langvec.languages.table import load_languages
from hf_langvec.lookup.kinds import TRANSFER_TASKS
from hf_langvec.transfer.corpora import word_overlaps

LATIN = "svi ljudi se radjaju slobodni i jednaki u dostojanstvu i pravima " * 3


def order(*arguments, **options):
    return [entry["given"] for entry in next(get_transfer(*arguments, **options).records())["ranking"]]


@pytest.mark.parametrize("task", [None, *TRANSFER_TASKS])
def test_a_close_relative_comes_before_strangers_of_the_same_word_order(task):
    assert order("ory_Orya", ["kan_Knda", "bak_Cyrl", "ben_Beng"], task)[0] == "ben_Beng"


@pytest.mark.parametrize("target, best", [("xho", "zul"), ("asm", "ben"), ("lao", "tha"), ("urd", "hin")])
def test_languages_outside_the_studies_get_their_close_relative(target, best):
    assert order(target, ["eng", "pes", "zul", "ben", "tha", "hin", "ron"], "pos")[0] == best


def test_a_line_holds_the_ranking_best_first_with_reasons_that_sum_to_the_score(langvec):
    (record,) = langvec("transfer", "Galician", "--among", "ja,pt-BR,en", "gl", "--task", "parsing")
    assert (record["given"], record["language"]) == ("Galician", "glg")
    assert [(entry["given"], entry["language"]) for entry in record["ranking"]] == [
        ("pt-BR", "por"),
        ("en", "eng"),
        ("ja", "jpn"),
    ]
    for entry in record["ranking"]:
        assert sum(entry["reasons"].values()) == pytest.approx(entry["score"], abs=0.01)


def test_plain_output_gives_ten_sources_and_their_reasons(capsys):
    assert main(["transfer", "ory"]) == 0
    _, _, *rows = capsys.readouterr().out.splitlines()
    assert len(rows) == 10
    assert "Bengali" in rows[0] and "vocabulary +" in rows[0]


def test_a_score_does_not_depend_on_the_other_targets_and_candidates():
    many = get_transfer(["deu", "fao"], ["jpn", "isl", "und"])
    assert many.scores[1, 1] == pytest.approx(get_transfer("fao", "isl").scores[0, 0])
    assert np.isfinite(get_transfer(["wlm", "otk", "hyw"], ["epo", "swl", "tok"]).scores).all()


def test_a_target_is_no_source_for_itself_unless_in_another_script():
    assert order("lvs", ["lav", "lv", "lit"]) == ["lit"]
    assert order("zho_Hant", ["zho_Hant", "kor", "zho_Hans"]) == ["zho_Hans", "kor"]


def test_a_far_larger_corpus_wins_between_close_candidates_whatever_the_unit():
    sizes = {"dan": 100, "swe": 1_000_000}
    assert order("nob", task="translation", sizes=sizes) == ["swe", "dan"]
    assert order("nob", task="translation", sizes={"da": 1_000_000, "sv": 100}) == ["da", "sv"]
    tenfold = {code: 10 * size for code, size in sizes.items()}
    np.testing.assert_allclose(get_transfer("nob", sizes=sizes).scores, get_transfer("nob", sizes=tenfold).scores)


@pytest.mark.parametrize("task", ["pos", "pos-joint", "parsing"])
def test_a_tiny_corpus_loses_to_a_fair_one_of_a_more_distant_language(task, caplog):
    assert order("nob", task=task, sizes={"dan": 10, "deu": 5000}) == ["deu", "dan"]
    assert "hardly changes" not in caplog.text
    assert order("nob", task=task, sizes={"dan": 1000, "deu": 5000}) == ["dan", "deu"]


def test_statistics_that_are_missing_or_count_for_nothing_are_reported(caplog):
    get_transfer("nob", ["dan", "swe"], "pos", sizes={"dan": 5})
    assert "no corpus size for swe" in caplog.text
    assert "corpus size hardly changes" in caplog.text


def test_word_overlap_is_the_shared_words_over_both_vocabularies():
    found = word_overlaps([frozenset("abc")], [frozenset("bcdef"), frozenset("x"), frozenset()])
    np.testing.assert_allclose(found, [[2 / 8, 0, np.nan]])


def test_sample_texts_give_the_script_and_the_shared_words(langvec, tmp_path):
    (tmp_path / "srp.txt").write_text(LATIN)
    tokens = (f"{number}\t{word}\t_\tNOUN\n" for number, word in enumerate(LATIN.split(), 1))
    (tmp_path / "hr_set-ud-train.conllu").write_text("# text = a comment\n" + "".join(tokens))
    (tmp_path / "bul.txt").write_text("всички хора се раждат свободни и равни по достойнство и права " * 3, "utf-8")

    def reasons(*options):
        (record,) = langvec("transfer", "srp", "--among", "hrv,bul", "--task", "entity-linking", *options)
        return {entry["language"]: entry["reasons"] for entry in record["ranking"]}

    usual, sampled = reasons(), reasons("--texts", tmp_path)
    assert usual["hrv"]["script"] < usual["bul"]["script"]
    assert sampled["hrv"]["script"] > sampled["bul"]["script"]
    assert sampled["hrv"]["word_overlap"] > 0 > sampled["bul"]["word_overlap"]


@pytest.mark.parametrize(
    "content",
    [
        "dan\t12000\nswe\t300\n",
        "Sentences;Language\r\n12.000;Danish\r\n300;sv\r\n",
        'language,size\ndan,"12,000"\n# a note,\nswe,300.0\n',
        "dan 1.2E+04\nswe 300\n",
    ],
)
def test_a_table_of_sizes_reads_the_same_however_it_is_saved(content, langvec, tmp_path):
    (tmp_path / "sizes.csv").write_text(content)
    (record,) = langvec("transfer", "nob", "--sizes", tmp_path / "sizes.csv")
    (expected,) = get_transfer("nob", sizes={"dan": 12000, "swe": 300}).records()
    assert [entry["score"] for entry in record["ranking"]] == [entry["score"] for entry in expected["ranking"]]


@pytest.mark.parametrize(
    "content, message",
    [
        ("dan\t5\nswe\t1.5\n", "line 2: found the size '1.5'"),
        ("dan\t5\nswe\t0\n", "above 0"),
        ("dan\t5\ndan\t6\n", "already has"),
        ("dan\t5\nqqq\t6\n", "line 2: Unknown language"),
    ],
)
def test_a_bad_table_of_sizes_is_refused(content, message, capsys, tmp_path):
    (tmp_path / "sizes.tsv").write_text(content)
    assert main(["transfer", "nob", "--sizes", str(tmp_path / "sizes.tsv")]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    "options, message",
    [
        ({"task": "ner"}, "Unknown task"),
        ({"among": []}, "0 candidates"),
        ({"sizes": {"dan": float("nan")}}, "above 0"),
        ({"texts": {"nob": "too short"}}, "has 2 words"),
    ],
)
def test_a_bad_call_says_what_is_wrong(options, message):
    with pytest.raises(InputError, match=message):
        get_transfer("nob", **options)


def test_too_many_pairs_are_refused():
    codes = load_languages().codes.tolist()
    with pytest.raises(InputError, match="the limit is"):
        get_transfer(codes, codes)


def test_a_language_is_no_source_for_itself_under_another_code_of_its_script(caplog):
    assert order("kor_Hang", ["kor", "jpn"]) == ["jpn"]
    assert "kor for kor_Hang" in caplog.text


def test_a_target_that_is_the_only_candidate_does_not_stop_the_others():
    assert [len(record["ranking"]) for record in get_transfer(["hin", "ben"], ["hin"]).records()] == [0, 1]


def test_sizes_may_be_a_series_but_no_list():
    sizes = {"hin": 3, "ben": 4000}
    np.testing.assert_array_equal(*(get_transfer("ory", sizes=each).scores for each in (sizes, pd.Series(sizes))))
    with pytest.raises(InputError, match="list as sizes"):
        get_transfer("ory", sizes=[3, 4])


def test_a_sample_in_a_script_without_spaces_has_enough_words():
    assert order("lao", ["tha", "eng"], texts={"tha": "เราทั้งหลายเกิดมาอิสระและเสมอภาคกันในศักดิ์ศรีและสิทธิ"}) == ["tha", "eng"]
