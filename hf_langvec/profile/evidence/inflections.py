"""The affixes behind a treebank's features. It says which words are plural, but not which of their letters are."""

from collections.abc import Iterator
from difflib import SequenceMatcher

import numpy as np

from hf_langvec.profile.english.text import number_tokens
from hf_langvec.profile.evidence.marker_search import Span, affixes, comparison_weights, find_markers, is_inner
from hf_langvec.profile.evidence.named_markers import MEANINGS, Occurrence, feature_labels, named_marker
from hf_langvec.profile.evidence.records import Marking
from hf_langvec.profile.linking.foreign_text import MAX_WORD_LENGTH
from hf_langvec.texts.annotated import AnnotatedText
from hf_langvec.texts.annotated.labels import CASES, TENSES

# For each part of speech: the labels that its affixes may carry, and the one that is held equal in comparing the rest.
_INFLECTIONS = {"NOUN": ({"PL", "DEF", *CASES} - {"NOM"}, "PL"), "VERB": ({"NEG", "Q", *TENSES}, "NEG")}


def _stem(form: str, lemma: str) -> Span:
    start, _, size = SequenceMatcher(None, form, lemma).find_longest_match()
    return (start, start + size) if 2 * size >= min(len(form), len(lemma)) else (0, len(form))


def find_inflections(text: AnnotatedText) -> Iterator[Marking]:
    for tag, (inflected, control) in _INFLECTIONS.items():
        places = [
            (sentence, position)
            for sentence in text.sentences
            for position, word in enumerate(sentence.words)
            if word.tag == tag and word.lemma and len(word.form + word.lemma) <= 2 * MAX_WORD_LENGTH
        ]
        words = [sentence.words[position] for sentence, position in places]
        forms, rows = number_tokens([(word.form.lower(), word.lemma.lower()) for word in words])
        candidates = affixes([form for form, _ in forms], [_stem(*pair) for pair in forms]).rows(rows)
        lemmas, labels = number_tokens([word.lemma for word in words])[1], list(map(feature_labels, words))
        for label in (label for label in MEANINGS if label in inflected):
            marked = np.array([label in own for own in labels], dtype=bool)
            if not marked.any():
                continue
            weights = comparison_weights(lemmas, np.array([control in own - {label} for own in labels]), marked)
            markers = []
            for (letters, place, _), holds in find_markers(candidates, lemmas, marked, weights):
                found = [Occurrence(label, letters, place, *places[case]) for case in np.flatnonzero(holds & marked)]
                carriers = (forms[row][0] for row in rows[holds & marked])
                markers.append(named_marker(found, int(np.sum(holds & ~marked)), is_inner(letters, place, carriers)))
            yield Marking(*MEANINGS[label], int(marked.sum()), int(np.sum(~marked)), markers, "trees")
