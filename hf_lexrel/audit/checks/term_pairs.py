"""The pairs of terms by which an entry is judged: one, or one for each combination of its synonyms."""

import re
from itertools import product

from hf_crosslingual.text import tidy
from hf_lexrel.audit.checks.formats.message import native_codes
from hf_lexrel.audit.checks.problems import TermPair
from hf_lexrel.audit.checks.wording import prose
from hf_lexrel.termbases.entries import GlossaryEntry
from hf_lexrel.termbases.inline import expand_tags

_CONTEXT_IN_MSGID = re.compile(r"[\w :'-]*\w\|+(?=[^|\s][^|]*$)")  # GLib's `paper size|Letter`


def term_pairs(entry: GlossaryEntry) -> list[TermPair]:
    """None for an entry with an empty side."""
    source, translation = _judged_sides(entry)
    terms = product(entry.x_synonyms or [source], entry.y_synonyms or [translation]) if entry.x and entry.y else ()
    return [TermPair(x, y, *entry.languages, entry.x_context, entry.y_context, entry.other_form) for x, y in terms]


def _judged_sides(entry: GlossaryEntry) -> tuple[str, str]:
    """x and y, without what only the program reads."""
    if entry.is_gettext and "|" not in entry.y and (context := _CONTEXT_IN_MSGID.match(entry.x)):
        return entry.x[context.end() :], entry.y
    if entry.framework == "java":  # `Don''t`. Suggestions are made from y, so it keeps its escapes.
        return entry.x.replace("''", "'"), entry.y
    # Native code that would pass for words or numbers, as RTF's `\lang1033` would, stays a tag.
    wordy = [tag for tag, element in native_codes(entry.inline).items() if any(map(str.isalnum, prose(element.text)))]
    if not wordy:
        return entry.x, entry.y
    others = {tag: entry.inline[tag] for tag in entry.inline.keys() - wordy}
    return tidy(expand_tags(entry.raw_x, others)), tidy(expand_tags(entry.raw_y, others))
