"""The letters behind a claim about sounds. An orthography may use any of them otherwise."""

import re
import unicodedata
from collections import Counter

import numpy as np
import regex

from hf_langvec.profile.evidence.records import MAX_LISTED_WORDS, Spelling
from hf_langvec.profile.linking.linked_text import ParallelText
from hf_langvec.profile.signals.spelling import CONSONANTS, VOWELS

MAX_LISTED_LETTERS = 8
MIN_WORDS, MIN_SHARE = 3, 0.005  # of the different words: rarer letters may come from loans and names
_TONE_MARKS = "[\u0300-\u0302\u0304\u030c]"
# Other scripts leave vowels out or put them out of order, so their letters do not show the shape of a syllable.
_ALPHABET = regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Greek}\p{Armenian}\p{Georgian}\p{Hangul}]")
_SYLLABLE_SHAPES = ("P_COMPLEX_ONSETS", "P_CODAS", "P_COMPLEX_CODAS")
# Patterns over decomposed words. V is a vowel and C a consonant.
_PATTERNS = {
    "P_VOICE": "[bdgvz]",
    "P_VOICED_PLOSIVES": "(?<![mn])[bdg]",
    "P_VOICED_FRICATIVES": "zh|gh|dh|[vzʒɣðβ]",
    "P_EJECTIVES": "(?:ts|tz|ch|tl|[ptkq])'",
    "P_IMPLOSIVES": "[ɓɗƴ]|b'|'[bd]",
    "P_GLOTTALIZED_RESONANTS": "'[mnlwy]",
    "P_UVULARS": "q(?!u[ei])",
    "P_UVULAR_STOPS": "q(?!u[ei])",
    "P_LATERALS": "[lł]",
    "P_LATERAL_L": "l",
    "P_LATERAL_OBSTRUENTS": "tl|hl|lh|[łɬ]",
    "P_NASAL_VOWELS": "V[\u0303\u0328]",
    "P_FRONT_ROUND_VOWELS": "[ou]\u0308|[øœ]",
    "P_BILABIALS": "[pbm]",
    "P_FRICATIVES": "sh|(?<!t)[sz]|[fvʃʒ]",
    "P_NASALS": "[mnŋɲ]",
    "P_LABIAL_VELARS": "kp|gb",
    "P_CLICKS": "[ǀǁǂǃʘ]",
    "P_TH": "th|dh|[þðθ]",
    "P_TONE": f"V{_TONE_MARKS}|[¹²³⁴⁵]",
    "P_VELAR_NASAL": "ng|ŋ",
    "P_VELAR_NASAL_INITIAL": "^(?:ng|ŋ)(?=V)",
    "P_COMPLEX_ONSETS": "^(?:[pbtdkgcf][lr]|s[ptk]r?)",
    "P_CODAS": "C$",
    "P_COMPLEX_CODAS": "[lrnmsk][ptkds]$",
    "P_LONG_VOWELS": "(V)\\1|V[:\u0304]",
}


def find_spellings(text: ParallelText) -> dict[str, Spelling]:
    """By feature, where enough words have its letters. Han characters show no sounds."""
    translation, spellings = text.translation, {}
    words = [] if translation.is_han else text.native_words.tolist()
    decomposed = [unicodedata.normalize("NFD", translation.spellings[word]) for word in words]
    lines, starts = "\n".join(decomposed), np.cumsum([len(word) + 1 for word in decomposed])
    hides_vowels = 2 * sum(not _ALPHABET.search(translation.words[word]) for word in words) > len(words)
    for feature, pattern in _PATTERNS.items():
        if hides_vowels and feature in _SYLLABLE_SHAPES:
            continue
        matches = list(re.finditer(pattern.replace("V", VOWELS).replace("C", CONSONANTS), lines, re.MULTILINE))
        holders = np.searchsorted(starts, [match.start() for match in matches], side="right").tolist()
        found = dict.fromkeys(zip(holders, (match[0] for match in matches), strict=True))
        if len(set(holders)) >= max(MIN_WORDS, MIN_SHARE * len(words)):
            letters = Counter(unicodedata.normalize("NFC", letter) for _, letter in found).most_common(
                MAX_LISTED_LETTERS
            )
            examples = [translation.words[words[holder]] for holder in list(dict.fromkeys(holders))[:MAX_LISTED_WORDS]]
            spellings[feature] = Spelling(feature, letters, examples)
    return spellings
