"""Find the language that a user means by a code, a Glottocode or a name."""

import difflib
import logging
import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from hf_crosslingual.errors import InputError
from hf_langvec.typology.languages import Language, load_languages
from hf_langvec.typology.storage import TABLE_FORMAT

logger = logging.getLogger(__name__)

MAX_QUERY_LENGTH = 200
_MAX_MEMBER_LISTINGS = 3
_TAGGED_CODE = re.compile(r"([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_](?:[a-z]{2}|\d{3}))?")  # hin_Deva, pt-BR
_LABELLED = re.compile(r"(.+) [(\[]([a-z]{3})[)\]]")  # Hindi (hin), as messages print it
_QUALIFIER = re.compile(r" \(.*\)$")  # Ainu (China)


def resolve_language(query: str, warn: bool = True) -> Language:
    """Look up an ISO 639-1, 639-2 or 639-3 code, a Glottocode or a name, in any letter case.

    A name that several languages share raises an `InputError` that lists them. URIEL has rows of its own for the
    macrolanguages: such a row is returned, with a warning that lists the individual languages.
    """
    code = _resolve(query, warn)
    if warn:
        _warn_of_macrolanguages([code])
    return load_languages()[code]


def resolve_code(query: str) -> str:
    """For a caller that passes the code on: this warns of a doubtful name, and leaves macrolanguages to the next."""
    return _resolve(query, warn=True)


def resolve_codes(queries: str | Iterable[str]) -> list[str]:
    """The ISO 639-3 codes of one language or of several, in order."""
    codes = [_resolve(query, warn=True) for query in ([queries] if isinstance(queries, str) else queries)]
    _warn_of_macrolanguages(codes)
    return codes


def find_code(query: str) -> str | None:
    """The ISO 639-3 code of the one language that `query` names, or None. It is quick, since it suggests nothing."""
    candidates = _candidates(" ".join(query.split()), warn=False) if query.strip() else []
    return candidates[0] if len(candidates) == 1 else None


def _resolve(query: str, warn: bool) -> str:
    if not isinstance(query, str):
        raise InputError(
            f"Found the language {query!r}. Expected a string. Note that pandas reads the code nan as NaN."
        )
    if query in load_languages():
        return str(query)
    text = " ".join(unicodedata.normalize("NFC", query).split())
    if not 0 < len(text) <= MAX_QUERY_LENGTH:
        raise InputError(
            f"Found a language of {len(text)} characters. Expected a code or a name of 1 to {MAX_QUERY_LENGTH}."
        )
    candidates = _candidates(text, warn)
    if not candidates:
        raise InputError(f"Unknown language '{text}'. {_suggestions(text)}")
    if len(candidates) > 1:
        raise InputError(f"'{text}' may be any of {_listing(candidates)}. Give the code of the one that you mean.")
    return candidates[0]


def _warn_of_macrolanguages(codes: list[str]) -> None:
    members = load_languages().macrolanguages
    found = [code for code in dict.fromkeys(codes) if code in members]
    if len(found) > _MAX_MEMBER_LISTINGS:
        logger.warning(
            "These are macrolanguages, and URIEL's entries for them are used: %s. Look one up alone for its members.",
            ", ".join(found),
        )
        return
    for code in found:
        logger.warning(
            "%s is a macrolanguage, and URIEL's entry for it is used. Its individual languages are %s.",
            *(_listing([code]), _listing(members[code])),
        )


def _candidates(text: str, warn: bool) -> list[str]:
    table = load_languages()
    by_code = _by_code(text.lower())
    if by_code and text.istitle():
        # "Mon" and "Ho" are names, while "mon" and "ho" are the codes of other languages.
        named = [code for code in _by_name(text) if code not in by_code]
        if named and not set(by_code) & set(_by_name(text)):
            if warn and len(named) == 1:
                logger.warning(
                    "'%s' is read as the name of %s. The code '%s' is %s.",
                    *(text, table[named[0]], text.lower(), _listing(by_code)),
                )
            return named
    tagged = _TAGGED_CODE.fullmatch(text.lower())
    # A hyphen may also be part of a mistyped name, so there a tag is not capitalised like a name.
    is_tag = "_" in text or text[0].islower() or text.isupper()
    return by_code or _by_name(text) or (_by_code(tagged[1]) if tagged and is_tag else _by_other_wording(text))


def _by_other_wording(text: str) -> list[str]:
    """For "Hindi (hin)", for "Arabic, Egyptian" as catalogues invert it, and for everyday names such as Cantonese."""
    if labelled := _LABELLED.fullmatch(text):
        return [code for code in _by_name(labelled[1]) if code == labelled[2]]
    head, comma, modifier = text.partition(",")
    if comma:
        return _by_name(f"{modifier.strip()} {head.strip()}")
    return _everyday_names().get(_fold(text), [])


def _by_code(code: str) -> list[str]:
    return [code] if code in load_languages() else _code_aliases().get(code, [])


def _by_name(name: str) -> list[str]:
    key = _fold(name)
    codes = next((index[key] for index in _name_indexes() if key in index), [])
    table = load_languages()
    # Accents and hyphens count where they alone tell two names apart, as with Bari and Barí.
    return [code for code in codes if table[code].name.casefold() == name.casefold()] or codes


def _fold(name: str) -> str:
    """Drop case, accents and the difference between a hyphen and a space."""
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name.replace("’", "'"))
        name = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return name.casefold().replace("-", " ")


def _index(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for key, code in pairs:
        if code not in index.setdefault(key, []):
            index[key].append(code)
    return index


@cache
def _code_aliases() -> dict[str, list[str]]:
    table = load_languages()
    (aliases,) = TABLE_FORMAT.read(table.path, "code_aliases").values()
    glottocodes = zip(table.glottocodes.tolist(), table.codes.tolist(), strict=True)
    return _index([*glottocodes, *aliases.tolist()])


@cache
def _name_indexes() -> tuple[dict[str, list[str]], ...]:
    """Main names, then ISO's other names, then all names without their qualifier in brackets."""
    table = load_languages()
    (aliases,) = TABLE_FORMAT.read(table.path, "name_aliases").values()
    main = [(_fold(name), code) for name, code in zip(table.names.tolist(), table.codes.tolist(), strict=True)]
    other = [(_fold(name), code) for name, code in aliases.tolist()]
    bare = [(_QUALIFIER.sub("", name), code) for name, code in main + other if name.endswith(")")]
    return _index(main), _index(other), _index(bare)


@cache
def _everyday_names() -> dict[str, list[str]]:
    """The English names in Unicode's locale data."""
    from babel import Locale

    return _index((_fold(name), code) for tag, name in Locale("en").languages.items() for code in _by_code(tag))


def _suggestions(text: str) -> str:
    key = _fold(text)
    main, other, _ = _name_indexes()
    names = {**other, **main}
    containing = sorted((name for name in names if f" {key} " in f" {name} "), key=len)
    similar = containing[:12] or difflib.get_close_matches(key, names, n=5, cutoff=0.5)
    codes = [code for name in similar for code in names[name]]
    expected = "Expected an ISO 639-1 or 639-3 code, a Glottocode or a name."
    return f"Nearest names: {_listing(dict.fromkeys(codes))}. {expected}" if codes else expected


def _listing(codes: Iterable[str]) -> str:
    table = load_languages()
    return ", ".join(str(table[code]) for code in codes)
