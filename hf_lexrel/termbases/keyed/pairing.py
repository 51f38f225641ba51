"""Give each string of a keyed catalogue its source, and list the sources that have no string yet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from hf_crosslingual.languages import base_language, tags_match
from hf_crosslingual.text import tidy
from hf_lexrel.termbases.entries import Category
from hf_lexrel.termbases.keyed.strings import KeyedFile, KeyedString, joined
from hf_lexrel.termbases.keyed.trees import with_plurals
from hf_lexrel.termbases.plural_categories import CATEGORIES, counts_by_category

_SHORTCUT_KEY = re.compile(r"\.(access|command)key$|\.mnemonic$", re.IGNORECASE)

_Messages = dict[str, list[KeyedString]]  # the forms of each, by its key


class Pair(NamedTuple):
    source: KeyedString
    target: KeyedString  # with no line, if the file lacks it
    other_source: KeyedString | None = None  # of a plural form: the singular or the plural, whichever `source` is not
    category: Category | None = None


def _messages(strings: Iterable[KeyedString]) -> _Messages:
    """Of two strings with one key, programs take the last."""
    messages: _Messages = {}
    for string in {(string.key, string.form): string for string in strings}.values():
        messages.setdefault(joined(string.key), []).append(string)
    return messages


def _source_of(form: str, sources: list[KeyedString]) -> KeyedString:
    """A form that the source language lacks, such as Polish `few`, translates its `other`."""
    outer, _, last = form.rpartition(".")
    forms = {source.form: source for source in sources}
    older_singular = "" if last in ("0", "one") and "plural" in forms else None  # i18next's `file` beside `file_plural`
    names = [form, older_singular, f"{outer}.other", outer or None, last, "other", "plural", ""]
    return next((forms[name] for name in names if name in forms), sources[-1])


def _pairs_of_message(sources: list[KeyedString], targets: list[KeyedString], framework: str) -> Iterator[Pair]:
    is_counted = any(source.is_plural for source in sources)
    for target in targets:
        source = _source_of(target.form, [one for one in sources if one.key == target.key] or sources)
        if not (target.is_plural or (is_counted and target.form in ("", "other"))):
            yield Pair(source, target)
            continue
        outer, dot, name = target.form.rpartition(".")
        plural, singular = (_source_of(outer + dot + form, sources) for form in ("other", "one"))
        siblings = [one.form.removeprefix(outer + dot) for one in targets if one.form.rpartition(".")[0] == outer]
        # Fluent's default variant stands in for any that is left out.
        lists_them = framework != "fluent" and siblings[0] == name and set(siblings) <= set(CATEGORIES)
        category = Category(
            "other" if name == "plural" else name,
            has_plural_source=source is plural,
            count_name=target.count_name or source.count_name,
            of_message=tuple(siblings) if lists_them else (),
            place=int(name) if framework == "qt" else None,
        )
        yield Pair(source, target, singular if source is plural else plural, category)


def _untranslated(sources: list[KeyedString], label: str, language: str) -> list[KeyedString]:
    """Of the source's plural forms, those that this language has."""
    own = counts_by_category(language)
    unused = set(CATEGORIES) - {*own, "other"} if own else set()
    needed = (source for source in sources if source.form.rpartition(".")[2] not in unused and _is_own_text(source))
    return [replace(source, raw="", line=0, write=None, approve=None, fault="", language=label) for source in needed]


def _is_own_text(source: KeyedString) -> bool:
    """An alias needs no translation. A key that serves as its own text has no line."""
    return bool(source.write) or not source.line


@dataclass(frozen=True)
class Sources:
    """What a catalogue is paired with. Of two strings with one key, the later counts."""

    strings: Sequence[KeyedString]
    language: str
    framework: str
    target_languages: dict[str, str]  # the standard tag of each that is audited, by the catalogue's own label
    stems: frozenset[str] = frozenset()  # the keys of plural messages, in JSON and YAML
    is_overridden: bool = False  # the catalogue need only hold what differs from another

    @cached_property
    def _by_key(self) -> _Messages:
        return _messages(with_plurals(self.strings, self.stems))

    def strings_of(self, file: KeyedFile) -> list[KeyedString]:
        return with_plurals(file.strings, self.stems)

    def unpaired(self, file: KeyedFile) -> list[KeyedString]:
        """The strings whose keys have no source."""
        return [string for string in self.strings_of(file) if string.raw and joined(string.key) not in self._by_key]

    def pairs(self, file: KeyedFile) -> list[Pair]:
        """In the order of the file, and then what it lacks."""
        sources, strings = self._by_key, self.strings_of(file)
        pairs: list[Pair] = []
        for label, language in self.target_languages.items():
            targets = _messages(string for string in strings if string.language == label)
            for key, own in targets.items():
                found = _pairs_of_message(sources[key], own, self.framework) if key in sources else ()
                pairs += [pair for pair in found if pair.target.write]
            if not self._may_lack_keys(language):
                for own in (own for key, own in sources.items() if key not in targets):
                    pairs += _pairs_of_message(own, _untranslated(own, label, language), self.framework)
        pairs = [pair for pair in pairs if tidy(pair.source.raw) and not _SHORTCUT_KEY.search(pair.target.id)]
        return sorted(pairs, key=lambda pair: (not pair.target.line, pair.target.line))

    def _may_lack_keys(self, language: str) -> bool:
        """A regional catalogue falls back on its language."""
        others = [other for other in self.target_languages.values() if len(other) < len(language)]
        is_regional = any(tags_match(other, language) for other in others)
        return self.is_overridden or is_regional or base_language(language) == base_language(self.language or "en")
