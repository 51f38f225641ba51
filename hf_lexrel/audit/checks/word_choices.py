"""How a catalogue translates each word elsewhere. That shows the odd one out, and vouches for a project's own term."""

import functools
import math
import statistics
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import regex

from hf_lexrel.audit.checks.problems import TermPair
from hf_lexrel.audit.checks.wording import bare, words

STEM_LETTERS, MOST_STEMS = 5, 40
MOST_ENTRIES_OF_A_WORD, CANDIDATES = 100, 6
MOST_KEPT_PARTNERS = 10_000  # over all catalogues, since a project may have a hundred languages
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")

_Entry = tuple[tuple[str, ...], tuple[str, ...]]  # the stems of a source, and those of its translations
_Partners = tuple[dict[str, float], list[str]]
_kept_partners = WeakKeyDictionary["WordChoices", dict[tuple[int, str], _Partners]]()  # each goes with its catalogue


class WordChoice(NamedTuple):
    """Ties run from 0 to 1: the share of the other entries with either of two stems that have both."""

    stem: str
    entries: int  # the others that have it
    tie: float  # its strongest with a stem of this pair's other side
    rival_tie: float  # and with a stem that is not there


@functools.lru_cache(maxsize=4096)
def stems(text: str) -> tuple[str, ...]:
    """The start of each word or, in a script without spaces, each two letters. It needs no dictionary."""
    found: list[str] = []
    for word in map(str.casefold, words(text)[:MOST_STEMS]):
        found += map("".join, pairwise(word)) if len(word) > 1 and _UNSPACED.search(word) else [word[:STEM_LETTERS]]
    return tuple(dict.fromkeys(map(sys.intern, found)))[:MOST_STEMS]


def _length_ratio(pair: TermPair) -> float:
    return math.log((len(pair.y) + 3) / (len(pair.x) + 3))


class WordChoices:
    """A source is one entry however often it stands, and is never evidence on itself."""

    def __init__(self, pairs: Iterable[TermPair]) -> None:
        self._entries: dict[str, _Entry] = {}
        ratios = []
        for pair in pairs:
            if (source := bare(pair.x)) != bare(pair.y):
                xs, ys = self._entries.get(source) or (stems(pair.x), ())
                self._entries[source] = xs, tuple(dict.fromkeys(ys + stems(pair.y)))[: 2 * MOST_STEMS]
                ratios.append(_length_ratio(pair))
        self._usual_ratio = statistics.median(ratios) if len(ratios) >= 10 else None
        self._with_stem: list[dict[str, list[_Entry]]] = [defaultdict(list), defaultdict(list)]
        for entry in self._entries.values():
            for index, own in zip(self._with_stem, entry, strict=True):
                for stem in own:
                    index[stem].append(entry)

    def _partners(self, side: int, stem: str) -> _Partners:
        kept = _kept_partners.setdefault(self, {})
        if (side, stem) not in kept:
            kept[side, stem] = self._count_partners(side, stem)
            if sum(map(len, _kept_partners.values())) > MOST_KEPT_PARTNERS:
                _kept_partners.clear()
        return kept[side, stem]

    def _count_partners(self, side: int, stem: str) -> _Partners:
        """How many of its entries have each stem of the other side, and the stems most tied to it."""
        entries, others = self._with_stem[side][stem], self._with_stem[1 - side]
        sample = entries[:: 1 + len(entries) // MOST_ENTRIES_OF_A_WORD]
        counts = Counter(chain.from_iterable(entry[1 - side] for entry in sample))
        shared = {other: min(count * len(entries) / len(sample), len(others[other])) for other, count in counts.items()}
        ranked = sorted(shared, key=lambda other: -shared[other] / (len(entries) + len(others[other]) + 1))
        return shared, ranked[:CANDIDATES]

    def _choice(self, side: int, stem: str, opposite: tuple[str, ...], own: _Entry) -> WordChoice:
        is_counted = stem in own[side]
        if not (entries := len(self._with_stem[side].get(stem, ())) - is_counted):
            return WordChoice(stem, 0, 0.0, 0.0)
        shared, candidates = self._partners(side, stem)

        def tie(other: str) -> float:
            is_own = other in own[1 - side]
            both = max(0, shared[other] - (is_counted and is_own))
            return both / (entries + len(self._with_stem[1 - side][other]) - is_own - both + 1)

        present = (tie(other) for other in opposite if other in shared)
        absent = (tie(other) for other in candidates if other not in opposite)
        return WordChoice(stem, entries, max(present, default=0.0), max(absent, default=0.0))

    def of(self, pair: TermPair) -> list[list[WordChoice]]:
        """For each stem of the source, and of the translation."""
        sides, own = (stems(pair.x), stems(pair.y)), self._entries.get(bare(pair.x), ((), ()))
        return [[self._choice(side, stem, sides[1 - side], own) for stem in sides[side]] for side in (0, 1)]

    def measures(self, pair: TermPair) -> list[float]:
        """All are 0 where the catalogue says nothing."""
        found = []
        for choices in self.of(pair):
            ties, count = [choice.tie for choice in choices] or [0.0], len(choices) or 1
            losses = [max(0.0, choice.rival_tie - choice.tie) for choice in choices] or [0.0]
            known = sum(choice.entries > 0 for choice in choices)
            found += [max(losses), sum(losses) / count, min(ties), sum(ties) / count, known / count]
        longer = 0.0 if self._usual_ratio is None else _length_ratio(pair) - self._usual_ratio
        return [*found, min(found[0], found[5]), max(0.0, longer), max(0.0, -longer)]
