"""What the shipped databases and texts say about a table's languages. Only documented values are passed on."""

from collections.abc import Sequence

import numpy as np

from hf_langvec.databases.uriel import feature_shares, load_uriel
from hf_langvec.databases.wals_grambank import Database
from hf_langvec.estimators.kernel_ridge import KernelRidge
from hf_langvec.estimators.neighbours import same_coverage
from hf_langvec.fill.model.table import TextModel
from hf_langvec.languages.glottolog import NO_LANGUOID, load_glottolog
from hf_langvec.languages.table import load_languages
from hf_langvec.profile.predictor.model import load_model
from hf_langvec.shipped_tables import TABLE_FORMAT

_RIDGE = 0.5


def labels_from_databases(languoids: Sequence[int], databases: Sequence[Database]) -> np.ndarray:
    """(languages, columns) of 0, 1 and NaN, from `databases` and from URIEL's sources other than WALS."""
    glottolog = load_glottolog()
    codes = ["" if row == NO_LANGUOID else glottolog.glottocodes[row] for row in languoids]
    parts = (database.columns.labels(database.values_of(codes)) for database in databases)
    return np.hstack([_uriel_labels(languoids), *parts])


def text_model(languoids: Sequence[int]) -> TextModel:
    """Predicts each column for the languages that have a text, each from the others' labels."""
    glottolog = load_glottolog()
    texts = {glottolog.find(code): text for text, code in enumerate(load_model().codes.tolist())}
    texts.pop(NO_LANGUOID, None)
    text_of = np.array([texts.get(row, texts.get(glottolog.language_of(row), -1)) for row in languoids])

    def predict(labels: np.ndarray) -> np.ndarray:
        known = np.full((len(load_model().codes), labels.shape[1]), np.nan, dtype=np.float32)
        for row in np.flatnonzero(text_of >= 0):  # varieties of one language share its text
            known[text_of[row]] = np.where(np.isnan(known[text_of[row]]), labels[row], known[text_of[row]])
        return np.where(text_of[:, None] >= 0, _left_out_from_text(known)[text_of], np.float32(np.nan))

    return predict


def _left_out_from_text(labels: np.ndarray) -> np.ndarray:
    """Probabilities for any yes-or-no `labels` (texts, columns; NaN unknown), each from the other texts' labels."""
    kernels, shares = load_model().kernels, feature_shares(labels).astype(np.float32)
    kernel, estimates = (kernels["general"] + kernels["everything"]) / 2, np.tile(shares, (len(labels), 1))
    for rows, columns in same_coverage(labels):
        if len(rows):
            fit = KernelRidge(kernel[rows][:, rows], labels[rows][:, columns] - shares[columns], _RIDGE)
            estimates[:, columns] += fit.predict(kernel[rows].T, rows)
    return estimates.clip(0.02, 0.98)


def _uriel_labels(languoids: Sequence[int]) -> np.ndarray:
    glottolog, table, uriel = load_glottolog(), load_languages(), load_uriel()
    names = [f"source_{source}" for source in uriel.sources.tolist() if source != "WALS"]
    codes = ["" if row == NO_LANGUOID else glottolog.code(row) for row in languoids]
    rows = np.array([table.row(code) if code in table else len(table) for code in codes])
    votes = np.array(
        [source.take(rows, axis=0, mode="clip") for source in TABLE_FORMAT.read(uriel.path, *names).values()]
    )
    lead = ((votes == 1).sum(axis=0) - (votes == 0).sum(axis=0)) * (rows < len(table))[:, None]
    return np.where(lead == 0, np.float32(np.nan), lead > 0)
