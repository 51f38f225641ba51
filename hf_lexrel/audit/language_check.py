"""Find out whether the model can read a glossary at all, whatever its languages are said to be.

In languages that it knows, the model tells most entries from the same words paired at random. In one that it does not,
it recognises only names and loanwords.
"""

import math
import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from hf_lexrel.audit.checks.problems import TermPair

SAMPLE_SIZE = 400
MIN_ENTRIES = 20
CHANCE = 0.05
UNKNOWN_BELOW, WEAK_BELOW = 0.3, 0.6


class LanguageCheck(NamedTuple):
    """`status` is known, weak, unknown or unchecked. `recognised` is the share of a sample that beats random pairs."""

    status: str
    recognised: float | None = None

    @property
    def message(self) -> str | None:
        if self.status == "unchecked":
            return (
                f"With under {MIN_ENTRIES} different entries, there is no telling whether the model knows their "
                "languages. If it does not, it will doubt every entry."
            )
        if self.status == "known":
            return None
        found = f"it tells only {self.recognised:.0%} of a sample of entries from random pairs"
        if self.status == "weak":
            return (
                "The encoder knows a language of this glossary only in part, or many entries are rare words or "
                f"wrong: {found}. Expect false alarms."
            )
        return (
            f"The encoder does not seem to know a language of this glossary: {found}. Only what the checks of "
            "form find is flagged, and the relations mean little. If it should know both languages, check --columns, "
            "and that the rows line up."
        )


def _random_pairs(pairs: Sequence[TermPair]) -> list[TermPair]:
    generator = random.Random(0)
    drawn = ((generator.choice(pairs), generator.choice(pairs)) for _ in range(4 * SAMPLE_SIZE))
    mixed = (b._replace(x=a.x, x_language=a.x_language, x_context=a.x_context) for a, b in drawn)
    given = {(pair.x, pair.y) for pair in pairs}
    return [pair for pair in dict.fromkeys(mixed) if (pair.x, pair.y) not in given][: max(len(pairs), 2 * MIN_ENTRIES)]


def check_language(ask: Callable[[list[TermPair]], list[Any]], sample: Sequence[TermPair]) -> LanguageCheck:
    """`sample` holds entries whose two sides differ."""
    pairs = list(dict.fromkeys(sample))
    decoys = _random_pairs(pairs) if len(pairs) >= MIN_ENTRIES else []
    if len(decoys) < MIN_ENTRIES:
        return LanguageCheck("unchecked")
    scores = [answer.rank for answer in ask(pairs + decoys)]
    bar = sorted(scores[len(pairs) :])[int(CHANCE * len(decoys))]
    share = sum(score < bar for score in scores[: len(pairs)]) / len(pairs)
    # A short list gets the benefit of one standard error.
    at_best = share + math.sqrt(share * (1 - share) / len(pairs))
    return LanguageCheck("unknown" if at_best < UNKNOWN_BELOW else "weak" if at_best < WEAK_BELOW else "known", share)
