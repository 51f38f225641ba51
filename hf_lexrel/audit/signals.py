"""What the relation model, the lexicon and the encoder's states show of one pair."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from hf_lexrel.audit.checks.problems import TermPair
from hf_lexrel.lexicon.judge import Case

CHARS_AT_ONCE = 60_000  # whose states are held together: about 50 MB


class Side(NamedTuple):
    text: str  # as the model read it
    ids: np.ndarray  # (tokens,)
    states: np.ndarray  # (tokens, hidden), from the lower layers, without the start token


class Signals(NamedTuple):
    x: Side
    y: Side
    measures: np.ndarray  # the model's answer, the joined one, and the lexicon's links
    right_sense: float  # the chance that the contexts mean the senses that relate, if half of all do


def _measures(pipeline: Any, case: Case, own: Sequence[float]) -> np.ndarray:
    joined = np.log(np.array(pipeline.judge.relation(case, own)) + 1e-4)
    has_senses = [bool(case.x.senses), bool(case.y.senses)]
    return np.concatenate([case.features(own), joined, has_senses]).astype(np.float32)


def _runs(pairs: Sequence[TermPair]) -> Iterator[Sequence[TermPair]]:
    start = size = 0
    for end, pair in enumerate(pairs, start=1):
        size += len(pair.x) + len(pair.y)
        if size > CHARS_AT_ONCE or end == len(pairs):
            yield pairs[start:end]
            start, size = end, 0


def observe(pipeline: Any, pairs: Sequence[TermPair]) -> Iterator[tuple[list[float], Signals]]:
    """Each pair's five probabilities and its signals. Both come from the one pass that classifying would make."""
    for run in _runs(pairs):
        kept: dict = {}
        answers = pipeline.model_answers([pair._asdict() for pair in run], kept)
        texts = [pipeline.judge.for_the_model(reading) for case, _ in answers for reading in (case.x, case.y)]
        sides = [
            Side(text, np.array(ids[1:] or ids), kept[tuple(ids)][-max(1, len(ids) - 1) :].half().cpu().numpy())
            for text, ids in zip(texts, pipeline.model.spelled_ids(texts, pipeline.tokenizer), strict=True)
        ]
        for (case, own), x, y in zip(answers, sides[::2], sides[1::2], strict=True):
            signals = Signals(x, y, _measures(pipeline, case, own), pipeline.judge.right_sense(case))
            yield pipeline.judge.join(case, own), signals
