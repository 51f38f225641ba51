"""WordNet's synsets and the links between them.

Synsets are named as the Open Multilingual Wordnet names them: `02084071-n`, with WordNet 3.0's original offsets.
"""

from collections.abc import Mapping
from dataclasses import dataclass

# Animals, body parts, food, places, plants, quantities and times. Sisters exclude each other there. Elsewhere (tools,
# acts, feelings, kinds of people) they overlap, or differ as any two things do.
EXCLUSIVE_LEXFILES = frozenset({5, 8, 13, 15, 20, 23, 28})
# Adjectives have no hypernyms, but colours and numbers are sisters under these heads.
EXCLUSIVE_ADJECTIVES = frozenset({"chromatic", "cardinal", "ordinal"})
TOP_LEXFILE = 3
# WordNet gives these a second parent that is not true of all that lies below them: a tractor would be a container.
MISLEADING_PARENTS = {
    "04576211-n": "03094503-n",  # wheeled vehicle, container
    "00019613-n": "13809207-n",  # substance, part
    "06392001-n": "07020895-n",  # section, music
    "10470779-n": "13950812-n",  # priest, Holy Order
    "00413239-n": "01022178-n",  # custom, survival
    "13910384-n": "13867492-n",  # space, amorphous shape
    "09641757-n": "09636106-n",  # Asian, person of color
    "09644820-n": "09636106-n",  # Amerindian, person of color
}
_KINDS_AT_THE_TOP = ("animal", "plant", "person", "food", "feeling", "location", "organism", "artifact", "substance")


@dataclass(frozen=True, slots=True)
class Synset:
    id: str
    lemmas: tuple[str, ...]
    lexfile: int  # the lexicographer's file: 5 is animals, 13 food, and so on
    hypernyms: tuple[str, ...]
    hyponyms: tuple[str, ...]
    meronyms: tuple[str, ...]
    similar: tuple[str, ...]
    antonyms: tuple[tuple[str, str, str], ...]  # (own lemma, other synset, other lemma)
    derived: tuple[str, ...] = ()  # the same idea in another part of speech
    gloss: str = ""  # the definition, then any examples in quotes

    @property
    def definition(self) -> str:
        return self.gloss.partition('; "')[0]

    @property
    def is_a_kind(self) -> bool:
        """False at the top of the hierarchy (entity, abstraction, whole), which is nothing that people call a kind."""
        return self.lexfile != TOP_LEXFILE or self.lemmas[0] in _KINDS_AT_THE_TOP


class SynsetGraph:
    synsets: Mapping[str, Synset]

    def steps_up(self, synset: Synset, depth: int = 20, skipped: Mapping[str, str] | None = None) -> dict[str, int]:
        """Each hypernym up to `depth` steps away with its distance, nearest first, but not by the `skipped` parents."""
        found: dict[str, int] = {}
        queue, skipped = [(synset, 1)], skipped or {}
        for each, distance in queue:
            for key in each.hypernyms:
                if key not in found and distance <= depth and key != skipped.get(each.id):
                    found[key] = distance
                    queue.append((self.synsets[key], distance + 1))
        return found

    def kinds_above(self, synset: Synset, depth: int = 20) -> dict[str, int]:
        """`steps_up`, but only to what people would say that it is a kind of."""
        above = self.steps_up(synset, depth, MISLEADING_PARENTS)
        return {key: steps for key, steps in above.items() if self.synsets[key].is_a_kind}

    def kinds_below(self, synset: Synset) -> list[Synset]:
        return [self.synsets[key] for key in synset.hyponyms if MISLEADING_PARENTS.get(key) != synset.id]

    def ancestors(self, synset: Synset, depth: int = 20) -> list[Synset]:
        return [self.synsets[key] for key in self.steps_up(synset, depth)]

    def co_hyponyms(self, synset: Synset) -> list[Synset]:
        keys = dict.fromkeys(key for parent in synset.hypernyms for key in self.synsets[parent].hyponyms)
        return [self.synsets[key] for key in keys if key != synset.id]

    def exclusive_parents(self, synset: Synset) -> tuple[str, ...]:
        """The synsets under which this one and its sisters rule each other out."""
        if synset.lexfile in EXCLUSIVE_LEXFILES:
            return synset.hypernyms
        return tuple(key for key in synset.similar if self.synsets[key].lemmas[0] in EXCLUSIVE_ADJECTIVES)

    def exclusive_sisters(self, synset: Synset) -> list[Synset]:
        parents = [self.synsets[key] for key in self.exclusive_parents(synset)]
        keys = dict.fromkeys(key for parent in parents for key in parent.hyponyms or parent.similar)
        return [self.synsets[key] for key in keys if key != synset.id]

    def head(self, synset: Synset) -> Synset:
        """The adjective that this one is a shade of, and whose opposites it shares. Otherwise the synset itself."""
        is_satellite = not synset.antonyms and len(synset.similar) == 1
        return self.synsets[synset.similar[0]] if is_satellite else synset
