"""The tokenised corpus: two tokenizers and one memory-mapped Arrow file for each translation.

Nothing here holds more than one translation in memory, so memory does not grow with the corpus.
"""

import hashlib
import json
import logging
import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import pyarrow as pa
from pydantic import PositiveInt
from tqdm.auto import tqdm
from transformers import PreTrainedTokenizerFast

from hf_crosslingual.atomic import atomic_directory
from hf_crosslingual.caches import cache_folder
from hf_crosslingual.downloads import content_hash
from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath
from hf_crosslingual.options import option
from hf_langvec.languages.twins import standard_code
from hf_langvec.nmt.corpus.alignment import align_verses, rows_of_split, sample_order, sentence_table
from hf_langvec.nmt.corpus.tokenization import (
    BulkEncoder,
    load_tokenizer,
    train_english_tokenizer,
    train_source_tokenizer,
)
from hf_langvec.nmt.corpus.translations import DEFAULT_ENGLISH, Translation
from hf_langvec.profile.linking.paragraphs import split_pair
from hf_langvec.texts.bibles import Bible, read_bible
from hf_langvec.texts.collections import COLLECTIONS, CREDITS, paired_texts
from hf_langvec.texts.reserved import is_reserved_verse, language_role
from hf_langvec.tokenization_langvec import ENGLISH_SUBFOLDER

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1
INDEX_NAME = "corpus.json"
ENGLISH_SAMPLE_BIBLES = 30


@dataclass
class CorpusSettings:
    """The `corpus` section of a recipe."""

    source_vocab_size: PositiveInt = 32_000
    english_vocab_size: PositiveInt = 8_000
    tokenizer_verses: PositiveInt = 200_000  # drawn evenly from the translations
    english: str = DEFAULT_ENGLISH
    languages: list[str] | None = None  # by default, all
    max_verses: PositiveInt | None = None  # kept from each translation
    collections: list[Literal["ntrex", "tatoeba", "udhr"]] | None = None  # of the data folder, beside its Bibles
    hold_out: bool = False  # leave out the languages and the books that are reserved for tests


def training_texts(
    bibles: Sequence[Translation], data_dir: StrPath | None, settings: CorpusSettings
) -> list[Translation]:
    """The Bibles and then the collections, less what is held out. The UDHR alone is too short to train a language."""
    if settings.collections and data_dir is None:
        raise InputError(f"corpus.collections needs {option('data_dir')}. Fill that folder with `langvec data`.")
    if settings.hold_out:
        bibles = [bible for bible in bibles if not all(map(is_reserved_verse, read_bible(bible.path).verses))]
    texts, code_of = list(bibles), {standard_code(bible.language): bible.language for bible in bibles}
    for collection in sorted(settings.collections or (), key=COLLECTIONS.index):
        for text in paired_texts(data_dir or "", collection):
            if text.language in code_of or not (settings.languages or collection == "udhr"):
                code, name = code_of.setdefault(text.language, text.language), f"{collection}-{text.name}"
                credit = CREDITS[collection]
                texts.append(Translation(code, name, text.path, credit.licence, credit.credit, text.read))
    if not (texts := [text for text in texts if not (settings.hold_out and language_role(text.language) == "test")]):
        raise InputError("All these languages are reserved for the test. Add others, or set corpus.hold_out=false.")
    return texts


def _pairs(translation: Translation, english: Bible, settings: CorpusSettings) -> pa.Table:
    if translation.pairs:
        return sentence_table(part for pair in translation.pairs() for part in split_pair(*pair))[: settings.max_verses]
    pairs = align_verses(read_bible(translation.path), english)
    if not len(pairs):
        raise InputError(f"{translation.path}: it shares no verse with the English Bible. Leave the file out.")
    if settings.hold_out:
        pairs = pairs.filter([not is_reserved_verse(line) for line in pairs["line"].to_pylist()])
    if settings.max_verses is None:
        return pairs
    return pairs.take(np.sort(sample_order(pairs["line"].to_numpy())[: settings.max_verses]))


def _source_sample(sources: Sequence[Translation], english: Bible, settings: CorpusSettings) -> Iterator[str]:
    random = np.random.default_rng(0)
    share = math.ceil(settings.tokenizer_verses / len(sources))
    for translation in tqdm(sources, desc="Sampling for the tokenizer", unit="Bible"):
        texts = rows_of_split(_pairs(translation, english, settings), "train")["source"]
        yield from texts.take(random.permutation(len(texts))[:share]).to_pylist()


def _english_sample(sources: Sequence[Translation], english: Bible, settings: CorpusSettings) -> Iterator[str]:
    """Yield verses about as often as they are a target, so that the books that most Bibles hold get the vocabulary."""
    for translation in sources[:: math.ceil(len(sources) / ENGLISH_SAMPLE_BIBLES)]:
        yield from rows_of_split(_pairs(translation, english, settings), "train")["english"].to_pylist()


def _write_corpus(folder: Path, target: Translation, sources: Sequence[Translation], settings: CorpusSettings) -> None:
    english = read_bible(target.path)
    languages = sorted({translation.language for translation in sources})
    source_tokenizer = train_source_tokenizer(
        _source_sample(sources, english, settings), languages, settings.source_vocab_size
    )
    english_tokenizer = train_english_tokenizer(
        _english_sample(sources, english, settings), settings.english_vocab_size
    )
    source_tokenizer.save_pretrained(folder)
    english_tokenizer.save_pretrained(folder / ENGLISH_SUBFOLDER)

    encode_source, encode_english = BulkEncoder(source_tokenizer), BulkEncoder(english_tokenizer)
    shards = []
    for number, translation in enumerate(tqdm(sources, desc="Tokenising", unit="Bible")):
        pairs = _pairs(translation, english, settings)
        table = pairs.select(["line", "verse_count", "split"])
        table = table.append_column("source", encode_source(pairs["source"].combine_chunks()))
        table = table.append_column("english", encode_english(pairs["english"].combine_chunks()))
        name = f"{number:05}.arrow"
        with pa.ipc.new_file(folder / name, table.schema) as writer:
            writer.write_table(table.combine_chunks())
        shards.append({"file": name, "language": translation.language})
    (folder / INDEX_NAME).write_text(json.dumps({"format_version": FORMAT_VERSION, "shards": shards}))


def corpus_folder(target: Translation, sources: Sequence[Translation], settings: CorpusSettings) -> Path:
    """Return the folder in the cache for this corpus. Its name changes with the files' content and the settings."""
    files = content_hash(translation.path for translation in (target, *sources))
    key = json.dumps([FORMAT_VERSION, files, [item.language for item in sources], asdict(settings)])
    return cache_folder("corpora") / hashlib.sha256(key.encode()).hexdigest()[:16]


def prepare_corpus(target: Translation, sources: Sequence[Translation], settings: CorpusSettings) -> "PreparedCorpus":
    """Train both tokenizers on training verses and encode every translation, unless the cache holds the result."""
    folder = corpus_folder(target, sources, settings)
    if folder.exists():
        try:
            corpus = PreparedCorpus(folder)
            corpus.tokenizers()
            for shard in range(len(corpus.shards)):
                corpus.open(shard)
        except (OSError, ValueError):
            logger.warning("The cached corpus in %s is damaged, so it is made again.", folder)
        else:
            return corpus
    with atomic_directory(folder) as partial:
        _write_corpus(partial, target, sources, settings)
    return PreparedCorpus(folder)


@dataclass(frozen=True)
class Sentences:
    """Token ids of many sentences, without special tokens: sentence i is `ids[starts[i]:][:lengths[i]]`."""

    ids: np.ndarray
    starts: np.ndarray
    lengths: np.ndarray

    @classmethod
    def from_arrow(cls, column: pa.ListArray) -> "Sentences":
        offsets = column.offsets.to_numpy()
        return cls(column.values.to_numpy(), offsets[:-1], np.diff(offsets))


class PreparedCorpus:
    """Read access to a folder written by `prepare_corpus`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.shards: list[dict[str, str]] = json.loads((folder / INDEX_NAME).read_text())["shards"]
        self.languages = sorted({shard["language"] for shard in self.shards})

    def tokenizers(self) -> tuple[PreTrainedTokenizerFast, PreTrainedTokenizerFast]:
        """Return the source and the English tokenizer."""
        return load_tokenizer(self.folder), load_tokenizer(self.folder / ENGLISH_SUBFOLDER)

    def open(self, shard: int) -> pa.RecordBatch:
        """Map one translation. Its pages leave the process's memory when the batch is dropped."""
        with pa.memory_map(str(self.folder / self.shards[shard]["file"])) as file:
            return pa.ipc.open_file(file).get_batch(0)
