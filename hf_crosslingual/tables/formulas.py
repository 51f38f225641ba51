"""The apostrophe that stops a spreadsheet from running a cell, such as `=cmd()` or `-ing`, and its errors."""

import re

# Text that already has such apostrophes gets one more, so that taking one off always gives the text back.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_SIGN_OR_NUMBER = re.compile(r"\s*[+-]([0-9]+([.,][0-9]+)?)?\s*")
_ERROR = re.compile(r"#[A-Z/0ÜŠ]{3,}[?!]|#N/[ABD]|#NV|Err:\d{3}")


def is_formula_error(text: str) -> bool:
    """What a spreadsheet leaves where a formula failed, such as `#N/A` or `#REF!`."""
    return _ERROR.fullmatch(text.strip()) is not None


def escape_formula(text: str) -> str:
    if text[:1].isalnum():  # nearly all cells, and a matrix has millions
        return text
    return f"'{text}" if _FORMULA.match(text) and not _SIGN_OR_NUMBER.fullmatch(text) else text


def unescape_formula(text: str) -> str:
    """Undo `escape_formula`. Other apostrophes, as in `'tis`, stay."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text
