"""Train the English tagger on a Universal Dependencies treebank."""

from collections import Counter, defaultdict
from pathlib import Path

import conllu
import numpy as np
from scipy import sparse
from sklearn.svm import LinearSVC

from hf_crosslingual.text import read_text
from hf_langvec.profile.english.tagger import BUCKETS, TAGS, VERBS, Tag, Tagger, strip_inflection, window_features
from hf_langvec.profile.english.text import number_tokens

MIN_WORD_COUNT = 2  # rarer words stay out of the lexicon, so that the model learns what to do with unknown ones
MIN_USUAL_SHARE = 0.1  # of a word's tokens, for a tag to be one of its usual two
MAX_WEIGHT = 31  # few levels compress well
_INFLECTED = VERBS + Tag.PLURAL_NOUN + Tag.AUXILIARY + Tag.NOT  # "n't" has the lemma "not"
# A treebank gives each token a universal tag (UPOS) and a finer Penn one (XPOS), which goes first.
_VERB_FORMS = {"VBD": Tag.PAST_VERB, "VBG": Tag.ING_VERB, "VBN": Tag.PARTICIPLE}
_BY_XPOS = {"PRP": Tag.PRONOUN, "PRP$": Tag.POSSESSIVE, "POS": Tag.GENITIVE_S, "NNS": Tag.PLURAL_NOUN}
_BY_XPOS |= {"RP": Tag.ADVERB} | dict.fromkeys(("WP", "WDT", "WRB", "WP$"), Tag.WH_WORD)
_BY_UPOS = {
    "NOUN": Tag.SINGULAR_NOUN,
    "PROPN": Tag.NAME,
    "PRON": Tag.OTHER_PRONOUN,
    "DET": Tag.DETERMINER,
    "ADJ": Tag.ADJECTIVE,
    "NUM": Tag.NUMERAL,
    "ADP": Tag.PREPOSITION,
    "SCONJ": Tag.SUBORDINATOR,
    "PART": Tag.INFINITIVE_TO,
    "AUX": Tag.AUXILIARY,
    "ADV": Tag.ADVERB,
    "CCONJ": Tag.CONJUNCTION,
    "PUNCT": Tag.PUNCTUATION,
}


def _tag(token: conllu.Token) -> Tag:
    if token["lemma"] == "not":
        return Tag.NOT
    if token["upos"] == "VERB":
        return _VERB_FORMS.get(token["xpos"], Tag.PRESENT_VERB)
    return _BY_XPOS.get(token["xpos"]) or _BY_UPOS.get(token["upos"], Tag.OTHER)


def _read(path: Path) -> list[tuple[str, str, str]]:
    """(word, tag, lemma) of each token of the treebank."""
    sentences = conllu.parse(read_text(path), fields=["id", "form", "lemma", "upos", "xpos"])
    tokens = [token for sentence in sentences for token in sentence if isinstance(token["id"], int)]
    return [(token["form"].replace("’", "'"), _tag(token), token["lemma"].lower()) for token in tokens]


def train_tagger(treebank: Path) -> Tagger:
    rows = _read(treebank)
    tag_counts: dict[str, Counter[str]] = defaultdict(Counter)
    lemma_counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for word, tag, lemma in rows:
        tag_counts[word.lower()][tag] += 1
        if tag in _INFLECTED and word.replace("'", "").isalpha() and lemma.isalpha():
            lemma_counts[tag, word.lower()][lemma] += 1
    usual_tags = {
        word: "".join(tag for tag, count in counts.most_common(2) if count >= MIN_USUAL_SHARE * counts.total())
        for word, counts in tag_counts.items()
        if counts.total() >= MIN_WORD_COUNT and (word.replace("'", "").isalpha() or len(word) == 1)
    }
    lemmas = {
        tag + word: lemma
        for (tag, word), counts in lemma_counts.items()
        if (lemma := max(counts, key=counts.__getitem__)) != strip_inflection(word, tag, usual_tags)
    }

    buckets = window_features(*number_tokens([word for word, _, _ in rows]), usual_tags).T.astype(np.int32)
    row_starts = np.arange(0, buckets.size + 1, buckets.shape[1], dtype=np.int32)
    features = sparse.csr_array((np.ones(buckets.size), buckets.ravel(), row_starts), shape=(len(rows), BUCKETS))
    model = LinearSVC(C=0.05, fit_intercept=False, dual=True, tol=0.1, random_state=0)
    model.fit(features, [TAGS.index(tag) for _, tag, _ in rows])
    weights = np.zeros((BUCKETS, len(TAGS)), dtype=np.int8)
    weights[:, model.classes_] = np.round(model.coef_.T * MAX_WEIGHT / np.abs(model.coef_).max())
    return Tagger(weights, usual_tags, lemmas)
