"""Read Princeton WordNet 3.0, and the Open Multilingual Wordnet's lemma files that point into it.

Synsets are named as the Open Multilingual Wordnet names them: `02084071-n`, with the original offsets.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hf_crosslingual.errors import InputError
from hf_crosslingual.text import read_lines

SYSTEM_FOLDER = Path("/usr/share/wordnet")
FILE_SUFFIXES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# Debian rebuilds the database from patched sources, which moves two runs of synsets: (first, last, bytes moved).
DEBIAN_SHIFTS = {"v": (613_036, 2_422_681, 18), "a": (1_681_478, 3_200_000, 1)}
INFLECTIONS = (("ies", "y"), ("es", ""), ("s", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""))


@dataclass(frozen=True, slots=True)
class Synset:
    id: str
    lemmas: tuple[str, ...]
    lexfile: int  # the lexicographer's file: 5 is animals, 13 food, and so on
    hypernyms: tuple[str, ...]
    hyponyms: tuple[str, ...]
    meronyms: tuple[str, ...]
    similar: tuple[str, ...]
    antonyms: tuple[tuple[str, str, str], ...]  # (own lemma, other synset, other lemma)


def _records(path: Path) -> Iterator[list[str]]:
    """The fields of each line, without the licence (which is indented) and the gloss."""
    return (line.partition(" | ")[0].split() for line in read_lines(path, "utf-8") if line[:1].strip())


class WordNet:
    """The database in `folder`, by default `$WNSEARCHDIR` or where Debian's `wordnet-base` puts it."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self.folder = Path(folder or os.environ.get("WNSEARCHDIR") or SYSTEM_FOLDER)
        if not (self.folder / "data.noun").is_file():
            raise InputError(
                f"{self.folder}: found no data.noun, but expected WordNet 3.0. Run `apt install wordnet-base`, "
                "or set WNSEARCHDIR to its dict folder."
            )
        try:
            self._read_synsets()
            self._read_senses()
        except (IndexError, KeyError, ValueError) as error:
            raise InputError(f"{self.folder}: not a whole WordNet database ({error!r}). Install it again.") from error

    def _id(self, offset: str, pos: str) -> str:
        pos = "a" if pos == "s" else pos
        if pos in self._shifts:
            first, last, shift = self._shifts[pos]
            if first <= int(offset) <= last:
                return f"{int(offset) - shift:08d}-{pos}"
        return f"{offset}-{pos}"

    def _read_synsets(self) -> None:
        records = {pos: list(_records(self.folder / f"data.{name}")) for pos, name in FILE_SUFFIXES.items()}
        self._shifts = {
            pos: shift for pos, shift in DEBIAN_SHIFTS.items() if any(int(row[0]) == shift[0] for row in records[pos])
        }
        rows = {self._id(row[0], pos): row for pos in records for row in records[pos]}
        # An adjective may carry a marker of its position, as in `galore(ip)`.
        lemmas = {
            key: tuple(word.partition("(")[0].replace("_", " ") for word in row[4 : 4 + 2 * int(row[3], 16) : 2])
            for key, row in rows.items()
        }
        self.synsets: dict[str, Synset] = {}
        for key, row in rows.items():
            start = 5 + 2 * len(lemmas[key])
            links, antonyms = defaultdict(list), []
            for at in range(start, start + 4 * int(row[start - 1]), 4):
                symbol, offset, pos, words = row[at : at + 4]
                target = self._id(offset, pos)
                links[symbol[0]].append(target)
                if symbol == "!":
                    own, other = int(words[:2], 16) - 1, int(words[2:], 16) - 1
                    antonyms.append((lemmas[key][own], target, lemmas[target][other]))
            hypernyms, hyponyms, meronyms, similar = (tuple(links[symbol]) for symbol in "@~%&")
            self.synsets[key] = Synset(
                key, lemmas[key], int(row[1]), hypernyms, hyponyms, meronyms, similar, tuple(antonyms)
            )

    def _read_senses(self) -> None:
        counts: Counter[tuple[str, str, int]] = Counter()
        for sense_key, number, count in _records(self.folder / "cntlist.rev"):
            word, _, kind = sense_key.partition("%")
            counts[word, "nvara"[int(kind[0]) - 1], int(number)] += int(count)
        ranked = defaultdict(list)
        self._irregular: dict[str, list[str]] = defaultdict(list)
        for order, (pos, name) in enumerate(FILE_SUFFIXES.items()):
            for row in _records(self.folder / f"index.{name}"):
                for place, offset in enumerate(row[-int(row[2]) :], start=1):
                    rank = (-counts.get((row[0], pos, place), 0), place, order)
                    ranked[row[0].replace("_", " ")].append((rank, self._id(offset, pos)))
            for form, *bases in _records(self.folder / f"{name}.exc"):
                self._irregular[form] += bases
        self._senses = {word: [key for _, key in sorted(senses)] for word, senses in ranked.items()}

    def senses(self, word: str) -> list[Synset]:
        """The synsets of a lemma in every part of speech, commonest first."""
        return [self.synsets[key] for key in self._senses.get(word.lower(), ())]

    def main_sense(self, word: str) -> Synset | None:
        return next(iter(self.senses(word)), None)

    def base_forms(self, word: str) -> list[str]:
        """The lemmas that a word may be a form of, itself included if it is one."""
        word = word.lower()
        regular = (word.removesuffix(ending) + base for ending, base in INFLECTIONS if word.endswith(ending))
        forms = dict.fromkeys([word, *self._irregular.get(word, ()), *(form for form in regular if len(form) > 2)])
        return [form for form in forms if form in self._senses]

    def ancestors(self, synset: Synset, depth: int = 20) -> list[Synset]:
        """Hypernyms up to `depth` steps away, nearest first."""
        found: dict[str, None] = {}
        level = list(synset.hypernyms)
        for _ in range(depth):
            found.update(dict.fromkeys(level))
            level = [above for key in level for above in self.synsets[key].hypernyms if above not in found]
            if not level:
                break
        return [self.synsets[key] for key in found]

    def co_hyponyms(self, synset: Synset) -> list[Synset]:
        keys = dict.fromkeys(key for parent in synset.hypernyms for key in self.synsets[parent].hyponyms)
        return [self.synsets[key] for key in keys if key != synset.id]


def read_omw(path: str | Path) -> dict[str, list[str]]:
    """The lemmas of each synset in an Open Multilingual Wordnet `.tab` file."""
    lemmas: dict[str, list[str]] = defaultdict(list)
    for number, line in enumerate(read_lines(path), start=1):
        if not line.strip() or line.startswith("#"):
            continue
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) < 3:
            raise InputError(f"{path}, line {number}: found {len(cells)} columns, but expected synset, kind and lemma.")
        if cells[1].endswith("lemma") and cells[2]:
            # The Chinese wordnet marks off particles with a plus sign.
            lemmas[cells[0].replace("-s", "-a")].append(cells[2].replace("+", ""))
    return dict(lemmas)
