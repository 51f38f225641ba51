"""URIEL's features of word order: the orders of two parts, and those of the whole clause."""

from itertools import permutations
from typing import NamedTuple


class Order(NamedTuple):
    before: str  # the features that put the dependent first, and last
    after: str
    relations: tuple[str, ...]  # those that show it in a text
    is_optional: bool = False  # a language may have no such word at all


def _order(pattern: str, *relations: str, is_optional: bool = False) -> Order:
    return Order(f"S_{pattern.format('BEFORE')}", f"S_{pattern.format('AFTER')}", relations, is_optional)


ORDERS = {
    "subject": _order("SUBJECT_{}_VERB", "subject"),
    "object": _order("OBJECT_{}_VERB", "object"),
    "subject_object": _order("SUBJECT_{}_OBJECT", "subject_object"),
    "oblique": _order("OBLIQUE_{}_VERB", "oblique"),
    "oblique_object": _order("OBLIQUE_{}_OBJECT", "oblique_object"),
    "adposition": _order("ADPOSITION_{}_NOUN", "adposition", is_optional=True),
    "genitive": _order("POSSESSOR_{}_NOUN", "genitive"),
    "adjective": _order("ADJECTIVE_{}_NOUN", "adjective"),
    "demonstrative": _order("DEMONSTRATIVE_WORD_{}_NOUN", "demonstrative", is_optional=True),
    "numeral": _order("NUMERAL_{}_NOUN", "numeral"),
    "relative_clause": _order("RELATIVE_{}_NOUN", "relative_clause", is_optional=True),
    "degree": _order("DEGREE_WORD_{}_ADJECTIVE", "degree"),
    "article": _order("ARTICLE_WORD_{}_NOUN", "definite", "indefinite", is_optional=True),
    "negation": _order("NEGATIVE_WORD_{}_VERB", "negation", is_optional=True),
    "subordinator": _order("SUBORDINATOR_WORD_{}_CLAUSE", "subordinator", "if", "because", is_optional=True),
}
# The features of these say which order is dominant, not which occur.
OBLIQUE_ORDERS = ("oblique", "oblique_object")
CLAUSES = tuple(map("".join, permutations("SOV")))
OBLIQUE_CLAUSES = tuple(map("".join, permutations("XOV")))
PAIRS = {"subject": "SV", "object": "OV", "subject_object": "SO", "oblique": "XV", "oblique_object": "XO"}


def comes_first(clause: str, pair: str) -> bool:
    return clause.index(pair[0]) < clause.index(pair[1])


def implied_orders(clause: str) -> list[str]:
    """The features of two parts that an order of three entails."""
    pairs = {name: pair for name, pair in PAIRS.items() if set(pair) < set(clause)}
    return [ORDERS[name].before if comes_first(clause, pair) else ORDERS[name].after for name, pair in pairs.items()]
