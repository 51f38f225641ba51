"""A vocabulary, as the readers give it."""

import logging
from collections.abc import Iterable
from typing import NamedTuple

from hf_crosslingual.errors import InputError, first_few

logger = logging.getLogger(__name__)

MOST_CONCEPTS, MOST_LABELS = 50_000, 100_000
MOST_LABELS_OF_A_CONCEPT = 10


class Concept(NamedTuple):
    id: str
    term: str
    alternatives: tuple[str, ...] = ()
    definition: str = ""
    broader: tuple[str, ...] = ()  # the ids of its parents

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys((self.term, *self.alternatives)))[:MOST_LABELS_OF_A_CONCEPT]


class Vocabulary(NamedTuple):
    concepts: list[Concept]
    language: str = ""


def checked(concepts: Iterable[Concept], name: object) -> list[Concept]:
    """The concepts that have a term, within the limits, and with only the parents that are among them."""
    concepts = list(concepts)
    named = [concept for concept in concepts if concept.term]
    if not named:
        raise InputError(f"{name}: found no concept with a term.")
    check_size(len(named), name)
    if (labels := sum(len(concept.labels) for concept in named)) > MOST_LABELS:
        raise InputError(f"{name}: found {labels:,} labels, and the limit is {MOST_LABELS:,}. Split the vocabulary.")
    if nameless := [concept.id for concept in concepts if not concept.term]:
        logger.warning("%s: left out the concepts with no term: %s.", name, first_few(nameless))
    if unknown := {parent for concept in named for parent in concept.broader} - {concept.id for concept in concepts}:
        logger.warning("%s: ignored the broader concepts that it does not hold: %s.", name, first_few(sorted(unknown)))
    ids = {concept.id for concept in named}
    return [
        concept._replace(broader=tuple(sorted(ids.intersection(concept.broader) - {concept.id}))) for concept in named
    ]


def check_size(concepts: int, name: object) -> None:
    if concepts > MOST_CONCEPTS:
        raise InputError(f"{name} has more than the limit of {MOST_CONCEPTS:,} concepts. Split the vocabulary.")
