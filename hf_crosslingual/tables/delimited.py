"""Split delimited text into records, and work out its delimiter."""

import collections
import csv
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence

from ..errors import InputError
from ..files import StrPath, plain_suffix
from .options import DELIMITERS

Record = tuple[int, list[str]]  # the line number and the cells

_NAMES = {character: name for name, character in DELIMITERS.items()}
_QUOTED = re.compile(r'"[^"]*"')
_EXCEL_HINT = re.compile(r'"?sep=(.)"?', re.IGNORECASE)
_MAX_LINES_IN_A_CELL = 100


def split_records(lines: Iterable[str], delimiter: str, path: StrPath) -> Iterator[Record]:
    """Yield each line's cells. A quoted cell may run over several lines, but a stray quote never swallows rows."""
    numbered = enumerate(lines, 1)
    window = collections.deque(itertools.islice(numbered, _MAX_LINES_IN_A_CELL))
    while window:
        number, line = window[0]
        cells, used = line.split(delimiter), 1
        if '"' in line:
            reader = csv.reader(
                (text.rstrip(" ") + "\n" for _, text in window),
                delimiter=delimiter,
                skipinitialspace=True,
                strict=delimiter in "\t ",
            )
            try:
                quoted = next(reader)
            except csv.Error:
                quoted = None
            if quoted is not None and not _swallows_rows(quoted, delimiter):
                cells, used = quoted, reader.line_num
            elif delimiter not in "\t ":  # such files often use no quoting, so there the quote is plain text
                raise InputError(f'{path}, line {number}: a quote is opened and not closed. Close it, or write "".')
        yield number, [cell for cell in cells if cell] if delimiter == " " else cells
        for _ in range(used):
            window.popleft()
            window.extend(itertools.islice(numbered, 1))


def _swallows_rows(cells: Sequence[str], delimiter: str) -> bool:
    """Whether a cell ran to the end of the file, or each of its lines looks like a row."""
    multiline = [cell.split("\n") for cell in cells if "\n" in cell]
    return any(
        (lines[-1] == "" and cells[-1].endswith("\n")) or all(delimiter in line for line in lines[:-1] if line)
        for lines in multiline
    )


def choose_delimiter(head: Sequence[str], needed: int, path: StrPath) -> str:
    """The delimiter that splits the first lines most evenly. Spaces count only where nothing else splits them."""
    if head and (hint := _EXCEL_HINT.fullmatch(head[0])):
        return hint[1]
    lines = [line for line in _QUOTED.sub("q", "\n".join(head)).split("\n") if line.strip()]
    evenness = {delimiter: _evenness(lines, delimiter) for delimiter in "\t,;|"}
    best = max(evenness.values())
    if evenness["\t"] >= 0.5 or (evenness["\t"] and plain_suffix(path) == ".tsv"):
        return "\t"
    if best < 0.5:
        if best and (plain_suffix(path) == ".csv" or best >= _evenness(lines, " ")):
            return max(evenness, key=evenness.__getitem__)
        return " " if needed > 1 and _evenness(lines, " ") else "\t"
    tied = [delimiter for delimiter, share in evenness.items() if share == best]
    if len(tied) > 1:
        names = " or ".join(_NAMES[delimiter] for delimiter in tied)
        raise InputError(f"{path}: the columns could be separated by {names}. Choose with --delimiter.")
    return tied[0]


def _evenness(lines: Sequence[str], delimiter: str) -> float:
    """Near 1 where every line holds the delimiter equally often, and 0 where none holds it."""
    counts = [count for line in lines if (count := line.strip(" ").count(delimiter))]
    if not counts:
        return 0.0
    commonest = collections.Counter(counts).most_common(1)[0][1]
    return (len(counts) + commonest) / (2 * len(lines))
