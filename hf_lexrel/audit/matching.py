"""Match each token of a term with those of its translation, in the encoder's lower layers."""

from typing import NamedTuple

import numpy as np

from hf_lexrel.audit.signals import Side, Signals

SHARPNESS = 20.0  # of the contest between a side's tokens for each token of the other


class Space(NamedTuple):
    """The mean of all token states, and the directions in which they vary most, scaled to unit variance."""

    centre: np.ndarray  # (hidden,)
    directions: np.ndarray  # (hidden, directions)


class Matched(NamedTuple):
    text: str
    vector: np.ndarray  # (hidden,), of unit length
    rows: np.ndarray  # (tokens, measures), without the start token

    @property
    def coverage(self) -> np.ndarray:
        """Each token's best cosine with the other side."""
        return self.rows[:, 0]


class Match(NamedTuple):
    x: Matched
    y: Matched
    measures: np.ndarray  # of the whole pair


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)


def _tokens(rows: np.ndarray) -> np.ndarray:
    return rows[1:] if len(rows) > 1 else rows  # a term may have nothing but its start token


def _rows(side: Side, other: Side, cosines: np.ndarray, vectors: list[np.ndarray], space: Space) -> np.ndarray:
    """`cosines` is (own tokens, the other's tokens), and `vectors` are those of the two whole terms."""
    ids, states = _tokens(side.ids), _tokens(side.states) - space.centre
    ranked, contest = np.sort(cosines, axis=1), np.exp(SHARPNESS * cosines)
    measures = [
        ranked[:, -1],
        ranked[:, -2:].mean(1),
        cosines.mean(1),
        ranked[:, -1] - cosines.max(0)[cosines.argmax(1)],  # 0 if its best match has no better one
        np.log((contest / contest.sum(0)).sum(1) + 0.01),
        (ids[:, None] == other.ids).any(1),
        np.log(ids + 1),  # vocabularies list their commonest words first
        np.linalg.norm(states, axis=1),
        *(_unit(states) @ vector for vector in vectors),
        np.full(len(ids), np.log(len(ids))),
        np.full(len(ids), np.log(cosines.shape[1])),
    ]
    return np.column_stack([*measures, states @ space.directions]).astype(np.float32)


def match(signals: Signals, space: Space) -> Match:
    x, y = (_tokens(side.states) - space.centre for side in (signals.x, signals.y))
    cosines, vectors = _unit(x) @ _unit(y).T, [_unit(x.mean(0)), _unit(y.mean(0))]
    starts = _unit(signals.x.states[0]) @ _unit(signals.y.states[0])
    whole = [vectors[0] @ vectors[1], starts, np.log(len(x) * len(y)), abs(np.log(len(x) / len(y)))]
    return Match(
        Matched(signals.x.text, vectors[0], _rows(signals.x, signals.y, cosines, vectors, space)),
        Matched(signals.y.text, vectors[1], _rows(signals.y, signals.x, cosines.T, vectors[::-1], space)),
        np.concatenate([signals.measures, whole], dtype=np.float32),
    )
