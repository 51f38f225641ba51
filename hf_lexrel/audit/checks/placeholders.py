"""Placeholders and markup, which a translation must keep: `%s`, `%(name)s`, `{0}`, `$HOME`, `<b>`."""

from collections import Counter
from collections.abc import Iterator

import regex

from hf_lexrel.audit.checks.problems import Problem, TermPair, quoted

PLACEHOLDER = regex.compile(
    r"""
      %% | ~%                                           # a percent sign, and Lisp's line break
    | %(?P<name>\(\w+\))?(?:\d+\$)?[-+\#0'I]{0,3}(?:\d{1,3}|\*(?:\d+\$)?)?(?:\.(?:\d{1,3}|\*(?:\d+\$)?)?)?
        (?P<type>(?:hh|ll|[hlLqjzt])?[diouxXeEfgGcsSpr@]|<PRI\w+>)
    | %L?[1-9](?!\d)                                    # Qt
    | [$%]?\{\{?\ ?(?P<field>[\w.$]{0,60})(?:[:!][^{}]{0,30})?\ ?\}\}?
    | \$[A-Za-z_]\w+ | \$\(\w+\)
    """,
    regex.VERBOSE,
)
TAG = regex.compile(r"<(?P<closing>/?)(?P<name>[A-Za-z][\w:.-]*+)(?P<attributes>\s[^<>]*=[^<>]*?)?\s*+(?P<empty>/?)>")

# Help texts translate `<file>`, so a tag that is never closed counts only if it is one of these.
_LONE_TAGS = ("hr", "img", "p", "li", "b", "i", "u")
_DATE_FORMAT = regex.compile(r"%[-_]?[aAbBHjmMTyYZ](?![a-z]{2})")  # each language has its own order and fields
_CHOICE = regex.compile(r"\{\s*(\w+)\s*,\s*(?:plural|select|selectordinal|number|date|time)\b")  # ICU


def _key(match: regex.Match[str]) -> str:
    """Position and width may change in a translation: `%2$-8s` is `%s`."""
    if match["type"]:
        return "%" + (match["name"] or "") + regex.sub("i$", "d", match["type"])
    return match[0] if match["field"] is None else "{" + match["field"] + "}"


def _placeholders(text: str) -> list[str]:
    if choices := _CHOICE.findall(text):  # the braces inside hold text
        return ["{" + name + "}" for name in dict.fromkeys(choices)]
    matches = [match for match in PLACEHOLDER.finditer(text) if match[0] not in ("%%", "~%")]
    # One that has a name or a number may be repeated.
    repeatable = dict.fromkeys(match[0] for match in matches if _can_move(match[0]))
    return [_key(match) for match in matches if not _can_move(match[0]) or repeatable.pop(match[0], False) is None]


def _can_move(placeholder: str) -> bool:
    return bool(regex.search(r"[($]|\{.*\w|^%L?\d$", placeholder))


def _difference(kind: str, expected: list[str], found: list[str]) -> Problem | None:
    if expected == found:
        return None
    missing, added = Counter(expected) - Counter(found), Counter(found) - Counter(expected)
    parts = [f"lacks {quoted(missing)}"] * bool(missing) + [f"adds {quoted(added)}"] * bool(added)
    return Problem(kind, f"The translation {' and '.join(parts)}.", sure=True) if parts else None


def _fits_a_plural_form(pair: TermPair, found: list[str]) -> bool:
    """A form may follow either source, and one that stands for a single count may spell it out."""
    for source in (pair.x, pair.other_form):
        expected = Counter(_placeholders(source))
        missing = list((expected - Counter(found)).elements())
        if not Counter(found) - expected and len(missing) <= 1 and "%s" not in missing[: len(expected) - 1]:
            return True
    return False


def check_placeholders(pair: TermPair) -> Iterator[Problem]:
    if _DATE_FORMAT.search(pair.x):
        return
    expected, found = _placeholders(pair.x), _placeholders(pair.y)
    if not expected and "%" in pair.x:  # a percentage, which Turkish writes as %5 and German joins to words
        return
    if pair.other_form and _fits_a_plural_form(pair, found):
        return
    if problem := _difference("placeholders", expected, found):
        yield problem._replace(suggestion=_with_the_right_name(pair, expected, found))
    elif expected != found and not any(_can_move(match[0]) for match in PLACEHOLDER.finditer(pair.y)):
        message = f"The placeholders have changed places, from {quoted(expected)}. Number them, as in %2$s."
        yield Problem("placeholders", message, sure=True)


def _with_the_right_name(pair: TermPair, expected: list[str], found: list[str]) -> str:
    missing, added = set(expected) - set(found), set(found) - set(expected)
    if not len(missing) == len(added) == 1:
        return ""
    right = next((match[0] for match in PLACEHOLDER.finditer(pair.x) if _key(match) in missing), "")
    return PLACEHOLDER.sub(lambda match: right if _key(match) in added else match[0], pair.y) if right else ""


def check_markup(pair: TermPair) -> Iterator[Problem]:
    sides = [list(TAG.finditer(text)) for text in (pair.x, pair.y)]
    real = {tag["name"] for tags in sides for tag in tags if tag["closing"] or tag["attributes"] or tag["empty"]}
    real.discard("br")  # translators break lines where they need to
    expected, found = (
        [f"<{tag['closing']}{tag['name'].lower()}>" for tag in tags if tag["name"] in real or tag["name"] in _LONE_TAGS]
        for tags in sides
    )
    if problem := _difference("markup", expected, found):
        yield problem
