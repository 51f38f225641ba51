"""Grammatical contrasts that English shows, such as singular against plural, for `markers` to look for elsewhere."""

import numpy as np

from hf_langvec.profile.english.grammar import Grammar, at
from hf_langvec.profile.english.tagger import Tag


def _heads(grammar: Grammar, relation: str, lemmas: str = "") -> np.ndarray:
    """A mask of the tokens that head this relation, or only those whose dependent is one of `lemmas`."""
    dependents, heads = grammar.arcs[relation]
    chosen = heads[grammar.english.has_lemma(lemmas)[dependents]] if lemmas else heads
    return np.bincount(chosen, minlength=grammar.size) > 0


def _dependents(grammar: Grammar, relation: str) -> np.ndarray:
    return np.bincount(grammar.arcs[relation].dependents, minlength=grammar.size) > 0


def noun_contrasts(grammar: Grammar) -> dict[str, np.ndarray]:
    """Token masks; each is compared with the other tokens of the same noun."""
    return {
        "plural": grammar.english.has_tag(Tag.PLURAL_NOUN),
        "definite": _heads(grammar, "definite"),
        "indefinite": _heads(grammar, "indefinite"),
        "demonstrative": _heads(grammar, "demonstrative"),
        "counted": _heads(grammar, "numeral"),
        "my": _heads(grammar, "possessive", "my our"),
        "your": _heads(grammar, "possessive", "your"),
        "his": _heads(grammar, "possessive", "his her their its"),
        "possessed": _heads(grammar, "genitive"),
        "possessor": _dependents(grammar, "genitive"),
        "subject": _dependents(grammar, "subject") | _dependents(grammar, "speaker"),
        "agent": _dependents(grammar, "transitive_subject"),
        "sole_subject": _dependents(grammar, "intransitive_subject"),
        "object": _dependents(grammar, "object"),
        "in": _heads(grammar, "adposition", "in at on"),
        "to": _heads(grammar, "adposition", "to into"),
        "from": _heads(grammar, "adposition", "from"),
        "with": _heads(grammar, "adposition", "with"),
        "relative": _heads(grammar, "relative_word"),
    }


def verb_contrasts(grammar: Grammar) -> dict[str, np.ndarray]:
    """Token masks; each is compared with the other tokens of the same verb."""
    english = grammar.english
    question_word = grammar.seek(english.has_lemma("what where why how who whom which . ? !"), backwards=True)
    content_question = at(english.has_tag(Tag.WH_WORD), question_word)
    return {
        "past": english.has_tag(Tag.PAST_VERB),
        "future": _heads(grammar, "future"),
        "negated": _heads(grammar, "negation"),
        "yes_no": grammar.in_question & ~content_question,
        "i": _heads(grammar, "pronoun_subject", "i"),
        "we": _heads(grammar, "pronoun_subject", "we"),
        "you": _heads(grammar, "pronoun_subject", "you"),
        "they": _heads(grammar, "pronoun_subject", "they"),
        "he": _heads(grammar, "pronoun_subject", "he"),
        "she": _heads(grammar, "pronoun_subject", "she"),
        "me": _heads(grammar, "pronoun_object", "me us"),
        "them": _heads(grammar, "pronoun_object", "them"),
        "if": _heads(grammar, "if"),
        "when": _heads(grammar, "when"),
        "because": _heads(grammar, "because"),
        "that": _heads(grammar, "complementizer"),
        "relative": _dependents(grammar, "relative_clause"),
        "infinitive": at(english.has_tag(Tag.INFINITIVE_TO), grammar.preceding),
    }
