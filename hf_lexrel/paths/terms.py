"""Find terms in a parsed sentence, by lemma or by form, whether they span one word or several."""

import re
from collections.abc import Iterable

from hf_lexrel.paths.conllu import Sentence
from hf_lexrel.paths.store import term_key

# No space counts beside a hyphen or an apostrophe, nor in Thai, Lao, Burmese, Khmer, Japanese or Chinese:
# there the tokeniser's choices would decide whether a term is found.
_UNSPACED = "-'\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U000323af"
_IDLE_SPACE = re.compile(f"(?<=[{_UNSPACED}]) | (?=[{_UNSPACED}])")
_SPELLING = str.maketrans({"_": " ", "\u2019": "'", "\u200c": None, "\u200d": None})


def match_key(text: str) -> str:
    """What a term and the words of a sentence must share to match."""
    if text.isascii() and text.isalnum():
        return text.lower()
    return _IDLE_SPACE.sub("", term_key(text.translate(_SPELLING)))


class TermFinder:
    def __init__(self, terms: Iterable[str]) -> None:
        self._keys = set(map(match_key, terms)) - {""}
        self._prefixes = {key[:end] for key in self._keys for end in range(1, len(key))}

    def find(self, sentence: Sentence) -> dict[str, list[range]]:
        """The positions of each occurrence, by `match_key` of the term."""
        spellings = [
            (match_key(form),) if form == lemma else tuple(dict.fromkeys((match_key(form), match_key(lemma))))
            for form, lemma in zip(sentence.forms, sentence.lemmas, strict=True)
        ]
        found: dict[str, list[range]] = {}
        for start, texts in enumerate(spellings):
            end = start + 1
            while texts:
                for text in texts:
                    if text in self._keys:
                        found.setdefault(text, []).append(range(start, end))
                if end == len(spellings):
                    break
                texts = tuple(
                    dict.fromkeys(
                        _IDLE_SPACE.sub("", f"{text} {word}")
                        for text in texts
                        if text in self._prefixes
                        for word in spellings[end]
                    )
                )
                end += 1
        return found
