"""`lexrel data` and `langvec data` against a stand-in for GitHub, and the screening of the Bibles that come from it."""

import hashlib
import io
import lzma
import re
import tarfile
import zipfile
from urllib.parse import unquote

import pytest

from hf_crosslingual.data import conversions
from hf_crosslingual.data.checking import Shape, find_fault
from hf_crosslingual.data.fetching import WrongContentError, data_files, fetch_file, set_names, store
from hf_crosslingual.downloads import MIRROR_VARIABLE, PUBLIC_DATA_HOST, download
from hf_crosslingual.files import read_bytes
from hf_langvec import cli, find_translations, split_english
from hf_langvec.nmt.corpus.translations import EBIBLE_URL
from hf_langvec.texts.bibles.references import LINE_COUNT
from hf_lexrel.cli import main as lexrel


@pytest.fixture
def serve(hub, monkeypatch):
    monkeypatch.setenv(MIRROR_VARIABLE, f"{hub.url}/raw")

    def serve(url, content):
        path = unquote(url.removeprefix(f"{PUBLIC_DATA_HOST}/"))
        hub.raw_files[path] = content.encode() if isinstance(content, str) else content
        return url

    return serve


def test_a_download_is_kept_in_the_chosen_cache_and_nowhere_else(serve, assets_cache, monkeypatch, tmp_path):
    url = serve(f"{PUBLIC_DATA_HOST}/a/file", "old")
    assert download(url).is_relative_to(assets_cache)
    serve(url, "new")
    assert download(url).read_text() == "old"
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(tmp_path))
    assert download(url).read_text() == "new"


def bible(name, lines=range(100)):
    return "".join(f"{name} verse {line}\n" if line in lines else "\n" for line in range(LINE_COUNT))


@pytest.fixture
def ebible(serve):
    texts = {name: bible(name) for name in ("engwebp", "engbsb", "engkjv", "deu", "mlh", "aai")}
    texts |= {"zapNT": bible("", []), "mhl": texts["mlh"], "aak": texts["aai"].replace("\n", "\r\n", 50)}
    texts |= {"deu2": texts["deu"], "fra": texts["engwebp"], "lat": bible("lat", range(200, 300))}
    catalogue = "languageCode,translationId,Redistributable,Copyright,licence_Licence_Type,licence_Licence_Version,"
    catalogue += "status_extract_path,status_last_error\n"
    for name, text in texts.items():
        serve(f"{EBIBLE_URL}/corpus/{name}.txt", text)
        catalogue += f"{name[:3]},{name},True,© A Team,by,4.0,x,\n"
    serve(f"{EBIBLE_URL}/metadata/ebible_status.csv", catalogue)


def test_empty_and_copied_bibles_are_reported_and_one_english_bible_is_fetched(ebible, hub, caplog):
    english, sources = split_english(find_translations(None))
    assert [item.name for item in (english, *sources)] == ["engwebp", "deu", "mlh"]
    for name in ("zapNT", "mhl", "aai", "aak", "deu2", "fra", "lat"):
        assert f"Left out {name}" in caplog.text
    assert [path.rpartition("/")[2] for path in hub.requested if "/eng" in path] == ["engwebp.txt"]


def test_in_a_folder_the_known_copy_goes_and_its_original_stays(tmp_path):
    for name, text in {"eng": "eng", "mhl": "mlh", "mlh": "mlh"}.items():
        (tmp_path / f"{name}.txt").write_text(bible(text))
    assert [item.language for item in split_english(find_translations(tmp_path))[1]] == ["mlh"]


def test_fetched_bibles_are_found_with_their_licences(ebible, tmp_path):
    for language in ("German", "mlh"):
        assert cli.main(["data", str(tmp_path / "data"), "bible", "--languages", language]) == 0
    found = {item.name: item.licence for item in find_translations(tmp_path / "data")}
    assert found.keys() == {"deu", "engbsb", "engwebp", "mlh"}
    assert found["deu"] == found["mlh"] == "CC BY 4.0"


def test_a_damaged_bible_is_fetched_again_and_one_that_is_no_bible_is_left_out(ebible, serve, tmp_path, capsys):
    serve(f"{EBIBLE_URL}/corpus/mlh.txt", "<html>Sign in to this network</html>")
    (damaged := tmp_path / "bible/corpus/deu-deu.txt.xz").parent.mkdir(parents=True)
    damaged.write_bytes(lzma.compress(bible("deu").encode())[:-40])
    assert cli.main(["data", str(tmp_path), "bible", "--languages", "deu", "mlh"]) == 0
    assert "Left out mlh: it has 1 line(s)" in capsys.readouterr().err
    assert lzma.decompress(damaged.read_bytes()).decode() == bible("deu")
    assert {item.name for item in find_translations(tmp_path)} == {"deu", "engbsb", "engwebp"}


PAIRS = "dog\tanimal\ncat\tanimal\n"
PAIRS_URL, WORDS_URL = (f"{PUBLIC_DATA_HOST}/a/b/c/{name}" for name in ("K%26H.tsv", "words.txt"))


@pytest.fixture
def fetch(serve, monkeypatch, tmp_path, capsys):
    """`lexrel data` on a set of two files, one with a checksum and one with a shape."""
    sources = [
        {"file": "K&H.tsv", "from": "a/b/c/K&H.tsv"},
        {"file": "words.xz", "from": "a/b/c/words.txt", "shape": {"lines": 3, "starts": "word", "ends": "c"}},
    ]
    checksums = {"toy/K&H.tsv": hashlib.sha256(PAIRS.encode()).hexdigest()[:32]}
    packaged = {"sources.yaml": {"toy": sources}, "checksums.yaml": checksums}
    monkeypatch.setattr("hf_crosslingual.data.fetching._packaged", packaged.get)
    serve(PAIRS_URL, PAIRS)
    serve(WORDS_URL, "word\nb\nc\n")
    return lambda: (lexrel(["data", str(tmp_path / "data"), "toy"]), capsys.readouterr().err)


def stored(tmp_path):
    files = (path for path in (tmp_path / "data").rglob("*") if path.is_file())
    return {path.relative_to(tmp_path / "data").as_posix(): read_bytes(path).decode() for path in files}


def test_a_missing_file_is_named_and_the_others_are_kept(fetch, serve, hub, tmp_path):
    del hub.raw_files["a/b/c/K&H.tsv"]
    status, errors = fetch()
    assert (status, "toy/K&H.tsv: there is no file" in errors, list(stored(tmp_path))) == (2, True, ["toy/words.xz"])
    serve(PAIRS_URL, PAIRS)
    hub.requested.clear()
    assert (fetch()[0], len(hub.requested)) == (0, 1)


@pytest.mark.parametrize(
    ("url", "wrong"),
    [
        *((PAIRS_URL, text) for text in ("../other/K&H.tsv", "", PAIRS[:-2], PAIRS.replace("cat", "cow"))),
        *((WORDS_URL, text) for text in ("word\nc\n", "<html>\nb\nc\n", "word\nb\nb\n")),
    ],
)
def test_a_wrong_download_is_never_stored_and_does_not_stick_in_the_cache(fetch, serve, hub, tmp_path, url, wrong):
    right = dict(hub.raw_files)
    serve(url, wrong)
    status, errors = fetch()
    assert (status, f"{url} gives the wrong file" in errors, len(stored(tmp_path))) == (2, True, 1)
    hub.raw_files.update(right)
    assert fetch()[0] == 0
    assert stored(tmp_path) == {"toy/K&H.tsv": PAIRS, "toy/words.xz": "word\nb\nc\n"}


def test_a_stored_file_that_fails_is_fetched_again_and_kept_aside(fetch, tmp_path):
    fetch()
    for own in ("mine", "mine too"):
        (tmp_path / "data/toy/K&H.tsv").write_text(own)
        status, errors = fetch()
        assert (status, "The old one is now" in errors) == (0, True)
    found = stored(tmp_path)
    assert [found[name] for name in ("replaced/toy/K&H.tsv", "replaced/toy/K&H.tsv.2")] == ["mine", "mine too"]
    assert found["toy/K&H.tsv"] == PAIRS


def test_a_stored_file_stays_if_there_is_none_to_replace_it(fetch, serve, tmp_path):
    store(b"mine", tmp_path / "data/toy/K&H.tsv")
    serve(PAIRS_URL, "wrong")
    assert (fetch()[0], stored(tmp_path)["toy/K&H.tsv"]) == (2, "mine")


def test_a_copy_with_other_line_ends_is_the_same_data(fetch, hub, tmp_path):
    store(PAIRS.replace("\n", "\r\n").encode("utf-8-sig"), tmp_path / "data/toy/K&H.tsv")
    assert (fetch()[0], len(hub.requested)) == (0, 1)


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_archives_are_unpacked_and_checked_by_their_members(serve, tmp_path):
    princeton, omw, *_ = data_files("wordnets")
    princeton = princeton._replace(expected=hashlib.sha256(b"entity\n").hexdigest()[:32])
    omw = omw._replace(expected=Shape(lines=2, files=2))
    serve(princeton.url, "<html>")
    serve(omw.url, zipped({"omw-1.4/fra/wn-data-fra.tab": "a\nb\n"}))
    for file, fault in ((princeton, "usual format"), (omw, "1 of its 2 files")):
        with pytest.raises(WrongContentError, match=fault):
            fetch_file(tmp_path / "data", file)
    serve(princeton.url, zipped({"wordnet/README": "Read me", "wordnet/data.noun": "entity\n"}))
    serve(omw.url, zipped({f"omw-1.4/{code}/wn-data-{code}.tab": code for code in ("fra", "ita")}))
    assert [fetch_file(tmp_path / "data", file) for file in 2 * (princeton, omw)] == [True, True, False, False]
    assert (tmp_path / "data/wordnets/omw-1.4/ita/wn-data-ita.tab").read_text() == "ita"
    with tarfile.open(tmp_path / "data/wordnets/princeton-3.0.tar.xz") as archive:
        assert archive.getnames() == ["princeton-3.0/README", "princeton-3.0/data.noun"]


def test_every_file_has_a_pinned_address_and_a_check():
    for file in (file for name in set_names() for file in data_files(name)):
        assert re.fullmatch(r"[0-9a-f]{12,40}|\d+\.\d+\.\d+", file.url.split("/")[5]), file.url
        assert file.expected, file.name


TMX = "<tmx><tu><tuv><seg>A  dog</seg></tuv><tuv><seg>कुत्ता</seg></tuv></tu></tmx>"
GLOTTOLOG = "Language_ID,Parameter_ID,Value\nbasq1248,level,language\nstan1295,classification,indo1319/germ1287\n"


@pytest.mark.parametrize(
    ("conversion", "name", "published", "expected"),
    [
        ("treebank_sentences", "pud.en.xz", "# text = A dog.\n# text_en = No\n1\tA\n", "A dog.\n"),
        ("tmx_side", "tico19.en.xz", TMX, "A dog\n"),
        ("tmx_side", "tico19.hi.xz", TMX, "कुत्ता\n"),
        ("tatoeba_column", "a.zh.xz", "\ufeffHi.\t嗨。\tCC-BY\n\n", "嗨。\n"),
        ("ancestors", "", GLOTTOLOG, "ID,Ancestors\nbasq1248,\nstan1295,indo1319/germ1287\n"),
        (
            "tagging_outcomes",
            "",
            ",lang_train,lang_pred,score\n0,en,it,8.774\n",
            "target\tsource\taccuracy\nit\ten\t8.77\n",
        ),
        ("training_sizes", "", ",language,size\n0,hy,17\n", "language_id\ttraining_sentences\nhy\t17\n"),
    ],
)
def test_conversions(serve, conversion, name, published, expected):
    url = serve(f"{PUBLIC_DATA_HOST}/a/file", published)
    assert getattr(conversions, conversion)(url, name, download).decode() == expected


@pytest.mark.parametrize(
    ("name", "published"),
    [
        ("dictionaries", "dog\t{0} 1\r\n\nyes, dear\t{0}  2\n"),
        ("terms", 'id,sourceLang,targetLang,sourceString,targetString\n1,en,x,dog,{0} 1\n2,en,x,"yes, dear",{0} 2\n'),
    ],
)
def test_the_files_of_each_language_become_one_table(serve, tmp_path, name, published):
    (file,) = (file for file in data_files(name) if file.languages)
    for code in ("de", "ks-Deva"):
        serve(file.url.replace("LANGUAGE", code), published.format(code))
    fetch_file(tmp_path, file._replace(languages=("de", "ks-Deva"), expected=file.expected._replace(lines=5)))
    rows = [line.split("\t") for line in read_bytes(tmp_path / file.name).decode().splitlines()]
    assert rows[:3] == [["language", "english", "translation"], ["de", "dog", "de 1"], ["de", "yes, dear", "de 2"]]
    assert rows[3:] == [["ks-Deva", "dog", "ks-Deva 1"], ["ks-Deva", "yes, dear", "ks-Deva 2"]]


def test_tatoebas_two_files_become_one_table_unless_their_lengths_differ(serve, tmp_path):
    table = 'english\ttranslation\n"Hi."\t«\xa0Salut\xa0»\nYes\tOui\n'
    (file,) = (file for file in data_files("tatoeba") if file.name == "tatoeba/fra.tsv.xz")
    file = file._replace(expected=Shape(lines=2))
    folder = file.url.rpartition("/")[0]
    serve(f"{folder}/tatoeba.fra-eng.eng", '"Hi."\nYes\n')
    serve(f"{folder}/tatoeba.fra-eng.fra", "Oui\n")
    with pytest.raises(WrongContentError, match="usual format"):
        fetch_file(tmp_path, file)
    serve(f"{folder}/tatoeba.fra-eng.fra", "«\xa0Salut\xa0»\nOui\n")
    fetch_file(tmp_path, file)
    assert read_bytes(tmp_path / file.name).decode() == table


def test_declarations_become_a_row_an_article(serve):
    page = (
        '<html data-iso6393="rus" lang="ru"><head><title>Russian</title></head><header><h2>No</h2><p>Все</p></header>'
    )
    serve(f"{PUBLIC_DATA_HOST}/a/declaration/r.html", page + '<article data-number="1"><li>а</li><li>б</li></article>')
    index = serve(f"{PUBLIC_DATA_HOST}/a/index.js", "{code: 'r'}")
    rows = conversions.declarations(index, "", download).decode().splitlines()
    assert rows[1:] == ["r\trus\tCyrl\tRussian\t0\tВсе", "r\trus\tCyrl\tRussian\t1\tа б"]


@pytest.mark.shared
def test_the_real_data_passes_every_check(shared_data):
    files = (file for name in set_names() for file in data_files(name))
    failing = [file.name for file in files if find_fault(shared_data / file.name, file.expected, file.members)]
    assert failing == ["grambank/values.csv.xz"]  # that copy has only a conversion of it


@pytest.mark.shared
def test_flores_and_tatoeba_are_fetched_from_the_repository_as_it_is_laid_out(serve, shared_data, tmp_path):
    root = f"{PUBLIC_DATA_HOST}/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets"
    for published, ours in {"eng": "hi/*.en", "hin": "hi/*.hi", "cmn_Hans": "zh/*.zh"}.items():
        text = read_bytes(shared_data / f"parallel/en-{ours}.xz".replace("*", "flores200-devtest"))
        serve(f"{root}/flores200_dataset/devtest/{published}.devtest", text)
    for short, code in (("hi", "hin"), ("zh", "zho")):
        for path in shared_data.glob(f"parallel/en-{short}/tatoeba-challenge.*"):
            side = {"en": "eng", short: code, "labels": "zho.labels"}[path.name.split(".")[1]]
            name = f"tatoeba-test-v2021-08-07.{side}"
            serve(f"{root}/eng-{code}/{name}", read_bytes(path))
            serve(f"{root}/{code}-eng/{name}", f"../eng-{code}/{name}")  # GitHub serves a symbolic link's own text
    files = [file for file in data_files("parallel") if file.url.startswith(root)]
    assert len(files) == 9
    for file in files:
        fetch_file(tmp_path, file)
        assert read_bytes(tmp_path / file.name) == read_bytes(shared_data / file.name)
