"""`lexrel data` and `langvec data` against a stand-in for GitHub, and the screening of the Bibles that come from it."""

import io
import lzma
import tarfile
import zipfile
from urllib.parse import unquote

import pytest

from hf_crosslingual.data import conversions
from hf_crosslingual.data.fetching import data_files, set_names
from hf_crosslingual.downloads import MIRROR_VARIABLE, PUBLIC_DATA_HOST
from hf_langvec import cli, find_translations, split_english
from hf_langvec.nmt.corpus.translations import EBIBLE_URL
from hf_langvec.texts.bibles.references import LINE_COUNT
from hf_lexrel.cli import main as lexrel


@pytest.fixture
def serve(hub, monkeypatch, tmp_path):
    monkeypatch.setenv(MIRROR_VARIABLE, f"{hub.url}/raw")
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", tmp_path / "assets")

    def serve(url, content):
        path = unquote(url.removeprefix(f"{PUBLIC_DATA_HOST}/"))
        hub.raw_files[path] = content.encode() if isinstance(content, str) else content
        return url

    return serve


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


def test_a_missing_file_is_named_and_the_others_are_kept(serve, hub, tmp_path, capsys):
    gone, *files = data_files("relations")
    for file in files:
        serve(file.url, file.name)
    arguments = ["data", str(tmp_path / "data"), "relations"]
    assert lexrel(arguments) == 2
    assert gone.name in capsys.readouterr().err
    assert (tmp_path / "data/relations/K&H+N/val.tsv").read_text() == "relations/K&H+N/val.tsv"
    serve(gone.url, "back")
    hub.requested.clear()
    assert (lexrel(arguments), len(hub.requested)) == (0, 1)


def zipped(name):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(name, "terms")
    return content.getvalue()


def test_wordnets_are_unpacked_and_compressed(serve, tmp_path):
    princeton, omw, *others = data_files("wordnets")
    serve(princeton.url, zipped("wordnet/LICENSE"))
    serve(omw.url, zipped("omw-1.4/fra/LICENSE"))
    for file in others:
        serve(file.url, "words")
    assert lexrel(["data", str(tmp_path), "wordnets"]) == 0
    assert (tmp_path / "wordnets/omw-1.4/fra/LICENSE").read_text() == "terms"
    assert lzma.decompress((tmp_path / "wordnets/wikt-all/wn-wikt-deu.tab.xz").read_bytes()) == b"words"
    with tarfile.open(tmp_path / "wordnets/princeton-3.0.tar.xz") as archive:
        assert archive.getnames() == ["princeton-3.0/LICENSE"]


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
    assert getattr(conversions, conversion)(url, name).decode() == expected


def test_declarations_become_a_row_an_article(serve):
    page = (
        '<html data-iso6393="rus" lang="ru"><head><title>Russian</title></head><header><h2>No</h2><p>Все</p></header>'
    )
    serve(f"{PUBLIC_DATA_HOST}/a/declaration/r.html", page + '<article data-number="1"><li>а</li><li>б</li></article>')
    rows = conversions.declarations(serve(f"{PUBLIC_DATA_HOST}/a/index.js", "{code: 'r'}"), "").decode().splitlines()
    assert rows[1:] == ["r\trus\tCyrl\tRussian\t0\tВсе", "r\trus\tCyrl\tRussian\t1\tа б"]


@pytest.mark.shared
def test_every_fetched_file_has_its_place_in_the_real_data(shared_data):
    names = {file.name for name in set_names() for file in data_files(name)}
    assert {name for name in names if not (shared_data / name).exists()} == {"grambank/values.csv.xz"}
