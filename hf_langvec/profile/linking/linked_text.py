"""Pair a Bible with the shipped English one, or take sentence pairs, and link their words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from hf_crosslingual.errors import InputError
from hf_crosslingual.options import table_option
from hf_langvec.profile.english.grammar import Grammar
from hf_langvec.profile.english.tagger import NOUNS, VERBS, Tag, Tagger
from hf_langvec.profile.english.text import EnglishText
from hf_langvec.profile.linking.alignment import SURE_STRENGTH, Links, link_tokens, match_words
from hf_langvec.profile.linking.foreign_text import ForeignText
from hf_langvec.profile.linking.gloss_links import link_by_glosses, word_positions
from hf_langvec.profile.linking.loanwords import borrowed_words, capitalised_words, copied_words
from hf_langvec.profile.linking.paragraphs import split_pair
from hf_langvec.profile.linking.shifts import (
    Shift,
    describe_shifts,
    offsets_by_length,
    offsets_by_words,
    offsets_of_pairs,
    runs_of,
)
from hf_langvec.texts.annotated import AnnotatedText
from hf_langvec.texts.bibles import Bible, verse_references
from hf_langvec.texts.bibles.references import book_lines

# The model learned from the Gospels and Acts, so more text than those would add time and no accuracy.
MAX_VERSES = 4_800
MAX_PAIR_CHARACTERS = 1_300_000  # both sides together
MAX_CHARACTERS = 5_000_000  # of the translation
MAX_SPAN = 20  # joined verses; a longer span is a stray <range>, whose English would swamp the rest
MIN_LINKED_SHARE, MIN_JUDGED_WORDS = 0.1, 1000  # of English nouns and verbs: fewer links suggest misalignment
MIN_SHIFT_GAIN, MIN_SHIFT_LINKS = 1.5, 5  # shifted pairs need that many times the sure links, and that many more
MAX_NATIVE_WORDS = 4000
MIN_NAME_STRENGTH = 0.4  # of a link to an English name
_NO_ENGLISH = "."  # stands in for a missing translation: punctuation is never linked


@dataclass(frozen=True)
class ParallelText:
    english: EnglishText
    translation: ForeignText
    links: Links
    texts: list[str]  # the translation as it was written
    places: np.ndarray  # for each text, its eBible line, or the number (from 0) of its sentence pair
    is_bible: bool
    shifts: list[Shift] = field(default_factory=list)
    annotation: AnnotatedText | None = None  # `places` then counts its sentences
    glossed: np.ndarray | None = None  # a mask of the English tokens that were linked by a gloss
    has_english: bool = True

    @cached_property
    def annotated_words(self) -> np.ndarray:
        """For each foreign token, the position of its word in the annotated sentence."""
        assert self.annotation is not None
        return word_positions(self.translation, [self.annotation.sentences[place] for place in self.places])

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(self.english)

    @cached_property
    def is_copied(self) -> np.ndarray:
        """For each foreign word, whether it is English that was left as it is."""
        return copied_words(self.english, self.translation)

    @cached_property
    def native_words(self) -> np.ndarray:
        """The foreign words that are no name, copy or loan, the commonest first."""
        translation, best = self.translation, self.links.best
        names = best.targets[self.english.has_tag(Tag.NAME) & (best.strengths > MIN_NAME_STRENGTH)]
        is_name = 2 * np.bincount(translation.tokens[names], minlength=len(translation.words)) > translation.counts
        is_name |= capitalised_words(self.texts, translation)
        is_number = np.array([word.isdigit() for word in translation.words])
        native = np.flatnonzero(~(is_name | is_number | self.is_copied | borrowed_words(self.english, translation)))
        return native[np.argsort(-translation.counts[native], kind="stable")[:MAX_NATIVE_WORDS]]

    @cached_property
    def content_words(self) -> np.ndarray:
        """The English tokens that are nouns or verbs."""
        return np.flatnonzero(self.english.has_tag(NOUNS, VERBS))

    @cached_property
    def is_surely_linked(self) -> np.ndarray:
        """For each of the `content_words`, whether it found a fairly sure translation."""
        return self.links.best.strengths[self.content_words] > SURE_STRENGTH

    @property
    def evidence(self) -> int:
        """How many English nouns and verbs found a fairly sure translation: the usable size of the text."""
        return int(self.is_surely_linked.sum())

    @property
    def seems_misaligned(self) -> bool:
        count = len(self.content_words)
        return count > MIN_JUDGED_WORDS and self.evidence < MIN_LINKED_SHARE * count

    def unlinked(self) -> "ParallelText":
        """The same text, as if it had no English."""
        nothing = Links(np.full_like(self.links.targets, -1), *map(np.zeros_like, self.links[1:]))
        return replace(self, links=nothing, shifts=[], glossed=None, has_english=False)

    def reference(self, verse: int) -> str:
        if self.annotation:
            return self.annotation.sentences[self.places[verse]].reference
        return verse_references()[self.places[verse]] if self.is_bible else f"pair {self.places[verse] + 1}"


def _read_translation(texts: list[str]) -> ForeignText:
    if sum(map(len, texts)) > MAX_CHARACTERS:
        raise InputError(
            f"the {len(texts):,} verses to analyse hold more than {MAX_CHARACTERS:,} characters, far more than their "
            "English. Check that the file holds only the translation."
        )
    translation = ForeignText.from_verses(texts)
    if not len(translation.tokens):
        raise InputError(f"the translation holds no words. Check the file and its {table_option('encoding')}.")
    return translation


def align_bible(bible: Bible, index: EnglishText) -> ParallelText:
    """Link a Bible to the English one, `index`, correcting shifted verses. The New Testament is used before the Old."""
    lines = np.array(list(bible.verses), dtype=np.int64)
    lines = lines[lines < book_lines("GEN", "REV").stop]
    if not len(lines):
        raise InputError("found no verse of the 66 books from Genesis to Revelation, the only ones that are compared.")
    lines = np.sort(lines[np.argsort(lines < book_lines("MAT", "REV").start, kind="stable")[:MAX_VERSES]])
    spans = np.array([bible.spans.get(line, 1) for line in lines.tolist()])
    texts = [bible.verses[line] for line in lines.tolist()]
    translation = _read_translation(texts)

    def english_at(offsets: np.ndarray) -> EnglishText:
        first = np.clip(lines + offsets, 0, index.verse_count - 1)
        return index.select(first, np.minimum(np.minimum(spans, MAX_SPAN), index.verse_count - first))

    offsets = offsets_by_length(lines, spans, texts, index)
    matches = match_words(english_at(offsets), translation)
    offsets += offsets_by_words(lines + offsets, translation, matches, index)
    english = english_at(offsets)
    if not len(english.tokens):
        raise InputError("the English Bible has none of these verses. Give more of the translation.")
    links = link_tokens(english, translation, matches)
    shifts = describe_shifts(offsets, lambda verse: verse_references()[lines[verse]])
    return ParallelText(english, translation, links, texts, lines, True, shifts)


def take_pairs(pairs: Iterable[tuple[str, str]]) -> tuple[dict[tuple[str, str], int], Counter[str]]:
    """The first distinct pairs, each with its number from 0, and how many were left out, by reason."""
    rows: dict[tuple[str, str], int] = {}
    unused: Counter[str] = Counter()
    characters = 0
    for number, (first, second) in enumerate(pairs):
        if not (first.strip() and second.strip()):
            if first.strip() or second.strip():
                unused["with an empty side"] += 1
        elif (first, second) in rows:
            unused["that repeat an earlier one"] += 1
        elif characters > MAX_PAIR_CHARACTERS:
            unused["after the first ones, which are text enough"] += 1
        else:
            rows[first, second] = number
            characters += len(first) + len(second)
    return rows, unused


def align_pairs(pairs: dict[tuple[str, str], int], tagger: Tagger) -> ParallelText:
    """Link numbered (English, translation) pairs, correcting shifted ones. Paragraphs are split where possible."""
    numbers, offsets = np.array(list(pairs.values())), offsets_of_pairs(list(pairs))
    as_given = _link_shifted(pairs, np.zeros_like(offsets), tagger)
    if not offsets.any():
        return as_given
    # Lengths alone mislead in a list that is sorted by them, so the words must confirm each shift.
    before, after = map(_places_of_sure_links, (as_given, _link_shifted(pairs, offsets, tagger)))
    for run in runs_of(offsets):
        if np.isin(after, numbers[run]).sum() < MIN_SHIFT_GAIN * np.isin(before, numbers[run]).sum() + MIN_SHIFT_LINKS:
            offsets[run] = 0
    shifts = describe_shifts(offsets, lambda row: f"pair {numbers[row] + 1}")
    return replace(_link_shifted(pairs, offsets, tagger), shifts=shifts) if shifts else as_given


def _link_shifted(pairs: dict[tuple[str, str], int], offsets: np.ndarray, tagger: Tagger) -> ParallelText:
    """Each translation is linked to the English that stands its offset further on."""
    english = [sentence for sentence, _ in pairs]
    partners = np.clip(np.arange(len(pairs)) + offsets, 0, len(pairs) - 1)
    rows = {
        part: number
        for ((_, translation), number), partner in zip(pairs.items(), partners, strict=True)
        for part in split_pair(english[partner], translation)
    }
    return _link(rows, tagger)


def _places_of_sure_links(text: ParallelText) -> np.ndarray:
    return text.places[text.english.verses[text.content_words[text.is_surely_linked]]]


def _link(rows: dict[tuple[str, str], int], tagger: Tagger) -> ParallelText:
    english = EnglishText.from_sentences((sentence for sentence, _ in rows), tagger)
    texts = [text for _, text in rows]
    translation = _read_translation(texts)
    links = link_tokens(english, translation, match_words(english, translation))
    return ParallelText(english, translation, links, texts, np.array(list(rows.values())), is_bible=False)


def without_english(sentences: Iterable[str], tagger: Tagger) -> ParallelText:
    """A text in which nothing is linked, so that only its spelling can be measured."""
    rows = {(_NO_ENGLISH, sentence): number for number, sentence in enumerate(sentences)}
    return replace(_link(rows, tagger), has_english=False)


def align_annotated(annotation: AnnotatedText, translated: Sequence[int], tagger: Tagger) -> ParallelText:
    """Link the sentences at the positions `translated` to their English, by their glosses where they have any."""
    sentences = annotation.sentences
    if not translated:
        return replace(
            without_english((sentence.running_text for sentence in sentences), tagger), annotation=annotation
        )
    text = _link({(sentences[place].translation, sentences[place].running_text): place for place in translated}, tagger)
    if not annotation.has_glosses:
        return replace(text, annotation=annotation)
    links, glossed = link_by_glosses(text.english, text.translation, [sentences[at] for at in text.places], text.links)
    return replace(text, links=links, annotation=annotation, glossed=glossed)
