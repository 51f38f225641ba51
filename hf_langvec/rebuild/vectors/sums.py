"""The texts of a data folder, and their sums. Those are kept on disk, so a stopped build goes on where it was."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import astuple
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from hf_crosslingual.arrays import ArrayFormat, with_prefix
from hf_crosslingual.downloads import content_hash
from hf_crosslingual.errors import InputError
from hf_langvec.languages.twins import standard_code
from hf_langvec.nmt.corpus.translations import DEFAULT_ENGLISH, find_translations
from hf_langvec.nmt.fitting.english import EnglishNetwork
from hf_langvec.nmt.fitting.grammar import Regression
from hf_langvec.nmt.fitting.space import TextSums
from hf_langvec.nmt.fitting.spelling import Spelling
from hf_langvec.profile.english.data import load_english
from hf_langvec.profile.linking.linked_text import ParallelText, align_bible, align_pairs, take_pairs
from hf_langvec.texts.bibles import Bible, read_bible
from hf_langvec.texts.bibles.references import book_lines
from hf_langvec.texts.collections import COLLECTIONS, PairedText, paired_texts
from hf_langvec.texts.reserved import ACTS, GOSPELS, LETTERS

BOOKS = {"gospels": GOSPELS, "john": book_lines("JHN", "JHN"), "acts": ACTS, "letters": LETTERS}
MIN_VERSES = 100
_FORMAT = ArrayFormat(1, "sums of a text", "Delete the file.")


class Source(NamedTuple):
    """`collection` is one of BOOKS or COLLECTIONS. `link` gives None where a Bible lacks those books."""

    language: str
    collection: str
    name: str
    path: Path
    link: Callable[[], ParallelText | None]


def find_sources(data_dir: Path) -> Iterator[Source]:
    """The parts of one Bible follow each other. A collection that the folder lacks is left out."""
    for bible in find_translations(data_dir):
        if bible.name != DEFAULT_ENGLISH:  # the English that all others are linked to
            for part, lines in BOOKS.items():
                link = partial(_link_books, bible.path, lines)
                yield Source(standard_code(bible.language), part, bible.name, bible.path, link)
    for collection in COLLECTIONS:
        for text in paired_texts(data_dir, collection) if (data_dir / collection).is_dir() else ():
            yield Source(text.language, collection, text.name, text.path, partial(_link_pairs, text))


_read_bible = lru_cache(maxsize=1)(read_bible)


def _link_books(path: Path, lines: range) -> ParallelText | None:
    bible = _read_bible(path)
    verses = {line: text for line, text in bible.verses.items() if line in lines}
    return align_bible(Bible(verses, bible.spans), load_english().bible) if len(verses) >= MIN_VERSES else None


def _link_pairs(text: PairedText) -> ParallelText:
    return align_pairs(take_pairs(text.read())[0], load_english().tagger)


@lru_cache(maxsize=1)
def _hash_of(path: Path) -> str:
    return content_hash([path])[:12]


class SumCache:
    """Keyed by the network and by each text's content. Delete the folder when the code of the sums changes."""

    def __init__(self, network: EnglishNetwork, folder: Path) -> None:
        weights = b"".join(array.tobytes() for array in astuple(network))
        self.network, self.folder = network, folder / hashlib.sha256(weights).hexdigest()[:16]

    def __call__(self, source: Source) -> TextSums | None:
        path = self.folder / f"{source.language}-{source.collection}-{source.name}-{_hash_of(source.path)}.npz"
        if not path.exists():
            try:
                text = source.link()
            except InputError as error:
                raise InputError(f"{source.path}, {source.name}: {error}") from None
            _FORMAT.write(path, _arrays(TextSums.of(text, self.network)) if text else {})
        if not (arrays := _FORMAT.read(path)):
            return None
        pairs, words = (Regression(**with_prefix(arrays, f"{name}_")) for name in ("pairs", "words"))
        spelling = Spelling(arrays["spelling_hashes"], arrays["spelling_rates"], int(arrays["spelling_letters"]))
        return TextSums(pairs, words, spelling)


def _arrays(sums: TextSums) -> dict[str, object]:
    return {f"{name}_{key}": value for name, part in sums._asdict().items() for key, value in part._asdict().items()}
