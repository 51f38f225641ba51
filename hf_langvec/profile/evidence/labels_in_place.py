"""Keep a label only where it can mean what it usually does. `COM` on a verb is no case, and `FUT.DEF` no article."""

from collections import Counter
from dataclasses import replace

from hf_langvec.profile.evidence.word_classes import is_noun
from hf_langvec.texts.annotated import AnnotatedText, Morph, Word
from hf_langvec.texts.annotated.labels import CASES, PERSONS, UNDERSTOOD

_ARTICLES = frozenset({"DEF", "INDF"})
_DECLINED = ("NOUN", "PROPN", "PRON", "DET", "ADJ", "NUM")


def _misfits(morph: Morph, word: Word) -> frozenset[str]:
    """The labels that this host cannot bear. A clitic may lean on any word of its phrase."""
    is_verb, is_affix = word.tag in ("VERB", "AUX"), morph.kind.endswith("fix")
    if not (is_verb or is_affix or morph.words):
        return frozenset()
    unfit = (set() if word.tag in _DECLINED else CASES) | (set() if is_noun(word) else _ARTICLES)
    return morph.labels & (unfit | ({"Q"} if word.tag and not is_verb else set()))


def _is_covered(position: int, word: Word) -> bool:
    """Whether a case, or a label that might be one, stands further from the stem: `dog-ERG-DAT` is a dative."""
    kind, before, after = word.morphs[position].kind, word.morphs[:position], word.morphs[position + 1 :]
    outer = before if kind in ("prefix", "proclitic") else (*before, *after) if kind == "stem" else after
    return any(morph.labels & CASES or morph.labels - UNDERSTOOD for morph in outer)


def _in_place(word: Word) -> Word:
    morphs = (
        morph._replace(labels=morph.labels - _misfits(morph, word) - (CASES if _is_covered(at, word) else set()))
        for at, morph in enumerate(word.morphs)
    )
    return word._replace(morphs=tuple(morphs))


def with_labels_in_place(text: AnnotatedText) -> AnnotatedText:
    """Its words must have their tags. A label that mostly misfits means something else in this corpus, everywhere."""
    uses: Counter[str] = Counter()
    misfits: Counter[str] = Counter()
    for word in (word for sentence in text.sentences for word in sentence.words):
        for morph in word.morphs:
            if not morph.labels & PERSONS:  # `3SG.ERG` on a verb is agreement, and tells nothing about ERG
                misfits.update(_misfits(morph, word))
            uses.update(morph.labels)
    strange = {label for label, count in uses.items() if 2 * misfits[label] > count}

    def read(word: Word) -> Word:
        morphs = tuple(morph._replace(labels=morph.labels - strange) for morph in word.morphs)
        return _in_place(word._replace(morphs=morphs))

    unknown = {label: count for label, count in uses.items() if label in strange or label not in UNDERSTOOD}
    return replace(
        text,
        sentences=[sentence._replace(words=tuple(map(read, sentence.words))) for sentence in text.sentences],
        unknown_labels=dict(sorted(unknown.items(), key=lambda item: (-item[1], item[0]))),
    )
