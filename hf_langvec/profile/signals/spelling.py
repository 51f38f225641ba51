"""Signals from spelling: letters and their sequences for the sound system, and basic words for kinship."""

import re
import unicodedata

import numpy as np
from anyascii import anyascii

from hf_langvec.profile.english.text import EnglishText
from hf_langvec.profile.linking.alignment import Links
from hf_langvec.profile.linking.foreign_text import Translation
from hf_langvec.profile.linking.ngrams import hash_ngrams
from hf_langvec.profile.ragged import rank_in_group

NGRAM_BUCKETS = 2048
SOUND_BUCKETS = 32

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
_VOWELS, _CONSONANTS = "[aeiouɛɔəǝɨʉɩɪʊæøʌ]", "[bcdfghjklmnpqrstvxzŋɲɓɗɖɣʃʒ]"
# Sounds that often replace each other between related languages count as one.
_SOUND_CLASSES = str.maketrans("bfvdgqcxzjleo", "ppwtkkksssriu", "h'-:`")


def _native_words(english: EnglishText, links: Links, translation: Translation) -> np.ndarray:
    """The words that are no names, since names keep foreign letters; at most the 4,000 commonest."""
    names = links.targets[english.has_tag("P") & (links.strengths[:, 0] > 0.4), 0]
    as_name = np.bincount(translation.tokens[names], minlength=len(translation.words))
    native = np.flatnonzero(as_name <= 0.5 * translation.counts)
    return native[np.argsort(-translation.counts[native], kind="stable")[:4000]]


def spelling_signals(
    english: EnglishText, links: Links, translation: Translation
) -> tuple[dict[str, float], np.ndarray]:
    """The log rates of chosen letters and patterns, and the rates of hashed 2- and 3-grams."""
    words = [translation.spellings[word] for word in _native_words(english, links, translation)]
    text = " " + "  ".join(words) + " "
    plain = text.translate({ord(letter): anyascii(letter).lower().replace(" ", "") for letter in set(text) - {" "}})
    text = unicodedata.normalize("NFD", plain if translation.han_share > 0.2 else text)
    letters = {}
    for name, pattern in _PATTERNS.items():
        count = len(re.findall(pattern.replace("V", _VOWELS).replace("C", _CONSONANTS), text))
        letters[name] = float(np.log1p(count / len(text) / 0.001))
    letters["romanised"] = float(np.mean(np.array(translation.words[:200]) != translation.spellings[:200]))
    hashes = hash_ngrams(plain.split(), (2, 3)).hashes
    counts = np.bincount((hashes % np.uint64(NGRAM_BUCKETS)).astype(np.int64), minlength=NGRAM_BUCKETS)
    return letters, np.sqrt(counts / max(len(hashes), 1))


def vocabulary_signals(english: EnglishText, links: Links, translation: Translation, lemmas: np.ndarray) -> np.ndarray:
    """(lemmas, SOUND_BUCKETS): which sound sequences the usual translation of each lemma number holds."""
    rows = np.full(len(english.lemma_names) + 1, -1)
    rows[lemmas] = np.arange(len(lemmas))  # -1, a lemma that the text lacks, lands in the spare last place
    sources = np.flatnonzero((rows[english.lemmas] >= 0) & (links.strengths[:, 0] > 0.2))
    pairs = rows[english.lemmas[sources]] << 32 | translation.tokens[links.targets[sources, 0]]
    pairs, counts = np.unique(pairs, return_counts=True)
    pairs = pairs[np.lexsort((-counts, pairs >> 32))]
    pairs = pairs[rank_in_group(pairs >> 32) == 0]
    sounds = [anyascii(translation.spellings[word]).lower().translate(_SOUND_CLASSES) for word in pairs & 0xFFFFFFFF]
    grams = hash_ngrams([re.sub(r"(.)\1+", r"\1", word)[:7] for word in sounds], (2, 3))
    grams = grams.where((grams.sizes == 3) == (grams.offsets == 0))  # the opening three, then pairs
    table = np.zeros((len(lemmas), SOUND_BUCKETS))
    table[(pairs >> 32)[grams.words], (grams.hashes % np.uint64(SOUND_BUCKETS)).astype(np.int64)] = 1
    sizes = table.sum(axis=1, keepdims=True)
    return (table - sizes / SOUND_BUCKETS) / np.sqrt(np.maximum(sizes, 1))
