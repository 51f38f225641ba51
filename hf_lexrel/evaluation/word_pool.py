"""English words with their WordNet senses and their translations, pooled from the dictionaries and wordnets."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from hf_crosslingual.errors import InputError
from hf_crosslingual.text import read_lines
from hf_lexrel.data.dictionaries import read_cedict, read_dictionary
from hf_lexrel.data.wordnet import Synset, WordNet, read_omw
from hf_lexrel.evaluation.examples import fold

MUSE_LANGUAGES = ("hi", "zh", "de", "es")
CEDICT_FILE = "dictionaries/cc-cedict/cedict_1_0_ts_utf-8_mdbg.txt"
WORDNET_FILES = {"zh": ("cow/wn-data-cmn.tab", "wikt/wn-wikt-cmn.tab"), "hi": ("wikt/wn-wikt-hin.tab",)}
COMMON_WORDS = 30_000
# A translation is this many times likelier to be drawn for each further source that lists it.
AGREEMENT_WEIGHT = 4.0


def data_file(data_dir: str | Path, name: str) -> Path:
    """The file `name` under the data folder, plain or compressed."""
    for suffix in ("", ".xz", ".gz"):
        if (path := Path(data_dir) / f"{name}{suffix}").is_file():
            return path
    raise InputError(f"{Path(data_dir) / name}: no such file. docs/classifying.md lists what --data-dir must hold.")


def muse_entries(data_dir: str | Path, language: str) -> Iterator[tuple[str, str]]:
    """The entries of a MUSE list, commonest English word first."""
    for line in read_lines(data_file(data_dir, f"dictionaries/muse/en-{language}.txt"), "utf-8"):
        if len(words := line.split()) == 2:
            yield words[0], words[1]


class Lexicon:
    """`dictionaries` adds languages: a code, and the path of a list of English words with their translations."""

    def __init__(self, data_dir: str | Path, dictionaries: Mapping[str, str] | None = None) -> None:
        self.wordnet = WordNet()
        self.rank: dict[str, int] = {}  # English words, by frequency
        for english, _ in muse_entries(data_dir, "es"):
            self.rank.setdefault(english, len(self.rank))
        # votes[language][english][translation] counts the sources that list the translation.
        self.votes: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self.back_translations: dict[str, set[str]] = defaultdict(set)
        self.synset_lemmas: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))

        for language in MUSE_LANGUAGES:
            entries = muse_entries(data_dir, language)
            # Latin letters on the Hindi or Chinese side are untranslated words.
            self._add(language, [(e, f) for e, f in entries if language in ("de", "es") or not f.isascii()])
        cedict = data_file(data_dir, CEDICT_FILE)
        self._add("zh", [(entry.source.lower(), entry.target) for entry in read_dictionary(cedict)], folded=True)
        self.traditional = {entry.simplified: entry.traditional for entry in read_cedict(cedict)}
        for language, names in WORDNET_FILES.items():
            for name in names:
                self._add_wordnet(language, read_omw(data_file(data_dir, f"wordnets/{name}")))
        for language, path in (dictionaries or {}).items():
            self._add(language, [(entry.source.lower(), entry.target) for entry in read_dictionary(path)])

    def _add(self, language: str, entries: list[tuple[str, str]], folded: bool = False) -> None:
        for english, foreign in dict.fromkeys(entries):
            key = foreign if folded else fold(foreign)
            if key != english:
                self.votes[language][english][key if language == "zh" else foreign] += 1
                self.back_translations[key].add(english)

    def _add_wordnet(self, language: str, lemmas: Mapping[str, list[str]]) -> None:
        entries = []
        for key in lemmas:
            if synset := self.wordnet.synsets.get(key):
                self.synset_lemmas[language][key] += map(fold, lemmas[key])
                words = [word.lower() for word in synset.lemmas if self.wordnet.main_sense(word) is synset]
                entries += [(word, lemma) for word in words for lemma in lemmas[key]]
        self._add(language, entries)

    def readings(self, term: str) -> list[str]:
        """The English lemmas that a term may stand for."""
        words = [term, *self.back_translations.get(term, ())]
        return words + [base for word in words for base in self.wordnet.base_forms(word)]

    def commonness(self, word: str) -> float:
        """How often an English term should be drawn: 1 for the commonest, and 0 for rare ones."""
        parts = word.lower().split()
        rank = max(self.rank.get(part, COMMON_WORDS) for part in parts)
        if rank >= COMMON_WORDS or len(word) < 3:
            return 0.0
        return (1 + rank / 1500) ** -0.9 * (1.0 if len(parts) == 1 else 0.03)

    def translate(self, word: str, language: str, rng: random.Random, sense: Synset | None = None) -> str | None:
        """Draw a translation, or None if there is none that is likely to keep the sense."""
        if language == "en":
            return word.lower() if rng.random() < 0.7 else word
        votes = Counter(self.votes[language].get(word.lower(), ()))
        main_sense = self.wordnet.main_sense(word)
        if sense is not None:
            of_sense = self.synset_lemmas[language].get(sense.id, [])
            if sense is not main_sense:
                votes = Counter({lemma: votes[lemma] for lemma in of_sense})
            votes.update(of_sense)
        if not votes:
            return None
        # Of equally attested translations, the less ambiguous is the safer.
        weights = [AGREEMENT_WEIGHT**n / (2 + len(self.back_translations.get(t, ()))) ** 0.5 for t, n in votes.items()]
        term = rng.choices(list(votes), weights)[0]
        if language == "zh" and rng.random() < 0.1:
            return self.traditional.get(term, term)
        # MUSE is in lower case. German nouns are not, and some glossaries capitalise every entry.
        is_german_noun = language == "de" and main_sense is not None and main_sense.id.endswith("n")
        return term[0].upper() + term[1:] if rng.random() < (0.8 if is_german_noun else 0.08) else term

    def safe_translation(self, word: str, language: str) -> str | None:
        """A translation that stands out: the best attested, or one of two at most, with few other meanings."""
        votes = self.votes[language].get(word)
        if not votes:
            return None
        term, count = votes.most_common(1)[0]
        if count > 1 or (language != "zh" and len(votes) <= 2 and len(self.back_translations[fold(term)]) <= 2):
            return term
        return None
