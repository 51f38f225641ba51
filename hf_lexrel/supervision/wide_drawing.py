"""Draw examples for a recipe with word lists: more languages and kinds, the finer labels, and splits of their own."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from itertools import filterfalse, islice

from tqdm import tqdm

from hf_crosslingual.errors import InputError
from hf_lexrel.supervision.changed_words import changed_words
from hf_lexrel.supervision.drawing import PAPER_KINDS, Supervision
from hf_lexrel.supervision.examples import Example, shuffled_forever
from hf_lexrel.supervision.installed import Installed
from hf_lexrel.supervision.listed_pairs import ListedPairs
from hf_lexrel.supervision.main_sense_pairs import CONCRETE_LEXFILES, MainSensePairs
from hf_lexrel.supervision.near_pairs import NEAR_KINDS, NearPairs
from hf_lexrel.supervision.phrases import SMALL_WORDS, Phrases
from hf_lexrel.supervision.reserved import Reserved
from hf_lexrel.supervision.splits import TRAIN, Splits
from hf_lexrel.supervision.term_pairs import TERMBASES, TermPairs
from hf_lexrel.supervision.translating import Translator
from hf_lexrel.supervision.word_lists import Translations, WordLists, language_of

logger = logging.getLogger(__name__)

WIDE_KINDS = (
    *("parts", "translations_of_related", "everyday_translations", "everyday_unrelated"),
    *("listed_opposites", "listed_siblings", "listed_hypernyms", "listed_related", "listed_unrelated"),
    *("terms", "term_siblings", "term_hypernyms", "term_others"),
    *("rewordings", "changed_words", "unrelated_phrases"),
    *NEAR_KINDS,
)
OTHER_LANGUAGES = "*"  # in `languages`, the weight of each language of the word lists that is not named
MOST_REPEATS = 3
MOST_DRAWS_IN_VAIN = 20_000  # in a row. After that many, a kind has no more to give.

Translate = Callable[[Example], Example | None]


def _merged(lists: Iterable[Translations]) -> Translations:
    merged: Translations = {}
    for translations in lists:
        for english, found in translations.items():
            merged[english] = found | merged.get(english, {})
    return merged


def _itself(english: str, synset: str = "") -> Example:
    return Example(english, english, "equivalence", (english, english), (synset, synset))


class WideSupervision(Supervision):
    """Draws for training. `hold_out` turns it to the terms or the languages that training never sees."""

    pairs_class = MainSensePairs
    _wordnet: MainSensePairs

    def __init__(
        self,
        reserved: Reserved,
        lists: WordLists,
        languages: Mapping[str, float],
        seed: int,
        installed: Installed | None = None,
    ) -> None:
        super().__init__(reserved, {}, seed, installed=installed)
        self.lists, self._listed = lists, ListedPairs(self.words.wordnet, self.rng)
        self.splits = Splits(self.words, lists.benchmark_sources(), self._listed.interface_words)
        listed = {code for entries in lists.translations.values() for found in entries.values() for code in found}
        named = {language_of(code): weight for code, weight in languages.items() if code not in ("en", OTHER_LANGUAGES)}
        if unknown := [code for code in named if code not in listed and not self.words.knows(code)]:
            raise InputError(f"data.languages: there is no dictionary for {unknown[0]!r}. Add it to data.dictionaries.")
        weights = dict.fromkeys(sorted(listed), languages.get(OTHER_LANGUAGES, 0.0)) | named
        self._weights = {code: w for code, w in weights.items() if w and self.splits.of_language(code) == TRAIN}
        self.languages = {code: weight for code, weight in self._weights.items() if code in named}
        if not self.languages:
            raise InputError("data.languages: name a language other than English that is not kept for the tests.")
        self._term_translations = _merged(lists.translations[name] for name in TERMBASES)
        self._near = NearPairs(self.words.wordnet, self.rng)
        self._terms = TermPairs(lists, self.words.wordnet, self.rng)
        self._everyday = _merged([lists.translations["gatitos"], self._names_of_things()])
        self._everyday = {english.lower(): found for english, found in self._everyday.items()}
        self._translator = Translator(self.words, self._everyday, self._weights, self.rng)
        self._term_split = TRAIN
        self._needs_language: tuple[str, ...] = ()

    def _names_of_things(self) -> Translations:
        """The names of emoji that are plain words, such as `tiger`. The others are often translated by the picture."""
        names, main_sense = self.lists.translations["cldr-emoji-names"], self.words.wordnet.main_sense
        return {
            name: names[name] for name in names if (sense := main_sense(name)) and sense.lexfile in CONCRETE_LEXFILES
        }

    def hold_out(self, split: str, languages: tuple[str, ...] = ()) -> None:
        """From now on draw the split's own English terms or, if `languages` are given, training's terms in those."""
        self.rng.seed(f"{split} {languages}")
        self._term_split, self._needs_language = TRAIN if languages else split, languages
        weights = dict.fromkeys(languages, 1.0) or self._weights
        self._translator = Translator(self.words, self._everyday, weights, self.rng)

    def draw(self, counts: Mapping[str, int]) -> list[Example]:
        examples: list[Example] = []
        seen: Counter[frozenset[str]] = Counter()
        most_repeats = MOST_REPEATS if self._term_split == TRAIN and not self._needs_language else 1

        def is_fresh(example: Example) -> bool:
            seen[pair := frozenset(example[:2])] += 1
            return seen[pair] <= most_repeats

        for kind, count in counts.items():
            allowed = self._allowed(kind, is_fresh)
            drawn = list(tqdm(islice(allowed, count), desc=kind, total=count, unit=" examples", disable=None))
            if len(drawn) < count:
                logger.warning(f"Found only {len(drawn)} of the {count} examples of the kind {kind}.")
            examples += drawn
        self.rng.shuffle(examples)
        return examples

    def _allowed(self, kind: str, is_fresh: Callable[[Example], bool]) -> Iterator[Example]:
        (stream, translate), in_vain = self._source(kind), 0
        for english in stream:
            is_wanted = self.splits.of(english._replace(languages=())) == self._term_split
            if is_wanted and (example := translate(english)) and self._is_allowed(example, kind) and is_fresh(example):
                in_vain = 0
                yield example
            elif (in_vain := in_vain + 1) > MOST_DRAWS_IN_VAIN:
                return

    def _is_allowed(self, example: Example, kind: str) -> bool:
        if self._needs_language:
            return example.languages != ("en", "en") and super()._is_allowed(example, kind)
        return self.splits.of(example) == self._term_split and super()._is_allowed(example, kind)

    def _source(self, kind: str) -> tuple[Iterator[Example], Translate]:
        """An endless stream of the kind, mostly in English, and what puts an example into its languages."""
        if kind == "dictionary":
            return self._stream(kind), lambda example: example
        if kind in PAPER_KINDS:
            return self._paper_rows(kind), lambda example: example
        if kind == "paper_retranslated":
            # Its labels are noisy enough without languages that the encoder can hardly read.
            translator = Translator(self.words, self._everyday, self.languages, self.rng)
            return self._paper_rows("paper_english"), partial(self._retranslate, translator)
        if kind == "rewordings":
            return self._rewordings(), lambda example: example
        if kind in ("terms", "term_siblings", "term_hypernyms", "term_others"):
            terms = self._terms.siblings(self._listed.are_opposites) if kind == "term_siblings" else None
            stream = terms or getattr(self._terms, kind.removeprefix("term_"))()
            return stream, partial(self._translator.of_texts, translations=self._term_translations)
        if kind in ("phrases", "near_misses", "changed_words", "unrelated_phrases"):
            return self._english_phrases(kind), partial(self._translator.of_texts, translations=self._messages)
        return self._english_words(kind), self._translate_words

    def _paper_rows(self, kind: str) -> Iterator[Example]:
        """A classifier labelled them. They come from PPDB, so `other` is always related. `exclusion` may be either."""
        for example in filterfalse(self._wordnet.refutes, self._stream(kind)):
            yield example._replace(detail="associated") if example.label == "other" else example

    def _retranslate(self, translator: Translator, english: Example) -> Example | None:
        """The paper's pairs name no senses, so a word with several stays in English."""
        example = translator.of_words(english)
        sides = zip(english.english, example.languages, strict=True) if example else ()
        return None if any(code != "en" and self._wordnet.is_ambiguous(word) for word, code in sides) else example

    def _translate_words(self, example: Example) -> Example | None:
        """An interface has its own words for `upload` and `sign in`."""
        is_in_interfaces = any(word.capitalize() in self._messages for word in example.english)
        if is_in_interfaces and self._listed.are_of_interfaces(*example.english) and self.rng.random() < 0.7:
            found = {word: self._messages.get(word.capitalize(), {}) for word in example.english}
            return self._translator.of_texts(example, found)
        return self._translator.of_words(example)

    def _english_words(self, kind: str) -> Iterator[Example]:
        if kind.startswith("listed_"):
            return getattr(self._listed, kind.removeprefix("listed_"))()
        if kind in NEAR_KINDS:
            return self._near.stream(kind)
        if kind == "translations_of_related":
            return self._words_of_related_pairs()
        if kind == "everyday_translations":
            return map(_itself, shuffled_forever(list(self._everyday), self.rng))
        if kind == "everyday_unrelated":
            words = list(self._everyday)
            pairs = zip(shuffled_forever(words, self.rng), shuffled_forever(words, self.rng), strict=True)
            return (Example(*p, "other", p, detail="unrelated") for p in pairs if self._wordnet.are_strangers(*p))
        return getattr(self._wordnet, kind)()

    def _words_of_related_pairs(self) -> Iterator[Example]:
        """Otherwise a word such as `hot` is mostly seen beside its opposite, and is learnt as a sign of one."""
        listed, wordnet = self._listed, self._wordnet
        streams = (listed.opposites(), listed.siblings(), listed.hypernyms(), wordnet.antonyms(), wordnet.co_hyponyms())
        for examples in zip(*streams, listed.opposites(), wordnet.hypernyms(), strict=True):
            for example in examples:
                side = self.rng.randrange(2)
                yield _itself(example.english[side], example.synsets[side])

    @cached_property
    def _messages(self) -> Translations:
        catalogues = self.installed.messages(self.languages) if self.installed else {}
        installed = {english: {code: [text] for code, text in found.items()} for english, found in catalogues.items()}
        return _merged([self.lists.translations["corrections"], installed])

    def _english_phrases(self, kind: str) -> Iterator[Example]:
        messages = list(self._messages)
        if kind == "changed_words":
            return changed_words(messages, self._listed, self.rng)
        if kind == "unrelated_phrases":
            return self._unrelated_phrases(messages)
        if kind == "phrases":
            # A third have a word that could be changed, or that word alone would mean an opposite.
            changeable = (example.y for example in changed_words(messages, self._listed, self.rng))
            usual = (example.x for example in self._phrases.phrases())
            return (_itself(message) for some in zip(usual, usual, changeable, strict=False) for message in some)
        details = {"exclusion": "opposite", "other": "associated"}
        return (Example(*e.english, e.label, e.english, detail=details[e.label]) for e in self._phrases.near_misses())

    @cached_property
    def _phrases(self) -> Phrases:
        first = {
            english: {code: texts[0] for code, texts in found.items()} for english, found in self._messages.items()
        }
        languages = {code: 1.0 for found in first.values() for code in found}
        return Phrases(first, languages, self.words.wordnet, self.rng)

    def _unrelated_phrases(self, messages: list[str]) -> Iterator[Example]:
        for x, y in zip(shuffled_forever(messages, self.rng), shuffled_forever(messages, self.rng), strict=True):
            if set(x.lower().split()) & set(y.lower().split()) <= SMALL_WORDS and self._wordnet.are_strangers(x, y):
                yield Example(x, y, "other", (x, y), detail="unrelated")

    def _rewordings(self) -> Iterator[Example]:
        """The wording that was replaced is right, but often freer: it goes with the English, or with the new one."""
        for english, language, before, after in shuffled_forever(self.lists.rewordings, self.rng):
            x, x_language = (after, language) if self.rng.random() < 0.2 else (english, "en")
            yield Example(x, before, "equivalence", (english, english), languages=(x_language, language))
