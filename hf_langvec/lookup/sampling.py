"""Pick typologically diverse languages, and score a set's diversity, after Ploeger et al. (2026).

Only documented values count, and a gap is never a difference.
"""

import logging
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from hf_crosslingual.errors import InputError, check_choice, first_few
from hf_crosslingual.options import option
from hf_langvec.languages.resolve import NamedLanguage, Queries, resolve_named
from hf_langvec.languages.table import load_languages
from hf_langvec.languages.twins import standard_code
from hf_langvec.lookup.features import load_filled
from hf_langvec.lookup.kinds import SAMPLING_METHODS

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger(__name__)

MIN_DOCUMENTED = 20  # with fewer, little but word order is known
RANDOM_SAMPLES = 1000


@dataclass(frozen=True)
class DiversityScore:
    """A set's `value`, the mean over random samples of its size, and the share of them that score lower."""

    value: float
    random_mean: float
    random_lower: float


@dataclass(frozen=True)
class Sample:
    """`codes` runs in the order of picking, and `documented` counts each language's features of `group`.

    `scores` has `mean_pairwise_distance`, `feature_value_inclusion`, `families` and `documented_share`.
    `candidates` is the number of languages that the picks and the random samples came from.
    """

    group: str
    codes: list[str]
    given: list[str]
    documented: list[int]
    candidates: int
    scores: dict[str, DiversityScore]

    def record(self) -> dict[str, Any]:
        scores = {name: asdict(score) for name, score in self.scores.items()}
        return {"group": self.group, "languages": list(self._rows()), "candidates": self.candidates, "scores": scores}

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self._rows())

    def _rows(self) -> Iterator[dict[str, Any]]:
        table = load_languages()
        for given, code, documented in zip(self.given, self.codes, self.documented, strict=True):
            name, family = table[code].name, table[code].family
            yield {"given": given, "language": code, "name": name, "family": family, "documented": documented}


def sample_languages(
    languages: Queries | None = None,
    *,
    size: int | None = None,
    among: Queries | None = None,
    method: str = "maxmin",
    group: str = "syntax",
    seed: int = 0,
) -> Sample:
    """Pick `size` diverse languages, or score `languages`, or with both add to `languages` until there are `size`.

    The picks, and the random samples beside each score, come from `among`, by default from all languages. A candidate
    needs 20 documented features of `group`. `maxmin` adds the language that is farthest from the nearest of those
    before it, and `maxsum` the one that is farthest on average. `seed` changes only the random samples.
    """
    check_choice("method", method, SAMPLING_METHODS)
    kept = [] if languages is None else _without_repeats(resolve_named(languages))
    size = len(kept) if size is None else size
    if size < 2:
        raise InputError(f"Name two or more languages to score them, or pick two or more with {option('size')}.")
    if size < len(kept):
        raise InputError(
            f"Found {len(kept)} languages to keep in a sample of {size}. "
            f"To pick from them, give them with {option('among')}."
        )
    everyone = _without_repeats([*kept, *(_all_languages() if among is None else resolve_named(among))], warn=False)
    table, uriel = load_languages(), load_filled().uriel
    codes = [language.code for language in everyone]
    values = uriel.values_with_loans(table.rows(codes))[:, uriel.columns(group)]
    has, lacks = values > 0.5, values < 0.5  # where the databases split evenly, neither
    documented = (has | lacks).sum(axis=1)

    is_described = documented >= MIN_DOCUMENTED
    pool, chosen = np.flatnonzero(is_described), list(range(len(kept)))
    too_little = f"fewer than {MIN_DOCUMENTED} documented features of {group}"
    names = [str(table[code]) for code in (codes if among is not None else codes[: len(kept)])]
    thin = [row for row in range(len(names)) if not is_described[row]]
    if thin_kept := [names[row] for row in thin if row < len(kept)]:
        logger.warning("These add little to the scores, with %s: %s.", too_little, first_few(thin_kept, 20))
    if left_out := [names[row] for row in thin if row >= len(kept)]:
        logger.warning("Left out, with %s: %s.", too_little, first_few(left_out, 20))
    if len(pool) + len(thin_kept) < size:
        raise InputError(
            f"Found {len(pool):,} described candidate(s) for a sample of {size:,}. "
            f"Lower {option('size')}, or name more with {option('among')}."
        )
    if size > len(kept):
        distances = _differences(has[pool], lacks[pool])
        chosen += pool[_pick(distances, len(kept) - len(thin_kept), size - len(kept), method)].tolist()

    families = np.array([table[code].family if table[code].is_classified else "" for code in codes])
    generator = np.random.default_rng(seed % 2**32)
    # A short list may have too few described languages to draw from.
    drawn_from = pool if len(pool) >= size else np.union1d(pool, chosen)
    draws = (generator.choice(drawn_from, size, replace=False) for _ in range(RANDOM_SAMPLES))
    own, *random = (_measures(has[rows], lacks[rows], families[rows]) for rows in (np.array(chosen), *draws))
    scores = {name: _beside(value, np.array([each[name] for each in random])) for name, value in own.items()}
    given = [everyone[row].given for row in chosen]
    return Sample(group, [codes[row] for row in chosen], given, documented[chosen].tolist(), len(drawn_from), scores)


def _all_languages() -> list[NamedLanguage]:
    table = load_languages()
    spoken = table.codes[load_filled().is_predicted(np.arange(len(table)))].tolist()
    return [NamedLanguage(code, code) for code in spoken if standard_code(code) == code]


def _without_repeats(languages: list[NamedLanguage], warn: bool = True) -> list[NamedLanguage]:
    """`zho`, `cmn` and `zh-Hant` are one language here."""
    first: dict[str, NamedLanguage] = {}
    for language in languages:
        if (earlier := first.setdefault(standard_code(language.code), language)) is not language and warn:
            logger.warning("%s is the same language as %s, and counts once.", language.given, earlier.given)
    return list(first.values())


def _differences(has: np.ndarray, lacks: np.ndarray) -> np.ndarray:
    """How many features each two languages are known to differ in.

    As a share of their common features, it would be greatest for little-described languages, by chance.
    """
    one_way = has.astype(np.float32) @ lacks.T.astype(np.float32)
    return one_way + one_way.T


def _pick(distances: np.ndarray, kept: int, count: int, method: str) -> list[int]:
    """Add `count` rows to the first `kept`, greedily. With none kept, start from the farthest from all."""
    combine = np.add if method == "maxsum" else np.minimum
    chosen = list(range(kept)) or [int(distances.sum(axis=1).argmax())]
    gains = combine.reduce(distances[chosen])
    while len(chosen) < kept + count:
        gains[chosen] = -np.inf
        chosen.append(int(gains.argmax()))
        gains = combine(gains, distances[chosen[-1]])
    return chosen[kept:]


def _measures(has: np.ndarray, lacks: np.ndarray, families: np.ndarray) -> dict[str, float]:
    """The distance is taken feature by feature, so that the often documented ones weigh no more than the others."""
    yes, no = has.sum(axis=0), lacks.sum(axis=0)
    pairs = (yes + no) * (yes + no - 1) / 2
    return {
        "mean_pairwise_distance": float(np.mean(yes * no / np.maximum(pairs, 1))),
        "feature_value_inclusion": float(np.mean([yes > 0, no > 0])),
        "families": len(set(families.tolist()) - {""}),
        "documented_share": float(np.mean(has | lacks)),
    }


def _beside(value: float, random: np.ndarray) -> DiversityScore:
    return DiversityScore(round(value, 6), round(float(random.mean()), 6), float(np.mean(random < value)))
