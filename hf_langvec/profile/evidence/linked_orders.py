"""Word orders by links to the English: counts, the commonest word pairs, and verses to check them in."""

from collections import Counter, defaultdict

import numpy as np

from hf_langvec.profile.evidence.quoting import LENGTH_DAMPING, quote_verse, tag_sureness
from hf_langvec.profile.evidence.records import OrderExample, OrderFinding, WordPair
from hf_langvec.profile.linking.linked_text import ParallelText
from hf_langvec.profile.signals.word_order import Projected, discount_repeats, project

MIN_CASES = 3
MAX_LISTED_PAIRS, MAX_LISTED_EXAMPLES = 6, 3
MIN_RARER_SHARE = 0.15  # above it, the rarer order gets an example too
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
    "subordinator": ("subordinator", "verb"),  # only trees show it; links show the next two
    "if": ("“if”", "verb"),
    "because": ("“because”", "verb"),
    "question_word": ("question word", "verb"),
}


def _example(text: ParallelText, arcs: Projected, arc: int) -> OrderExample:
    quotation = quote_verse(
        text,
        int(text.english.verses[arcs.heads[arc]]),
        {arcs.dependents[arc]: "dependent", arcs.heads[arc]: "head"},
        {arcs.dependent_targets[arc]: "dependent", arcs.head_targets[arc]: "head"},
    )
    return OrderExample(**vars(quotation), dependent_first=bool(arcs.gaps[arc] < 0))


def _finding(text: ParallelText, relation: str, tag_shares: np.ndarray) -> OrderFinding | None:
    """`tag_shares` is the `tag_sureness` of the English, which decides what is shown but not what is counted."""
    english, translation = text.english, text.translation
    arcs = project(text.grammar.arcs[relation], text)
    weights = discount_repeats(arcs, english.lemmas)
    cases = np.flatnonzero((arcs.gaps != 0) & (weights > 0))
    glossed = (
        cases[:0] if text.glossed is None else cases[(text.glossed[arcs.dependents] & text.glossed[arcs.heads])[cases]]
    )
    source = "glosses" if len(glossed) >= MIN_CASES else "links"
    if source == "glosses":  # sure links need no weights, and so the share is a plain count
        cases, weights = glossed, np.ones(len(weights))
    if len(cases) < MIN_CASES:
        return None
    share_before = float(weights[cases] @ (arcs.gaps[cases] < 0) / weights[cases].sum())

    sureness = (tag_shares[arcs.dependents] * tag_shares[arcs.heads]) ** 2
    by_pair = defaultdict(list)
    for arc in cases.tolist():
        by_pair[english.lemmas[arcs.dependents[arc]], english.lemmas[arcs.heads[arc]]].append(arc)
    pairs = []
    for members in sorted(by_pair.values(), key=lambda members: -weights[members] @ sureness[members])[
        :MAX_LISTED_PAIRS
    ]:
        ends = translation.tokens[np.stack([arcs.dependent_targets[members], arcs.head_targets[members]], axis=1)]
        dependent, head = Counter(map(tuple, ends.tolist())).most_common(1)[0][0]
        example = members[ends.tolist().index([dependent, head])]  # so that both sides have the same tense and number
        forms = english.form_words[english.tokens[[arcs.dependents[example], arcs.heads[example]]]].tolist()
        before = int(np.sum(arcs.gaps[members] < 0))
        foreign = translation.words[dependent], translation.words[head]
        pairs.append(WordPair(tuple(forms), foreign, before, len(members) - before))

    # The clearest examples have sure tags, sure links and short verses. Each shows another word pair.
    clarity = sureness * arcs.weights / np.sqrt(np.diff(english.starts)[english.verses[arcs.heads]] + LENGTH_DAMPING)
    clearest = [max(members, key=clarity.__getitem__) for members in by_pair.values()]
    clearest.sort(key=clarity.__getitem__, reverse=True)
    is_usual = (arcs.gaps < 0) == (share_before > 0.5)
    chosen = [arc for arc in clearest if is_usual[arc]][:MAX_LISTED_EXAMPLES]
    if MIN_RARER_SHARE < share_before < 1 - MIN_RARER_SHARE:
        chosen += [arc for arc in clearest if not is_usual[arc]][:1]
    examples = [_example(text, arcs, arc) for arc in chosen]
    dependents = np.unique(english.lemmas[arcs.dependents[cases]], return_inverse=True)[1]
    leanings = np.bincount(dependents, (weights * np.sign(arcs.gaps))[cases])
    words = len(leanings), int(np.sum(leanings > 0))
    return OrderFinding(relation, *RELATIONS[relation], len(cases), share_before, pairs, examples, *words, source)


def find_word_orders(text: ParallelText) -> list[OrderFinding]:
    """A finding for each relation that was seen at least MIN_CASES times."""
    tag_shares = tag_sureness(text.english)
    findings = (_finding(text, relation, tag_shares) for relation in RELATIONS if relation in text.grammar.arcs)
    return list(filter(None, findings))
