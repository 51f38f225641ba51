"""A source that was copied instead of translated. Names, commands and loanwords are rightly copied."""

from collections.abc import Iterator

import regex

from hf_crosslingual.languages import base_language
from hf_lexrel.audit.checks.problems import Problem, TermPair
from hf_lexrel.audit.checks.shared_senses import shared_senses
from hf_lexrel.audit.checks.usage import Usage
from hf_lexrel.audit.checks.word_lists import as_listed, common_words, has_rare_words, list_name, scripts_of
from hf_lexrel.audit.checks.wording import bare, prose, words

_CODE = regex.compile(r"[=<>\[\]{}|\\@#*_]|\w[.:;]\w|\p{L}\d|^\w+-\w+-[\w-]+$|(?:^|\s)[-/]")
_ARGUMENT = regex.compile(r" <\w+>$")  # as in `git describe <blob>`
_FOREIGN_BY = 1.3  # a loanword is about as common as at home. Other words are 20 times rarer, or more
_TRANSLATED_OFTEN = 3


def _is_foreign(word: str, pair: TermPair, usage: Usage) -> bool:
    """Whether this is an ordinary word of the source language that the target language does not use."""
    source, translated = list_name(pair.x_language), usage.translated[word.lower()]
    at_home = common_words(source).get(as_listed(word, source), 0.0) if source else 0.0
    if source and usage.list_name:
        abroad = max(usage.frequency.get(word.lower(), 0.0), 1.5 if has_rare_words(usage.list_name) else 2.5)
        return at_home - abroad >= (_FOREIGN_BY / 2 if translated >= _TRANSLATED_OFTEN else _FOREIGN_BY)
    in_other_script = all(pair.languages) and scripts_of(pair.x_language).isdisjoint(scripts_of(pair.y_language))
    return translated >= _TRANSLATED_OFTEN or (in_other_script and at_home > 0 and (word.islower() or translated > 0))


def _is_kept_elsewhere(word: str, usage: Usage) -> bool:
    kept = usage.kept[word.lower()]
    return kept > 0 and 4 * kept >= usage.translated[word.lower()]


def check_untranslated(pair: TermPair, usage: Usage) -> Iterator[Problem]:
    if bare(pair.x) != bare(pair.y) or (pair.x_language and len(set(map(base_language, pair.languages))) == 1):
        return
    copied = [word for word in words(pair.y) if len(word) > 2]
    foreign = [word for word in copied if word[1:].islower() and _is_foreign(word, pair, usage)]
    if not foreign or 2 * len(foreign) < len(copied) or _CODE.search(prose(pair.x)) or _ARGUMENT.search(pair.x):
        return
    # `Red Hat` is a name, and `New Template` is not: the list translates its words elsewhere.
    met_elsewhere = sum(usage.translated[word.lower()] > 0 for word in copied)
    if len(copied) > 1 and all(word[0].isupper() for word in copied) and 3 * met_elsewhere < 2 * len(copied):
        return
    sure = any(len(word) > 3 and not _is_kept_elsewhere(word, usage) for word in foreign)
    # A dictionary may have the copy as the right word, as German has `Information`.
    sure = sure and not shared_senses(bare(pair.x), bare(pair.y), pair.languages)
    yield Problem("untranslated", "The translation is a copy of the source.", sure)
