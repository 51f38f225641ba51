"""Rank candidates to transfer from, for one target or for many."""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from hf_crosslingual.errors import InputError, check_choice
from hf_crosslingual.options import option
from hf_langvec.languages.predictability import list_reasons
from hf_langvec.languages.resolve import NamedLanguage, Queries, Query, name_languages
from hf_langvec.languages.table import load_languages
from hf_langvec.languages.twins import standard_code
from hf_langvec.lookup.features import load_filled
from hf_langvec.lookup.kinds import TRANSFER_TASKS
from hf_langvec.lookup.nearest import DEFAULT_TOP, check_top
from hf_langvec.lookup.scripts import script_key
from hf_langvec.transfer.corpora import (
    CorpusStatistics,
    SampleText,
    corpus_sizes,
    tiny_corpus_penalties,
    vocabularies,
    with_script_of_sample,
    word_overlaps,
)
from hf_langvec.transfer.measures import measure_pairs
from hf_langvec.transfer.model import TaskModel, load_transfer_model, mean_reasons

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger(__name__)

MAX_PAIRS = 2_000_000
_NEGLIGIBLE_WEIGHT = 0.01


@dataclass(frozen=True)
class TransferRanking:
    """`scores` and each of `reasons` are (targets, candidates). The reasons sum to the score.

    A score of 0 is that of an average source. It is NaN where the candidate is the target itself, and where either is
    a sign language or a code such as `und` that no study has tried.
    """

    task: str | None
    targets: list[NamedLanguage]
    candidates: list[NamedLanguage]
    scores: np.ndarray
    reasons: dict[str, np.ndarray]
    top: int | None = None

    def records(self) -> Iterator[dict[str, Any]]:
        """One plain dictionary a target, as `langvec transfer --json` prints it."""
        table = load_languages()
        heads = [
            {"given": each.given, "language": each.code, "name": table[each.code].name} for each in self.candidates
        ]
        for row, target in enumerate(self.targets):
            order = np.argsort(-self.scores[row], kind="stable")
            order = order[~np.isnan(self.scores[row, order])][: self.top]
            parts = np.column_stack([values[row, order] for values in self.reasons.values()]).round(3) + 0.0
            entries = zip(order.tolist(), self.scores[row, order].round(4).tolist(), parts.tolist(), strict=True)
            ranking = [
                {**heads[column], "score": score, "reasons": dict(zip(self.reasons, values, strict=True))}
                for column, score, values in entries
            ]
            head = {"given": target.given, "language": target.code, "name": table[target.code].name}
            yield head | {"task": self.task, "ranking": ranking}

    def to_frame(self) -> "pd.DataFrame":
        """One row a pair: `target` as given, `rank`, `given`, `language`, `name`, `score`, and a column a reason."""
        import pandas as pd

        rows = [
            {"target": record["given"], "rank": rank, **entry, **entry["reasons"]}
            for record in self.records()
            for rank, entry in enumerate(record["ranking"], 1)
        ]
        return pd.DataFrame(rows, columns=["target", "rank", "given", "language", "name", "score", *self.reasons])


def get_transfer(
    targets: Queries,
    among: Queries | None = None,
    task: str | None = None,
    top: int | None = None,
    sizes: Mapping[Query, float] | None = None,
    texts: Mapping[Query, SampleText] | None = None,
) -> TransferRanking:
    """Rank the languages to train on for each target, for one `task` or across all.

    `sizes` counts the training examples of candidates. `texts` holds samples of targets and candidates.
    Without `among`, the candidates are those of `sizes`, or else the best 10 of all that the studies had as sources.
    """
    if task is not None:
        check_choice("task", task, TRANSFER_TASKS)
    check_top(top)
    sizes, texts = _as_dictionary(sizes, "sizes"), _as_dictionary(texts, "texts")
    has_own_candidates = among is not None or bool(sizes)
    if not has_own_candidates:
        among, top = load_transfer_model().studied("sources"), top or DEFAULT_TOP
    rows = name_languages(targets)
    columns = list(dict.fromkeys(name_languages(sizes if among is None else among)))
    if not (rows and columns):
        raise InputError(f"Found {len(rows)} targets and {len(columns)} candidates. Expected at least one of each.")
    if len(rows) * len(columns) > MAX_PAIRS:
        raise InputError(
            f"Found {len(rows):,} targets and {len(columns):,} candidates, but the limit is {MAX_PAIRS:,} pairs. "
            "Give the targets in several parts."
        )

    overlaps = None
    if texts:
        words = vocabularies(texts, rows + columns)
        sampled = list(map(with_script_of_sample, rows + columns, words))
        overlaps = word_overlaps(words[: len(rows)], words[len(rows) :])
        rows, columns = sampled[: len(rows)], sampled[len(rows) :]
    is_itself = _identities(rows)[:, None] == _identities(columns)
    if is_itself.all():
        raise InputError(
            f"Found no other language to rank for {rows[0].given}. Name at least one with {option('among')}."
        )
    if has_own_candidates:
        _warn_of_namesakes([(rows[row].given, columns[column].given) for row, column in np.argwhere(is_itself)])
    is_ranked = _may_rank(rows, columns) & ~is_itself
    statistics = CorpusStatistics(
        corpus_sizes(sizes, columns) if sizes else None,
        None if overlaps is None else np.where(is_itself, np.nan, overlaps),
    )
    reasons = _reasons(rows, columns, task, statistics)
    scores = np.where(is_ranked, np.sum(list(reasons.values()), axis=0), np.nan)
    return TransferRanking(task, rows, columns, scores, reasons, top)


def _as_dictionary(values: Any, name: str) -> dict[Any, Any]:
    """A pandas Series is no Mapping, but has the items of one."""
    if values is not None and not hasattr(values, "items"):
        raise InputError(f"Found a {type(values).__name__} as {name}. Expected a dictionary with languages as keys.")
    return {} if values is None else dict(values.items())


def _warn_of_namesakes(pairs: list[tuple[str, str]]) -> None:
    if namesakes := [f"{candidate} for {target}" for target, candidate in pairs if target != candidate]:
        logger.warning("Not ranked, since it is the target's own language and script: %s.", ", ".join(namesakes[:10]))


def _may_rank(targets: list[NamedLanguage], candidates: list[NamedLanguage]) -> np.ndarray:
    """(targets, candidates). Without predicted features a language is ranked only if its outcomes were measured."""
    model, languages = load_transfer_model(), targets + candidates
    codes = np.array([language.code for language in languages])
    is_known = _is_predicted(languages) | np.isin(codes, [*model.studied("targets"), *model.studied("sources")])
    may_rank = is_known[: len(targets), None] & is_known[len(targets) :]
    if unpredicted := load_filled().unpredicted(codes[~is_known].tolist()):
        if not may_rank.any():
            raise InputError(f"Found nothing to rank, since nothing is predicted for {list_reasons(unpredicted)}.")
        logger.warning("Not ranked, since nothing is predicted for %s.", list_reasons(unpredicted))
    return may_rank


def _is_predicted(languages: list[NamedLanguage]) -> np.ndarray:
    return load_filled().is_predicted(load_languages().rows(language.code for language in languages))


def _identities(languages: list[NamedLanguage]) -> np.ndarray:
    """A language is no source for itself under another code, but it is in another script."""
    return np.array([f"{standard_code(language.code)} {script_key(language)}" for language in languages])


def _reasons(
    targets: list[NamedLanguage], candidates: list[NamedLanguage], task: str | None, statistics: CorpusStatistics
) -> dict[str, np.ndarray]:
    """Each is measured from its mean over the studies' languages, not over the candidates."""
    model = load_transfer_model()
    studied = name_languages(sorted({*model.studied("targets"), *model.studied("sources")}))
    pairs = measure_pairs(targets, candidates, model.background)
    reference = measure_pairs(targets, studied, model.background)
    average = CorpusStatistics(
        None if statistics.sizes is None else np.full(len(studied), np.nan),
        None if statistics.overlaps is None else np.full((len(targets), len(studied)), np.nan),
    )
    chosen = [model.choose(name, statistics) for name in ([task] if task else TRANSFER_TASKS)]
    found = mean_reasons(each.reasons(pairs, reference, statistics) for each in chosen)
    usual = mean_reasons(each.reasons(reference, reference, average) for each in chosen)
    reasons = {name: values - usual[name].mean(axis=1, keepdims=True) for name, values in found.items()}
    for name in ("syntax", "sounds"):
        reasons[name][:, ~_is_predicted(candidates)] = 0
    if statistics.sizes is not None and (penalties := tiny_corpus_penalties(statistics.sizes)).any():
        reasons["corpus_size"] -= penalties
    else:
        _warn_if_weightless("corpus_size", statistics.sizes, chosen, task)
    _warn_if_weightless("word_overlap", statistics.overlaps, chosen, task)
    return reasons


def _warn_if_weightless(measure: str, values: np.ndarray | None, models: list[TaskModel], task: str | None) -> None:
    if values is not None and all(model.weight_of(measure) < _NEGLIGIBLE_WEIGHT for model in models):
        logger.warning(
            "The %s hardly changes this ranking: the outcomes for %s give it no weight.",
            *(measure.replace("_", " "), task),
        )
