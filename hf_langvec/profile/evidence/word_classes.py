"""Give a part of speech to each glossed word that has none: by its labels, its stem's other uses, and its English."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import islice

from hf_langvec.profile.english.tagger import COMMON_NOUNS, VERBS, Tag, Tagger
from hf_langvec.texts.annotated import AnnotatedText, Morph, Word
from hf_langvec.texts.annotated.interlinear import bare
from hf_langvec.texts.annotated.labels import CASES, PERSONS, VERBAL

MIN_ENGLISH_GLOSSES = 0.5  # of the words in the glosses; see Tagger.known_share
MIN_HOSTS, MIN_VERB_SHARE = 3, 0.8  # for an affix to be taken for one of verbs
# Corpora use the others on verbs too: COM for the completive, INS and LOC for applicatives.
_SURE_CASES = CASES - {"COM", "INS", "LOC", "ALL", "OBL", "ILL"}
_ENGLISH_CLASSES = {
    "NOUN": COMMON_NOUNS + Tag.NAME,
    "VERB": VERBS + Tag.AUXILIARY,
    "ADJ": Tag.ADJECTIVE,
    "NUM": Tag.NUMERAL,
    "PRON": Tag.PRONOUN + Tag.POSSESSIVE + Tag.OTHER_PRONOUN + Tag.WH_WORD,
    "DET": Tag.DETERMINER,
}
_CLASS_OF_TAG = {tag: name for name, tags in _ENGLISH_CLASSES.items() for tag in tags}
_ADPOSITIONS = {"at", "for", "from", "in", "of", "on", "to", "with"}  # others, such as "after", often gloss adverbs
_ARTICLES: dict[tuple[str, ...], str] = {("the",): "DEF", ("a",): "INDF", ("an",): "INDF"}


def is_noun(word: Word) -> bool:
    return word.tag in ("NOUN", "PROPN")


def _by_labels(word: Word) -> str:
    if word.labels & VERBAL:
        return "VERB"
    has_case = any(morph.labels & _SURE_CASES and not morph.labels & PERSONS for morph in word.morphs)
    return "NOUN" if has_case else ""


def _without_lexical_stem(word: Word) -> str:
    labels = word.stem.labels
    if labels & {"COP", "AUX", *VERBAL}:
        return "AUX"
    return "DET" if labels & {"DEM", "ART", "DEF", "INDF"} else "PRON" if labels & PERSONS else "PART"


def _english_class(words: tuple[str, ...], tagger: Tagger) -> str:
    """A word that the tagger never saw is nearly always a noun or a name."""
    if words[0] in _ADPOSITIONS:
        return "ADP" if len(words) == 1 else "ADV"
    first, last = (_CLASS_OF_TAG.get(tagger.usual_tags.get(words[at], Tag.NAME)[0], "ADV") for at in (0, -1))
    return first if first == "VERB" or last == "ADV" else last  # `go.out` and `house.in`, but `older.brother`


def _with_articles(morph: Morph) -> Morph:
    article = _ARTICLES.get(morph.words)
    return morph._replace(labels=morph.labels | {article}, words=()) if article else morph


def _read_as_english(word: Word, tagger: Tagger) -> Word:
    """An English word that is glossed as itself is a switch of language, and says nothing about this one."""
    gloss = word.gloss.lower()
    is_copied = gloss == bare(word.form).lower() and tagger.usual_tags.get(gloss, Tag.NAME)[0] != Tag.NAME
    return word._replace(morphs=() if is_copied else tuple(map(_with_articles, word.morphs)))


def _verbal_affixes(words: list[Word], tags: list[str]) -> set[str]:
    """The glosses of the affixes that stand on verbs, whether or not they are understood."""
    hosts: dict[str, Counter[str]] = defaultdict(Counter)
    for word, tag in zip(words, tags, strict=True):
        for morph in word.morphs:
            if tag and morph.kind != "stem":
                hosts[morph.gloss][tag] += 1
    return {gloss for gloss, own in hosts.items() if own["VERB"] >= max(MIN_HOSTS, MIN_VERB_SHARE * own.total())}


def _tags(words: list[Word], tagger: Tagger | None) -> list[str]:
    """`tagger` is None unless the glosses are English."""
    uses: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for word in words:
        if tag := word.tag or _by_labels(word):
            uses[word.stem.words][tag] += 1

    def english(word: Word) -> str:
        return _english_class(word.stem.words, tagger) if tagger else ""

    def sure_tag(word: Word) -> str:
        if word.tag or not word.stem.words:
            return word.tag or _without_lexical_stem(word)
        own = _by_labels(word)
        # Many English words are both nouns and verbs, so for those the corpus knows better.
        if own != "VERB" and english(word) not in ("", "NOUN", "VERB"):
            return english(word)
        return own or next((tag for tag, _ in uses[word.stem.words].most_common(1)), "")

    tags = list(map(sure_tag, words))
    verbal = _verbal_affixes(words, tags)

    def likely_tag(word: Word) -> str:
        if any(morph.gloss in verbal for morph in word.morphs):
            return "VERB"
        is_nominal = "POSS" in word.labels or (word.labels & {"PL", "DEF", "INDF"} and not word.labels & PERSONS)
        return english(word) or ("NOUN" if is_nominal else "")

    return [tag or likely_tag(word) for word, tag in zip(words, tags, strict=True)]


def with_word_classes(text: AnnotatedText, tagger: Tagger) -> AnnotatedText:
    """Where the glosses are English, `the` and `a` also become labels."""
    words = [word for sentence in text.sentences for word in sentence.words]
    in_english = tagger.known_share(" ".join(" ".join(word.stem.words) for word in words)) >= MIN_ENGLISH_GLOSSES
    if in_english:
        words = [_read_as_english(word, tagger) for word in words]
    tags = _tags(words, tagger if in_english else None)
    tagged = (word._replace(tag=tag) for word, tag in zip(words, tags, strict=True))
    sentences = [sentence._replace(words=tuple(islice(tagged, len(sentence.words)))) for sentence in text.sentences]
    return replace(text, sentences=sentences)
