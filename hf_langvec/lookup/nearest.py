"""Rank languages by their distance from one language."""

import itertools
import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from hf_crosslingual.errors import InputError, first_few
from hf_crosslingual.options import option
from hf_langvec.estimators.neighbours import genetic_distances
from hf_langvec.languages.predictability import list_reasons
from hf_langvec.languages.resolve import NamedLanguage, Queries, Query, resolve_named
from hf_langvec.languages.table import load_languages
from hf_langvec.languages.twins import standard_code
from hf_langvec.lookup.distances import Distances, distances_between
from hf_langvec.lookup.features import load_filled
from hf_langvec.lookup.kinds import GROUP_OF_DISTANCE
from hf_langvec.lookup.scripts import script_key

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger(__name__)

DEFAULT_TOP = 10
MIN_SHARED_FEATURES = 10  # fewer would put first the strangers that agree by chance
GUESS_MARGIN = 0.15  # the share of an undescribed language's syntax that is predicted wrongly
MAX_ADDED_GUESSES = 3
_PRIOR_FEATURES = 20  # imagined ones, of which half differ
_CLOSE_KIN = 0.5  # a genetic distance
_PEERS = 5  # an unknown kind of distance is estimated from this many languages


@dataclass(frozen=True)
class Ranking:
    """`codes`, `distances` and `documented` run from the nearest language on. Unknown distances are NaN, and last.

    `given` and `given_codes` hold `language` and `codes` as they were named. `unknown_kinds` lists, for each of
    `codes`, the kinds that had to be estimated or left out, and `guessed_kinds` those that rest on fewer than 10
    documented features. A distance that rests on few features may stand behind a larger one that rests on many.
    """

    language: str
    kinds: list[str]
    codes: list[str]
    distances: np.ndarray
    documented: np.ndarray
    given: str = ""
    given_codes: list[str] = field(default_factory=list)
    unknown_kinds: list[list[str]] = field(default_factory=list)
    guessed_kinds: list[list[str]] = field(default_factory=list)

    def record(self) -> dict[str, Any]:
        table = load_languages()
        nearest = [
            {
                "given": (self.given_codes or self.codes)[place],
                "language": code,
                "name": table[code].name,
                "family": table[code].family,
                "distance": None if math.isnan(self.distances[place]) else round(float(self.distances[place]), 6),
                "documented": int(self.documented[place]),
                "unknown_kinds": self.unknown_kinds[place] if self.unknown_kinds else [],
                "guessed_kinds": self.guessed_kinds[place] if self.guessed_kinds else [],
            }
            for place, code in enumerate(self.codes)
        ]
        head = {"given": self.given or self.language, "language": self.language, "name": table[self.language].name}
        return head | {"kinds": self.kinds, "nearest": nearest}

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        columns = ["language", "name", "family", "distance", "documented", "given", "unknown_kinds", "guessed_kinds"]
        return pd.DataFrame(self.record()["nearest"], columns=columns)


def get_nearest(
    language: Query,
    among: Queries | None = None,
    kind: str | Sequence[str] = "syntactic",
    top: int | None = None,
    min_documented: int | None = None,
    documented_only: bool = False,
    vectors: str = "fitted",
) -> Ranking:
    """Rank all of `among`, or the nearest 10 of all languages, by one distance or by the mean of several.

    A distance is a guess if it rests on fewer than 10 documented features, or if one of its kinds is estimated.
    Of all languages, guesses come after the known ones: unless `top` is given, up to 3 close relatives that look as
    near follow the 10. In `among`, a guess passes only those that are far behind it.
    With `documented_only`, a language needs 10 shared features, and agreement on many outranks agreement on few.
    `min_documented` replaces these rules: a distance that rests on fewer facts counts as unknown, and the others rank
    as they are. A warning names the guesses and the unknown distances that would have been listed.
    A language of `among` whose distance is unknown is kept, at the end.
    """
    kinds = [kind] if isinstance(kind, str) else list(dict.fromkeys(kind))
    if not kinds:
        raise InputError("Found no kind of distance. Expected at least one, such as syntactic.")
    check_top(top)
    (named,) = resolve_named([language])
    target = load_languages()[named.code]
    candidates = _all_others(named.code) if among is None else _without_repeats(named, resolve_named(among))
    if not candidates:
        raise InputError(f"Found no other language to rank by its distance from {target}. Name at least one.")

    parts = [distances_between([named], candidates, kind, documented_only, vectors) for kind in kinds]
    unknown = np.isnan([part.values[0] for part in parts])  # (kinds, candidates)
    distances = _mean_of_kinds(named, parts, documented_only, vectors)
    documented = np.sum([part.documented[0] for part in parts], axis=0)
    limit = top or (DEFAULT_TOP if among is None else len(candidates))
    by_distance_alone = np.lexsort((-documented, distances))[: min(limit, (~np.isnan(distances)).sum())]

    too_thin = _too_thin(parts, min_documented, documented_only)
    distances[too_thin] = np.nan
    guessed_share = _guessed_share(parts) if min_documented is None else np.zeros(len(candidates))
    # Among thousands of guesses some always look near. In a short list, a guess at Slovak beats Japanese for Czech.
    handicap = np.ceil(guessed_share) if among is None else GUESS_MARGIN * guessed_share
    if documented_only and min_documented is None:
        handicap += np.mean([_chance_margin(part) for part in parts], axis=0)
    order = np.lexsort((-documented, distances + handicap))
    if among is None:
        order = order[~np.isnan(distances[order])]
        if not len(order):
            remedy = f", lower {option('min_documented')}" * bool(min_documented)
            remedy += f", drop {option('documented_only')}" * documented_only
            advice = f"Choose another kind of distance{remedy}, or name candidates with {option('among')}."
            if unpredicted := load_filled().unpredicted([target.code]):
                advice = f"Nothing is predicted for {list_reasons(unpredicted)}."
            raise InputError(f"{target} has no known {' or '.join(kinds)} distance to any language. {advice}")
        if kinds == ["genetic"]:
            order = order[distances[order] < 1]  # unrelated languages all tie, and would come in alphabetical order
            if not len(order):
                logger.warning("%s has no known relative.", target)
    chosen = order[:limit]
    if among is None and top is None:
        passed_over = np.setdiff1d(by_distance_alone[guessed_share[by_distance_alone] > 0], chosen)
        passed_over = passed_over[~too_thin[passed_over]]
        relatives = passed_over[_closest_relatives(named.code, [candidates[at].code for at in passed_over])]
        chosen = np.append(chosen, relatives[np.argsort(distances[relatives], kind="stable")])
    is_hidden = too_thin | (guessed_share > 0) & ~np.isin(np.arange(len(candidates)), chosen)
    if hidden := [candidates[position].code for position in by_distance_alone if is_hidden[position]]:
        logger.warning(
            "Perhaps as near to %s, but too little is documented to tell: %s. %s ranks them.",
            *(target, first_few([str(load_languages()[code]) for code in hidden]), option("min_documented", 0)),
        )
    guessed = np.array([_shares_too_little(part) for part in parts]) & ~unknown
    return Ranking(
        target.code,
        kinds,
        [candidates[position].code for position in chosen],
        distances[chosen],
        documented[chosen],
        named.given,
        [candidates[position].given for position in chosen],
        [np.array(kinds)[unknown[:, position]].tolist() for position in chosen],
        [np.array(kinds)[guessed[:, position]].tolist() for position in chosen],
    )


def check_top(top: int | None) -> None:
    if top is not None and top < 1:
        raise InputError(f"Found {top} as the number of languages to list. Expected 1 or more.")


def _closest_relatives(code: str, others: list[str]) -> np.ndarray:
    """Places in `others`. A guess rests on the language's relatives, so it is most to be trusted for a close one."""
    distances = genetic_distances([code], others)[0]
    order = np.argsort(distances, kind="stable")
    return order[distances[order] < _CLOSE_KIN][:MAX_ADDED_GUESSES]


def _all_others(code: str) -> list[NamedLanguage]:
    """All languages but this one, each once: `lvs` stands for `lav` too."""
    table, own = load_languages(), standard_code(code)
    others = (other for other in [*table.codes.tolist(), *table.newer] if other == standard_code(other) != own)
    return [NamedLanguage(other, other) for other in others]


def _without_repeats(target: NamedLanguage, among: list[NamedLanguage]) -> list[NamedLanguage]:
    """`urd` and `Urdu` are one candidate, while `pt-BR` and `pt-PT` are two."""
    candidates: dict[tuple[str, str], NamedLanguage] = {}
    for language in among:
        is_qualified = "_" in language.given or "-" in language.given
        candidates.setdefault((language.code, language.given * is_qualified), language)
    itself = target.code, script_key(target)
    others = [each for each in candidates.values() if (each.code, script_key(each)) != itself]
    if len(others) < len(candidates):
        logger.warning("%s is left out of its own ranking.", load_languages()[target.code])
    return others


def _mean_of_kinds(target: NamedLanguage, parts: list[Distances], documented_only: bool, vectors: str) -> np.ndarray:
    """Kinds differ in scale, so merely to skip an unknown one would favour or punish a candidate. It is estimated."""
    values = np.array([part.values[0] for part in parts])  # (kinds, candidates)
    if len(parts) == 1 or not np.isnan(values).any():
        return values.mean(axis=0)
    everyone = _all_others(target.code)
    to_all = np.array(
        [distances_between([target], everyone, each.kind, documented_only, vectors).values[0] for each in parts]
    )
    lacking = np.isnan(to_all).all(axis=1)
    for part in itertools.compress(parts, lacking):
        logger.warning("%s has no %s distance, so that kind is left out.", load_languages()[target.code], part.kind)
    if lacking.all():
        return values[0]
    values, to_all = values[~lacking], to_all[~lacking]
    known = ~np.isnan(values)
    may_estimate = known.any(axis=0) & load_filled().is_predicted(load_languages().rows(parts[0].columns))
    for pattern in np.unique(known[:, may_estimate].T, axis=0):
        alike = (pattern == known.T).all(axis=1) & may_estimate
        by_known, all_by_known = values[pattern][:, alike].mean(axis=0), to_all[pattern].mean(axis=0)
        for kind in np.flatnonzero(~pattern):
            values[kind, alike] = _estimate(by_known, all_by_known, to_all[kind])
    return values.mean(axis=0)


def _estimate(places: np.ndarray, all_places: np.ndarray, all_values: np.ndarray) -> np.ndarray:
    """The mean value of the few languages that are about as far by the known kinds."""
    usable = np.flatnonzero(~np.isnan(all_places + all_values))
    if len(usable) < _PEERS:
        return np.full(len(places), np.nanmean(all_values))
    order, window = usable[np.argsort(all_places[usable], kind="stable")], np.full(_PEERS, 1 / _PEERS)
    mean_places, mean_values = (np.convolve(each[order], window, "valid") for each in (all_places, all_values))
    return np.interp(places, mean_places, mean_values)


def _shares_too_little(part: Distances) -> np.ndarray:
    return (part.documented[0] < MIN_SHARED_FEATURES) & (part.kind in GROUP_OF_DISTANCE)


def _chance_margin(part: Distances) -> np.ndarray:
    """What additive smoothing adds to each distance. A stranger may agree on a dozen features by chance."""
    if part.kind not in GROUP_OF_DISTANCE:
        return np.zeros(len(part.columns))
    return np.nan_to_num((0.5 - part.values[0]) * _PRIOR_FEATURES / (part.documented[0] + _PRIOR_FEATURES))


def _guessed_share(parts: list[Distances]) -> np.ndarray:
    """For each candidate, the share of the kinds in which its distance is more of a guess than others' are."""
    table, filled = load_languages(), load_filled()
    guessed = []
    for part in parts:
        unknown, thin = np.isnan(part.values[0]), _shares_too_little(part)
        if thin.any():
            features = filled.uriel.columns(GROUP_OF_DISTANCE[part.kind])
            counts = filled.documented(table.rows([*part.rows, *part.columns]))[:, features].sum(axis=1)
            if counts[0] < MIN_SHARED_FEATURES:
                # All are guesses then, but two predictions from the same neighbours agree for no good reason.
                thin = counts[1:] < MIN_SHARED_FEATURES
        if not unknown.all():
            guessed.append(unknown | thin)
    return np.sum(guessed, axis=0) / max(len(guessed), 1)


def _too_thin(parts: list[Distances], min_documented: int | None, documented_only: bool) -> np.ndarray:
    """The candidates whose distance counts as unknown, since it rests on too few documented facts."""
    if min_documented is not None:
        return np.sum([part.documented[0] for part in parts], axis=0) < min_documented
    typological = [part.documented[0] for part in parts if part.kind in GROUP_OF_DISTANCE]
    if typological and documented_only:
        return np.sum(typological, axis=0) < MIN_SHARED_FEATURES
    return np.zeros(len(parts[0].columns), dtype=bool)
