"""Train the English tagger on a Universal Dependencies treebank."""

from collections import Counter, defaultdict
from pathlib import Path

import conllu
import numpy as np
from scipy import sparse
from sklearn.svm import LinearSVC

from hf_crosslingual.text import read_text
from hf_langvec.profile.english.tagger import BUCKETS, TAGS, Tagger, strip_inflection, window_features
from hf_langvec.profile.english.text import number_tokens

_BY_XPOS = {"PRP": "O", "PRP$": "H", "POS": "Y", "WP": "W", "WDT": "W", "WRB": "W", "WP$": "W", "NNS": "S"}
_VERB_FORMS = {"VBD": "E", "VBG": "G", "VBN": "K"}
_BY_UPOS = {
    "NOUN": "N",
    "PROPN": "P",
    "PRON": "Q",
    "DET": "D",
    "ADJ": "J",
    "NUM": "C",
    "ADP": "I",
    "SCONJ": "U",
    "PART": "T",
    "AUX": "A",
    "ADV": "R",
    "CCONJ": "&",
    "PUNCT": ",",
}


def _tag(token: conllu.Token) -> str:
    if token["lemma"] == "not":
        return "X"
    if token["upos"] == "VERB":
        return _VERB_FORMS.get(token["xpos"], "V")
    return "R" if token["xpos"] == "RP" else _BY_XPOS.get(token["xpos"]) or _BY_UPOS.get(token["upos"], "Z")


def _read(path: Path) -> list[tuple[str, str, str]]:
    """(word, tag, lemma) of each token of the treebank."""
    sentences = conllu.parse(read_text(path), fields=["id", "form", "lemma", "upos", "xpos"])
    tokens = [token for sentence in sentences for token in sentence if isinstance(token["id"], int)]
    return [(token["form"].replace("’", "'"), _tag(token), token["lemma"].lower()) for token in tokens]


def train_tagger(treebank: Path) -> Tagger:
    rows = _read(treebank)
    tag_counts: dict[str, Counter[str]] = defaultdict(Counter)
    lemma_counts: dict[str, Counter[str]] = defaultdict(Counter)
    for word, tag, lemma in rows:
        tag_counts[word.lower()][tag] += 1
        if tag in "SVEGKAX" and word.replace("'", "").isalpha() and lemma.isalpha():
            lemma_counts[tag + word.lower()][lemma] += 1
    # Rare words stay out of the lexicon, so that the model learns what to do with unknown ones.
    usual_tags = {
        word: "".join(tag for tag, count in counts.most_common(2) if count >= 0.1 * counts.total())
        for word, counts in tag_counts.items()
        if counts.total() >= 2 and (word.replace("'", "").isalpha() or len(word) == 1)
    }
    lemmas = {key: counts.most_common(1)[0][0] for key, counts in lemma_counts.items()}
    lemmas = {key: lemma for key, lemma in lemmas.items() if lemma != strip_inflection(key[1:], key[0], usual_tags)}

    buckets = window_features(*number_tokens([word for word, _, _ in rows]), usual_tags).T.astype(np.int32)
    row_starts = np.arange(0, buckets.size + 1, buckets.shape[1], dtype=np.int32)
    features = sparse.csr_array((np.ones(buckets.size), buckets.ravel(), row_starts), shape=(len(rows), BUCKETS))
    model = LinearSVC(C=0.05, fit_intercept=False, dual=True, tol=0.1, random_state=0)
    model.fit(features, [TAGS.index(tag) for _, tag, _ in rows])
    weights = np.zeros((BUCKETS, len(TAGS)), dtype=np.int8)
    weights[:, model.classes_] = np.round(model.coef_.T * 31 / np.abs(model.coef_).max())  # few levels compress well
    return Tagger(weights, usual_tags, lemmas)
