import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hf_crosslingual.errors import InputError
from hf_lexrel.data import multilexrel
from hf_lexrel.data.labels import RELATIONS, label_names, normalize_label
from hf_lexrel.data.pairs import Pair, read_labelled_pairs, read_pairs


@pytest.fixture
def quirks(tmp_path, write_rows):
    folder = tmp_path / "en-zh"
    train = [("null", "zero", "Equivalence", "零,无", "零,无"), ("a", "b", "OtherRelated", "UNK_HI", "UNK_HI")]
    write_rows(folder / "train-clean.tsv", train)
    write_rows(
        folder / "val-entrans.tsv", [("cat", "狗", "Exclusion", "猫", "dog"), ("a", "乙", "Exclusion", "甲", "b")]
    )
    test = [("null", "无", "ReverseEntailment", "UNK_HI", "UNK_EN"), ("cat", "狗", "Exclusion", "猫", "dog,hound")]
    write_rows(folder / "en-trans-sorted.tsv", test)
    return tmp_path


def test_builder_handles_the_quirks_of_the_files(quirks):
    data = multilexrel.load_multilexrel("en-zh", quirks, cache_dir=str(quirks / "cache"))
    assert data["train"].features["label"].names == list(RELATIONS)
    assert list(data["train"]["x"]) == ["null", "a"]
    assert list(data["train"]["candidates"]) == [["零", "无"], []]
    assert list(data["validation"]["in_test"]) == [True, False]
    test = data["test"].to_dict()
    assert (test["label"], test["unseen"]) == ([2, 3], [False, True])
    assert (test["candidates"], test["x_translations"]) == ([[], ["dog", "hound"]], [[], ["猫"]])


def test_a_language_code_names_its_configuration(quirks):
    assert list(multilexrel.load_multilexrel("zh", quirks, str(quirks / "cache"))["train"]["x"]) == ["null", "a"]
    with pytest.raises(InputError, match="no configuration 'fr'"):
        multilexrel.load_multilexrel("fr", quirks)


def test_builder_notices_an_edited_file(quirks, write_rows):
    multilexrel.load_multilexrel("en-zh", quirks, cache_dir=str(quirks / "cache"))
    write_rows(quirks / "en-zh/train-clean.tsv", [("new", "old", "Exclusion", "旧", "旧")])
    assert list(multilexrel.load_multilexrel("en-zh", quirks, str(quirks / "cache"))["train"]["x"]) == ["new"]


def test_without_a_data_dir_the_pinned_revision_is_downloaded(quirks, monkeypatch):
    prefix = f"https://raw.githubusercontent.com/yogarshi/BiLexNet/{multilexrel.REVISION}/data/"
    monkeypatch.setattr(multilexrel, "download", lambda url: quirks / url.removeprefix(prefix))
    assert len(multilexrel.read_splits(multilexrel.find_files("en-zh"))["test"]) == 2


@pytest.mark.parametrize(
    ("row", "message"), [(("a", "b", "Exclusion"), "line 1: found 3"), (("a", "b", "Synonym", "c", "c"), "'Synonym'")]
)
def test_a_bad_row_is_named(quirks, write_rows, row, message):
    write_rows(quirks / "en-zh/train-clean.tsv", [row])
    with pytest.raises(InputError, match=message):
        multilexrel.read_splits(multilexrel.find_files("en-zh", quirks))


def test_a_missing_configuration_is_named(quirks):
    shutil.rmtree(quirks / "en-zh")
    with pytest.raises(InputError, match=r"train-clean.tsv: no such file"):
        multilexrel.find_files("en-zh", quirks)


@pytest.mark.shared
@pytest.mark.parametrize(("name", "sizes"), [("en-hi", [19895, 1000, 1052, 909]), ("en-zh", [13429, 578, 904, 778])])
def test_real_splits_have_their_documented_sizes(shared_data, name, sizes):
    splits = multilexrel.read_splits(multilexrel.find_files(name, shared_data))
    assert [*map(len, splits.values()), sum(row["unseen"] for row in splits["test"])] == sizes


def test_labels_are_known_in_any_spelling():
    spellings = ["EQUIVALENCE", "Forward Entail", "ReverseEntailment", "exclusion", "OtherRelated"]
    assert tuple(map(normalize_label, spellings)) == label_names(spellings[:2]) == RELATIONS
    assert label_names(["hyper", "Other", "HYPER", "coord"]) == ("coord", "hyper", "Other")


def test_pair_columns_are_found_by_header(tmp_path):
    (path := tmp_path / "pairs.csv").write_bytes("Label;Y;X\r\nOTHER;été ;NA\r\n".encode("utf-16"))
    assert read_labelled_pairs(path, labels=RELATIONS) == [Pair("NA", "été", "other")]


@pytest.mark.parametrize("text", ["", "x\ty\n", "x\ty\ndog\tchien\ncat\t\n"])
def test_empty_pair_files_and_cells_are_refused(tmp_path, text):
    (path := tmp_path / "pairs.tsv").write_text(text)
    with pytest.raises(InputError, match=r"pairs.tsv"):
        list(read_pairs(path))


terms = st.sampled_from(["null", "NA", "nan", "ice cream"]) | st.text("abé狗कु", min_size=1, max_size=6)


@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(st.lists(st.tuples(terms, terms), min_size=1, max_size=5), st.sampled_from("\t,;"))
def test_any_pairs_survive_a_file(tmp_path_factory, pairs, delimiter):
    path = tmp_path_factory.mktemp("pairs") / "pairs.txt"
    path.write_text("".join(delimiter.join(row) + "\n" for row in [("x", "y"), *pairs]), encoding="utf-8")
    assert [pair[:2] for pair in read_pairs(path)] == pairs
