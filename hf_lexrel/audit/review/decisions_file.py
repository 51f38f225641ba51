"""The file of a reviewer's decisions: how a line names its entry, and how the file is read.

Version 1 names an entry by its text. Version 2 adds `file` and `entry`, which hold its identity.
"""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple, Self

from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath, plain_suffix, read_bytes
from hf_crosslingual.options import option
from hf_crosslingual.tables.delimited import Record
from hf_crosslingual.tables.formulas import is_formula_error, unescape_formula
from hf_crosslingual.tables.table import WORKBOOK_SUFFIXES
from hf_crosslingual.tables.workbook import Sheet
from hf_crosslingual.text import MAX_LINE_CHARS, detect_encoding, tidy
from hf_lexrel.termbases.entries import ACCEPTED, CORRECTED, REJECTED, GlossaryEntry
from hf_lexrel.termbases.identities import short_digest
from hf_lexrel.termbases.synonyms import split_synonyms

DECISION_COLUMNS = ("x", "y", "decision", "language", "context", "finding", "correction", "file", "id", "form", "entry")

_SPELLINGS = {"accept": ACCEPTED, "reject": REJECTED, "correct": CORRECTED}
_ENTRY_KEY = re.compile(r"e([0-9a-f]{12})" + r"-([0-9a-f]{12})" * 3 + r"-([0-9]{1,9})" * 4)
_HEAD_CHARS = 10_000
_LOST_LETTERS = re.compile(r"\?\?|\?[^\W\d_]|\ufffd")
_SAVE_AGAIN = 'Download the decisions again, or type it again and save the file as "CSV UTF-8" or xlsx.'


class EntryKey(NamedTuple):
    """The column `entry`: an `EntryIdentity`, and the translation that was judged. No spreadsheet rewrites it."""

    name: str
    details: str
    neighbours: str
    translation: str  # a digest
    place: int
    equals: int
    duplicate_place: int
    duplicates: int

    @classmethod
    def of(cls, entry: GlossaryEntry, y: str) -> Self:
        own = entry.identity
        places = own.place, own.equals, own.duplicate_place, own.duplicates
        return cls(own.name, own.details, own.neighbours, short_digest(y), *places)

    def __str__(self) -> str:
        return "e" + "-".join(map(str, self))


class Decision(NamedTuple):
    """A line of the file. `context` is None if the file has no such column, and then any fits."""

    x: str
    y: str
    decision: str
    language: str = ""
    context: str | None = None
    finding: str = ""
    correction: str = ""  # as it was typed
    file: str = ""
    id: str = ""
    form: str = ""
    entry: EntryKey | None = None
    line: int = 0
    overruled_line: int = 0  # an earlier one that names the entry in the same way

    @property
    def by_text(self) -> tuple[str | None, ...]:
        """What names the entry where the line has no `entry`."""
        return self.x, self.y, self.language, self.context, self.id, self.form

    def cells(self) -> dict[str, str]:
        return {name: str(getattr(self, name) or "") for name in DECISION_COLUMNS}


def entry_texts(entry: GlossaryEntry) -> tuple[str, str]:
    """The columns `x` and `y` for an entry, as it is in the glossary."""
    y, synonyms = entry.y, entry.y_synonyms
    if entry.replaced is not None:
        y = entry.readable(entry.replaced)
        synonyms = split_synonyms(entry.raw_x, entry.replaced)[1] if entry.identity.column else ()
    return "; ".join(entry.x_synonyms) or entry.x, "; ".join(synonyms) or y


def decision_subject(entry: GlossaryEntry) -> dict[str, str]:
    """The cells with which a line names an entry."""
    (x, y), own = entry_texts(entry), entry.identity
    key = EntryKey.of(entry, entry.y if entry.replaced is None else entry.readable(entry.replaced))
    texts = {"x": x, "y": y, "language": entry.y_language, "context": entry.x_context}
    return {**texts, "file": own.file, "id": own.id, "form": own.form, "entry": str(key)}


def read_decisions(path: StrPath) -> list[Decision]:
    if plain_suffix(path) in WORKBOOK_SUFFIXES:
        records, encoding, is_ascii = iter(Sheet(path, None)), "utf-8", False
    else:
        content, encoding = read_bytes(path), detect_encoding(path)
        records, is_ascii = _csv_records(content, encoding, path), content.isascii()
    header = next((names for _, cells in records if _is_header(names := _names(cells))), None)
    if header is None:
        raise InputError(
            f"{path}: expected the columns x, y and decision, as the page of {option('report')} downloads them."
        )
    decisions = []
    for line, cells in records:
        where = f"{path}, line {line}"
        if any(map(tidy, cells[len(header) :])):
            raise InputError(f"{where}: found {len(cells)} cells under {len(header)} headings. Check its quotes.")
        padded = [*cells, *[""] * len(header)]
        row = {name: unescape_formula(padded[at]) for at, name in enumerate(header) if name in DECISION_COLUMNS}
        if tidy(row["decision"]):
            decisions.append(_decision(row, line, where))
            if damage := _damage(decisions[-1], encoding, is_ascii):
                raise InputError(f"{where}: {damage}. {_SAVE_AGAIN}")
    return decisions


def _names(cells: list[str]) -> list[str]:
    return [tidy(cell).lower() for cell in cells]


def _is_header(names: list[str]) -> bool:
    return {"x", "y", "decision"} <= set(names)


def _csv_records(content: bytes, encoding: str, path: StrPath) -> Iterator[Record]:
    """`Table` would not do: it evens out the line ends and the accents of a cell, and a correction must stay exact."""
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise InputError(f'{path} is not valid {encoding}. Save it as "CSV UTF-8".') from None
    head = text[:_HEAD_CHARS].replace('"', "").splitlines()
    delimiter = next((mark for line in head for mark in ",;\t|" if _is_header(_names(line.split(mark)))), ",")
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}. Check its quotes, or download the decisions again.") from None


def _decision(row: dict[str, str], line: int, where: str) -> Decision:
    if max(map(len, row.values())) > MAX_LINE_CHARS:
        raise InputError(f"{where}: a cell has more than the limit of {MAX_LINE_CHARS:,} characters.")
    texts = {name: tidy(cell) for name, cell in row.items()}
    word = texts.pop("decision").lower()
    if (choice := _SPELLINGS.get(word.removesuffix("ed"))) is None:
        raise InputError(f"{where}: found {word!r}, but expected accepted, rejected or corrected.")
    if choice == CORRECTED and not texts.get("correction"):
        raise InputError(f"{where}: the entry is corrected, but its correction is empty.")
    key = None
    if cell := texts.pop("entry", ""):
        if not (match := _ENTRY_KEY.fullmatch(cell)):
            raise InputError(
                f"{where}: {cell[:80]!r} names no entry. Download the decisions again, or empty that cell."
            )
        key = EntryKey(match[1], match[2], match[3], match[4], *map(int, match.groups()[4:]))
    texts["correction"] = row["correction"] if choice == CORRECTED else ""
    return Decision(**texts, decision=choice, entry=key, line=line, overruled_line=0)


def _damage(decision: Decision, encoding: str, is_ascii: bool) -> str:
    """What a spreadsheet did to a correction, if anything. It saves `?` for each letter that its code page lacks."""
    correction = decision.correction
    subject = f"the correction {correction[:60]!r}"
    if correction == decision.x:
        return ""
    if not encoding.lower().startswith("utf") and not correction.isascii():
        return f"the file is not in Unicode, so the letters of {subject} are a guess"
    if is_formula_error(correction):
        return f"{subject} is a spreadsheet's error"
    # The page writes a byte-order mark, so a file in ASCII has been saved again. A last `?` may then be a letter.
    adds_a_mark = is_ascii and correction.count("?") > max(decision.x.count("?"), decision.y.count("?"))
    if adds_a_mark or len(_LOST_LETTERS.findall(correction)) > len(_LOST_LETTERS.findall(decision.x)):
        return f"{subject} seems to have lost letters"
    return f"{subject} seems to be UTF-8 that was opened in another encoding" if _is_mojibake(correction) else ""


def _is_mojibake(text: str) -> bool:
    """`Ã¶` for `ö`. The bytes of a real text may happen to be UTF-8 too, as those of `groß…` and `IRMÃ…` are."""
    if text.isupper():
        return False
    for encoding in ("cp1252", "cp1250", "cp1251"):
        try:
            original = text.encode(encoding).decode()
        except UnicodeError:
            continue
        if re.search("[\xa0-\u017f]|[\u0370-\U0010ffff]{2}", original):
            return True
    return False
