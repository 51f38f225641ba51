"""Rank languages by their distance from one language, for instance to choose transfer languages."""

import logging
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from hf_crosslingual.errors import InputError
from hf_langvec.lookup.distances import distances_between
from hf_langvec.lookup.kinds import GROUP_OF_DISTANCE
from hf_langvec.typology.languages import load_languages
from hf_langvec.typology.resolve import resolve_codes, resolve_language

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger(__name__)

DEFAULT_TOP = 10
MIN_SHARED_FEATURES = 10  # fewer would put first the strangers that agree by chance, and mere predictions


@dataclass(frozen=True)
class Ranking:
    """`codes`, `distances` and `documented` run from the nearest language on. Unknown distances are NaN, and last."""

    language: str
    kinds: list[str]
    codes: list[str]
    distances: np.ndarray
    documented: np.ndarray

    def record(self) -> dict[str, Any]:
        table = load_languages()
        nearest = [
            {
                "language": code,
                "name": table[code].name,
                "family": table[code].family,
                "distance": None if math.isnan(distance) else round(distance, 6),
                "documented": count,
            }
            for code, distance, count in zip(self.codes, self.distances.tolist(), self.documented.tolist(), strict=True)
        ]
        return {"language": self.language, "name": table[self.language].name, "kinds": self.kinds, "nearest": nearest}

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.record()["nearest"], columns=["language", "name", "family", "distance", "documented"])


def get_nearest(
    language: str,
    among: str | Iterable[str] | None = None,
    kind: str | Sequence[str] = "syntactic",
    top: int | None = None,
    min_documented: int | None = None,
    documented_only: bool = False,
    vectors: str = "mtboth",
) -> Ranking:
    """Rank all of `among`, or the nearest 10 of all languages, by one distance or by the mean of several.

    A distance that rests on fewer than `min_documented` facts counts as unknown. For typological distances the
    default is 10 with `documented_only`, or when all languages are ranked and 10 share that many; else it is 0.
    A language of `among` whose distance is unknown is kept, at the end.
    """
    kinds = [kind] if isinstance(kind, str) else list(dict.fromkeys(kind))
    if not kinds:
        raise InputError("Found no kind of distance. Expected at least one, such as syntactic.")
    if top is not None and top < 1:
        raise InputError(f"Found {top} as the number of languages to list. Expected 1 or more.")
    target = resolve_language(language)
    candidates = dict.fromkeys(load_languages().codes.tolist() if among is None else resolve_codes(among))
    if among is not None and target.code in candidates:
        logger.warning("%s is left out of its own ranking.", target)
    codes = [code for code in candidates if code != target.code]
    if not codes:
        raise InputError(f"Found no other language to rank by its distance from {target}. Name at least one.")

    parts = [distances_between([target.code], codes, kind, documented_only, vectors) for kind in kinds]
    distances = np.mean([part.values[0] for part in parts], axis=0)
    documented = np.sum([part.documented[0] for part in parts], axis=0)
    if min_documented is not None:
        distances[documented < min_documented] = np.nan
    elif typological := [part.documented[0] for part in parts if part.kind in GROUP_OF_DISTANCE]:
        enough = np.sum(typological, axis=0) >= MIN_SHARED_FEATURES
        if documented_only or (among is None and enough.sum() >= DEFAULT_TOP):
            distances[~enough] = np.nan

    order = np.lexsort((-documented, distances))
    if among is None:
        order = order[~np.isnan(distances[order])][: top or DEFAULT_TOP]
        if not len(order):
            remedy = ", lower --min-documented" * bool(min_documented) + ", drop --documented-only" * documented_only
            raise InputError(
                f"{target} has no known {' and '.join(kinds)} distance to any language. "
                f"Choose another kind of distance{remedy}, or name candidates with --among."
            )
        if kinds == ["genetic"]:
            order = order[distances[order] < 1]  # unrelated languages all tie, and would come in alphabetical order
            if not len(order):
                logger.warning("%s has no known relative.", target)
    order = order[:top]
    return Ranking(target.code, kinds, [codes[position] for position in order], distances[order], documented[order])
