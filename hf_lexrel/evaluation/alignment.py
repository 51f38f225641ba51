"""Make an alignment whose answers are known out of a multilingual thesaurus, and score matches against them."""

import html
import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hf_lexrel.search.alignment.concepts import Concept, Vocabulary
from hf_lexrel.search.alignment.side import Embed
from hf_lexrel.supervision.word_lists import language_of, prepared_rows


class Task(NamedTuple):
    """A concept has the same id on both sides."""

    source: Vocabulary
    target: Vocabulary
    broader: dict[str, set[str]]  # for each source concept, its nearest ancestors in the target
    narrower: dict[str, set[str]]  # and its descendants there

    def without_hierarchy(self, *sides: str) -> "Task":
        vocabularies = {side: getattr(self, side) for side in sides}
        flat: dict[str, Any] = {
            side: Vocabulary([concept._replace(broader=()) for concept in concepts], language)
            for side, (concepts, language) in vocabularies.items()
        }
        return self._replace(**flat)


class Thesaurus:
    """A file of `terms/` in the data folder. Semicolons part the labels of one concept."""

    def __init__(self, data_dir: str | Path, name: str) -> None:
        self.terms: dict[str, dict[str, str]] = defaultdict(dict)  # by language, then by concept
        self.parents: dict[str, list[str]] = defaultdict(list)
        self.children: dict[str, list[str]] = defaultdict(list)
        for row in prepared_rows(data_dir, f"terms/{name}.tsv"):
            key = row["concept"]
            if key not in self.terms["en"]:
                self.terms["en"][key] = html.unescape(row["english"])
                self.parents[key] = row["broader"].split() if name == "eurovoc" else [row["broader"]]
            self.terms[row["language"]][key] = html.unescape(row["translation"])
        for key, parents in self.parents.items():
            parents[:] = [parent for parent in parents if parent in self.terms["en"]]
            for parent in parents:
                self.children[parent].append(key)

    def ancestors(self, key: str) -> Iterator[str]:
        for parent in self.parents[key]:
            yield parent
            yield from self.ancestors(parent)

    def nearest_ancestors(self, key: str, among: Collection[str]) -> set[str]:
        steps = ({parent} if parent in among else self.nearest_ancestors(parent, among) for parent in self.parents[key])
        return set().union(*steps)

    def vocabulary(self, keys: Iterable[str], language: str) -> Vocabulary:
        held, concepts = dict.fromkeys(keys), []
        for key in held:
            term, *alternatives = (label.strip() for label in self.terms[language][key].split(";") if label.strip())
            broader = tuple(sorted(self.nearest_ancestors(key, held)))
            concepts.append(Concept(key, term, tuple(alternatives), broader=broader))
        return Vocabulary(concepts, language_of(language))

    def task(
        self,
        languages: Sequence[str],
        sources: Iterable[str],
        others: Iterable[str] = (),
        target_size: int = 0,
        removed_share: float = 1 / 3,
    ) -> Task:
        """The target lacks a share of the sources. It has the rest, their parents, and `others` up to its size."""
        rng, (source_terms, target_terms) = random.Random(0), (self.terms[language] for language in languages)
        sources = [key for key in dict.fromkeys(sources) if key in source_terms and key in target_terms]
        removed = set(rng.sample(sources, round(len(sources) * removed_share)))

        def usable(keys: Iterable[str]) -> list[str]:
            return [key for key in dict.fromkeys(keys) if key in target_terms and key not in removed]

        needed = usable([*sources, *(parent for key in sources for parent in self.parents[key])])
        targets = dict.fromkeys(usable([*needed, *others])[: max(target_size, len(needed))])
        descendants = defaultdict(set)
        for key in targets:
            for ancestor in self.ancestors(key):
                descendants[ancestor].add(key)
        return Task(
            self.vocabulary(sources, languages[0]),
            self.vocabulary(rng.sample(list(targets), len(targets)), languages[1]),
            {key: self.nearest_ancestors(key, targets) for key in sources},
            descendants,
        )


def remembering(embed: Embed) -> Embed:
    """The same terms recur in many tasks."""
    vectors: dict[str, np.ndarray] = {}

    def embed_once(texts: Sequence[str]) -> np.ndarray:
        new = [text for text in dict.fromkeys(texts) if text not in vectors]
        vectors.update(zip(new, embed(new), strict=True))
        return np.array([vectors[text] for text in texts])

    return embed_once


def exact_f1(task: Task, answers: Mapping[str, str]) -> float:
    """`answers` has the target's id for each source concept that is said to have an exact match."""
    present = {concept.id for concept in task.target.concepts}.intersection(task.broader)
    return 2 * sum(key == answer for key, answer in answers.items()) / (len(answers) + len(present))


def broader_found(task: Task, answers: Mapping[str, str]) -> list[bool]:
    """For each source concept with an ancestor in the target but no exact match, whether its answer is the nearest."""
    present = {concept.id for concept in task.target.concepts}
    return [answers.get(key) in nearest for key, nearest in task.broader.items() if nearest and key not in present]
