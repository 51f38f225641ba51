"""The paths that join word pairs in one sentence, or in one aligned sentence pair.

A sentence gives a pair at most one path: that of its nearest occurrences. A sentence pair thus gives at most two, or
else the single link. A group of words (a multiword term, or all the words aligned to one) stands in the tree as its
highest word.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from hf_lexrel.paths.conllu import ROOT, Sentence
from hf_lexrel.paths.edges import DOWN, TOP, UP, Edge, X, Y, format_path, link_path
from hf_lexrel.paths.terms import TermFinder, match_key

SOURCE, TARGET = 0, 1
Link = tuple[int, int]
Found = tuple[int, int, str]  # (index of the pair, SOURCE or TARGET, path)


class Tree:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence

    def ancestors(self, word: int) -> list[int]:
        """From the word itself up to its root."""
        chain = []
        while word != ROOT:
            chain.append(word)
            word = self.sentence.heads[word]
        return chain

    def highest(self, words: Sequence[int]) -> int:
        return words[0] if len(words) == 1 else min(words, key=lambda word: len(self.ancestors(word)))

    def route(self, x: int, y: int) -> list[tuple[int, str]] | None:
        """The words from x to y, each with its direction. None for one word, or for words under different roots."""
        up, down = self.ancestors(x), self.ancestors(y)
        if x == y or up[-1] != down[-1]:
            return None
        while up and down and up[-1] == down[-1]:
            top = up.pop()
            down.pop()
        return [*((word, UP) for word in up), (top, TOP), *((word, DOWN) for word in reversed(down))]

    def shortest_path(self, xs: Iterable[Sequence[int]], ys: Iterable[Sequence[int]], max_edges: int) -> str | None:
        """The shortest path from any group of words in `xs` to any other in `ys`."""
        routes = (self.route(self.highest(x), self.highest(y)) for x, y in product(xs, ys) if _apart(x, y))
        route = min(filter(None, routes), key=len, default=None)
        if route is None or len(route) > max_edges:
            return None
        _, lemmas, tags, _, labels = self.sentence
        names = {route[0][0]: X, route[-1][0]: Y}
        return format_path(
            Edge(names.get(word) or lemmas[word].lower().strip() or "_", tags[word], labels[word], direction)
            for word, direction in route
        )


def _apart(x: Sequence[int], y: Sequence[int]) -> bool:
    return bool(x) and bool(y) and set(x).isdisjoint(y)


class PathSearch:
    """Searches for `pairs`, which must differ in their `match_key`s."""

    def __init__(self, pairs: Sequence[tuple[str, str]], max_edges: int) -> None:
        self._max_edges = max_edges
        self._xs = TermFinder(x for x, _ in pairs)
        self._ys = TermFinder(y for _, y in pairs)
        self._partners: dict[str, dict[str, int]] = {}
        for index, (x, y) in enumerate(pairs):
            self._partners.setdefault(match_key(x), {})[match_key(y)] = index

    def _occurrences(self, source: Sentence, target: Sentence) -> Iterator[tuple[int, list[range], list[range]]]:
        xs = self._xs.find(source)
        ys = self._ys.find(target) if xs else {}
        for x, x_spans in xs.items():
            partners = self._partners[x]
            for y in partners.keys() & ys.keys():
                yield partners[y], x_spans, ys[y]

    def in_sentence(self, sentence: Sentence) -> Iterator[Found]:
        tree = Tree(sentence)
        for pair, xs, ys in self._occurrences(sentence, sentence):
            if path := tree.shortest_path(xs, ys, self._max_edges):
                yield pair, SOURCE, path

    def in_sentence_pair(self, source: Sentence, target: Sentence, links: Sequence[Link]) -> Iterator[Found]:
        source_tree, target_tree = Tree(source), Tree(target)
        links = [(i, j) for i, j in links if (source.tags[i] == "PUNCT") == (target.tags[j] == "PUNCT")]
        linked = set(links)
        for pair, xs, ys in self._occurrences(source, target):
            heads = product(map(source_tree.highest, xs), map(target_tree.highest, ys))
            if link := next((link for link in heads if link in linked), None):
                yield pair, SOURCE, link_path(source.tags[link[0]], target.tags[link[1]])
                continue
            # The paper's y_e and x_f: the words of the other side that each occurrence is aligned to.
            ys_in_source = [sorted({i for i, j in links if j in y}) for y in ys]
            xs_in_target = [sorted({j for i, j in links if i in x}) for x in xs]
            if path := source_tree.shortest_path(xs, ys_in_source, self._max_edges):
                yield pair, SOURCE, path
            if path := target_tree.shortest_path(xs_in_target, ys, self._max_edges):
                yield pair, TARGET, path
