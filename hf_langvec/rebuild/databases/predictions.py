"""Predict every gap of a database, for all spoken languages, so that a look-up only reads a table."""

from dataclasses import replace

import numpy as np

from hf_langvec.databases.applicability import applies
from hf_langvec.databases.columns import MISSING, Columns
from hf_langvec.databases.wals_grambank import PREDICTION_STEPS, TITLES, Database, load_database
from hf_langvec.fill.model.predictor import fill_table
from hf_langvec.fill.model.table import CodedTable
from hf_langvec.fill.other_databases import labels_from_databases, text_model
from hf_langvec.fill.placing import place
from hf_langvec.rebuild.databases.sources import Source
from hf_langvec.rebuild.databases.tables import is_predicted


def whole_table(database: Database, source: Source) -> CodedTable:
    """The entries and the undocumented languages, with the other database, URIEL and the texts."""
    languoids, count = database.languoids.tolist(), len(database.values)
    languages = place(list(source.dataset.entries.values()), languoids[:count])
    languages += [replace(database.language(row), code=f"row {row}") for row in range(count, len(database))]
    values = np.pad(database.values, ((0, len(database) - count), (0, 0)), constant_values=MISSING)
    other_databases = labels_from_databases(
        languoids, [load_database(name) for name in TITLES if name != database.name]
    )
    return CodedTable(languages, values, database.columns, other_databases, text_model(languoids))


def predict(database: Database, table: CodedTable) -> np.ndarray:
    return fill_table(table, (table.values == MISSING) & _predicted_rows(database)[:, None])


def prediction_arrays(database: Database, table: CodedTable, distributions: np.ndarray) -> dict[str, np.ndarray]:
    """What no look-up reads is stored as 0."""
    assert table.other_databases is not None and table.text_model is not None
    columns, rows = table.columns, _predicted_rows(database)
    steps, is_missing = _apportioned(distributions, columns), table.values == MISSING
    likeliest = np.where(is_missing, columns.likeliest(steps)[0], table.values)
    is_read = is_missing & rows[:, None] & np.array([_applicable(database, row) for row in likeliest.tolist()])
    steps *= is_read[:, columns.feature_of_value]
    omitted = np.array([database.value_counts(position).argmax() for position in range(len(columns.sizes))])
    steps[:, columns.starts + omitted] = 0
    order = np.argsort(database.languoids, kind="stable")
    return {
        "steps": np.ascontiguousarray(steps[order].T, dtype=np.uint8),
        "slots": np.argsort(order).astype(np.int16),
        "omitted": omitted.astype(np.int8),
        "is_predicted": rows,
        "has_text": ~np.isnan(table.text_model(columns.labels(table.values)[:, :1])[:, 0]),
        "has_others": ~np.isnan(table.other_databases).all(axis=1),
    }


def _predicted_rows(database: Database) -> np.ndarray:
    return np.array(list(map(is_predicted, database.languoids.tolist())))


def _applicable(database: Database, numbers: list[int]) -> list[bool]:
    values = {each.id: list(each.labels)[number] for each, number in zip(database.features, numbers, strict=True)}
    return [applies(feature, values.get) for feature in values]


def _apportioned(distributions: np.ndarray, columns: Columns) -> np.ndarray:
    """Whole steps that sum to PREDICTION_STEPS in each feature, by the largest remainders. The likeliest stays so."""
    exact = distributions * PREDICTION_STEPS
    steps = np.floor(exact)
    for span in map(columns.span, range(len(columns.sizes))):
        ranks = np.argsort(np.argsort(steps[:, span] - exact[:, span], axis=1), axis=1)
        steps[:, span] += ranks < PREDICTION_STEPS - steps[:, span].sum(axis=1, keepdims=True)
        first, rounded_first = exact[:, span].argmax(axis=1), steps[:, span].argmax(axis=1)
        tied = np.flatnonzero(first != rounded_first)
        steps[tied, span.start + first[tied]] += 1
        steps[tied, span.start + rounded_first[tied]] -= 1
    return steps
