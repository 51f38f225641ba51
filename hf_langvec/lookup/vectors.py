"""A vector for any language: learned from its text, estimated from its neighbours', or made of its features."""

import itertools
import logging
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from hf_crosslingual.errors import InputError, check_choice, first_few
from hf_langvec.estimators.neighbours import N_NEIGHBOURS, neighbour_distances
from hf_langvec.fitted_parts import support
from hf_langvec.languages.predictability import warn_of_unpredicted
from hf_langvec.languages.resolve import Queries, resolve_named
from hf_langvec.languages.table import load_languages
from hf_langvec.languages.twins import standard_code
from hf_langvec.lookup.features import load_filled
from hf_langvec.lookup.fitted import load_fitted, predict_vectors
from hf_langvec.lookup.kinds import STORED_KINDS, VECTOR_KINDS
from hf_langvec.lookup.released_vectors import load_released_vectors
from hf_langvec.vector_files import load_shipped_vectors

if TYPE_CHECKING:
    import pandas as pd
    import torch

logger = logging.getLogger(__name__)

UNPREDICTED = "unpredicted"


@dataclass(frozen=True)
class Vectors:
    """`vectors` is (languages, dimensions). A source is `learned`, `predicted` or, for features, `filled`.

    It is `unpredicted` for a sign language or a code such as `und`, whose vector is NaN but for documented features.
    `neighbours` names the languages whose mean a predicted vector is, or the twin that lent a learned one, as `zho`
    does to `cmn`. `given` holds the languages as they were named. A predicted `fitted` vector rests on many languages,
    of which `neighbours` names the three most alike. `evidence` is that of `TextVectors`, for `fitted` vectors alone.
    """

    kind: str
    codes: list[str]
    vectors: np.ndarray
    sources: list[str]
    neighbours: list[list[str]]
    given: list[str] = field(default_factory=list)
    evidence: list[int] = field(default_factory=list)

    def records(self) -> Iterable[dict[str, Any]]:
        for row, given in enumerate(self.given or self.codes):
            yield {
                "given": given,
                "language": self.codes[row],
                "kind": self.kind,
                "source": self.sources[row],
                "neighbours": self.neighbours[row],
                **self._support(row),
                # Through `str` come the digits that a float32 really has.
                "vector": [None if math.isnan(value) else float(str(value)) for value in self.vectors[row]],
            }

    def _support(self, row: int) -> dict[str, Any]:
        if not self.evidence:
            return {}
        source, evidence = self.sources[row], self.evidence[row]
        return {"evidence": evidence, "support": support(evidence) if source == "learned" else source}

    def to_frame(self, by_given: bool = False) -> "pd.DataFrame":
        """One row a language, under its code or as it was given."""
        import pandas as pd

        index = pd.Index(self.given or self.codes, name="given") if by_given else pd.Index(self.codes, name="language")
        return pd.DataFrame(self.vectors, index)


@cache
def learned_vectors(kind: str) -> tuple[dict[str, int], np.ndarray]:
    """The row of each language that has a learned vector, and all those vectors."""
    check_choice("kind of learned vector", kind, STORED_KINDS)
    if kind == "released":
        codes, vectors = load_released_vectors()
        codes = np.where(codes == "alb", "sqi", codes)  # the one code there that is not ISO 639-3
    elif kind == "fitted":
        codes, vectors = np.array(load_fitted().codes), load_fitted().vectors
    else:
        codes, vectors = load_shipped_vectors(kind)
    return {str(code): row for row, code in enumerate(codes)}, vectors


def _codes_and_given(languages: Queries | None, default: list[str]) -> tuple[list[str], list[str]]:
    if languages is None:
        return default, default
    named = resolve_named(languages)
    return [language.code for language in named], [language.given for language in named]


def get_vectors(languages: Queries | None = None, kind: str = "fitted") -> Vectors:
    """The vectors of `languages`, by default of all that have one of their own.

    A language with no text gets a vector that is marked `predicted`: a `fitted` one from its family, place and
    documented features, and any other as the mean of its 3 nearest neighbours' vectors.
    """
    check_choice("kind of vector", kind, VECTOR_KINDS)
    if kind not in STORED_KINDS:
        return _feature_vectors(languages, kind)
    rows, table = learned_vectors(kind)
    codes, given = _codes_and_given(languages, sorted(rows))
    twins = {standard_code(code): code for code in rows}
    lent = {code: [twins[standard_code(code)]] for code in set(codes) - rows.keys() if standard_code(code) in twins}
    missing = sorted(set(codes) - rows.keys() - lent.keys())
    unpredicted = _unpredicted(missing)
    own = {code: rows[lent.get(code, [code])[0]] for code in set(codes) - set(missing)}
    found = {code: table[row] for code, row in own.items()}
    nearest: dict[str, list[str]] = {}
    if missing := [code for code in missing if code not in unpredicted]:
        names = ", ".join(missing) if len(missing) <= 10 else f"{len(missing)} of these languages"
        if kind == "fitted":
            remedy = "Each is predicted from what is documented of the language."
            predicted, alike = predict_vectors(missing, load_fitted())
        else:
            remedy = f"Each gets the mean of its {N_NEIGHBOURS} nearest neighbours' vectors."
            pool = np.array(sorted(rows))
            alike = pool[neighbour_distances(missing, pool).argsort(axis=1, kind="stable")[:, :N_NEIGHBOURS]].tolist()
            predicted = table[[[rows[code] for code in three] for three in alike]].mean(axis=1)
        logger.warning("No %s vector was learned for %s. %s", kind, names, remedy)
        found |= zip(missing, predicted, strict=True)
        nearest = dict(zip(missing, alike, strict=True))
    width, others = table.shape[1], nearest | lent
    vectors = np.array([found.get(code, np.full(width, np.nan)) for code in codes], np.float32).reshape(-1, width)
    sources = [UNPREDICTED if code in unpredicted else "predicted" if code in nearest else "learned" for code in codes]
    evidence = [int(load_fitted().evidence[own[code]]) if code in own else 0 for code in codes if kind == "fitted"]
    return Vectors(kind, codes, vectors, sources, [others.get(code, []) for code in codes], given, evidence)


def get_embedding(languages: Queries, kind: str = "fitted", freeze: bool = True) -> "torch.nn.Embedding":
    """An `nn.Embedding` whose row i is the vector of `languages[i]`. Without `freeze`, training changes it."""
    import torch

    found = get_vectors(languages, kind)
    refuse_lacking(itertools.compress(found.given, np.isnan(found.vectors).any(axis=1)))
    return torch.nn.Embedding.from_pretrained(torch.from_numpy(found.vectors), freeze=freeze)


def refuse_lacking(languages: Iterable[str]) -> None:
    if lacking := list(languages):
        raise InputError(f"Found no vector for {first_few(lacking, 20)}. Leave them out, or give vectors of your own.")


def _unpredicted(codes: list[str]) -> set[str]:
    """Those of `codes` for which nothing is predicted. A warning names them."""
    if not codes:
        return set()
    filled = load_filled()
    warn_of_unpredicted(filled.unpredicted(codes))
    return set(itertools.compress(codes, ~filled.is_predicted(load_languages().rows(codes))))


def _feature_vectors(languages: Queries | None, kind: str) -> Vectors:
    table, filled = load_languages(), load_filled()
    codes, given = _codes_and_given(languages, table.codes[filled.is_predicted(np.arange(len(table)))].tolist())
    columns = slice(None) if kind == "features" else filled.uriel.columns(kind)
    vectors = filled.probabilities(table.rows(codes))[:, columns].astype(np.float32)
    unpredicted = _unpredicted(codes)
    sources = [UNPREDICTED if code in unpredicted else "filled" for code in codes]
    return Vectors(kind, codes, vectors, sources, [[] for _ in codes], given)
