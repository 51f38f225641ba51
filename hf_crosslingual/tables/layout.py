"""Find a table's title, header and columns from its first rows."""

import dataclasses
import functools
import re
from collections.abc import Sequence

from ..errors import InputError
from ..files import StrPath
from .delimited import Record
from .options import Column, TableOptions

_MAX_TITLE_ROWS = 40
_TERM_HEADINGS = frozenset(
    {"source", "target", "src", "tgt", "trg", "term", "terms", "word", "words", "translation", "translations"}
    | {"headword", "lemma", "gloss", "foreign", "original", "language", "lang", "text", "left", "right"}
    | {"first", "second", "column", "col", "w", "x", "y"}
)
_OTHER_HEADINGS = frozenset(
    {"", "id", "no", "nr", "number", "index", "unnamed", "note", "notes", "comment", "comments", "pos", "date"}
    | {"part of speech", "domain", "category", "status", "definition", "example", "context", "label", "relation"}
)


@dataclasses.dataclass(frozen=True)
class Layout:
    title: Sequence[Record]
    header: Record | None
    positions: dict[str, int]
    guessed: bool  # the header was recognised by its look, not by the names that were asked for


def find_layout(head: Sequence[Record], columns: Sequence[Column], options: TableOptions, path: StrPath) -> Layout:
    """`head` holds the first rows that are not empty."""
    if len(options.columns) > len(columns):
        raise InputError(f"--columns takes at most {len(columns)}: {', '.join(column.name for column in columns)}.")
    choices = {column.name: str(choice).strip() for column, choice in zip(columns, options.columns, strict=False)}
    needed = sum(column.required for column in columns)
    start = next((index for index, (_, cells) in enumerate(head) if _filled(cells) >= needed), None)
    if start is None or start > _MAX_TITLE_ROWS:
        names = " and ".join(column.name for column in columns if column.required)
        raise InputError(
            f"{path}, line {head[0][0]}: found {_filled(head[0][1])} filled column(s), but {names} need {needed}. "
            "If the columns have an unusual separator, name it with --delimiter."
        )
    if options.header is not False:
        for index, (_, cells) in enumerate(head[:_MAX_TITLE_ROWS]):
            named = _named_positions(cells, columns, choices)
            if _names_the_columns(named, columns, choices) and _could_be_title(head, index):
                return _layout(head, index, columns, choices, path)
        if unknown := [choice for choice in choices.values() if not choice.isdecimal()]:
            raise InputError(
                f"{path}: no header holds {' and '.join(unknown)}. Line {head[start][0]} has: "
                f"{', '.join(head[start][1])}. Give --columns those names, or positions from 1."
            )
        for index in range(start, min(len(head), _MAX_TITLE_ROWS)):
            if _looks_like_header(head[index][1]) and (index == start or _set_apart(head, index)):
                return _layout(head, index, columns, choices, path, guessed=options.header is None)
        if options.header:
            return _layout(head, start, columns, choices, path)
    width = max(len(cells) for _, cells in head[start:])
    free = [at for at in range(width) if any(at < len(cells) and cells[at] for _, cells in head[start:])]
    if (
        needed > 1
        and len(free) > needed
        and all(cells[free[0] :][:1] and cells[free[0]].isdecimal() for _, cells in head[start:])
    ):
        free.pop(0)  # row numbers
    return Layout(head[:start], None, _assign({}, free, width, columns, choices, path), guessed=False)


def _layout(
    head: Sequence[Record],
    index: int,
    columns: Sequence[Column],
    choices: dict[str, str],
    path: StrPath,
    guessed: bool = False,
) -> Layout:
    cells = head[index][1]
    free = [at for at, cell in enumerate(cells) if _words(cell) not in _OTHER_HEADINGS]
    named = _named_positions(cells, columns, choices)
    # Under a header, an optional column is read only if it is named.
    wanted = [column for column in columns if column.required or column.name in named or column.name in choices]
    return Layout(head[:index], head[index], _assign(named, free, len(cells), wanted, choices, path), guessed)


def _assign(
    named: dict[str, int],
    free: Sequence[int],
    width: int,
    columns: Sequence[Column],
    choices: dict[str, str],
    path: StrPath,
) -> dict[str, int]:
    """Place each column: by name, by the user's number, or else in the first free place."""
    positions = dict(named)
    for name, choice in choices.items():
        if name not in positions:
            if not choice.isdecimal() or not 1 <= int(choice) <= width:
                raise InputError(f"{path}: --columns asks for {choice}, but the columns are numbered 1 to {width}.")
            positions[name] = int(choice) - 1
    if len(set(positions.values())) < len(positions):
        raise InputError(f"{path}: one column was chosen twice. Give --columns a different one for each.")
    remaining = iter([at for at in free if at not in positions.values()])
    for column in columns:
        if column.name not in positions and (column.required or not choices):
            if (at := next(remaining, None)) is not None:
                positions[column.name] = at
            elif column.required:
                raise InputError(f"{path} has no column for {column.name}. Choose the columns with --columns.")
    return positions


def _named_positions(cells: Sequence[str], columns: Sequence[Column], choices: dict[str, str]) -> dict[str, int]:
    keys = [_key(cell) for cell in cells]
    positions = {}
    for column in columns:
        choice = choices.get(column.name)
        names = (column.name, *column.aliases) if choice is None else () if choice.isdecimal() else (choice,)
        if found := [keys.index(_key(name)) for name in names if _key(name) in keys]:
            positions[column.name] = found[0]
    return positions


def _names_the_columns(named: dict[str, int], columns: Sequence[Column], choices: dict[str, str]) -> bool:
    by_name = {name for name, choice in choices.items() if not choice.isdecimal()}
    if by_name:
        return by_name <= named.keys()
    required = {column.name for column in columns if column.required and column.name not in choices}
    return len(set(named.values())) >= 2 or bool(required and required <= named.keys())


def _could_be_title(head: Sequence[Record], index: int) -> bool:
    """Whether the rows above a header are a title. If many look like entries, the 'header' is an entry too."""
    return sum(_filled(cells) == _filled(head[index][1]) for _, cells in head[:index]) <= 1 or _set_apart(head, index)


def _set_apart(head: Sequence[Record], index: int) -> bool:
    """Whether the few rows above differ in width from this one, or an empty line parts them from it."""
    differ = all(_filled(cells) != _filled(head[index][1]) for _, cells in head[:index])
    return index <= 5 and (differ or head[index][0] > head[index - 1][0] + 1)


def _looks_like_header(cells: Sequence[str]) -> bool:
    """Whether two different cells are headings such as `English`, `hi` or `Target term`."""
    headings = [words.split() for cell in cells if (words := _words(cell)) not in _OTHER_HEADINGS][:2]
    if len({_key(cell) for cell in cells if cell}) < 2 or len(headings) < 2:
        return False
    codes, names = _languages()
    # Many language codes are also short words, so they count only beside English.
    allowed = (
        _TERM_HEADINGS | names | (codes | {"us", "gb", "cn"} if any("en" in words for words in headings) else set())
    )
    return all(set(words) <= allowed for words in headings)


@functools.cache
def _languages() -> tuple[frozenset[str], frozenset[str]]:
    from babel import Locale

    english_names = Locale("en").languages
    words = {
        word for code, name in english_names.items() if len(code.split("_")[0]) == 2 for word in _words(name).split()
    }
    one_word_names = {name.casefold() for name in english_names.values()}
    return frozenset(english_names), frozenset(words | one_word_names)


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _key(heading: str) -> str:
    return re.sub(r"[\s_#:-]+", "", heading.casefold())


def _words(heading: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", heading.casefold()))
