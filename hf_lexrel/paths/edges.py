"""The notation of a dependency path, which is LexNET's: `X/NOUN/nmod/>_species/NOUN/root/^_Y/NOUN/nmod/<`.

Edges run from x to y and are joined by `_`. Each is `lemma/tag/label/direction`, with `X` and `Y` for the two terms.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

X, Y = "X", "Y"
UP, TOP, DOWN, LINK = ">", "^", "<", "="
LINK_LABEL = "align"

_ESCAPES = {"%": "%25", "/": "%2F", "_": "%5F"}
_ESCAPE_TABLE = str.maketrans(_ESCAPES)
_CHARACTERS = {code: character for character, code in _ESCAPES.items()}
_ESCAPED = re.compile("|".join(_CHARACTERS))
# Files from other tools leave `/` and `_` in lemmas unescaped, so an edge is recognised by its end.
_EDGE = re.compile(r"(.+?)/([^/]*)/([^/]*)/([^/_]+)(?:_(?=.)|$)")


class Edge(NamedTuple):
    """One word of a path, with the label that ties it to its head."""

    lemma: str
    pos: str
    dep: str
    direction: str


def format_path(edges: Iterable[Edge]) -> str:
    return "_".join("/".join(part.translate(_ESCAPE_TABLE) for part in edge) for edge in edges)


def parse_path(path: str) -> tuple[Edge, ...]:
    """Split a path into its edges. Raises `ValueError` if it is not in the notation."""
    edges: list[Edge] = []
    position = 0
    while position < len(path) or not edges:
        match = _EDGE.match(path, position)
        if match is None:
            raise ValueError(f"found the path {path[:80]!r}, expected lemma/tag/label/direction edges joined by '_'")
        edges.append(Edge(*(_unescape(part) for part in match.groups())))
        position = match.end()
    return tuple(edges)


def _unescape(part: str) -> str:
    return _ESCAPED.sub(lambda match: _CHARACTERS[match[0]], part) if "%" in part else part


def reverse_path(path: str) -> str:
    """The same path, walked from y to x."""
    lemmas, directions = {X: Y, Y: X}, {UP: DOWN, DOWN: UP}
    return format_path(
        Edge(lemmas.get(lemma, lemma), pos, dep, directions.get(direction, direction))
        for lemma, pos, dep, direction in reversed(parse_path(path))
    )


def link_path(x_tag: str, y_tag: str) -> str:
    """The path of two words that are aligned to each other."""
    return format_path([Edge(X, x_tag, LINK_LABEL, LINK), Edge(Y, y_tag, LINK_LABEL, LINK)])


def is_link(path: str) -> bool:
    return path.endswith(f"/{LINK_LABEL}/{LINK}")
