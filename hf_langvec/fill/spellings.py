"""Which spellings of a feature's values mean the same, and which may stand for a gap."""

import re
import unicodedata
from collections.abc import Collection
from decimal import Decimal

# As R, pandas, Excel, SQL, SPSS and people write a gap.
_USUAL_GAP_MARKS = frozenset(
    {"na", "n/a", "n.a.", "<na>", "nan", "null", "\\n", "nd", "n/d", "n.d.", "unknown", "missing", "no data"}
    | {"-", "--", ".", "_", "??", "???", "-99", "-999"}
)
_NUMBER = re.compile(r"[+-]?[0-9]{1,15}([.,][0-9]{1,15})?")
# 1.10 may number a subtype beside 1.1, and 1,000 may be a thousand.
_NOT_A_DECIMAL = re.compile(r"[1-9][0-9]*([.,][1-9]0|,[0-9]{3})")
_WORD = re.compile(r"[^\W\d_]+")
_TYPOGRAPHIC = str.maketrans("‐‑–—−’", "-----'")  # as word processors and spreadsheets respell what is typed
_TRUTH = dict.fromkeys(("1", "true", "yes", "y"), "1") | dict.fromkeys(("0", "false", "no", "n"), "0")


def spelling_key(value: str) -> str:
    """The same for `1` and `1.0`, for `SOV`, `Sov` and `sov`, and for any kind of dash or apostrophe.

    Case counts in `sOV`, and in one letter alone.
    """
    text = " ".join(unicodedata.normalize("NFC", value).translate(_TYPOGRAPHIC).split())
    if _NUMBER.fullmatch(text) and not _NOT_A_DECIMAL.fullmatch(text):
        return f"{Decimal(text.replace(',', '.')).normalize() + 0:f}"
    is_plain = _has_plain_case(text) or all(word.islower() or _has_plain_case(word) for word in _WORD.findall(text))
    return text.lower() if is_plain else text


def _has_plain_case(text: str) -> bool:
    return len(text) > 1 and text in (text.upper(), text.capitalize(), text.title())


def meanings(values: Collection[str]) -> dict[str, str]:
    """A key for each value of one feature. Where it is a yes-or-no feature, `TRUE`, `yes` and `1` share theirs."""
    keys = {value: spelling_key(value) for value in values}
    if all(key.lower() in _TRUTH or key.lower() in _USUAL_GAP_MARKS for key in keys.values()):
        return {value: _TRUTH.get(key.lower(), key) for value, key in keys.items()}
    return keys


def usual_spelling(counts: dict[str, int]) -> str:
    """Of one value's spellings, the commonest. Of a number's it is the shortest, so that `0.0` never stands by `1`."""
    if all(map(_NUMBER.fullmatch, counts)):
        return min(counts, key=lambda value: (len(value), -counts[value]))
    return max(counts, key=counts.__getitem__)


def possible_gap_marks(values: Collection[str]) -> list[str]:
    """Those of one feature's values that often stand for a gap. A dash beside a plus is a minus."""
    marks = [value for value in values if spelling_key(value).lower() in _USUAL_GAP_MARKS]
    return [mark for mark in marks if not ("+" in values and spelling_key(mark) == "-")]
