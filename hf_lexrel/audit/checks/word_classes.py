"""Tell the noun `file` from the verb, in a termbase and in an English string."""

import re

from hf_lexrel.audit.checks.term_matching import Span

NOUN, VERB = "n", "v"  # as the ids of synsets end

_LABEL = r"part[ _-]?of[ _-]?speech|pos|word[ _-]?class"
_NAMES = {"n": NOUN, "noun": NOUN, "v": VERB, "verb": VERB}
_BEFORE_A_NOUN = re.compile(r"\b(an?|the|your|my|no|each|every|another) $")
# `to` is not among them, since `Save to file` has a noun.
_BEFORE_A_VERB = re.compile(r"(\b(please|will|can|cannot|must|should|(do|could|will) not)|(do|ca|could|wo)n['’]t) $")
_AFTER_A_VERB = re.compile(r" (an?|the|this|these|your|my|all) \w")


def stated_class(header: list[str], cells: list[str]) -> str:
    """From a table's column, or from the fields that TBX's entries list. Empty if it is neither, or not stated."""
    text = "; ".join(f"{name.strip()}: {cell.strip()}" for name, cell in zip(header, cells, strict=False))
    stated = re.findall(rf"\b(?:{_LABEL}): (\w+)", text.lower())
    return _NAMES.get(stated[0], "") if len(set(stated)) == 1 else ""


def class_in_english(term: str, text: str, span: Span) -> str:
    """Of a term of one word, where its ending or its neighbours show it."""
    before, word, after = (part.lower() for part in (text[: span.start], text[slice(*span)], text[span.end :]))
    if " " in word:
        return ""
    if word != term.lower() and word.endswith(("ed", "ing")):
        return VERB
    if _BEFORE_A_NOUN.search(before):
        return NOUN
    is_a_command = not before.strip() and _AFTER_A_VERB.match(after)
    has_an_object = before.endswith(" to ") and _AFTER_A_VERB.match(after)
    return VERB if is_a_command or has_an_object or _BEFORE_A_VERB.search(before) else ""
