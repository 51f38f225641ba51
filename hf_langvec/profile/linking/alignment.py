"""Link English words to foreign ones with no training.

First each English lemma is matched with the foreign words and character n-grams whose occurrence over verses
correlates with its own; n-grams find a stem whatever its affixes. Then the matches compete inside each verse.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from hf_langvec.profile.english.text import EnglishText
from hf_langvec.profile.linking.foreign_text import Translation
from hf_langvec.profile.linking.ngrams import Ngrams, hash_ngrams
from hf_langvec.profile.ragged import group_maximum, ranges, rank_in_group, sort_by_group

MAX_LEMMAS = 1500
MIN_STRENGTH = 0.12
CANDIDATES = 3  # foreign tokens kept for an English one, since words repeat within a verse


@dataclass(frozen=True)
class Matches:
    """Which English lemmas each foreign word may translate; sorted by word, the strongest first."""

    words: np.ndarray
    lemmas: np.ndarray
    strengths: np.ndarray  # a discounted correlation, from 0 to 1
    begins: np.ndarray  # the matching characters of the word
    ends: np.ndarray


@dataclass(frozen=True)
class Links:
    """For each English token, (tokens, CANDIDATES): foreign tokens (-1: none), likeliest first, and matches."""

    targets: np.ndarray
    strengths: np.ndarray
    begins: np.ndarray
    ends: np.ndarray


def incidence(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """A matrix of ones at the given cells, however often each is named."""
    cells = rows.astype(np.int32), columns.astype(np.int32)
    matrix = sparse.csr_array((np.ones(len(rows), dtype=np.float32), cells), shape=shape)
    matrix.data[:] = 1
    return matrix


def _units(translation: Translation) -> tuple[Ngrams, np.ndarray]:
    """Occurrences of the n-grams and whole words that recur, and the number of each one's unit."""
    count = len(translation.words)
    grams = hash_ngrams(translation.spellings, (1, 2) if translation.han_share > 0.2 else (3, 4, 6))
    salts = np.random.default_rng(0).integers(1 << 62, size=count, dtype=np.uint64)
    whole = Ngrams(np.arange(count), np.zeros(count, dtype=np.int32), translation.lengths + 2, salts)
    grams = Ngrams(*(np.concatenate(parts) for parts in zip(grams, whole, strict=True)))
    distinct, units = np.unique(grams.hashes, return_inverse=True)
    # Units found in exactly the same words are interchangeable. Keeping the longest of each halves the work.
    fingerprints = np.zeros(len(distinct), dtype=np.uint64)
    np.add.at(fingerprints, units, salts[grams.words])
    sizes = np.zeros(len(distinct), dtype=np.int64)
    sizes[units] = grams.sizes
    frequencies = np.bincount(units, translation.counts[grams.words])
    # An n-gram adds nothing to a word that holds nearly all its occurrences, and a very common one is no stem.
    commonest = group_maximum(units, translation.counts[grams.words], len(distinct))
    useful = (commonest < 0.85 * frequencies) & (frequencies < max(0.25 * translation.verse_count, 200))
    useful[units[-count:]] = True
    recurring = np.flatnonzero(useful & (frequencies >= max(2, translation.verse_count**0.5 // 17)))
    recurring = recurring[np.argsort(-sizes[recurring], kind="stable")]
    kept = recurring[np.unique(fingerprints[recurring], return_index=True)[1]]
    numbers = np.full(len(distinct), -1)
    numbers[kept] = np.arange(len(kept))
    return grams.where(numbers[units] >= 0), numbers[units][numbers[units] >= 0]


def match_words(english: EnglishText, translation: Translation) -> Matches:
    verse_count, word_count = translation.verse_count, len(translation.words)
    grams, units = _units(translation)
    unit_count = units.max(initial=0) + 1
    by_verse = incidence(translation.verses, translation.tokens, (verse_count, word_count))
    unit_verses = by_verse @ incidence(grams.words, units, (word_count, unit_count))
    unit_verses.data[:] = 1

    is_word = ~english.has_tag(",")
    frequencies = np.bincount(english.lemmas[is_word], minlength=len(english.lemma_names))
    threshold = max(2, verse_count // 1000, np.sort(frequencies)[-MAX_LEMMAS:][0])
    counted = is_word & (frequencies[english.lemmas] >= threshold)
    lemma_verses = incidence(english.lemmas[counted], english.verses[counted], (len(frequencies), verse_count))

    shared = lemma_verses @ unit_verses
    floors = np.maximum(0.04 * lemma_verses.sum(axis=1), 2)  # a unit must cover some of the lemma's verses
    cells = np.flatnonzero(shared.data >= np.repeat(floors, np.diff(shared.indptr)))
    lemma = np.repeat(np.arange(len(floors)), np.diff(np.searchsorted(cells, shared.indptr)))
    unit, together = shared.indices[cells], shared.data[cells]
    lemma_share = (lemma_verses.sum(axis=1) / (verse_count + 1))[lemma]
    unit_share = (np.bincount(unit_verses.indices, minlength=unit_count) / (verse_count + 1)).astype(np.float32)[unit]
    # The phi coefficient, less what the best of thousands of units would reach by chance.
    chance = verse_count * lemma_share * unit_share
    spread = verse_count * np.sqrt(lemma_share * (1 - lemma_share) * unit_share * (1 - unit_share))
    strength = (together - chance - 1) / spread - 1.5 / np.float32(verse_count**0.5)
    best = group_maximum(lemma, strength, len(frequencies))
    good = strength > np.maximum(MIN_STRENGTH, 0.4 * best)[lemma]
    lemma, unit, strength = lemma[good], unit[good], strength[good]

    # From units to the words that hold them, keeping the best unit for each word and lemma.
    by_unit, unit_sizes = np.argsort(units, kind="stable"), np.bincount(units, minlength=unit_count)
    gram = by_unit[ranges((np.cumsum(unit_sizes) - unit_sizes)[unit], unit_sizes[unit])]
    lemma, strength = np.repeat(lemma, unit_sizes[unit]), np.repeat(strength, unit_sizes[unit])
    pairs = grams.words[gram].astype(np.int64) * len(frequencies) + lemma
    order = sort_by_group(pairs, strength)
    order = order[rank_in_group(pairs[order]) == 0]
    order = order[sort_by_group(grams.words[gram[order]], strength[order])]
    order = order[rank_in_group(grams.words[gram[order]]) < 6]
    grams = grams.where(gram[order])
    ends = np.minimum(grams.offsets + grams.sizes - 1, translation.lengths[grams.words])
    return Matches(grams.words, lemma[order], strength[order], np.maximum(grams.offsets - 1, 0), ends)


def _token_matches(translation: Translation, matches: Matches) -> tuple[np.ndarray, np.ndarray]:
    """Every (foreign token, match of its word), by token and falling strength."""
    bounds = np.searchsorted(matches.words, np.arange(len(translation.words) + 1))
    counts = np.diff(bounds)[translation.tokens]
    return np.repeat(np.arange(len(counts)), counts), ranges(bounds[translation.tokens], counts)


def _relative_positions(verses: np.ndarray, starts: np.ndarray) -> np.ndarray:
    return (np.arange(len(verses)) - starts[verses] + 0.5) / np.diff(starts)[verses]


def link_tokens(english: EnglishText, translation: Translation, matches: Matches) -> Links:
    lemma_count = len(english.lemma_names)
    token, match = _token_matches(translation, matches)
    # A slot is a lemma in a verse.
    slots, english_slots = np.unique(english.verses * lemma_count + english.lemmas, return_inverse=True)
    wanted = translation.verses[token] * lemma_count + matches.lemmas[match]
    slot = np.minimum(np.searchsorted(slots, wanted), len(slots) - 1)
    present = slots[slot] == wanted
    token, match, slot = token[present], match[present], slot[present]

    # A foreign word belongs to its strongest lemma. Others may keep another part of it (an affix), or a near tie.
    strength = matches.strengths[match]
    winner = match[np.arange(len(token)) - rank_in_group(token)]
    apart = (matches.ends[match] <= matches.begins[winner] + 1) | (matches.begins[match] >= matches.ends[winner] - 1)
    keep = apart | (strength >= 0.9 * matches.strengths[winner])
    keep &= strength >= 0.7 * group_maximum(slot[keep], strength[keep], len(slots))[slot]
    order = np.flatnonzero(keep)[np.argsort(slot[keep], kind="stable")]
    token, match, slot = token[order], match[order], slot[order]

    # Among repeated words, prefer the one at the same place in the verse. Each looks at a bounded number of rivals.
    sizes = np.bincount(slot, minlength=len(slots))
    counts = np.minimum(sizes[english_slots], 12)
    source = np.repeat(np.arange(len(english_slots)), counts)
    link = ranges((np.cumsum(sizes) - sizes)[english_slots], counts)
    place = _relative_positions(translation.verses, translation.starts)[token[link]]
    distance = np.abs(place - _relative_positions(english.verses, english.starts)[source])
    order = sort_by_group(source, matches.strengths[match[link]] * (1 - distance))
    source, link = source[order], link[order]
    rank = rank_in_group(source)
    source, link, rank = (column[rank < CANDIDATES] for column in (source, link, rank))

    def table(values: np.ndarray, missing: int) -> np.ndarray:
        filled = np.full((len(english_slots), CANDIDATES), missing, dtype=values.dtype)
        filled[source, rank] = values
        return filled

    chosen = match[link]
    spans = table(matches.begins[chosen], 0), table(matches.ends[chosen], 0)
    return Links(table(token[link], -1), table(matches.strengths[chosen], 0), *spans)
