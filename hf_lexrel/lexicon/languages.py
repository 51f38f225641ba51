"""The code under which the lexicon files a language."""

from functools import lru_cache

from hf_crosslingual.languages import language_code

# Languages without a wordnet of their own, whose written words are nearly all those of another.
_FILED_UNDER = {"no": "nb", "bs": "hr"}


@lru_cache(1000)
def filed_under(language: str) -> str:
    code = language_code(language)
    return _FILED_UNDER.get(code, code)
