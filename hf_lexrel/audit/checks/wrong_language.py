"""A translation in another language or script than its list."""

from collections.abc import Iterator

import regex

from hf_crosslingual.languages import base_language, language_name
from hf_lexrel.audit.checks.problems import Problem, TermPair
from hf_lexrel.audit.checks.shared_senses import shared_senses
from hf_lexrel.audit.checks.usage import Usage
from hf_lexrel.audit.checks.word_lists import COMMON, has_rare_words, likelihoods, list_name, scripts_of, tag_of_list
from hf_lexrel.audit.checks.wording import folded_words, prose, scripts, without_shortcut, words
from hf_lexrel.lexicon.senses import load_lexicon

_RARE = 1.0  # the frequency granted to a word that a list lacks
_FAMILIAR = 3.3  # some word must be rarer than this. Lists hold the commonest foreign words too
_LEAD = 2.0  # another language must make the words 100 times as likely
_LEAD_FOR_EACH_WORD = 1.0
_TELLING_LENGTH = 6
_OWN_AFTER = 3  # a word in this many of the list's translations is the list's own
_MAX_WORDS = 30
_ABBREVIATION = regex.compile(r"\b\w{1,8}\.(?!\.)|(?<=\p{Lu}[:'-])\w+")  # and the ending of one: `GLPK:hon`


def _is_usual(script: str, pair: TermPair, usage: Usage) -> bool:
    """A list may be in a script that is not its language's commonest, as Serbian in Latin letters."""
    count = usage.scripts[script]
    return script in scripts_of(pair.y_language) or (count >= 5 and count >= 0.2 * usage.pairs)


def _own_frequency(word: str, usage: Usage) -> float:
    floor = _RARE if has_rare_words(usage.list_name) else COMMON - 1
    is_own = usage.in_translations[word.lower()] >= _OWN_AFTER
    return max(usage.frequency.get(word.lower(), 0.0), _FAMILIAR if is_own else floor)


def _own_words(pair: TermPair) -> list[str]:
    """Abbreviations, and words copied from the source, belong to no language."""
    sources = folded_words(pair.x)
    text = pair.y if pair.x.endswith(".") and len(sources) > 3 else _ABBREVIATION.sub("", without_shortcut(pair.y))
    return [word for word in words(text)[:_MAX_WORDS] if word.casefold() not in sources and not word.isupper()]


def _is_its_word_in(other: str, pair: TermPair) -> bool:
    """Whether the lexicon has the translation as the source's word in the other language, and not in the list's own."""
    lexicon, (source, target) = load_lexicon(), map(base_language, pair.languages)
    if other == source or target not in lexicon.languages or not shared_senses(pair.x, pair.y, (source, other), 0):
        return False
    return not any(entry.synset for entry in lexicon.table.under_key(lexicon.key(pair.y), target))


def check_wrong_language(pair: TermPair, usage: Usage) -> Iterator[Problem]:
    own = _own_words(pair)
    used = scripts("".join(own))
    if not pair.y_language or used.total() < (2 if "Hani" in used else 4):
        return
    expected = language_name(pair.y_language)
    if not any(_is_usual(script, pair, usage) for script in used):
        # Latin letters in other scripts' lists are often a name or a command.
        sure = "Latn" not in used or (len(own) * 2 >= len(words(pair.y)) and scripts(prose(pair.y)).keys() == {"Latn"})
        yield Problem("wrong language", f"The translation is not in the script of {expected}.", sure)
    elif usage.list_name and 2 * len(own) >= len(words(pair.y)[:_MAX_WORDS]):
        own = [word for word in own if len(word) > 1]
        frequencies = [_own_frequency(word, usage) for word in own]
        if not any(len(word) > 3 and frequency < _FAMILIAR for word, frequency in zip(own, frequencies, strict=True)):
            return
        bar = sum(frequencies) + max(_LEAD, _LEAD_FOR_EACH_WORD * len(own))
        by_language = likelihoods(own, _RARE)
        best = max(by_language, key=by_language.__getitem__, default=None)
        if best and best != usage.list_name and by_language[best] >= bar:
            if shared_senses(pair.x, pair.y, pair.languages):  # German `Quitte` is far commoner in French
                return
            # One word may be a loanword, or the same in two languages by chance.
            is_doubtful = len(own) == 1 and (best == list_name(pair.x_language) or len(own[0]) < _TELLING_LENGTH)
            is_doubtful = is_doubtful and not _is_its_word_in(best, pair)
            message = f"The translation seems to be in {language_name(tag_of_list(best, pair.y))}, not {expected}."
            yield Problem("wrong language", message, sure=not is_doubtful)
