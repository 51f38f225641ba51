"""Signals from spelling: letters and their sequences for the sound system, and basic words for kinship."""

import re
import unicodedata

import numpy as np
from anyascii import anyascii

from hf_langvec.profile.linking.linked_text import ParallelText
from hf_langvec.profile.linking.ngrams import hash_ngrams
from hf_langvec.profile.ragged import pair_keys, rank_in_group

NGRAM_BUCKETS = 2048
SOUND_BUCKETS = 32
MAX_SOUNDS = 7  # compared at the start of a basic word
MIN_BASIC_WORD_STRENGTH = 0.2  # of its links
RATE_UNIT = 0.001  # rates are counted in a thousand characters

_LETTERS = "abcdefghijklmnopqrstuvwxyz'-:ŋɲɛɔəǝɨʉɩɪʋʊɓɗɖƴɣʃʒʔæøʌßłđ"
_SEQUENCES = """ng ny gn nh ch sh zh th dh kh gh ph bh ts tz dz dj tx tl hl lh ll rr kp gb kw gw qu mb nd nj mw bw pw
ky gy hw hm hn k' t' p' q' ch' ts' b' 'b 'd 'm 'n 'w 'y aa ee ii oo uu ai au ei ou ae oe eu tt kk pp ss mm nn"""
# Patterns apply to decomposed words, each with a space at both ends; V is a vowel with its accents, C a consonant.
_PATTERNS = {
    **{sequence: re.escape(sequence) for sequence in [*_LETTERS, *_SEQUENCES.split()]},
    **{letter: unicodedata.normalize("NFD", letter) for letter in "ñäëïöüšžčç"},
    "acute": "\u0301",
    "grave": "\u0300",
    "circumflex": "\u0302",
    "caron": "V\u030c",
    "macron": "\u0304",
    "nasal_vowel": "V[\u0303\u0328]",
    "underline": "[\u0331\u0332]",
    "dot_below": "\u0323",
    "tone": "[a-z][1-5¹²³⁴⁵]",
    "initial_ng": " (?:ŋ|ng)V",
    "final_ng": "(?:ŋ|ng) ",
    "plain_c": "c[^h]",
    "plain_g": "[^n]g",
    "plain_h": "[ aeiou]h",
    "plain_b": "[^m]b",
    "plain_d": "[^n]d",
    "final_vowel": "V[\u0300-\u036f]* ",
    "initial_vowel": " V",
    "final_consonant": "C ",
    "final_stop": "[ptkbdg] ",
    "final_cluster": "C[ptkds] ",
    "initial_cluster": " C[lr]",
    "initial_s_cluster": " s[ptk]",
    "two_consonants": "CC",
    "three_consonants": "CCC",
    "two_vowels": "VV",
    "reduplication": r"([a-z]{3})-?\1",
}
VOWELS, CONSONANTS = "[aeiouɛɔəǝɨʉɩɪʊæøʌ]", "[bcdfghjklmnpqrstvxzŋɲɓɗɖɣʃʒ]"
# Sounds that often replace each other between related languages count as one.
_SOUND_CLASSES = str.maketrans("bfvdgqcxzjleo", "ppwtkkksssriu", "h'-:`")


def spelling_signals(text: ParallelText) -> tuple[dict[str, float], np.ndarray]:
    """The log rates of chosen letters and patterns, and the rates of hashed 2- and 3-grams."""
    words = " " + "  ".join(text.translation.spellings[word] for word in text.native_words) + " "
    plain = words.translate({ord(letter): anyascii(letter).lower().replace(" ", "") for letter in set(words) - {" "}})
    words = unicodedata.normalize("NFD", plain if text.translation.is_han else words)
    letters = {}
    for name, pattern in _PATTERNS.items():
        count = len(re.findall(pattern.replace("V", VOWELS).replace("C", CONSONANTS), words))
        letters[name] = float(np.log1p(count / len(words) / RATE_UNIT))
    romanised = sum(text.translation.words[word] != text.translation.spellings[word] for word in text.native_words)
    letters["romanised"] = romanised / max(len(text.native_words), 1)
    hashes = hash_ngrams(plain.split(), (2, 3)).hashes
    counts = np.bincount((hashes % np.uint64(NGRAM_BUCKETS)).astype(np.int64), minlength=NGRAM_BUCKETS)
    return letters, np.sqrt(counts / max(len(hashes), 1))


def vocabulary_signals(text: ParallelText, lemmas: np.ndarray) -> np.ndarray:
    """(lemmas, SOUND_BUCKETS): which sound sequences the usual translation of each lemma number holds."""
    translation, best = text.translation, text.links.best
    row_of = np.full(len(text.english.lemma_names) + 1, -1)
    row_of[lemmas] = np.arange(len(lemmas))  # a lemma that the text lacks is numbered -1, and lands in the extra place
    sources = np.flatnonzero((row_of[text.english.lemmas] >= 0) & (best.strengths > MIN_BASIC_WORD_STRENGTH))
    sources = sources[~text.is_copied[translation.tokens[best.targets[sources]]]]
    rows, words = row_of[text.english.lemmas[sources]], translation.tokens[best.targets[sources]]
    _, first, counts = np.unique(pair_keys(rows, words), return_index=True, return_counts=True)
    by_count = first[np.lexsort((-counts, rows[first]))]
    usual = by_count[rank_in_group(rows[by_count]) == 0]
    sounds = [anyascii(translation.spellings[word]).lower().translate(_SOUND_CLASSES) for word in words[usual]]
    grams = hash_ngrams([re.sub(r"(.)\1+", r"\1", word)[:MAX_SOUNDS] for word in sounds], (2, 3))
    grams = grams.where((grams.sizes == 3) == (grams.offsets == 0))  # a 3-gram at the word's start, 2-grams elsewhere
    table = np.zeros((len(lemmas), SOUND_BUCKETS))
    table[rows[usual][grams.words], (grams.hashes % np.uint64(SOUND_BUCKETS)).astype(np.int64)] = 1
    sizes = table.sum(axis=1, keepdims=True)
    return (table - sizes / SOUND_BUCKETS) / np.sqrt(np.maximum(sizes, 1))
