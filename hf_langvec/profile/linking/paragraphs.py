"""Split a pair of paragraphs into pairs of sentences. Words can be linked only where their segments are short."""

import numpy as np
import regex

LONG_PAIR = 2_500  # English characters, above which the sentences are matched by their lengths
MIN_SENTENCE = 20  # characters; a shorter one joins the one before it, which also bounds the search
_SENTENCE_END = regex.compile(r"(?<=\p{STerm}|;)\s+|(?<=[。；！？])(?=\S)")
_CLAUSE_END = regex.compile(r"(?<=[\p{STerm};:][\p{Pe}\p{Pf}\p{Pi}\"']{0,3})\s+|(?<=[。；！？])(?=[^\s\p{P}])")
# How many English and foreign sentences may match, and what that costs beside the misfit of their lengths.
_MATCHES = {(1, 1): 0.0, (1, 2): 2.0, (2, 1): 2.0, (2, 2): 4.0, (1, 3): 4.0, (3, 1): 4.0, (1, 5): 7.0, (5, 1): 7.0}
_VARIANCE = 6.8  # of the difference in length, for each character (Gale and Church, 1993)


def _sentences(text: str) -> list[str]:
    sentences: list[str] = []
    for sentence in _CLAUSE_END.split(text):
        if sentences and min(len(sentence), len(sentences[-1])) < MIN_SENTENCE:
            sentences[-1] += " " + sentence
        else:
            sentences.append(sentence)
    return sentences


def _match_by_length(english: list[str], foreign: list[str]) -> list[tuple[str, str]]:
    """The cheapest path of _MATCHES through both lists, or nothing if there is none."""
    english_ends, foreign_ends = (np.cumsum([0.0, *map(len, side)]) for side in (english, foreign))
    foreign_ends *= english_ends[-1] / foreign_ends[-1]
    costs = np.full((len(english_ends), len(foreign_ends)), np.inf)
    costs[0, 0] = 0
    choices = np.zeros(costs.shape, dtype=np.int8)
    for row in range(1, len(costs)):
        options = np.full((len(_MATCHES), len(foreign_ends)), np.inf)
        for option, ((left, right), penalty) in zip(options, _MATCHES.items(), strict=True):
            if left <= row:
                own, other = english_ends[row] - english_ends[row - left], foreign_ends[right:] - foreign_ends[:-right]
                option[right:] = costs[row - left, :-right] + penalty + (own - other) ** 2 / (_VARIANCE * (own + other))
        costs[row], choices[row] = options.min(axis=0), options.argmin(axis=0)
    pairs = []
    row, column = len(english), len(foreign)
    while row and np.isfinite(costs[row, column]):
        left, right = list(_MATCHES)[choices[row, column]]
        pairs.append((" ".join(english[row - left : row]), " ".join(foreign[column - right : column])))
        row, column = row - left, column - right
    return pairs[::-1]


def split_pair(english: str, foreign: str) -> list[tuple[str, str]]:
    """A short pair is split only if both sides have equally many sentences."""
    if len(english) > LONG_PAIR:
        return _match_by_length(_sentences(english.strip()), _sentences(foreign.strip())) or [(english, foreign)]
    sides = [_SENTENCE_END.split(side.strip()) for side in (english, foreign)]
    return list(zip(*sides, strict=True)) if len(sides[0]) == len(sides[1]) else [(english, foreign)]
