"""Find grammatical relations in tagged English, by patterns that favour precision over coverage.

Once both ends of a relation are linked to a translation, their order there is evidence about that language.
The patterns combine two kinds of array with an entry for each token: masks, and pointers to another token (-1: none).
"""

import re
from typing import NamedTuple

import numpy as np

from hf_langvec.profile.english.tagger import COMMON_NOUNS, NOUNS, VERBS, Tag
from hf_langvec.profile.english.text import EnglishText

NOUN_MODIFIERS = Tag.DETERMINER + Tag.POSSESSIVE + Tag.ADJECTIVE + Tag.NUMERAL
VERB_MODIFIERS = Tag.AUXILIARY + Tag.NOT + Tag.ADVERB
CLAUSE_BREAKS = Tag.PUNCTUATION + Tag.CONJUNCTION + Tag.SUBORDINATOR + Tag.WH_WORD
# English has these as adjectives, which many languages do not.
_QUANTIFIERS = """all every each many some other another few any no same own first last next such much more most
    certain several various whole only"""
_ORDINAL = re.compile(r"second|third|(four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen|\w+tie)th|\d+(st|nd|rd|th)")
_YEAR = re.compile(r"\d{4}")
_ADVERBIAL_NOUNS = "day night hour time year month week morning evening while way home today tomorrow yesterday"
_MEASURES = "lot number couple kind sort percent bit hundred thousand million dozen"  # "a lot of men" has no possessor


class Arcs(NamedTuple):
    """The tokens at the two ends of each case of a relation."""

    dependents: np.ndarray
    heads: np.ndarray


def at(mask: np.ndarray, tokens: np.ndarray) -> np.ndarray:
    """Whether each of the tokens exists and is in `mask`."""
    return mask[tokens] & (tokens >= 0)


def step(pointers: np.ndarray, tokens: np.ndarray) -> np.ndarray:
    """Where `pointers` lead from each of the tokens."""
    return np.where(tokens >= 0, pointers[tokens], -1)


def _only(mask: np.ndarray, pointers: np.ndarray) -> np.ndarray:
    """The pointers that lead to a token in `mask`."""
    return np.where(at(mask, pointers), pointers, -1)


def _to_heads(is_dependent: np.ndarray, heads: np.ndarray) -> Arcs:
    tokens = np.flatnonzero(is_dependent & (heads >= 0))
    return Arcs(tokens, heads[tokens])


def _to_dependents(is_head: np.ndarray, dependents: np.ndarray) -> Arcs:
    tokens = np.flatnonzero(is_head & (dependents >= 0))
    return Arcs(dependents[tokens], tokens)


def _siblings(first: np.ndarray, second: np.ndarray) -> Arcs:
    """Pair two dependents of the same head."""
    both = (first >= 0) & (second >= 0)
    return Arcs(first[both], second[both])


class Grammar:
    """The relations of one English text, by name in `arcs`. The model reads them in that order."""

    def __init__(self, english: EnglishText):
        tag = english.has_tag
        self.english = english
        self.size = len(english.tokens)
        self.itself = np.arange(self.size)
        self.following = self._within_verse(self.itself + 1)
        self.preceding = self._within_verse(self.itself - 1)
        # "The surrounding region" has no clause.
        is_attribute = at(english.has_lemma("the a an") | tag(Tag.POSSESSIVE, Tag.GENITIVE_S), self.preceding)
        self.noun, self.verb = tag(NOUNS), tag(VERBS) & ~is_attribute

        # The noun that heads the phrase which begins at, or runs through, each token. A possessor ("king's") is none.
        first_noun = _only(self.noun, self.seek(~tag(NOUN_MODIFIERS)))
        last_noun = self.seek(~(self.noun & at(self.noun, self.following)))
        self.phrase_head = _only(~at(tag(Tag.GENITIVE_S), self.following), step(last_noun, first_noun))
        self.next_phrase = step(self.phrase_head, self.following)
        self.before_phrase = self.seek(~tag(NOUN_MODIFIERS, Tag.GENITIVE_S, NOUNS), backwards=True)

        sentence_end = self.seek(english.has_lemma(". ? !"))
        self.in_question = at(english.has_lemma("?"), sentence_end)
        self.before_verb = step(self.seek(~tag(VERB_MODIFIERS), backwards=True), self.preceding)
        self.next_verb = _only(self.verb, step(self.seek(~tag(VERB_MODIFIERS, Tag.PRONOUN)), self.following))
        self.clause_verb = _only(self.verb, step(self.seek(tag(VERBS, CLAUSE_BREAKS)), self.following))
        self.arcs = self._noun_phrase_arcs() | self._clause_arcs() | self._subordination_arcs()

    def _within_verse(self, targets: np.ndarray) -> np.ndarray:
        inside = (targets >= 0) & (targets < self.size)
        verses = self.english.verses
        return np.where(inside & (verses[np.where(inside, targets, 0)] == verses), targets, -1)

    def seek(self, mask: np.ndarray, backwards: bool = False) -> np.ndarray:
        """The nearest token of the verse in `mask`, the token itself included."""
        if backwards:
            return self._within_verse(np.maximum.accumulate(np.where(mask, self.itself, -1)))
        return self._within_verse(np.minimum.accumulate(np.where(mask, self.itself, self.size)[::-1])[::-1])

    def _noun_phrase_arcs(self) -> dict[str, Arcs]:
        tag, lemma = self.english.has_tag, self.english.has_lemma
        head, following, preceding = self.phrase_head, self.following, self.preceding
        adjective = tag(Tag.ADJECTIVE) & ~lemma(_QUANTIFIERS) & ~self.english.has_lemma_like(_ORDINAL)
        of_phrase = step(self.next_phrase, _only(lemma("of"), following))
        possessed = step(self.next_phrase, _only(tag(Tag.GENITIVE_S), following))
        genitives = _to_dependents(tag(COMMON_NOUNS) & ~lemma(_MEASURES), of_phrase), _to_heads(self.noun, possessed)
        relative = tag(Tag.WH_WORD) & lemma("who whom which that") & at(tag(COMMON_NOUNS), preceding)
        relative_verb = step(self.clause_verb, _only(relative, following))
        # Before an adverb, "so" and "most" seldom give a degree: "so then", "most certainly".
        gradable = _only(adjective | (tag(Tag.ADVERB) & ~at(lemma("so most"), preceding)), following)
        return {
            "adjective": _to_heads(adjective, head),
            "numeral": _to_heads(tag(Tag.NUMERAL) & ~lemma("one") & ~self.english.has_lemma_like(_YEAR), head),
            "one": _to_heads(lemma("one"), head),
            "demonstrative": _to_heads(tag(Tag.DETERMINER) & lemma("this that these those"), head),
            "quantifier": _to_heads(lemma("all every each many some"), head),
            "other": _to_heads(lemma("other another"), head),
            "definite": _to_heads(lemma("the"), head),
            "indefinite": _to_heads(lemma("a an"), head),
            "possessive": _to_heads(tag(Tag.POSSESSIVE), head),
            "genitive": Arcs(*np.hstack(genitives)),
            "compound": _to_heads(self.noun & at(self.noun, following), following),
            "adposition": _to_heads(tag(Tag.PREPOSITION) & ~lemma("of"), self.next_phrase),
            "of": _to_heads(lemma("of"), self.next_phrase),
            "adposition_pronoun": _to_heads(tag(Tag.PREPOSITION) & at(tag(Tag.PRONOUN), following), following),
            "relative_clause": _to_dependents(self.noun, relative_verb),
            "relative_word": _to_heads(relative, preceding),
            "degree": _to_heads(lemma("very exceedingly so too more most"), gradable),
            "conjunction": _to_heads(lemma("and or") & at(self.noun, preceding), self.next_phrase),
        }

    def _clause_arcs(self) -> dict[str, Arcs]:
        tag, lemma = self.english.has_tag, self.english.has_lemma
        following, preceding = self.following, self.preceding
        is_be = lemma("be")
        tensed = tag(Tag.PRESENT_VERB, Tag.PAST_VERB) | at(tag(Tag.AUXILIARY, Tag.NOT), preceding)
        after_be = at(is_be, step(self.seek(~tag(Tag.NOT, Tag.ADVERB), backwards=True), preceding))
        is_passive = tag(Tag.PARTICIPLE, Tag.PAST_VERB) & after_be
        finite_active = self.verb & tensed & ~is_passive
        free_noun = self.noun & ~at(tag(Tag.PREPOSITION, VERBS), self.before_phrase)  # so no object of either
        subject = np.where(finite_active, _only(free_noun, self.before_verb), -1)
        pronoun_subject = np.where(finite_active, _only(tag(Tag.PRONOUN), self.before_verb), -1)
        object_ = np.where(self.verb & ~lemma("be say become name") & ~is_passive, self.next_phrase, -1)
        object_[at(lemma(_ADVERBIAL_NOUNS), object_)] = -1
        object_[tag(Tag.PARTICIPLE) & ~tensed & (object_ == following)] = -1  # "of broken pieces"
        object_[at(tag(Tag.AUXILIARY, Tag.PAST_VERB), step(following, object_))] = -1  # the next clause's subject
        pronoun_object = np.where(self.verb, _only(tag(Tag.PRONOUN), following), -1)
        after_object = step(following, np.maximum(self.itself, np.maximum(object_, pronoun_object)))
        preposition = _only(tag(Tag.PREPOSITION) & ~lemma("of"), step(self.seek(~tag(Tag.ADVERB)), after_object))
        oblique = np.where(self.verb, step(self.next_phrase, preposition), -1)
        negator = np.full(self.size, -1)
        negations = _to_heads(tag(Tag.NOT) | lemma("never"), self.next_verb)
        negator[negations.heads] = negations.dependents
        speech = lemma("say answer ask tell")
        intransitive = lemma("come go die arise stand sit fall depart enter arrive appear live remain return walk")
        return {
            "subject": _to_dependents(~speech, subject),
            "speaker": _to_dependents(speech, subject),
            "intransitive_subject": _to_dependents(intransitive, subject),
            "transitive_subject": _to_dependents((object_ >= 0) | (pronoun_object >= 0), subject),
            "pronoun_subject": _to_dependents(self.verb, pronoun_subject),
            "object": _to_dependents(self.verb, object_),
            "name_object": _to_dependents(at(tag(Tag.NAME), object_), object_),
            "pronoun_object": _to_dependents(self.verb, pronoun_object),
            "subject_object": _siblings(subject, object_),
            "pronoun_subject_object": _siblings(pronoun_subject, object_),
            "oblique": _to_dependents(self.verb, oblique),
            "oblique_object": _siblings(oblique, object_),
            "negation": negations,
            "negation_subject": _siblings(negator, np.maximum(subject, pronoun_subject)),
            "negation_object": _siblings(negator, object_),
            "future": _to_heads(lemma("will shall"), self.next_verb),
            "modal": _to_heads(lemma("can could must may might"), self.next_verb),
            "adverb": _to_heads(tag(Tag.ADVERB) & at(self.verb, preceding), preceding),
            "copula": _to_heads(is_be, np.where(at(tag(Tag.ADJECTIVE), following), following, self.next_phrase)),
        }

    def _subordination_arcs(self) -> dict[str, Arcs]:
        tag, lemma = self.english.has_tag, self.english.has_lemma
        following, clause_verb = self.following, self.clause_verb
        complementizer = tag(Tag.SUBORDINATOR) & lemma("that")
        complement = step(clause_verb, _only(complementizer, following))
        infinitive = step(self.next_verb, _only(tag(Tag.INFINITIVE_TO), following))
        return {
            "if": _to_heads(lemma("if unless"), clause_verb),
            "because": _to_heads(lemma("because"), clause_verb),
            "when": _to_heads(lemma("when while until after before") & ~self.in_question, clause_verb),
            "complementizer": _to_heads(complementizer, clause_verb),
            "complement": _to_dependents(self.verb, complement),
            "infinitive": _to_dependents(self.verb, infinitive),
            "question_word": _to_heads(lemma("what where why how whom") & self.in_question, clause_verb),
        }
