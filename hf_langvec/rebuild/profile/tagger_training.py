"""Train the English tagger on a Universal Dependencies treebank, with a lexicon that WordNet widens."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import conllu
import numpy as np
from scipy import sparse
from sklearn.svm import LinearSVC
from wordfreq import top_n_list

from hf_crosslingual.text import read_text
from hf_langvec.profile.english.tagger import (
    BUCKETS,
    TAGS,
    VERBS,
    Tag,
    Tagger,
    strip_inflection,
    tokenize_english,
    window_features,
)
from hf_langvec.profile.english.text import number_tokens
from hf_langvec.rebuild.profile.wordnet_tags import Analysis, WordNetTags

COMMON_WORDS = 25_000
MIN_WORD_COUNT = 2  # the tags of rarer words are not noted, so that the model learns what to do with unseen ones
WORDNET_TOKENS = 3
MIN_POSSIBLE_SHARE = 0.02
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
# WordNet lacks these, or has them as nouns, adjectives and verbs.
_CLOSED_CLASSES = {
    Tag.NUMERAL: """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
        seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand""",
    Tag.WH_WORD: "whoever whomever whichever whatever wherever whenever",
    Tag.PRONOUN: "myself yourself himself herself itself ourselves yourselves themselves",
    Tag.PREPOSITION: "according amid amongst beneath beside concerning despite including regarding unto",
    Tag.SUBORDINATOR: "lest",
    Tag.OTHER: "alas amen behold woe",
}
_CLOSED: dict[str, str] = {word: tag for tag, words in _CLOSED_CLASSES.items() for word in words.split()}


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


def _tag_shares(seen: Counter[str], analyses: list[Analysis]) -> dict[str, float]:
    """Of one word, likeliest first. WordNet weighs as much as a few tokens of the treebank."""
    counts: dict[str, float] = defaultdict(float, seen if seen.total() >= MIN_WORD_COUNT else {})
    for analysis in analyses:
        counts[analysis.tag] += WORDNET_TOKENS * analysis.frequency / sum(each.frequency for each in analyses)
    return {tag: counts[tag] / sum(counts.values()) for tag in sorted(counts, key=counts.__getitem__, reverse=True)}


def _lexicon(rows: list[tuple[str, str, str]], wordnet: WordNetTags, more_words: Iterable[str]) -> Tagger:
    """A tagger with no weights yet."""
    tag_counts: dict[str, Counter[str]] = defaultdict(Counter)
    lemma_counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for word, tag, lemma in rows:
        tag_counts[word.lower()][tag] += 1
        if tag in _INFLECTED and word.replace("'", "").isalpha() and lemma.isalpha():
            lemma_counts[tag, word.lower()][lemma] += 1
    words = sorted(word for word in {*tag_counts, *more_words} if word.replace("'", "").isalpha() or len(word) == 1)
    usual_tags, rare_tags, lemmas = {}, {}, dict[str, str]()
    for word in words:
        analyses = list(wordnet.analyses(word))
        shares = {_CLOSED[word]: 1.0} if word in _CLOSED else _tag_shares(tag_counts[word], analyses)
        if usual := "".join(tag for tag in list(shares)[:2] if shares[tag] >= MIN_USUAL_SHARE):
            usual_tags[word] = usual
            if rare := "".join(tag for tag in shares if tag not in usual and shares[tag] >= MIN_POSSIBLE_SHARE):
                rare_tags[word] = rare
            lemmas |= {each.tag + word: each.lemma for each in analyses if each.tag in _INFLECTED}
    lemmas |= {tag + word: counts.most_common(1)[0][0] for (tag, word), counts in lemma_counts.items()}
    lemmas = {key: lemma for key, lemma in lemmas.items() if lemma != strip_inflection(key[1:], key[0], usual_tags)}
    return Tagger(np.zeros(0), usual_tags, rare_tags, lemmas)


def train_tagger(treebank: Path, wordnet: Path, texts: Iterable[str]) -> Tagger:
    """Its lexicon has the words of the treebank, the commonest English ones, and those of `texts`."""
    rows = _read(treebank)
    more_words = [*top_n_list("en", COMMON_WORDS), *tokenize_english(" ".join(texts).lower()), *_CLOSED]
    tagger = _lexicon(rows, WordNetTags(wordnet), more_words)
    buckets = window_features(*number_tokens([word for word, _, _ in rows]), tagger.usual_tags).T.astype(np.int32)
    row_starts = np.arange(0, buckets.size + 1, buckets.shape[1], dtype=np.int32)
    features = sparse.csr_array((np.ones(buckets.size), buckets.ravel(), row_starts), shape=(len(rows), BUCKETS))
    model = LinearSVC(C=0.05, fit_intercept=False, dual=True, tol=0.1, random_state=0)
    model.fit(features, [TAGS.index(tag) for _, tag, _ in rows])
    weights = np.zeros((BUCKETS, len(TAGS)), dtype=np.int8)
    weights[:, model.classes_] = np.round(model.coef_.T * MAX_WEIGHT / np.abs(model.coef_).max())
    return replace(tagger, weights=weights)
