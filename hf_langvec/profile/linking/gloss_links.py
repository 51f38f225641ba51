"""Link English words to the foreign words whose glosses name them, which needs no statistics and so no long text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from hf_langvec.profile.english.text import EnglishText
from hf_langvec.profile.linking.alignment import CANDIDATES, Links
from hf_langvec.profile.linking.foreign_text import ForeignText, normalise
from hf_langvec.texts.annotated import Morph, Sentence

GLOSS_STRENGTH = 0.7  # that of a good link in a whole Gospel
KEPT_STRENGTH = 0.4  # in a glossed sentence, a statistical link must be this strong to stay
_ENGLISH_OF_LABELS = {
    "NEG": "not n't never",
    "DEF": "the",
    "INDF": "a an",
    "DEM": "this that these those",
    "PROX": "this these",
    "DIST": "that those",
    "FUT": "will shall",
    "LOC": "in at on",
    "ALL": "to",
    "DAT": "to",
    "ABL": "from",
    "COM": "with",
    "INS": "with",
    "GEN": "of",
    "COND": "if",
    "COP": "be",
}
_PRONOUNS = {
    ("1", "SG"): "i me my",
    ("1", "PL"): "we us our",
    ("2",): "you your",
    ("3", "SG"): "he him his she her it its",
    ("3", "PL"): "they them their",
}


def word_positions(translation: ForeignText, sentences: Sequence[Sentence]) -> np.ndarray:
    """For each foreign token, the position in its sentence of the word that holds it, or -1."""
    positions = np.full(len(translation.tokens), -1)
    for verse, sentence in enumerate(sentences):
        token, stop = translation.starts[verse : verse + 2]
        for position, word in enumerate(sentence.words):
            rest = normalise(word.form)
            while token < stop and (piece := translation.words[translation.tokens[token]]) in rest:
                positions[token], rest = position, rest.partition(piece)[2]
                token += 1
    return positions


def _english_words(morph: Morph) -> Iterator[str]:
    labels, words = morph.labels, morph.words
    yield from words[:1]
    # The "brother" of `older.brother`, not the "in" of `go.in`.
    yield from (word for word in words[1:] if len(word) > 3)
    for label in labels:
        yield from _ENGLISH_OF_LABELS.get(label, "").split()
    if not words and (morph.kind == "stem" or "POSS" in labels):
        yield from (word for person, forms in _PRONOUNS.items() if labels >= set(person) for word in forms.split())


def _targets(
    translation: ForeignText, verse: int, sentence: Sentence, positions: np.ndarray
) -> dict[str, list[tuple[int, int, int]]]:
    """By English word: each foreign token that is glossed so, and roughly which of its letters are."""
    targets = defaultdict(list)
    tokens = range(translation.starts[verse], translation.starts[verse + 1])
    for position, token in {positions[token]: token for token in reversed(tokens) if positions[token] >= 0}.items():
        morphs = sentence.words[position].morphs
        ends = np.cumsum([0, *(max(len(morph.form), 1) for morph in morphs)])
        ends = ends * translation.lengths[translation.tokens[token]] // max(ends[-1], 1)
        for number, morph in enumerate(morphs):
            for word in set(_english_words(morph)):
                targets[word].append((token, ends[number], ends[number + 1]))
    return {word: sorted(places) for word, places in targets.items()}


def link_by_glosses(
    english: EnglishText, translation: ForeignText, sentences: Sequence[Sentence], links: Links
) -> tuple[Links, np.ndarray]:
    """`links`, corrected wherever a sentence is glossed, and a mask of the English tokens that just one gloss names."""
    links = Links(*(column.copy() for column in links))
    positions = word_positions(translation, sentences)
    glossed = np.zeros(len(english.tokens), dtype=bool)
    for verse, sentence in enumerate(sentences):
        targets = _targets(translation, verse, sentence, positions)
        seen: dict[str, int] = defaultdict(int)
        for token, word in enumerate(english.words(verse), start=english.starts[verse]):
            lemma = str(english.lemma_names[english.lemmas[token]])
            if places := targets.get(word.lower()) or targets.get(lemma):
                turn = seen[lemma]  # a word that recurs is likeliest to keep its turn
                seen[lemma] += 1
                found = [places[(turn + rank) % len(places)] for rank in range(min(len(places), CANDIDATES))]
                links.targets[token], links.strengths[token], glossed[token] = -1, 0, True
                for rank, (target, begin, end) in enumerate(found):
                    for column, value in zip(links, (target, GLOSS_STRENGTH, begin, end), strict=True):
                        column[token, rank] = value
    weak = english.verses_with(glossed)[english.verses] & (links.best.strengths < KEPT_STRENGTH)
    links.targets[weak], links.strengths[weak] = -1, 0
    return links, glossed & (links.targets[:, 1] < 0)
