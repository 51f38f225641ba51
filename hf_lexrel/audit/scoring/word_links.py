"""Look each word of a term up in the lexicon, and seek its translations and its opposites' in the other term."""

import math
from collections.abc import Iterable
from functools import lru_cache

from hf_lexrel.audit.checks.wording import words
from hf_lexrel.lexicon.readings import Term
from hf_lexrel.lexicon.senses import load_lexicon

MOST_WORDS, MOST_SENSES, FEWEST_LETTERS = 20, 8, 3
STEM_SHARE = 0.7  # of a word's letters, which inflection and compounding mostly leave as they are


def _stems(synsets: Iterable[str], language: str) -> frozenset[str]:
    lexicon = load_lexicon()
    keys = {lexicon.key(entry.word) for key in synsets for entry in lexicon.table.of_synset(key, language)}
    stems = (key[: max(4, math.ceil(STEM_SHARE * len(key)))] for key in keys)
    # Two letters of an alphabet are found in any text, but not two Chinese characters.
    return frozenset(stem for stem in stems if len(stem.encode()) >= (3 if stem.isascii() else 5))


@lru_cache(maxsize=10_000)
def _translations_and_opposites(word: str, language: str, other: str) -> tuple[frozenset[str], frozenset[str]]:
    lexicon = load_lexicon()
    synsets = [lexicon.synsets[sense.synset] for sense in lexicon.senses(word, language)[:MOST_SENSES]]
    akin = [key for synset in synsets for key in (synset.id, *synset.derived[:3])]
    return _stems(akin, other), _stems((link[1] for synset in synsets for link in synset.antonyms), other)


def word_links(x: Term, y: Term) -> list[float]:
    """Measures of how many words are translated, how many are not, and how many have their opposite in their place."""
    source, target = (y, x) if y.language == "en" else (x, y)  # the lexicon knows English best
    found = missing = opposed = 0
    if source.language and target.language:
        text = load_lexicon().key(target.text)
        for word in [word.lower() for word in words(source.text) if len(word) >= FEWEST_LETTERS][:MOST_WORDS]:
            translations, opposites = _translations_and_opposites(word, source.language, target.language)
            if word in text or any(stem in text for stem in translations):
                found += 1
            elif translations:
                missing += 1
                opposed += any(stem in text for stem in opposites)
    return [math.log1p(found), math.log1p(missing), found / (found + missing + 0.1), min(1, missing), min(1, opposed)]
