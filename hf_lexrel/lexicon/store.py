"""The lexicon's two Parquet files. They stay in Arrow's columns, and a row becomes an object only when asked for.

`words.parquet` has a row for each sense of each word, sorted by `key`, and for frequent words that have no sense.
`synsets.parquet` has a row for each synset, sorted by `id`. Synsets are referred to by their row number.
"""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from hf_crosslingual.errors import InputError, check_format_version
from hf_lexrel.lexicon.synsets import Synset

FOLDER = Path(__file__).parents[1] / "shipped" / "lexicon"
FORMAT_VERSION = 1
NO_SYNSET = -1
CAPITALISED = "^"  # in place of a `spelling` that is the key with a capital. An empty one is the key itself.
LINKS = ("hypernyms", "hyponyms", "meronyms", "similar", "derived")
ZIPF_STEPS = 4  # frequencies are stored in quarters of a power of ten
ROWS_PER_LANDMARK = 16


class WordEntry(NamedTuple):
    word: str
    language: str
    synset: str | None
    sources: int  # a sum of `Sources` flags
    uses: int  # of an English word in this sense, in SemCor
    zipf: float  # the word's frequency in its language: 3 is once in a million words, 6 once in a thousand
    listed_in: str = ""  # the title of a word list, if no wordnet gives the word this sense


class Sources:
    CURATED, AUTOMATIC, WIKTIONARY, FIRST_IN_WIKTIONARY = 1, 2, 4, 8
    LISTED, MAIN_IN_A_LIST = 16, 32  # a sense of the English term that a word list translates by this word


def _read(path: Path) -> tuple[pa.Table, dict[str, Any]]:
    try:
        table = parquet.ParquetFile(path).read()
        header = json.loads(table.schema.metadata[b"lexicon"])
    except (pa.ArrowException, OSError, KeyError, TypeError) as error:
        raise InputError(f"{path} holds no lexicon ({error}). Install hf-crosslingual again.") from error
    check_format_version(header["format_version"], FORMAT_VERSION, path)
    return table.combine_chunks(), header


def write_table(path: Path, table: pa.Table, header: Mapping[str, Any], **encoding: Any) -> None:
    text = json.dumps({"format_version": FORMAT_VERSION, **header}, ensure_ascii=False)
    table = table.replace_schema_metadata({"lexicon": text})
    options = {"row_group_size": len(table), "data_page_size": 1 << 26, "max_rows_per_page": len(table)}
    parquet.write_table(table, path, compression="zstd", compression_level=19, **options, **encoding)


class _Texts:
    """An array of strings, from which one is read without Arrow's overhead."""

    def __init__(self, array: pa.StringArray) -> None:
        _, offsets, content = array.buffers()
        self._offsets = np.frombuffer(offsets, np.int32, len(array) + 1, 4 * array.offset).data
        self._content = memoryview(content)

    def __getitem__(self, row: int) -> str:
        return str(self._content[self._offsets[row] : self._offsets[row + 1]], "utf-8")

    def __len__(self) -> int:
        return len(self._offsets) - 1


class _Lists:
    """The same for a column of lists. `read` turns the array of all their items into something to index."""

    def __init__(self, column: pa.ChunkedArray, read: Callable[[pa.Array], Any]) -> None:
        self._offsets, self._values = column.chunk(0).offsets.to_numpy().data, read(column.chunk(0).values)

    def of(self, row: int, convert: Callable[[Any], Any]) -> tuple[Any, ...]:
        start, end = self._offsets[row], self._offsets[row + 1]
        return tuple(map(convert, map(self._values.__getitem__, range(start, end)))) if start < end else ()


class SynsetTable(Mapping[str, Synset]):
    def __init__(self, folder: Path) -> None:
        table, _ = _read(folder / "synsets.parquet")
        self.ids: list[str] = table["id"].to_pylist()
        self._rows = {key: row for row, key in enumerate(self.ids)}
        self._zipf, self._lexfiles = (table["zipf"].to_numpy() / ZIPF_STEPS).tolist(), table["lexfile"].to_numpy()
        self._glosses, self._lemmas = _Texts(table["gloss"].chunk(0)), _Lists(table["lemmas"], _Texts)
        self._antonyms = _Lists(table["antonyms"], lambda values: values)
        self._links = {name: _Lists(table[name], lambda values: values.to_numpy().data) for name in LINKS}
        self._opened: dict[str, Synset] = {}

    def row(self, key: str) -> int:
        return self._rows[key]

    def zipf(self, key: str) -> float:
        """How often English uses this sense, under any of its words."""
        return self._zipf[self._rows[key]]

    def __getitem__(self, key: str) -> Synset:
        if key not in self._opened:
            row, id_of = self._rows[key], self.ids.__getitem__
            links: dict[str, Any] = {name: lists.of(row, id_of) for name, lists in self._links.items()}
            antonyms = self._antonyms.of(row, pa.StructScalar.as_py)
            links["antonyms"] = tuple((a["own"], id_of(a["synset"]), a["other"]) for a in antonyms)
            lemmas, gloss = self._lemmas.of(row, str), self._glosses[row]
            self._opened[key] = Synset(key, lemmas, int(self._lexfiles[row]), gloss=gloss, **links)
        return self._opened[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.ids)

    def __len__(self) -> int:
        return len(self.ids)


def _spelt(key: str, spelling: str) -> str:
    return key.capitalize() if spelling == CAPITALISED else spelling or key


class WordTable:
    def __init__(self, folder: Path, synsets: SynsetTable) -> None:
        table, header = _read(folder / "words.parquet")
        self.languages: list[str] = header["languages"]
        self.sizes: dict[str, int] = dict(zip(self.languages, header["synsets_covered"], strict=True))
        self.irregular: dict[str, list[str]] = header["irregular"]
        self.simplified = {ord(old): new for old, new in zip(*header["traditional_and_simplified"], strict=True)}
        self._synsets = synsets
        self._keys, self._spellings = (_Texts(table[name].chunk(0)) for name in ("key", "spelling"))
        # Searching a list is many times faster than decoding keys, and leaves only a few rows to decode.
        self._landmarks: list[str] = table["key"].take(np.arange(0, len(table), ROWS_PER_LANDMARK)).to_pylist()
        columns = [table[name].to_numpy() for name in ("language", "synset", "sources", "uses", "zipf")]
        self._language, self._synset, _, _, self._zipf = columns
        self._cells = [column.data for column in columns]  # these give single values faster
        self._language_numbers = {language: number for number, language in enumerate(self.languages)}

    def _entries(self, rows: Iterable[int], key: str = "") -> list[WordEntry]:
        """`key` is that of all the rows, if they share one."""
        language, synset, sources, uses, zipf = self._cells
        return [
            WordEntry(
                _spelt(key or self._keys[row], self._spellings[row]),
                self.languages[language[row]],
                None if synset[row] == NO_SYNSET else self._synsets.ids[synset[row]],
                sources[row],
                uses[row],
                zipf[row] / ZIPF_STEPS,
            )
            for row in rows
        ]

    def _in_language(self, rows: np.ndarray, language: str) -> list[int]:
        return rows[self._language[rows] == self._language_numbers.get(language, len(self.languages))].tolist()

    def _search(self, bisect: Callable[..., int], key: str) -> int:
        end = bisect(self._landmarks, key) * ROWS_PER_LANDMARK
        return bisect(self._keys, key, max(0, end - ROWS_PER_LANDMARK), min(end, len(self._keys)))

    def under_key(self, key: str, language: str | None = None) -> list[WordEntry]:
        start = self._search(bisect_left, key)
        if start == len(self._keys) or self._keys[start] != key:
            return []
        rows = range(start, self._search(bisect_right, key))
        if language is None:
            return self._entries(rows, key)
        languages, wanted = self._cells[0], self._language_numbers.get(language)
        return self._entries((row for row in rows if languages[row] == wanted), key)

    @cached_property
    def _by_synset(self) -> tuple[np.ndarray, np.ndarray]:
        order = np.argsort(self._synset, kind="stable")
        return order, np.searchsorted(self._synset[order], np.arange(len(self._synsets) + 1))

    def of_synset(self, key: str, language: str) -> list[WordEntry]:
        (order, starts), row = self._by_synset, self._synsets.row(key)
        return self._entries(self._in_language(order[starts[row] : starts[row + 1]], language))

    @property
    def sense_count(self) -> int:
        return int(np.count_nonzero(self._synset != NO_SYNSET))

    def synsets_of(self, language: str) -> set[str]:
        rows = self._synset[self._in_language(np.flatnonzero(self._synset != NO_SYNSET), language)]
        return {self._synsets.ids[row] for row in np.unique(rows).tolist()}

    def of_language(self, language: str, least_zipf: float = 0) -> list[WordEntry]:
        return self._entries(self._in_language(np.flatnonzero(self._zipf >= least_zipf * ZIPF_STEPS), language))
