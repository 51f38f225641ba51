"""Find out whether the model can read a glossary at all.

In languages that it knows, the model tells most entries from the same words paired at random. A list in which it does
not is either in another language or mostly wrong. Only the encoder's own list of languages can say which.
"""

import math
import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from hf_crosslingual.options import option, table_option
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
        if self.status == "unknown" and self.recognised is None:
            return (
                "The encoder does not list a language of this glossary, and doubts most of its few entries. Only what "
                "the checks of form find is flagged, and the relations mean little."
            )
        if self.recognised is None or (self.status == "known" and self.recognised >= UNKNOWN_BELOW):
            return None
        found = f"it tells only {self.recognised:.0%} of a sample of entries from random pairs"
        if self.status == "known":
            return (
                f"The encoder knows these languages, and yet {found}. Check that the rows line up, and that "
                f"{table_option('columns')} and {option('languages')} are right."
            )
        if self.status == "weak":
            return (
                "The encoder knows a language of this glossary only in part, or many entries are rare words or "
                f"wrong: {found}. Expect false alarms."
            )
        return (
            f"The encoder does not seem to know a language of this glossary: {found}. Only what the checks of "
            "form find is flagged, and the relations mean little. If it should know both languages, name them with "
            f"{option('languages')}, and check {table_option('columns')} and that the rows line up."
        )


def _random_pairs(pairs: Sequence[TermPair]) -> list[TermPair]:
    """The whole source of one pair, with both its plural forms, beside a translation that fits neither."""
    given = {(source, pair.y) for pair in pairs for source in (pair.x, pair.other_form) if source}
    generator = random.Random(0)
    drawn = ((generator.choice(pairs), generator.choice(pairs)) for _ in range(4 * SAMPLE_SIZE))
    mixed = (TermPair(a.x, b.y, a.x_language, b.y_language, a.x_context, b.y_context, a.other_form) for a, b in drawn)
    wrong = (pair for pair in mixed if given.isdisjoint([(pair.x, pair.y), (pair.other_form, pair.y)]))
    return list(dict.fromkeys(wrong))[: max(len(pairs), 2 * MIN_ENTRIES)]


def check_language(
    ask: Callable[[list[TermPair]], list[Any]], sample: Sequence[TermPair], is_listed: bool = False
) -> LanguageCheck:
    """`sample` holds entries whose two sides differ. `is_listed` says that the encoder lists both their languages."""
    pairs = list(dict.fromkeys(sample))
    decoys = _random_pairs(pairs) if len(pairs) >= MIN_ENTRIES else []
    if len(decoys) < MIN_ENTRIES:
        return LanguageCheck("known" if is_listed else "unchecked")
    scores = [prediction.rank for prediction in ask(pairs + decoys)]
    bar = sorted(scores[len(pairs) :])[int(CHANCE * len(decoys))]
    share = sum(score < bar for score in scores[: len(pairs)]) / len(pairs)
    # A short list gets the benefit of one standard error.
    at_best = share + math.sqrt(share * (1 - share) / len(pairs))
    if at_best < UNKNOWN_BELOW:
        return LanguageCheck("known" if is_listed else "unknown", share)
    return LanguageCheck("weak" if at_best < WEAK_BELOW else "known", share)
