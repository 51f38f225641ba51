"""The links that WordNet has between the senses of two terms, and the sentences that report them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hf_crosslingual.languages import language_name
from hf_lexrel.lexicon.senses import SOUND, Lexicon, Sense

NEAR = 2  # steps up the hierarchy
USUAL = 0.25  # the strength of a link between senses that are often meant
# Each kind of link from x to y, with the relation that it speaks for.
KINDS = {
    "same": "equivalence",
    "kind of": "forward_entailment",
    "distant kind of": "forward_entailment",
    "includes": "backward_entailment",
    "distantly includes": "backward_entailment",
    "opposite": "exclusion",
    "exclusive sister": "exclusion",  # sisters that rule each other out
    "sister": "other",
    "part": "other",
    "akin": "other",  # similar adjectives, and one idea in two parts of speech
}
DISTANT = ("distant kind of", "distantly includes")
_SENTENCES = {
    "same": '{x} and {y} both mean "{meaning}"',
    "kind of": "{x} is a kind of {y}",
    "distant kind of": "{x} is a kind of {y}",
    "includes": "{y} is a kind of {x}",
    "distantly includes": "{y} is a kind of {x}",
    "opposite": "{x} is the opposite of {y}",
    "exclusive sister": "{x} and {y} are different kinds of {parent}",
    "sister": "{x} and {y} are different kinds of {parent}",
    "part": "of {x} and {y}, one is a part or a member of the other",
    "akin": "{x} and {y} are related in meaning",
}


class Link(NamedTuple):
    strength: float  # from 0 to 1: how likely the two senses are meant, and how well they are attested
    x: Sense
    y: Sense


class _Neighbours(NamedTuple):
    """Tuples of text, since thousands of sets would keep the garbage collector busy."""

    above: dict[str, int]
    head: str
    opposites: tuple[str, ...]
    exclusive_parents: tuple[str, ...]
    parents: tuple[str, ...]
    parts: tuple[str, ...]
    akin: tuple[str, ...]

    def is_part_of(self, own: str, whole: "_Neighbours") -> bool:
        """A thumb is a part of a hand, since it is a finger. `own` is this synset."""
        return bool(whole.parts) and any(key in whole.parts for key in (own, *self.parents))


def _shared(first: Sequence[str], second: Sequence[str]) -> set[str]:
    return set(first).intersection(second)


def _strength(x: Sense, y: Sense) -> float:
    return math.sqrt((x.probability * x.trust) * (y.probability * y.trust))


def _credit(*senses: Sense) -> str:
    titles = sorted({sense.listed_in for sense in senses} - {""})
    return f"({', '.join(['WordNet', *titles])})"


def _kind(x: str, y: str, around_x: _Neighbours, around_y: _Neighbours) -> str:
    """The link between two synsets, which is empty if they have none."""
    if x == y:
        return "same"
    if y in around_x.above:
        return "kind of" if around_x.above[y] <= NEAR else "distant kind of"
    if x in around_y.above:
        return "includes" if around_y.above[x] <= NEAR else "distantly includes"
    if around_y.head in around_x.opposites or around_x.head in around_y.opposites:
        return "opposite"
    if around_x.is_part_of(x, around_y) or around_y.is_part_of(y, around_x):
        return "part"  # even between sisters: a finger and a hand are both extremities
    if around_x.exclusive_parents and _shared(around_x.exclusive_parents, around_y.exclusive_parents):
        return "exclusive sister"
    if _shared(around_x.parents, around_y.parents):
        return "sister"
    return "akin" if y in around_x.akin or x in around_y.akin or around_x.head == around_y.head else ""


class Links:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._around = lru_cache(50_000)(self._neighbours)

    def _neighbours(self, key: str) -> _Neighbours:
        synset = self.lexicon.synsets[key]
        exclusive_parents = self.lexicon.exclusive_parents(synset)
        # WordNet opposes the chromatic to the achromatic, which does not make black the opposite of blue.
        head = synset if exclusive_parents else self.lexicon.head(synset)
        return _Neighbours(
            self.lexicon.kinds_above(synset),
            head.id,
            tuple(link[1] for link in head.antonyms),
            exclusive_parents,
            synset.hypernyms,
            synset.meronyms,
            synset.similar + synset.derived,
        )

    def between(self, xs: Sequence[Sense], ys: Sequence[Sense]) -> dict[str, Link]:
        """The strongest link of each kind. Exchanging the terms leaves each strength the same, to the last bit."""
        links: dict[str, Link] = {}
        if not (xs and ys):
            return links
        around_ys = [(y, self._around(y.synset)) for y in ys]
        for x in xs:
            around_x = self._around(x.synset)
            for y, around_y in around_ys:
                if kind := _kind(x.synset, y.synset, around_x, around_y):
                    strength = _strength(x, y)
                    if kind not in links or strength > links[kind].strength:
                        links[kind] = Link(strength, x, y)
        # German `leihen` is to borrow and to lend. That makes it a translation of both, and the opposite of neither.
        if (same := links.get("same")) and same.strength >= USUAL and min(same.x.trust, same.y.trust) >= SOUND:
            links.pop("opposite", None)
        if all(link.strength < USUAL for link in links.values()) and (cousins := self._cousins(xs, ys)):
            links["sister"] = cousins
        return links

    def part_or_whole(self, xs: Sequence[Sense], ys: Sequence[Sense]) -> str:
        """What x is of y in their usual senses. Empty if it is neither, or both."""
        usual = [(x.synset, y.synset) for x in xs for y in ys if _strength(x, y) >= USUAL]
        is_part = any(self._around(x).is_part_of(x, self._around(y)) for x, y in usual)
        is_whole = any(self._around(y).is_part_of(y, self._around(x)) for x, y in usual)
        return "" if is_part == is_whole else "part" if is_part else "whole"

    def _cousins(self, xs: Sequence[Sense], ys: Sequence[Sense]) -> Link | None:
        """Such as dog and cat. They count as sisters, but only in usual senses: rare ones have too many."""
        usual = (Link(strength, x, y) for x in xs for y in ys if (strength := _strength(x, y)) >= USUAL)
        found = (link for link in usual if self._near_ancestors(link.x.synset, link.y.synset))
        return max(found, key=lambda link: link.strength, default=None)

    def _near_ancestors(self, x: str, y: str) -> set[str]:
        above_x, above_y = self._around(x).above, self._around(y).above
        return {key for key, steps in above_x.items() if steps <= NEAR and above_y.get(key, NEAR + 1) <= NEAR}

    def sentence(self, kind: str, link: Link) -> str:
        synsets, x, y = self.lexicon.synsets, self._around(link.x.synset), self._around(link.y.synset)
        shared = self._near_ancestors(link.x.synset, link.y.synset)
        parents = sorted(_shared(x.exclusive_parents, y.exclusive_parents) or _shared(x.parents, y.parents) or shared)
        name = self._word if kind == "same" else self._word_in_english
        text = _SENTENCES[kind].format(
            x=name(link.x),
            y=name(link.y),
            meaning=synsets[link.x.synset].definition,
            parent=synsets[parents[0]].lemmas[0] if parents else "",
        )
        return f"{text} {_credit(link.x, link.y)}"

    def meaning(self, sense: Sense) -> str:
        synset = self.lexicon.synsets[sense.synset]
        english = "" if sense.language == "en" else f"{synset.lemmas[0]}, "
        return f'{self._word(sense)} means {english}"{synset.definition}" {_credit(sense)}'

    def _word(self, sense: Sense) -> str:
        return sense.word if sense.language == "en" else f"{language_name(sense.language)} {sense.word}"

    def _word_in_english(self, sense: Sense) -> str:
        english = self.lexicon.synsets[sense.synset].lemmas[0]
        return sense.word if sense.language == "en" else f"{english} [{self._word(sense)}]"
