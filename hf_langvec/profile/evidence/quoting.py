"""Quote a verse or a sentence, with the words in question marked."""

import numpy as np

from hf_langvec.profile.english.data import load_english
from hf_langvec.profile.english.tagger import NOUNS, TAGS, VERBS, Tag
from hf_langvec.profile.english.text import EnglishText
from hf_langvec.profile.evidence.records import Marked, Quotation
from hf_langvec.profile.linking.foreign_text import normalise
from hf_langvec.profile.linking.linked_text import ParallelText
from hf_langvec.texts.annotated import Sentence

LENGTH_DAMPING = 10  # words added to a verse's length, so that shortness alone does not make it the best example
UNUSUAL_TAG_WEIGHT = 0.3
_CLASSES = {tag: group[0] for group in (NOUNS, VERBS) for tag in group}


def tag_sureness(english: EnglishText) -> np.ndarray:
    """For each token, from 0 to 1: how usual its part of speech is for its word, in this text and to the tagger."""
    usual_tags = load_english().tagger.usual_tags
    words = np.char.lower(english.form_words)
    classes = [_CLASSES.get(TAGS[tag], TAGS[tag]) for tag in english.form_tags]
    counts = np.bincount(english.tokens, minlength=len(words))
    by_word, by_class = (np.unique(keys, return_inverse=True)[1] for keys in (words, np.char.add(classes, words)))
    shares = np.bincount(by_class, counts)[by_class] / np.maximum(np.bincount(by_word, counts)[by_word], 1)
    # A word that the tagger never saw is nearly always a noun or a name.
    is_usual = [
        any(_CLASSES.get(tag, tag) == own for tag in usual_tags.get(word, Tag.NAME))
        for word, own in zip(words.tolist(), classes, strict=True)
    ]
    return (shares * np.where(is_usual, 1, UNUSUAL_TAG_WEIGHT))[english.tokens]


def _marked_english(text: ParallelText, verse: int, roles: dict[int, str]) -> Marked:
    pieces = []
    for token in range(*text.english.starts[verse : verse + 2]):
        space, word = text.english.as_written(token)
        pieces += [(space, ""), (word, roles.get(token, ""))]
    return pieces


def _marked_translation(text: ParallelText, verse: int, roles: dict[int, str]) -> Marked:
    searched = normalise(text.texts[verse].replace("İ", "I"))  # the one letter whose lower case is longer
    quoted = text.texts[verse] if len(searched) == len(text.texts[verse]) else searched
    pieces, done, position = [], 0, 0
    for token, written in enumerate(text.translation.verse_words(verse), start=text.translation.starts[verse]):
        word = written.replace("i\u0307", "i")
        start = searched.find(word, position)
        if start < 0:
            continue
        position = start + len(word)
        if token in roles:
            pieces += [(quoted[done:start], ""), (quoted[start:position], roles[token])]
            done = position
    return [*pieces, (quoted[done:], "")]


def _glosses(sentence: Sentence, roles: dict[int, str]) -> list[tuple[str, str, str]]:
    if not any(word.morphs for word in sentence.words):
        return []
    return [(word.analysed, word.gloss, roles.get(position, "")) for position, word in enumerate(sentence.words)]


def quote_verse(text: ParallelText, verse: int, english_roles: dict[int, str], roles: dict[int, str]) -> Quotation:
    """The roles are given by English token and by foreign token."""
    glosses = []
    if text.annotation:
        word_roles = {int(text.annotated_words[token]): role for token, role in roles.items()}
        glosses = _glosses(text.annotation.sentences[text.places[verse]], word_roles)
    english = _marked_english(text, verse, english_roles)
    return Quotation(text.reference(verse), english, _marked_translation(text, verse, roles), glosses)


def quote_sentence(sentence: Sentence, roles: dict[int, str]) -> Quotation:
    """The roles are given by the positions of words."""
    pieces = []
    for position, word in enumerate(sentence.words):
        pieces += [(word.form, roles.get(position, "")), (" " * word.space_after, "")]
    return Quotation(sentence.reference, [(f" {sentence.translation}", "")], pieces, _glosses(sentence, roles))
