import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hf_crosslingual.errors import HubError, InputError
from hf_langvec.nmt.corpus import translations
from hf_langvec.nmt.corpus.alignment import SPLITS, align_verses, rows_of_split, sample_order, split_of
from hf_langvec.nmt.corpus.builder import load_bible_dataset
from hf_langvec.nmt.corpus.tokenization import BulkEncoder, train_english_tokenizer, train_source_tokenizer
from hf_langvec.nmt.corpus.translations import find_translations, split_english
from hf_langvec.texts.bibles import Bible, read_bible

TEXTS = ["Der Hund sieht, was er will.", "“Don’t go—stay!” she said.", "개가 본다", "狗看见猫。"] * 2


def texts_of(pairs):
    return list(zip(pairs["source"].to_pylist(), pairs["english"].to_pylist(), strict=True))


def test_ranges_are_joined_and_missing_verses_left_out(tmp_path, toy):
    source = toy.write(tmp_path / "a.txt", {0: "eins zwei", 1: "<range>", 2: "drei", 4: "fünf", 5: "6 7", 6: "<range>"})
    english = toy.write(tmp_path / "b.txt", {0: "one", 1: "two", 3: "four", 4: "five", 5: "six"})
    assert texts_of(align_verses(read_bible(source), read_bible(english))) == [
        ("eins zwei", "one two"),
        ("fünf", "five"),
    ]


def test_overlapping_ranges_become_one_row():
    source, english = Bible({0: "a b", 2: "c"}, {0: 2}), Bible({0: "A", 1: "B C"}, {1: 2})
    assert texts_of(align_verses(source, english)) == [("a b c", "A B C")]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(*[st.lists(st.tuples(st.integers(1, 4), st.booleans()), min_size=30, max_size=60)] * 2)
def test_both_sides_hold_the_same_verses_and_training_holds_no_test_verse(source_runs, english_runs):
    def bible(runs):
        verses, spans, line = {}, {}, 0
        for length, present in runs:
            if present:
                verses[line], spans[line] = " ".join(map(str, range(line, line + length))), length
            line += length
        return Bible(verses, spans)

    pairs = align_verses(bible(source_runs), bible(english_runs))
    assert pairs["source"].to_pylist() == pairs["english"].to_pylist()
    trained = " ".join(rows_of_split(pairs, "train")["source"].to_pylist()).split()
    assert all(SPLITS[split_of(int(line))] == "train" for line in trained)


def test_a_missing_verse_does_not_change_the_rest_of_the_sample():
    lines = np.arange(20_000, 30_000)
    whole = lines[sample_order(lines)][:50].tolist()
    fewer = lines[lines != whole[3]]
    assert fewer[sample_order(fewer)][:49].tolist() == whole[:3] + whole[4:]


def test_builder_splits_by_verse_and_notices_an_edited_file(tmp_path, toy):
    first = toy.lines[0]
    for language in ("eng", "deu", "kor"):
        toy.write(tmp_path / f"{language}-toy.txt", toy.verses(language))

    def load():
        english, sources = split_english(find_translations(tmp_path))
        return load_bible_dataset(sources, english, tmp_path / "cache")

    verses = {split: set(rows["verse"]) for split, rows in load().items()}
    assert all(verses.values())
    assert sum(map(len, verses.values())) == len(set().union(*verses.values())) == len(toy.lines)
    toy.write(tmp_path / "deu-toy.txt", {first: "null", first + 1: "<range>"})
    (row,) = [row for rows in load().values() for row in rows if row["language"] == "deu"]
    assert (row["source"], row["verse"], row["translation"]) == ("null", "JHN 1:1-2", "toy")


def test_licences_are_read_and_missing_languages_named(toy_corpus):
    found = find_translations(toy_corpus)
    assert {item.language: item.licence for item in found if item.licence != "unknown"} == {"deu": "CC BY-NC 4.0"}
    assert [item.language for item in split_english(found, languages=["Korean", "DE"])[1]] == ["deu", "kor"]
    with pytest.raises(InputError, match="no Bible in fra"):
        split_english(found, languages=["fra"])
    with pytest.raises(InputError, match="no English Bible"):
        split_english([item for item in found if item.language != "eng"])


def test_download_keeps_only_redistributable_translations_with_a_licence(tmp_path, monkeypatch):
    (tmp_path / "ebible_status.csv").write_text(
        "languageCode,translationId,Redistributable,Copyright,licence_Licence_Type,licence_Licence_Version,"
        "status_extract_path,status_last_error\n"
        "eng,engwebp,True,public domain,Public Domain,,x,\n"
        'aai,aai,True,"© Someone, Inc.",by-nc-nd,4.0,x,\n'
        "abp,abp,False,©,by,4.0,x,\n"
        "aca,aca,True,©,Unknown,,x,\n",
        encoding="utf-8",
    )
    monkeypatch.setattr(translations, "download", lambda url: tmp_path / url.rsplit("/", 1)[1])
    found = [(item.path.name, item.licence) for item in find_translations(None)]
    assert found == [("aai.txt", "CC BY-NC-ND 4.0"), ("engwebp.txt", "public domain")]

    def offline(url):
        if url.endswith(".txt"):
            raise HubError("no network")
        return tmp_path / "ebible_status.csv"

    monkeypatch.setattr(translations, "download", offline)
    with pytest.raises(HubError):
        find_translations(None)


def test_each_language_has_one_token():
    tokenizer = train_source_tokenizer(TEXTS, ["deu", "kor"], 100)
    assert tokenizer.convert_ids_to_tokens(tokenizer("<kor> Hund")["input_ids"]) == ["<kor>", "▁hund", "</s>"]
    assert tokenizer.convert_tokens_to_ids(["<und>", "<deu>", "<kor>"]) == [4, 5, 6]


def test_english_decodes_to_the_same_text():
    tokenizer = train_english_tokenizer(TEXTS, 60)
    assert tokenizer.batch_decode(tokenizer(TEXTS)["input_ids"], skip_special_tokens=True) == TEXTS


def test_bulk_encoding_equals_the_tokenizer_but_leaves_special_tokens_as_text():
    texts = [*TEXTS, "", "unseen ж"]
    for tokenizer in (train_source_tokenizer(TEXTS, ["deu"], 70), train_english_tokenizer(TEXTS, 70)):
        encode = BulkEncoder(tokenizer)
        assert encode(texts).to_pylist() == tokenizer(texts, add_special_tokens=False)["input_ids"]
        assert tokenizer.eos_token_id not in encode(["er </s> will"])[0].as_py()


@pytest.mark.shared
def test_the_real_corpus_has_730_source_languages(shared_data):
    english, sources = split_english(find_translations(shared_data))
    assert len({item.language for item in sources}) == 730
    assert all(item.licence != "unknown" for item in sources)
    pairs = align_verses(read_bible(sources[0].path), read_bible(english.path))
    assert 0.01 < len(rows_of_split(pairs, "test")) / len(pairs) < 0.03


def test_of_a_bible_and_its_excerpt_the_bible_is_kept_and_a_known_copy_is_found_among_other_languages(toy, tmp_path):
    whole = toy.verses("deu")
    for name, verses in {"eng": toy.verses("eng"), "deu-a": dict(list(whole.items())[:99]), "deu-b": whole}.items():
        toy.write(tmp_path / f"{name}.txt", verses)
    for name in ("mhl", "mlh"):
        toy.write(tmp_path / f"{name}.txt", toy.verses("kor"))
    assert [item.name for item in split_english(find_translations(tmp_path), languages=["deu"])[1]] == ["b"]
    with pytest.raises(InputError, match="no Bible in mhl"):
        split_english(find_translations(tmp_path), languages=["mhl"])
