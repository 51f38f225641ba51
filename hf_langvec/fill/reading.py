"""Open a database: CLDF with or without metadata, or a table of languages by features."""

import itertools
import logging
import os
import statistics
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from hf_crosslingual.errors import InputError, first_few
from hf_crosslingual.files import plain_suffix
from hf_crosslingual.options import table_option
from hf_crosslingual.tables import Column, Table, TableOptions, TableSource
from hf_crosslingual.tables.headings import heading_key
from hf_crosslingual.tables.layout import is_comment
from hf_crosslingual.tables.named_records import Dataset, NamedRecords, has_named_columns, refuse_splits
from hf_crosslingual.tables.table import source_name
from hf_crosslingual.text import tidy
from hf_langvec.fill.cldf import find_table, read_cldf, read_without_metadata
from hf_langvec.fill.dataset import MAX_LANGUAGES, TypologyDataset
from hf_langvec.fill.headings import add_language, describes_a_language, find_roles
from hf_langvec.fill.long_tables import Component, gather, is_long

logger = logging.getLogger(__name__)

_ANY_TWO_COLUMNS = [Column(name, allow_empty=True, holds_words=False) for name in ("language", "feature")]
_FEATURES_DOWN = {
    heading_key(heading) for heading in ("feature", "features", "feature_id", "parameter", "parameter_id")
}
_HEAD_ROWS = 40
_PANDAS_INDEX = "__index_level_0__"
Records = Iterator[tuple[int, list[str]]]


def read_dataset(
    source: TableSource, options: TableOptions | None = None, missing: Collection[str] = ()
) -> TypologyDataset:
    """`source` is a CLDF metadata file, a folder of CLDF, or a table. A table may also have one row a value.

    `missing` holds what marks a gap, besides `?` and an empty cell.
    """
    options = options or TableOptions()
    if options.header is False:
        raise InputError(f"{table_option('header', False)} does not fit here: the header names the features.")
    refuse_splits(source)
    if not isinstance(source, str | os.PathLike | Dataset):
        raise InputError(
            f"Found a {type(source).__name__}. Expected a path or a `datasets.Dataset`, as `Dataset.from_pandas` makes."
        )
    if isinstance(source, Dataset):
        dataset = _read_one_table(source, options, missing)
    elif plain_suffix(file := _main_file(Path(source))) == ".json":
        dataset = read_cldf(file, options.encoding, missing)
    elif file.name.startswith("values.csv") and find_table(file.with_name("languages.csv")):
        dataset = read_without_metadata(file, options.encoding, missing)
    else:
        dataset = _read_one_table(file, options, missing)
    if not dataset.cells:
        raise InputError(f"{dataset.path} holds no value to learn from: every cell is empty or marked as missing.")
    dataset.merge_spellings()
    return dataset


def _main_file(path: Path) -> Path:
    if not path.is_dir():
        return path
    for folder in (path, path / "cldf"):
        found = sorted(folder.glob("*metadata.json"))
        found = [file for file in found if file.name != "metadata.json"]  # cldfbench's own, which is not CLDF
        if len(found) > 1:
            raise InputError(f"{folder} holds {first_few([file.name for file in found])}. Name the one to fill.")
        if file := next(iter(found), None) or find_table(folder / "values.csv"):
            return file
    raise InputError(f"{path} holds no CLDF metadata and no values.csv. Name the file to fill.")


def _read_one_table(source: TableSource, options: TableOptions, missing: Collection[str]) -> TypologyDataset:
    path = Path(source_name(source))
    if has_named_columns(source):
        header, rows = _named_header_and_records(source, options)
    else:
        header, rows = _header_and_records(path, options)
    if is_long(header):
        return gather(TypologyDataset(path, missing=missing), {"ValueTable": Component(path, header, rows)})
    if heading_key(header[0]) in _FEATURES_DOWN:
        logger.info("%s: read with a row for each feature, and a column for each language.", path)
        grid = [["language", *header[1:]], *(cells for _, cells in rows)]
        header, *languages = map(list, itertools.zip_longest(*grid, fillvalue=""))
        rows = ((1, cells) for cells in languages if any(cells))
    chosen = [str(choice).strip() for choice in options.columns]
    return _read_wide(TypologyDataset(path, [path], missing=missing), header, rows, chosen)


def _named_header_and_records(source: TableSource, options: TableOptions) -> tuple[list[str], Records]:
    """pandas stores its index as the last column. It is read as in the CSV that pandas writes: first, and unnamed."""
    records = ((line, list(map(tidy, cells))) for line, cells in NamedRecords(source, options.encoding) if any(cells))
    _, names = next(records, (0, []))
    if not names:
        raise InputError(f"{source_name(source)} is empty.")
    if names[-1] != _PANDAS_INDEX:
        return names, records
    return ["", *names[:-1]], ((line, [cells[-1], *cells[:-1]]) for line, cells in records)


def _header_and_records(path: Path, options: TableOptions) -> tuple[list[str], Records]:
    """The header is the first row that is nearly as full as any, since titles are short."""
    table = Table(path, _ANY_TWO_COLUMNS, replace(options, header=False, columns=()), ragged=True)
    records = ((row.line, list(map(tidy, row.cells))) for row in table)
    head = list(itertools.islice(records, _HEAD_ROWS))
    filled = [sum(map(bool, cells)) for _, cells in head]
    widths = [len(cells) for _, cells in head]
    fullest = min(max(filled), statistics.median_high(widths))  # a stray delimiter makes one row longer than the rest
    start = next(at for at, count in enumerate(filled) if count > 0.7 * fullest or count >= fullest - 1)
    for line, cells in head[:start]:
        logger.warning("%s, line %d: skipped as a title: %.60s", path, line, " ".join(cells).strip())
    header = head[start][1]
    return header, _without_remarks(path, header, itertools.chain(head[start + 1 :], records))


def _without_remarks(path: Path, header: list[str], records: Records) -> Records:
    for line, cells in records:
        if is_comment(cells):
            logger.warning("%s, line %d: skipped as a comment: %.60s", path, line, " ".join(cells).strip())
        elif cells != header:  # as where two exports were joined
            yield line, cells


def _read_wide(dataset: TypologyDataset, given: list[str], records: Records, chosen: list[str]) -> TypologyDataset:
    """`chosen` names the column of IDs, and then any features to keep."""
    path = dataset.path
    if twice := [heading for heading, count in Counter(given).items() if heading and count > 1]:
        raise InputError(f"{path}: the heading {twice[0]!r} stands twice. Give each feature a name of its own.")
    header = [heading or f"column {at + 1}" for at, heading in enumerate(given)]
    rows = list(itertools.islice(Component(path, header, records).rows(), MAX_LANGUAGES + 1))
    unnamed = [heading for heading, text in zip(header, given, strict=True) if not text]
    header = [heading for heading in header if heading not in unnamed or any(row[heading] for _, row in rows)]
    roles, picked = find_roles(header), [_chosen_heading(path, header, choice) for choice in chosen]
    identifier = picked[0] if picked else _identifier(header, roles, [row for _, row in rows])
    others = [heading for heading in header if heading != identifier]
    features = picked[1:] or [each for each in others if each not in unnamed and not describes_a_language(each)]
    if not features:
        raise InputError(f"{path} has no column of features. Expected a row a language, and a column a feature.")
    roles = {role: heading for role, heading in roles.items() if heading not in features}
    described = [heading for heading in others if heading not in features and not picked[1:]]
    unread = f" Not read as features: {', '.join(described)}. See {table_option('columns')}." if described else ""
    logger.info("%s: the languages' IDs are in %r.%s", path, identifier, unread)
    for feature in features:
        dataset.add_feature(feature)
    for line, row in rows:
        add_language(dataset, row[identifier], row, roles, f"{path}, line {line}")
        for feature in features:
            dataset.add_value(row[identifier], feature, row[feature])
    return dataset


def _identifier(header: list[str], roles: dict[str, str], rows: list[dict[str | None, str]]) -> str:
    """A column headed as an ID, or else the first. Row numbers and repeating values give way to another column."""
    if "id" in roles:
        return roles["id"]
    is_numbering = header[0] in ("column 1", "#", "Unnamed: 0") and all(row[header[0]].isdecimal() for row in rows)
    candidates = header[1:] if is_numbering and len(header) > 1 else header
    namings = [roles[role] for role in ("glottocode", "iso", "name") if role in roles]
    first = next((each for each in candidates if each in namings or each not in roles.values()), candidates[0])
    return next((each for each in (first, *namings) if len({row[each] for row in rows}) == len(rows)), first)


def _chosen_heading(path: Path, header: list[str], choice: str) -> str:
    for heading in header:
        if heading_key(heading) == heading_key(choice):
            return heading
    if choice.isdecimal() and 1 <= int(choice) <= len(header):
        return header[int(choice) - 1]
    raise InputError(f"{path} has no column {choice!r}. Its columns are {first_few(header)}.")
