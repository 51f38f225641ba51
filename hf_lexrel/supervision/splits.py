"""Which English terms and which languages are kept from training, for development and for tests."""

import re
import zlib
from collections.abc import Iterable
from functools import cache

from hf_lexrel.supervision.examples import Example
from hf_lexrel.supervision.word_lists import plain_text, source_key
from hf_lexrel.supervision.word_pool import WordPool

TRAIN, DEVELOPMENT, TEST, BENCHMARK = _STRICTEST_LAST = ("train", "development", "test", "audit benchmark")
# Each has languages that LaBSE was trained on, and relatives of such languages that only GATITOS has.
LANGUAGES = {DEVELOPMENT: ("lv", "kn", "lmo"), TEST: ("et", "gu", "mag", "scn")}
ONE_TERM_IN = 25
# Doing without a word such as `day` or `furniture` would cost the model more than a test gains.
COMMONEST_WORDS, MOST_HYPONYMS = 600, 12


class Splits:
    """A term's split goes by its lemma, whatever its case and punctuation, and holds in every language.

    The terms `to_teach` are not reserved, unless the benchmark has them.
    """

    def __init__(self, words: WordPool, benchmark_sources: Iterable[str], to_teach: Iterable[str]) -> None:
        self.words = words
        self._to_teach = set(map(self.key, to_teach))
        self.of_term = cache(self._of_term)
        texts = {text for source in benchmark_sources for text in (source, plain_text(source))}
        self._benchmark = {source_key(form) for text in texts for form in (text, self.key(text))} - {""}
        self._of_language = {language: split for split, languages in LANGUAGES.items() for language in languages}

    def key(self, english: str) -> str:
        text = " ".join(re.findall(r"\w+", re.sub("[_&'’]", "", english.lower())))
        if " " in text:
            return text
        return min(self.words.wordnet.base_forms(text), key=lambda form: (len(form), form), default=text)

    def _of_term(self, english: str) -> str:
        key = self.key(english)
        if source_key(key) in self._benchmark or source_key(english) in self._benchmark:
            return BENCHMARK
        split = {0: TEST, 1: DEVELOPMENT}.get(zlib.crc32(key.encode()) % ONE_TERM_IN)
        if not (key and split) or key in self._to_teach or self.words.rank.get(key, COMMONEST_WORDS) < COMMONEST_WORDS:
            return TRAIN
        sense = self.words.wordnet.main_sense(key)
        return TRAIN if sense and len(sense.hyponyms) > MOST_HYPONYMS else split

    def of_language(self, language: str) -> str:
        return self._of_language.get(language, TRAIN)

    def of(self, example: Example) -> str:
        """The strictest among the splits of its English terms and of its languages."""
        splits = [*map(self.of_term, example.english), *map(self.of_language, example.languages)]
        return max(splits, key=_STRICTEST_LAST.index)
