"""English WordNet, whole and in memory, and the Open Multilingual Wordnet's lemma files that point into it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from hf_crosslingual.errors import InputError
from hf_crosslingual.text import read_lines
from hf_lexrel.lexicon.senses import load_lexicon
from hf_lexrel.lexicon.spelling import english_lemmas
from hf_lexrel.lexicon.synsets import Synset, SynsetGraph

FILE_SUFFIXES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


def _records(path: Path) -> Iterator[tuple[list[str], str]]:
    """The fields and the gloss of each line, without the licence, which is indented."""
    for line in read_lines(path, "utf-8"):
        if line[:1].strip():
            fields, _, gloss = line.partition(" | ")
            yield fields.split(), gloss.strip()


def _id(offset: str, pos: str) -> str:
    return f"{offset}-{'a' if pos == 's' else pos}"


class WordNet(SynsetGraph):
    """The English part of the shipped lexicon, or else the Princeton database in `folder`.

    `uses` maps each lemma to its synsets, commonest first, and to how often SemCor uses each.
    """

    synsets: dict[str, Synset]

    def __init__(self, folder: str | Path | None = None) -> None:
        self.uses: dict[str, dict[str, int]] = {}
        self.irregular: dict[str, list[str]] = {}
        if folder is None:
            lexicon = load_lexicon()
            self.synsets, self.irregular = dict(lexicon.synsets), lexicon.table.irregular
            for entry in lexicon.table.of_language("en"):
                if entry.synset:
                    self.uses.setdefault(entry.word.lower(), {})[entry.synset] = entry.uses
            return
        self.folder = Path(folder)
        if not (self.folder / "data.noun").is_file():
            raise InputError(f"{folder}: found no data.noun, but expected the dict folder of WordNet 3.0.")
        try:
            self._read_synsets()
            self._read_senses()
        except (IndexError, KeyError, ValueError) as error:
            raise InputError(f"{folder}: not a whole WordNet database ({error!r}). Copy it again.") from error

    def _read_synsets(self) -> None:
        rows = {
            _id(row[0], pos): (row, gloss)
            for pos, name in FILE_SUFFIXES.items()
            for row, gloss in _records(self.folder / f"data.{name}")
        }
        # An adjective may carry a marker of its position, as in `galore(ip)`.
        lemmas = {
            key: tuple(word.partition("(")[0].replace("_", " ") for word in row[4 : 4 + 2 * int(row[3], 16) : 2])
            for key, (row, _) in rows.items()
        }
        self.synsets = {}
        for key, (row, gloss) in rows.items():
            start = 5 + 2 * len(lemmas[key])
            links, antonyms = defaultdict(list), []
            for at in range(start, start + 4 * int(row[start - 1]), 4):
                symbol, offset, pos, words = row[at : at + 4]
                target = _id(offset, pos)
                links[symbol[0]].append(target)
                if symbol == "!":
                    own, other = int(words[:2], 16) - 1, int(words[2:], 16) - 1
                    antonyms.append((lemmas[key][own], target, lemmas[target][other]))
            hypernyms, hyponyms, meronyms, similar = (tuple(links[symbol]) for symbol in "@~%&")
            derived = tuple(dict.fromkeys(links["+"] + links["\\"]))
            self.synsets[key] = Synset(
                key, lemmas[key], int(row[1]), hypernyms, hyponyms, meronyms, similar, tuple(antonyms), derived, gloss
            )

    def _read_senses(self) -> None:
        counts: Counter[tuple[str, str, int]] = Counter()
        for (sense_key, number, count), _ in _records(self.folder / "cntlist.rev"):
            word, _, kind = sense_key.partition("%")
            counts[word, "nvara"[int(kind[0]) - 1], int(number)] += int(count)
        ranked = defaultdict(list)
        for order, (pos, name) in enumerate(FILE_SUFFIXES.items()):
            for row, _ in _records(self.folder / f"index.{name}"):
                for place, offset in enumerate(row[-int(row[2]) :], start=1):
                    ranked[row[0].replace("_", " ")].append(
                        (-counts[row[0], pos, place], place, order, _id(offset, pos))
                    )
            for (form, *bases), _ in _records(self.folder / f"{name}.exc"):
                self.irregular.setdefault(form, []).extend(bases)
        self.uses = {word: {key: -count for count, *_, key in sorted(senses)} for word, senses in ranked.items()}

    def senses(self, word: str, part_of_speech: str = "") -> list[Synset]:
        """The synsets of a lemma, commonest first. By default, those of every part of speech."""
        return [self.synsets[key] for key in self.uses.get(word.lower(), ()) if key.endswith(part_of_speech)]

    def main_sense(self, word: str) -> Synset | None:
        return next(iter(self.senses(word)), None)

    def base_forms(self, word: str) -> list[str]:
        """The lemmas that a word may be a form of, itself included if it is one."""
        forms = dict.fromkeys([word.lower(), *english_lemmas(word.lower(), self.irregular)])
        return [form for form in forms if form in self.uses]


def read_omw(path: str | Path, encoding: str | None = None) -> dict[str, list[str]]:
    """The lemmas of each synset in an Open Multilingual Wordnet `.tab` file."""
    lemmas: dict[str, list[str]] = defaultdict(list)
    for number, line in enumerate(read_lines(path, encoding), start=1):
        if not line.strip() or line.startswith("#"):
            continue
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) < 3:
            raise InputError(f"{path}, line {number}: found {len(cells)} columns, but expected synset, kind and lemma.")
        if cells[1].endswith("lemma") and cells[2]:
            # The Chinese wordnet marks off particles with a plus sign.
            lemmas[cells[0].replace("-s", "-a")].append(cells[2].replace("+", ""))
    return dict(lemmas)
