"""Draw the lists from which the audit's networks learn. The English strings of its benchmark are left out."""

import random
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hf_lexrel.audit.checks.problems import TermPair
from hf_lexrel.audit.checks.word_choices import WordChoices
from hf_lexrel.audit.checks.wording import bare
from hf_lexrel.audit.scoring.relations import as_read
from hf_lexrel.data.wordnet import WordNet
from hf_lexrel.supervision.planted import with_errors
from hf_lexrel.supervision.real_catalogues import NearSources, map_siblings, real_catalogues
from hf_lexrel.supervision.real_lists import EVERYDAY, INTERFACE, TECHNICAL, real_lists, split_of
from hf_lexrel.supervision.word_lists import AUDIT_BENCHMARK, WordLists, source_key
from hf_lexrel.supervision.word_pool import data_file

REAL_TERMS, REAL_STRINGS = "a project's terms", "a project's strings"
MOST_ENTRIES = {
    "train": {EVERYDAY: 300, TECHNICAL: 110, INTERFACE: 75, REAL_TERMS: 110, REAL_STRINGS: 110},
    "development": {EVERYDAY: 75, TECHNICAL: 50, INTERFACE: 40, REAL_TERMS: 55, REAL_STRINGS: 55},
}
CATALOGUES = {"train": {REAL_TERMS: 28, REAL_STRINGS: 36}, "development": {REAL_TERMS: 24, REAL_STRINGS: 24}}
FEWEST_IN_A_CATALOGUE, MOST_OF_THE_REST = 200, 1000
FOLDS = 4


class Choices(NamedTuple):
    """A list in which each entry has its right pair, and most have a wrong one too."""

    kind: str
    pairs: list[TermPair]
    entries: list[list[int]]  # the rows of each: its right pair, then any wrong one
    word_choices: np.ndarray  # (pairs, measures)


def as_choices(kind: str, alternatives: list[list[TermPair]], rest: list[TermPair]) -> Choices:
    """`rest` is what else the catalogue holds. A pair is measured while it stands there, among a few errors."""
    measures = {}
    for fold in range(FOLDS):
        listed = [own[-1 if at % FOLDS == fold else 0] for at, own in enumerate(alternatives)]
        catalogue = WordChoices(listed + rest[:MOST_OF_THE_REST])
        for pair in listed[fold::FOLDS] + listed[(fold + 1) % FOLDS :: FOLDS]:
            measures[pair] = catalogue.measures(pair)
    pairs: list[TermPair] = []
    entries = []
    for own in alternatives:
        entries.append(list(range(len(pairs), len(pairs) + len(own))))
        pairs += own
    return Choices(kind, pairs, entries, np.array([measures[pair] for pair in pairs], dtype=np.float32))


def _with_wrong_translations(
    share: Path, split: str, may_use: Callable[[str], bool], wordnet: WordNet, rng: random.Random
) -> Iterator[Choices]:
    for found in real_lists(share, split, wordnet):
        entries, size = [(x, y) for x, y in found.entries if may_use(x)], MOST_ENTRIES[split][found.kind]
        rng.shuffle(entries)
        alternatives = [
            [TermPair(entry.x, y, "en", found.language) for y in dict.fromkeys([entry.original, entry.y])]
            for entry in with_errors(entries[:size], found.source, 1.0, wordnet, rng)
        ]
        if alternatives:
            yield as_choices(found.kind, alternatives, [TermPair(*entry) for entry in entries[size:]])


def _with_wrong_sources(
    data_dir: Path, may_use: Callable[[str], bool], wordnet: WordNet, rng: random.Random
) -> Iterator[tuple[str, Choices]]:
    split_of_source = cache(lambda source: split_of(bare(source)))
    catalogues = real_catalogues(data_dir, cache(lambda source: may_use(source) and split_of_source(source) != "test"))
    siblings = map_siblings(data_dir)

    @cache
    def near_sources(project: str) -> NearSources:
        own = [catalogue for catalogue in catalogues if catalogue.project == project]
        return NearSources(own, siblings if project == "osm-presets" else {}, wordnet, rng)

    large = [catalogue for catalogue in catalogues if len(catalogue.entries) >= FEWEST_IN_A_CATALOGUE]
    for split, kind in ((split, kind) for split, kinds in CATALOGUES.items() for kind in kinds):
        fitting = [catalogue for catalogue in large if catalogue.holds_terms == (kind == REAL_TERMS)]
        for project, language, entries in rng.sample(fitting, min(len(fitting), CATALOGUES[split][kind])):
            sources = [x for x in entries if split_of_source(x) == split]
            sources = rng.sample(sources, min(len(sources), MOST_ENTRIES[split][kind]))
            nearest = [x if may_use(x) else "" for x in map(near_sources(project).draw, sources)]
            alternatives = [
                [as_read(TermPair(x, entries[own], "en", language), kind == REAL_STRINGS) for x in (own, near) if x]
                for own, near in zip(sources, nearest, strict=True)
            ]
            rest = [TermPair(x, y) for x, y in entries.items() if x not in sources]
            if alternatives:
                yield split, as_choices(kind, alternatives, rest)


def draw_lists(share: Path, data_dir: Path) -> dict[str, list[Choices]]:
    """For `train` and for `development`."""
    data_file(data_dir, AUDIT_BENCHMARK)  # it must be there, since the corrections hold its rows
    measured = set(map(source_key, WordLists(data_dir, ()).benchmark_sources()))
    wordnet, rng = WordNet(), random.Random(0)

    def may_use(source: str) -> bool:
        return source_key(source) not in measured

    lists = {split: list(_with_wrong_translations(share, split, may_use, wordnet, rng)) for split in MOST_ENTRIES}
    for split, choices in _with_wrong_sources(data_dir, may_use, wordnet, rng):
        lists[split].append(choices)
    return lists
