"""Language codes, as users give them and as the lexicon files them."""

from functools import lru_cache

import langcodes
from babel import Locale

from hf_crosslingual.errors import InputError

# Languages without a wordnet of their own, whose written words are nearly all those of another.
_FILED_UNDER = {"no": "nb", "bs": "hr"}


@lru_cache(maxsize=1024)
def language_code(language: str) -> str:
    """Return the shortest standard code: `FRA`, `fr_CA` and `French` give `fr`."""
    language = language.strip()
    if langcodes.tag_is_valid(language) and (code := langcodes.Language.get(language).prefer_macrolanguage().language):
        return code
    for code, name in Locale("en").languages.items():
        if name.casefold() == language.casefold():
            return language_code(code)
    raise InputError(f"{language!r} is not a language code. Use an ISO 639 code, such as fr, hi or yue.")


def filed_under(language: str) -> str:
    code = language_code(language)
    return _FILED_UNDER.get(code, code)


def language_name(code: str) -> str:
    return Locale("en").languages.get(code, code)
