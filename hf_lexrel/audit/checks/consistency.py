"""One source with several translations, and the reverse. Either may be meant, so neither flags an entry."""

from collections.abc import Iterable, Iterator

from hf_lexrel.audit.checks.problems import Problem, TermPair, quoted
from hf_lexrel.audit.checks.wording import bare

_MOST = 6  # counterparts kept for one term, which bounds the work on a term that stands in every row
_DICTIONARY_SHARE, _DICTIONARY_SIZE = 0.25, 50

_Counterparts = dict[str, tuple[str, int]]  # by bare form: the term as written, and its line


class Consistency:
    """Terms of one row or concept are synonyms, and a source with two definitions has two senses."""

    def __init__(self, pairs: Iterable[tuple[TermPair, int]]) -> None:
        self._translations: dict[tuple[str, str], _Counterparts] = {}
        self._sources: dict[str, _Counterparts] = {}
        for pair, line in pairs:
            if not pair.other_form:
                x, y = bare(pair.x), bare(pair.y)
                _add(self._translations.setdefault((x, pair.x_context), {}), y, pair.y, line)
                _add(self._sources.setdefault(y, {}), x, pair.x, line)
        repeated = sum(len({line for _, line in found.values()}) > 1 for found in self._translations.values())
        # A dictionary is meant to list several translations.
        self._is_dictionary = repeated >= max(_DICTIONARY_SIZE, _DICTIONARY_SHARE * len(self._translations))

    def other_translations(self, pair: TermPair) -> list[str]:
        found = self._translations.get((bare(pair.x), pair.x_context), {})
        return [term for key, (term, _) in found.items() if key != bare(pair.y)]

    def check(self, pair: TermPair) -> Iterator[Problem]:
        if self._is_dictionary or pair.other_form:
            return
        x, y = bare(pair.x), bare(pair.y)
        if others := _elsewhere(self._translations.get((x, pair.x_context), {}), y):
            yield Problem("several translations", f"Elsewhere {quoted([pair.x])} is translated as {quoted(others)}.")
        if others := _elsewhere(self._sources.get(y, {}), x):
            yield Problem("several sources", f"Elsewhere {quoted([pair.y])} translates {quoted(others)}.")


def _add(counterparts: _Counterparts, key: str, term: str, line: int) -> None:
    if len(counterparts) < _MOST:
        counterparts.setdefault(key, (term, line))


def _elsewhere(counterparts: _Counterparts, key: str) -> list[str]:
    _, own_line = counterparts.get(key, ("", None))
    return [term for term, line in counterparts.values() if line != own_line]
