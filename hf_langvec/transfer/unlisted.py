"""Rank languages for one that is known only by a text, or by its fitted vector."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath
from hf_crosslingual.options import option
from hf_crosslingual.tables import TableOptions
from hf_crosslingual.unit_vectors import unit_length
from hf_langvec.fitted_parts import DIMENSIONS, split_parts
from hf_langvec.languages.resolve import NamedLanguage, Queries, Query, name_languages
from hf_langvec.languages.table import load_languages
from hf_langvec.languages.twins import standard_code
from hf_langvec.lookup.features import load_filled
from hf_langvec.lookup.fitted import load_fitted
from hf_langvec.lookup.nearest import DEFAULT_TOP, Ranking, check_top
from hf_langvec.nmt.embedding import TextVectors, embed_texts
from hf_langvec.nmt.fitting.reading import warn_of_support
from hf_langvec.nmt.text_groups import Texts
from hf_langvec.transfer.ranking import TransferRanking, get_transfer
from hf_langvec.vector_files import read_vector_file

STAND_INS = 5
TEMPERATURE = 0.05  # a stand-in whose cosine is lower by this counts e times less
_NO_GRAMMAR = 1e-3


def get_nearest_to_text(
    texts: Texts | TextVectors,
    among: Queries | None = None,
    top: int | None = None,
    *,
    english: StrPath | None = None,
    options: TableOptions | None = None,
) -> list[Ranking]:
    """For each text, the languages whose fitted vectors are nearest to its own, by the `learned` distance.

    `texts` is what `embed_texts` takes, what it returns, or the .npz file that it saved. A text with no translation is
    compared by its words alone. A language of `among` that has no text comes last.
    """
    check_top(top)
    labels, cosines = _cosines(texts, english, options)
    columns = {code: column for column, code in enumerate(load_fitted().codes)}
    named = list(dict.fromkeys(name_languages(list(columns) if among is None else among)))
    places = [columns.get(standard_code(language.code), -1) for language in named]
    distances = np.pad((1 - cosines) / 2, ((0, 0), (0, 1)), constant_values=np.nan)[:, places]
    rankings = []
    for label, row in zip(labels, distances, strict=True):
        order = np.argsort(row, kind="stable")[: top or (DEFAULT_TOP if among is None else None)]
        codes, given = [named[at].code for at in order], [named[at].given for at in order]
        rankings.append(Ranking("und", ["learned"], codes, row[order], np.zeros(len(order), int), label, given))
    return rankings


def get_transfer_for_text(
    texts: Texts | TextVectors,
    among: Queries | None = None,
    task: str | None = None,
    top: int | None = None,
    sizes: Mapping[Query, float] | None = None,
    *,
    english: StrPath | None = None,
    options: TableOptions | None = None,
) -> TransferRanking:
    """As `get_transfer`, for the `texts` of `get_nearest_to_text`. The 5 nearest languages stand in for each."""
    labels, cosines = _cosines(texts, english, options)
    codes, weights = choose_stand_ins(cosines)
    candidates = None if among is None else name_languages(among)
    as_named = {each.code: each for each in candidates or name_languages(list(sizes or ()))}
    stand_ins = [as_named.get(code, code) for code in codes]
    found = get_transfer(stand_ins, candidates, task, top, sizes)
    reasons = {name: weights @ values for name, values in found.reasons.items()}
    # A stand-in is no source for itself, but it is one for the text.
    scores = np.where(np.isnan(found.scores).all(axis=0), np.nan, np.sum(list(reasons.values()), axis=0))
    return replace(found, targets=[NamedLanguage(label, "und") for label in labels], scores=scores, reasons=reasons)


def choose_stand_ins(cosines: np.ndarray) -> tuple[list[str], np.ndarray]:
    """From (texts, languages of the table): the nearest languages, and their weights, (texts, stand-ins)."""
    codes = np.array(load_fitted().codes)
    cosines = np.where(load_filled().is_predicted(load_languages().rows(codes)), cosines, -1)
    is_near = cosines >= np.sort(cosines)[:, [-STAND_INS]]
    weights = (np.exp(cosines / TEMPERATURE) * is_near)[:, is_near.any(axis=0)]
    return codes[is_near.any(axis=0)].tolist(), weights / weights.sum(axis=1, keepdims=True)


def _cosines(
    texts: Texts | TextVectors, english: StrPath | None, options: TableOptions | None
) -> tuple[list[str], np.ndarray]:
    """The texts' labels, and (texts, languages of the table)."""
    table = load_fitted()
    if isinstance(texts, str | os.PathLike) and Path(texts).suffix.lower() == ".npz":
        labels, vectors, extras = read_vector_file(texts, "space", "evidence", "sources")
        space, sources = str(extras.get("space", table.space)), extras.get("sources", ["learned"] * len(labels))
        for label, evidence, source in zip(labels, extras.get("evidence", ()), sources, strict=False):
            if source == "learned":  # a predicted vector has no evidence, and yet it has grammar
                warn_of_support(label, evidence)
    else:
        if not isinstance(texts, TextVectors):
            texts = embed_texts(texts, kind="fitted", english=english, options=options)
        labels, vectors, space = np.array(texts.codes), np.asarray(texts.vectors), texts.space
    if space != table.space or vectors.shape[1] != DIMENSIONS:
        raise InputError(
            "These vectors cannot be compared with the shipped ones. "
            f"Extract them again with {option('kind', 'fitted')} and the shipped model."
        )
    (grammar, words), table_words = split_parts(vectors), split_parts(table.vectors)[1]
    has_grammar = np.linalg.norm(grammar, axis=1, keepdims=True) > _NO_GRAMMAR
    whole, by_words = (
        unit_length(vectors) @ unit_length(table.vectors).T,
        unit_length(words) @ unit_length(table_words).T,
    )
    return labels.tolist(), np.clip(np.where(has_grammar, whole, by_words), -1, 1)
