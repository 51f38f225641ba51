"""Find a table's title, header and columns from its first rows."""

import dataclasses
from collections.abc import Sequence

from ..errors import InputError
from ..files import StrPath
from ..text import tidy
from .delimited import Record
from .headings import heading_key, may_hold_terms, term_columns
from .options import Column, TableOptions

_MAX_TITLE_ROWS = 40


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
    header, guessed = None, False
    if options.header is not False and (header := _header_by_names(head, columns, choices)) is None:
        if unknown := [choice for choice in choices.values() if not choice.isdecimal()]:
            raise InputError(
                f"{path}: no header holds {' and '.join(unknown)}. Line {head[start][0]} has: "
                f"{', '.join(head[start][1])}. Give --columns those names, or positions from 1."
            )
        rows = (at for at in range(start, min(len(head), _MAX_TITLE_ROWS)) if at == start or _set_apart(head, at))
        header = next((at for at in rows if _looks_like_header(head, at, needed)), start if options.header else None)
        guessed = options.header is None
    if header is None:
        first = _first_below_comments(head)
        lone = options.header is None and len(columns) == _filled(head[first][1]) == 1 and first + 1 < len(head)
        if lone and _named_positions(head[first][1], columns, {}):
            start = first + 1  # the heading of a list whose column was chosen by position is skipped as a title
        width = max(len(cells) for _, cells in head[start:])
        free = [at for at in range(width) if any(at < len(cells) and cells[at] for _, cells in head[start:])]
        if needed > 1 and len(free) > needed and _numbers(head[start:], free[0]):
            free.pop(0)  # row numbers
        return Layout(head[:start], None, _assign({}, free, width, columns, choices, path), guessed=False)

    cells = head[header][1]
    free = [at for at, cell in enumerate(cells) if may_hold_terms(cell)]
    if len(places := term_columns(cells)) >= 2:
        free = list(dict.fromkeys(places + free))
    elif len(free) > 2 and _numbers(head[header + 1 :], free[0]):
        free.pop(0)  # row numbers
    named = _named_positions(cells, columns, choices)
    # Under a header, an optional column is read only if it is named.
    wanted = [column for column in columns if column.required or column.name in named or column.name in choices]
    return Layout(head[:header], head[header], _assign(named, free, len(cells), wanted, choices, path), guessed)


def is_comment(cells: Sequence[str]) -> bool:
    return tidy("".join(cells)).startswith("#")


def _first_below_comments(head: Sequence[Record]) -> int:
    return next((index for index, (_, cells) in enumerate(head) if not is_comment(cells)), 0)


def _header_by_names(head: Sequence[Record], columns: Sequence[Column], choices: dict[str, str]) -> int | None:
    """The first row that names the columns, and has only a title or comments above it."""
    first = _first_below_comments(head)
    for index, (_, cells) in enumerate(head):
        may_head = index == first or (index < _MAX_TITLE_ROWS and _could_be_title(head, index))
        if may_head and _names_the_columns(_named_positions(cells, columns, choices), columns, choices):
            return index
    return None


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
    keys = [heading_key(cell) for cell in cells]
    positions = {}
    for column in columns:
        choice = choices.get(column.name)
        names = (column.name, *column.aliases) if choice is None else () if choice.isdecimal() else (choice,)
        if found := [keys.index(key) for key in map(heading_key, names) if key in keys]:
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


def _looks_like_header(head: Sequence[Record], index: int, needed: int) -> bool:
    """Whether two different cells are headings such as `English`, or a heading stands above row numbers."""
    cells = head[index][1]
    if len({heading_key(cell) for cell in cells if cell}) < 2:
        return False
    places = term_columns(cells)
    if needed == 1:  # in a list of languages, names and codes are the entries
        first_two = [at for at, cell in enumerate(cells) if may_hold_terms(cell)][:2]
        return len(set(first_two) & set(places)) == 2
    numbered = len(cells) > needed and len(head) > index + 2 and _numbers(head[index + 1 :], 0)
    return len(places) >= 2 or (numbered and not any(map(str.isdecimal, cells[0])))


def _numbers(rows: Sequence[Record], at: int) -> bool:
    return bool(rows) and all(at < len(cells) and cells[at].isdecimal() for _, cells in rows)


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))
