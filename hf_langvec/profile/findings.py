"""The evidence behind a word-order finding: counts, the commonest word pairs, and verses to check them in."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from hf_langvec.profile.linking.foreign_text import normalise
from hf_langvec.profile.linking.linked_text import ParallelText
from hf_langvec.profile.signals.word_order import Projected, discount_repeats, project

MIN_CASES = 3
SHOWN_PAIRS, SHOWN_EXAMPLES = 6, 3
MIN_RARER_SHARE = 0.15  # above it, the rarer order gets an example too
LENGTH_DAMPING = 10  # words added to a verse's length, so that shortness alone does not win
# What the two ends of each reported relation are called.
RELATIONS = {
    "subject": ("subject", "verb"),
    "object": ("object", "verb"),
    "subject_object": ("subject", "object"),
    "oblique": ("oblique", "verb"),
    "oblique_object": ("oblique", "object"),
    "adposition": ("adposition", "noun"),
    "genitive": ("possessor", "noun"),
    "possessive": ("possessive pronoun", "noun"),
    "adjective": ("adjective", "noun"),
    "numeral": ("numeral", "noun"),
    "demonstrative": ("demonstrative", "noun"),
    "definite": ("“the”", "noun"),
    "indefinite": ("“a”", "noun"),
    "relative_clause": ("relative clause", "noun"),
    "degree": ("degree word", "adjective"),
    "negation": ("negator", "verb"),
    "negation_subject": ("negator", "subject"),
    "negation_object": ("negator", "object"),
    "if": ("“if”", "verb"),
    "because": ("“because”", "verb"),
    "question_word": ("question word", "verb"),
}
Marked = list[tuple[str, str]]  # pieces of a text, each with its role: "dependent", "head" or ""


@dataclass(frozen=True)
class WordPair:
    english: tuple[str, str]  # dependent, head
    translation: tuple[str, str]
    before: int
    after: int


@dataclass(frozen=True)
class Example:
    reference: str
    dependent_first: bool
    english: Marked
    translation: Marked


@dataclass(frozen=True)
class Finding:
    relation: str
    dependent: str
    head: str
    cases: int  # where both ends were found, as two words
    share_before: float  # weighted by the sureness of the links, and with fixed phrases discounted
    pairs: list[WordPair]
    examples: list[Example]


def _marked_english(text: ParallelText, verse: int, roles: dict[int, str]) -> Marked:
    pieces = []
    for token, word in enumerate(text.english.words(verse), start=text.english.starts[verse]):
        if word not in "\"'":  # quotation marks are left out: the tokens do not say which side they cling to
            pieces += [("" if re.match(r"n't$|'\w|[,.;:?!)]", word) else " ", ""), (word, roles.get(token, ""))]
    return pieces


def _marked_translation(text: ParallelText, verse: int, roles: dict[int, str]) -> Marked:
    searched = normalise(text.texts[verse])
    shown = text.texts[verse] if len(searched) == len(text.texts[verse]) else searched
    pieces, done, position = [], 0, 0
    for token, word in enumerate(text.translation.verse_words(verse), start=text.translation.starts[verse]):
        start = searched.find(word, position)
        if start < 0:
            continue
        position = start + len(word)
        if token in roles:
            pieces += [(shown[done:start], ""), (shown[start:position], roles[token])]
            done = position
    return [*pieces, (shown[done:], "")]


def _example(text: ParallelText, arcs: Projected, arc: int) -> Example:
    verse = int(text.english.verses[arcs.heads[arc]])
    return Example(
        text.reference(verse),
        bool(arcs.gaps[arc] < 0),
        _marked_english(text, verse, {arcs.dependents[arc]: "dependent", arcs.heads[arc]: "head"}),
        _marked_translation(text, verse, {arcs.dependent_targets[arc]: "dependent", arcs.head_targets[arc]: "head"}),
    )


def _finding(text: ParallelText, relation: str) -> Finding | None:
    english, translation = text.english, text.translation
    arcs = project(text.grammar.arcs[relation], text)
    weights = discount_repeats(arcs, english.lemmas)
    cases = np.flatnonzero((arcs.gaps != 0) & (weights > 0))
    if len(cases) < MIN_CASES:
        return None
    share_before = float(weights[cases] @ (arcs.gaps[cases] < 0) / weights[cases].sum())

    by_pair = defaultdict(list)
    for arc in cases.tolist():
        by_pair[english.lemmas[arcs.dependents[arc]], english.lemmas[arcs.heads[arc]]].append(arc)
    pairs = []
    for members in sorted(by_pair.values(), key=lambda members: -weights[members].sum())[:SHOWN_PAIRS]:
        words = translation.tokens[np.stack([arcs.dependent_targets[members], arcs.head_targets[members]], axis=1)]
        dependent, head = Counter(map(tuple, words.tolist())).most_common(1)[0][0]
        shown = members[words.tolist().index([dependent, head])]  # so that both sides have the same tense and number
        forms = english.form_words[english.tokens[[arcs.dependents[shown], arcs.heads[shown]]]].tolist()
        before = int(np.sum(arcs.gaps[members] < 0))
        foreign = translation.words[dependent], translation.words[head]
        pairs.append(WordPair(tuple(forms), foreign, before, len(members) - before))

    # The clearest examples have sure links and short verses. Each shows another word pair.
    clarity = arcs.weights / np.sqrt(np.diff(english.starts)[english.verses[arcs.heads]] + LENGTH_DAMPING)
    clearest = [max(members, key=clarity.__getitem__) for members in by_pair.values()]
    clearest.sort(key=clarity.__getitem__, reverse=True)
    is_usual = (arcs.gaps < 0) == (share_before > 0.5)
    chosen = [arc for arc in clearest if is_usual[arc]][:SHOWN_EXAMPLES]
    if MIN_RARER_SHARE < share_before < 1 - MIN_RARER_SHARE:
        chosen += [arc for arc in clearest if not is_usual[arc]][:1]
    examples = [_example(text, arcs, arc) for arc in chosen]
    return Finding(relation, *RELATIONS[relation], len(cases), share_before, pairs, examples)


def find_word_orders(text: ParallelText) -> list[Finding]:
    """A finding for each relation that was seen at least MIN_CASES times."""
    return [finding for relation in RELATIONS if (finding := _finding(text, relation))]
