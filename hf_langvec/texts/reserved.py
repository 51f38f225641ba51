"""Which languages and texts are for fitting, for development and for the test.

| | Gospels, NTREX, Tatoeba, UDHR | Acts | Romans to Revelation |
| --- | --- | --- | --- |
| Half of all languages | fitting | development | test |
| A third | development | development | test |
| A sixth | test | test | test |

Settings are chosen on development texts alone. A network may train on the development languages, except on Acts.
"""

import zlib
from typing import Literal

from hf_langvec.languages.twins import standard_code
from hf_langvec.texts.bibles.references import book_lines

Role = Literal["fitting", "development", "test"]
ROLES: tuple[Role, ...] = ("fitting", "development", "test")

GOSPELS, ACTS, LETTERS = book_lines("MAT", "JHN"), book_lines("ACT", "ACT"), book_lines("ROM", "REV")
_ROLE_OF_TEXT: dict[str, Role] = {"acts": "development", "letters": "test"}


def is_development(code: str) -> bool:
    """A third of all languages, picked by their codes alone, serve for choosing settings."""
    return zlib.crc32(code.encode()) % 3 == 0


def language_role(code: str) -> Role:
    """Two codes of one language, such as `zho` and `cmn`, have one role."""
    code = standard_code(code)
    if is_development(code):
        return "development"
    return "test" if zlib.crc32(code.encode()) % 6 == 2 else "fitting"


def text_role(code: str, collection: str) -> Role:
    """The stricter of the language's role and that of the collection, such as `gospels`, `acts` or `ntrex`."""
    return max(language_role(code), _ROLE_OF_TEXT.get(collection, "fitting"), key=ROLES.index)


def is_reserved_verse(line: int) -> bool:
    """Whether no model may train on this line of the eBible layout, in any language."""
    return line in ACTS or line in LETTERS
