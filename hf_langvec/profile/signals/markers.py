"""Affix and particle signals: what in or beside a translated word changes with an English contrast?

For "plural", take the translations of English nouns and ask which prefix, suffix or neighbouring word best tells the
plural tokens from the singular tokens of the same noun. The place where a good marker turns up is the signal.
"""

import numpy as np
from scipy import sparse

from hf_langvec.profile.english.grammar import Grammar
from hf_langvec.profile.linking.alignment import Links, incidence
from hf_langvec.profile.linking.foreign_text import Translation
from hf_langvec.profile.linking.ngrams import hash_ngrams
from hf_langvec.profile.signals.contrasts import noun_contrasts, verb_contrasts

MIN_ANCHOR_STRENGTH = 0.25


def _word_parts(translation: Translation) -> dict[str, sparse.csr_array]:
    """(parts, words) matrices for the letters at a word's edges and just inside them, and for whole words."""
    count = len(translation.words)
    grams = hash_ngrams(translation.spellings, (2, 3, 4))
    before = grams.offsets
    after = translation.lengths[grams.words] + 2 - grams.offsets - grams.sizes
    inner = (before > 0) & (after > 0) & (grams.sizes < 4)
    places = {
        "start": (before == 0) & (after > 2),
        "end": (after == 0) & (before > 2),
        "early": inner & (after > before + 1),
        "late": inner & (before > after + 1),
    }
    parts = {"word": incidence(np.arange(count), np.arange(count), (count, count))}
    for name, mask in places.items():
        distinct, columns = np.unique(grams.hashes[mask], return_inverse=True)
        parts[name] = incidence(columns, grams.words[mask], (len(distinct) + 1, count))
    return parts


def _places(anchors: np.ndarray, translation: Translation) -> dict[str, tuple[list[np.ndarray], str]]:
    """Where a marker may stand: foreign tokens for each anchor (-1: none), and the part of them to look at."""
    clauses = translation.clauses
    first = np.searchsorted(clauses, clauses[anchors])
    last = np.searchsorted(clauses, clauses[anchors], side="right") - 1

    def beside(*gaps: int) -> list[np.ndarray]:
        return [np.where((anchors + gap >= first) & (anchors + gap <= last), anchors + gap, -1) for gap in gaps]

    return {
        "prefix": ([anchors], "start"),
        "suffix": ([anchors], "end"),
        "inner_prefix": ([anchors], "early"),
        "inner_suffix": ([anchors], "late"),
        "word_before": (beside(-1), "word"),
        "word_after": (beside(1), "word"),
        "further_before": (beside(-2, -3), "word"),
        "further_after": (beside(2, 3), "word"),
        "ending_before": (beside(-1), "end"),
        "ending_after": (beside(1, 2), "end"),
        "clause_first": ([np.where(first < anchors, first, -1)], "word"),
        "clause_second": ([np.where((first < last) & (first + 1 != anchors), first + 1, -1)], "word"),
        "clause_ending": ([last], "end"),
        "clause_last": ([np.where(last > anchors, last, -1)], "word"),
    }


def _within_lemma(values: np.ndarray, lemmas: np.ndarray) -> np.ndarray:
    """Values (tokens, columns) less the mean of their lemma, so that no stem can pass for a marker."""
    members = incidence(lemmas, np.arange(len(lemmas)), (lemmas.max(initial=0) + 1, len(lemmas)))
    return values - ((members @ values) / np.maximum(members.sum(axis=1), 1)[:, None])[lemmas]


def _marker_strength(holders: sparse.csr_array, parts: sparse.csr_array, residuals: np.ndarray) -> np.ndarray:
    """For each contrast, the correlation of its best markers beyond chance. `holders` is (words, anchors)."""
    anchor_count = holders.shape[1]
    counts = parts @ np.diff(holders.indptr)
    common = np.flatnonzero(counts >= max(3, anchor_count / 1500))
    sums = parts[common] @ (holders @ residuals)  # (markers, contrasts)
    variances = counts[common] * np.maximum(1 - counts[common] / anchor_count, 0.05)
    squares = (residuals**2).sum(axis=0) + 1
    # One token less than was seen: else a rare marker that meets a rare contrast once would look perfect.
    explained = np.maximum(sums - 1, 0) ** 2 / (variances[:, None] * squares) - 6 / (anchor_count + 1)
    best = -np.sort(-np.vstack([explained, np.zeros((3, len(squares)))]), axis=0)[:3]
    return np.sqrt(np.array([1, 0.5, 0.25]) @ best)


def _anchors(grammar: Grammar, links: Links, tags: str) -> np.ndarray:
    """English tokens of these tags whose translation is fairly sure."""
    sure = (links.strengths[:, 0] > MIN_ANCHOR_STRENGTH) & (links.targets[:, 2] < 0)
    return np.flatnonzero(grammar.english.has_tag(tags) & sure)


def marker_signals(grammar: Grammar, links: Links, translation: Translation) -> dict[str, float]:
    """The strength of marking, named `class.contrast.place`."""
    parts = _word_parts(translation)
    nouns = noun_contrasts(grammar)
    roles = {name: nouns[name] for name in ("possessor", "subject", "agent", "sole_subject", "object", "in", "to")}
    classes = {"noun": ("NS", nouns), "name": ("P", roles), "verb": ("VEGK", verb_contrasts(grammar))}
    signals: dict[str, float] = {}
    for word_class, (tags, contrasts) in classes.items():
        sources = _anchors(grammar, links, tags)
        values = np.stack([mask[sources] for mask in contrasts.values()], axis=1).astype(np.float32)
        residuals = _within_lemma(values, grammar.english.lemmas[sources])
        for place, (token_lists, part) in _places(links.targets[sources, 0], translation).items():
            tokens, anchors = np.concatenate(token_lists), np.tile(np.arange(len(sources)), len(token_lists))
            shape = (len(translation.words), len(sources))
            holders = incidence(translation.tokens[tokens[tokens >= 0]], anchors[tokens >= 0], shape)
            strengths = _marker_strength(holders, parts[part], residuals).tolist()
            signals.update(zip((f"{word_class}.{name}.{place}" for name in contrasts), strengths, strict=True))
    return signals


def _variation(lemmas: np.ndarray, forms: np.ndarray) -> float:
    """The chance that two tokens of one lemma differ in form, which does not grow with the size of the text."""
    pairs, counts = np.unique(lemmas.astype(np.int64) << 32 | forms, return_counts=True)
    totals = np.bincount(pairs >> 32, counts)
    alike = np.bincount(pairs >> 32, counts * (counts - 1.0))
    weights = np.sqrt(np.maximum(totals - 1, 0))
    return float(weights @ (1 - alike / np.maximum(totals * (totals - 1), 1)) / (weights.sum() + 1))


def inflection_signals(grammar: Grammar, links: Links, translation: Translation) -> dict[str, float]:
    """How much the translations of a word class vary, at which end, and how fixed their neighbours are."""
    starts = np.unique([word[:2] for word in translation.spellings], return_inverse=True)[1]
    ends = np.unique([word[-2:] for word in translation.spellings], return_inverse=True)[1]
    signals = {}
    for name, tags in {"noun": "NS", "name": "P", "verb": "VEGK", "adjective": "J", "numeral": "C"}.items():
        sources = _anchors(grammar, links, tags)
        lemmas, targets = grammar.english.lemmas[sources], links.targets[sources, 0]
        words = translation.tokens[targets]
        values = {
            "forms": _variation(lemmas, words),
            "starts": _variation(lemmas, starts[words]),
            "ends": _variation(lemmas, ends[words]),
            "before": _variation(lemmas, translation.tokens.take(targets - 1, mode="clip")),
            "after": _variation(lemmas, translation.tokens.take(targets + 1, mode="clip")),
            "length": translation.lengths[words].sum() / (len(words) + 1),
            "letters_before": links.begins[sources, 0].sum() / (len(words) + 1),
            "letters_after": (translation.lengths[words] - links.ends[sources, 0]).sum() / (len(words) + 1),
        }
        values["lean"] = (values["ends"] - values["starts"]) / (values["ends"] + values["starts"] + 0.05)
        clauses = np.concatenate([[-1], translation.clauses, [-1]])
        values["opens_clause"] = np.sum(clauses[targets] != clauses[targets + 1]) / (len(words) + 1)
        values["ends_clause"] = np.sum(clauses[targets + 2] != clauses[targets + 1]) / (len(words) + 1)
        signals.update({f"{name}.{key}": float(value) for key, value in values.items()})
    signals["text.words_per_english_word"] = float(np.log(len(translation.tokens) / grammar.size))
    signals["text.word_length"] = float(translation.lengths @ translation.counts / len(translation.tokens))
    signals["text.doubled_words"] = float(np.sqrt(np.mean(translation.tokens == np.roll(translation.tokens, 1))))
    return signals
