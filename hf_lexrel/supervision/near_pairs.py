"""The English pairs of near_pairs.tsv: common words beside those that the encoder confuses them with.

Each word's nearest neighbours were found by `embed`. Their relations are model-labelled, and so are the plain kind,
the opposite and the closest sibling that were added where the neighbours lacked them.
"""

import random
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from hf_lexrel.data.wordnet import WordNet
from hf_lexrel.supervision.examples import Example, shuffled_forever
from hf_lexrel.supervision.word_lists import read_rows

NEAR_PAIRS = Path(__file__).with_name("near_pairs.tsv")
# For each column: the kind of example that it gives, its relation and its finer label. The row's word is x.
COLUMNS = {
    "same": ("near_synonyms", "equivalence", ""),
    "broader": ("near_hypernyms", "forward_entailment", ""),
    "opposite": ("near_opposites", "exclusion", "opposite"),
    "sibling": ("near_siblings", "exclusion", "sibling"),
    "part": ("near_others", "other", "whole"),
    "associated": ("near_others", "other", "associated"),
    "unrelated": ("near_others", "other", "unrelated"),
}
NEAR_KINDS = (*dict.fromkeys(kind for kind, _, _ in COLUMNS.values()), "near_translations")
LIKELY_SENSES = 3


class NearPairs:
    def __init__(self, wordnet: WordNet, rng: random.Random) -> None:
        self.wordnet, self.rng = wordnet, rng

    def _senses(self, x: str, y: str, part_of_speech: str, are_of_one_kind: bool) -> tuple[str, ...]:
        """Each word's first sense, but beside `racket`, `bat` is the one that WordNet files with it."""
        own, theirs = (self.wordnet.senses(word, part_of_speech)[:LIKELY_SENSES] for word in (x, y))
        alike = [
            (a.id, b.id) for a in own for b in theirs if a.lexfile == b.lexfile and (a is own[0] or b is theirs[0])
        ]
        return alike[0] if alike and are_of_one_kind else tuple(found[0].id if found else "" for found in (own, theirs))

    @cached_property
    def examples(self) -> dict[str, list[Example]]:
        """By kind. Every word is also paired with itself, or it would be learnt as a sign of a near miss."""
        found: dict[str, list[Example]] = {kind: [] for kind in NEAR_KINDS}
        for row in read_rows(NEAR_PAIRS):
            for column, (kind, label, detail) in COLUMNS.items():
                for pair in ((row["word"], other) for other in row[column].split(",") if other):
                    senses = self._senses(*pair, row["part_of_speech"], label != "other")
                    found[kind].append(Example(*pair, label, pair, senses, detail=detail))
                    found["near_translations"] += [
                        Example(word, word, "equivalence", (word, word), (sense, sense))
                        for word, sense in zip(pair, senses, strict=True)
                    ]
        return found

    def stream(self, kind: str) -> Iterator[Example]:
        return shuffled_forever(self.examples[kind], self.rng)
