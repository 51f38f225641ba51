"""The spelling under which a word is filed, and the lemmas that a form may belong to."""

import gc
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial

INFLECTIONS = (("ies", "y"), ("es", ""), ("s", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""))
# Marks that dictionaries print and running text does not: Hebrew points, Arabic vowels, and stress on Cyrillic.
_READING_AIDS = re.compile("[\u0591-\u05bd\u05c1\u05c2\u064b-\u0652\u0640\u0670]|(?<=[\u0400-\u04ff])[\u0300\u0301]")
# Letters that are typed in more than one way, and the joiners and the Devanagari dot that are often left out.
_VARIANTS = str.maketrans("’ёأإآşţ", "'еاااșț", "\u200c\u200d\u093c")


def without_reading_aids(word: str) -> str:
    return _READING_AIDS.sub("", unicodedata.normalize("NFC", word))


def filing_key(word: str, simplified: Mapping[int, str]) -> str:
    """`simplified` maps the code points of traditional Chinese characters to simplified ones."""
    key = without_reading_aids(unicodedata.normalize("NFKC", word)).lower().replace("i\u0307", "i")
    return " ".join(key.translate(_VARIANTS).translate(simplified).split())


def in_latin_letters(serbian: str) -> str:
    from wordfreq.transliterate import SR_LATN_TABLE

    return serbian.translate(SR_LATN_TABLE)


def english_lemmas(word: str, irregular: Mapping[str, Sequence[str]]) -> list[str]:
    """What the word would be without each ending that it may have. Not all of these are words."""
    regular = (word.removesuffix(ending) + base for ending, base in INFLECTIONS if word.endswith(ending))
    return list(dict.fromkeys([*irregular.get(word, ()), *(form for form in regular if len(form) > 2)]))


@cache
def _lemmatiser(language: str) -> tuple[Callable[[str], str], Mapping[str, str]] | None:
    """With its dictionary. simplemma's own cache holds only eight, and each takes up to seconds to load."""
    from simplemma import Lemmatizer
    from simplemma.strategies import DefaultStrategy, StreamDictionaryFactory
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    language = "hbs" if language in ("hr", "sr") else language
    if language not in SUPPORTED_LANGUAGES:
        return None
    dictionaries = StreamDictionaryFactory()  # otherwise a language such as Polish takes 500 MB
    lemmatiser = Lemmatizer(lemmatization_strategy=DefaultStrategy(dictionary_factory=dictionaries))
    return partial(lemmatiser.lemmatize, lang=language), dictionaries.get_dictionary(language)


def unload_lemmatisers(if_more_than: int) -> None:
    """All of them together take 450 MB. Call this between large batches, since one that is needed is loaded again."""
    if _lemmatiser.cache_info().currsize > if_more_than:
        _lemmatiser.cache_clear()
        gc.collect()  # each refers to itself, so nothing else would free it soon


def foreign_lemmas(word: str, language: str) -> list[str]:
    found = _lemmatiser(language)
    return [" ".join(map(found[0], word.split()))] if found else []


def is_known_form(word: str, language: str) -> bool:
    """Whether the lemmatiser's dictionary has it."""
    found = _lemmatiser(language)
    return found is not None and any(form in found[1] for form in (word, word.lower(), word.capitalize()))
