"""The five relations, and the spellings under which files name them."""

import re
from collections.abc import Iterable, Sequence

from hf_crosslingual.errors import InputError

RELATIONS = ("equivalence", "forward_entailment", "backward_entailment", "exclusion", "other")

# The spellings of MultiLexRel's files and of the paper's tables, as `_spelling` writes them.
_ALIASES = {
    "forwardentail": "forward_entailment",
    "backwardentail": "backward_entailment",
    "reverseentailment": "backward_entailment",
    "otherrelated": "other",
}


def _spelling(label: str) -> str:
    return re.sub(r"[\s_-]+", "", label).casefold()


def find_label(label: str, names: Sequence[str] = RELATIONS) -> str | None:
    """Return the one of `names` that `label` spells, whatever its letter case and separators."""
    if label in names:
        return label
    spelling = _spelling(label)
    for name in names:
        if _spelling(name) == spelling or name == _ALIASES.get(spelling):
            return name
    return None


def normalize_label(label: str, names: Sequence[str] = RELATIONS, where: str = "") -> str:
    """Like `find_label`, but an unknown label is an `InputError` that names the place `where`."""
    name = find_label(label, names)
    if name is None:
        place = f"{where}: " if where else ""
        raise InputError(f"{place}found the unknown label {label!r}. Use one of: {', '.join(names)}.")
    return name


def swapped_label(relation: str) -> str:
    """The relation that holds when x and y change places."""
    opposite = {"forward_entailment": "backward_entailment", "backward_entailment": "forward_entailment"}
    return opposite.get(relation, relation)


def label_names(labels: Iterable[str]) -> tuple[str, ...]:
    """Return the classes of a training file: `RELATIONS` if it uses no others, or else its own labels, sorted."""
    distinct = list(dict.fromkeys(labels))
    if all(find_label(label) for label in distinct):
        return RELATIONS
    first_spellings: dict[str, str] = {}
    for label in distinct:
        first_spellings.setdefault(_spelling(label), label)
    return tuple(sorted(first_spellings.values(), key=_spelling))
