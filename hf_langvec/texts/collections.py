"""The sentence pairs of a data folder: news (NTREX), everyday sentences (Tatoeba) and the UDHR."""

import csv
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hf_crosslingual.cards import Source
from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath
from hf_crosslingual.text import read_lines
from hf_langvec.languages.resolve import find_code
from hf_langvec.languages.twins import standard_code
from hf_langvec.texts.bibles.bible import clean_verse
from hf_langvec.texts.bibles.passages import has_words

CREDITS = {
    "ntrex": Source("NTREX-128", "CC BY-SA 4.0", "https://github.com/MicrosoftTranslator/NTREX", "Federmann et al."),
    "tatoeba": Source("Tatoeba", "CC BY 2.0 FR", "https://tatoeba.org", "Tatoeba's contributors"),
    "udhr": Source("UDHR in Unicode", "MIT, as packaged", "https://github.com/wooorm/udhr", "UN Human Rights Office"),
}
NEWS_LINES = 1000
UDHR_FILE = "udhr.tsv.xz"
MIN_ARTICLES = 20
MISFILED_DECLARATIONS = ("und", "azb", "ckb")  # the texts filed under the last two are Turkish and Kurmanji
_VARIETY_IN_NTREX = {"hmn": "mww"}  # its Hmong is Hmong Daw
Pairs = list[tuple[str, str]]


class Declaration(NamedTuple):
    language: str
    name: str
    script: str


class PairedText(NamedTuple):
    """`read` gives its (English, translation) pairs. `name` tells apart the texts of one collection."""

    language: str
    collection: str
    name: str
    path: Path
    read: Callable[[], Pairs]


def paired_texts(data_dir: StrPath, collection: str) -> list[PairedText]:
    """The translations of `ntrex`, `tatoeba` or `udhr` whose language is known."""
    folder = Path(data_dir, collection)
    if not any(folder.glob("*.xz")):
        raise InputError(f"{folder} holds no texts. Fetch them with `langvec data`.")
    texts = []
    for language, name, path, read in _READERS[collection](folder):
        if (code := find_code(language)) and code != "eng":
            texts.append(PairedText(standard_code(code), collection, name, path, partial(_cleaned, read, name)))
    return texts


def first_texts(data_dir: StrPath, collection: str) -> dict[str, PairedText]:
    """By language, the first of its `paired_texts`."""
    chosen: dict[str, PairedText] = {}
    for text in paired_texts(data_dir, collection):
        chosen.setdefault(text.language, text)
    return chosen


def _cleaned(read: Callable[[], Pairs], name: str) -> Pairs:
    return [(clean_verse(english, name), clean_verse(text, name)) for english, text in read() if has_words(text)]


def _news(folder: Path) -> Iterator[tuple[str, str, Path, Callable[[], Pairs]]]:
    def read(path: Path) -> Pairs:
        english, translation = (list(read_lines(side, "utf-8"))[:NEWS_LINES] for side in (folder / "eng.txt.xz", path))
        return list(zip(english, translation, strict=True))

    for path in sorted(folder.glob("*.txt.xz")):
        name = path.name.partition(".")[0]
        yield _VARIETY_IN_NTREX.get(name, name), name, path, partial(read, path)


def _everyday_sentences(folder: Path) -> Iterator[tuple[str, str, Path, Callable[[], Pairs]]]:
    def read(path: Path) -> Pairs:
        return [(row["english"], row["translation"]) for row in _rows(path)]

    for path in sorted(folder.glob("*.tsv.xz")):
        name = path.name.partition(".")[0]
        yield name, name, path, partial(read, path)


def read_declarations(folder: Path) -> dict[Declaration, dict[str, str]]:
    """The articles of each translation of the UDHR, by their numbers."""
    translations: dict[Declaration, dict[str, str]] = defaultdict(dict)
    for row in _rows(folder / UDHR_FILE):
        if row["iso639_3"] not in MISFILED_DECLARATIONS:
            translations[Declaration(row["iso639_3"], row["code"], row["script"])][row["article"]] = row["text"]
    return translations


def _declarations(folder: Path) -> Iterator[tuple[str, str, Path, Callable[[], Pairs]]]:
    translations = read_declarations(folder)
    english = translations[Declaration("eng", "eng", "Latn")]
    for (language, name, _), articles in sorted(translations.items()):
        if len(articles) >= MIN_ARTICLES:
            pairs = [(english[number], text) for number, text in articles.items()]
            yield language, name, folder / UDHR_FILE, pairs.copy


def _rows(path: Path) -> Iterator[dict[str, str]]:
    return csv.DictReader(read_lines(path, "utf-8"), delimiter="\t", quoting=csv.QUOTE_NONE)


_READERS = {"ntrex": _news, "tatoeba": _everyday_sentences, "udhr": _declarations}
COLLECTIONS = tuple(_READERS)
