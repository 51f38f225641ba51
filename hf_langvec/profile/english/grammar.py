"""Find grammatical relations in tagged English, by patterns that favour precision over coverage.

Each relation is a pair of token arrays (dependents, heads). Once both ends are linked to a translation, their order
there is evidence about that language, whichever words they were.
"""

import numpy as np

from hf_langvec.profile.english.text import EnglishText

NOUNS, VERBS = "NSP", "VEGK"
Arcs = tuple[np.ndarray, np.ndarray]


class Grammar:
    """The relations of one English text. Arrays hold a token index for each token; -1 stands for none."""

    def __init__(self, english: EnglishText):
        self.english = english
        self.size = len(english.tokens)
        self.everything = np.arange(self.size)
        self.following = self._within_verse(self.everything + 1)
        self.preceding = self._within_verse(self.everything - 1)
        self.noun, self.verb = english.has_tag(NOUNS), english.has_tag(VERBS)

        # The noun that heads the phrase which begins at, or runs through, each token.
        first_noun = self.seek(~english.has_tag("DHJC"))
        last_noun = self.seek(~(self.noun & self.at(self.noun, self.following)))
        self.phrase_head = np.where(self.at(self.noun, first_noun), last_noun[first_noun], -1)
        self.phrase_head[self.at(english.has_tag("Y"), self.step(self.following, self.phrase_head))] = -1
        self.next_phrase = self.step(self.phrase_head, self.following)
        self.before_phrase = self.seek(~english.has_tag("DHJCY" + NOUNS), backwards=True)

        sentence_end = self.seek(english.has_lemma(". ? !"))
        self.in_question = self.at(english.has_lemma("?"), sentence_end)
        self.before_verb = self.step(self.seek(~english.has_tag("AXR"), backwards=True), self.preceding)
        self.next_verb = self.step(self.seek(~english.has_tag("AXRO")), self.following)
        self.next_verb[~self.at(self.verb, self.next_verb)] = -1
        self.clause_verb = self.step(self.seek(english.has_tag(VERBS + ",&UW")), self.following)
        self.clause_verb[~self.at(self.verb, self.clause_verb)] = -1
        self.arcs = self._noun_phrase_arcs() | self._clause_arcs() | self._linking_arcs()

    def _within_verse(self, targets: np.ndarray) -> np.ndarray:
        inside = (targets >= 0) & (targets < self.size)
        verses = self.english.verses
        return np.where(inside & (verses[np.where(inside, targets, 0)] == verses), targets, -1)

    def seek(self, mask: np.ndarray, backwards: bool = False) -> np.ndarray:
        """The nearest token of the verse in `mask`, the token itself included."""
        if backwards:
            return self._within_verse(np.maximum.accumulate(np.where(mask, self.everything, -1)))
        return self._within_verse(np.minimum.accumulate(np.where(mask, self.everything, self.size)[::-1])[::-1])

    @staticmethod
    def at(mask: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        return mask[tokens] & (tokens >= 0)

    @staticmethod
    def step(pointers: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        return np.where(tokens >= 0, pointers[tokens], -1)

    def _to_heads(self, dependent: np.ndarray, heads: np.ndarray) -> Arcs:
        tokens = np.flatnonzero(dependent & (heads >= 0))
        return tokens, heads[tokens]

    def _to_dependents(self, head: np.ndarray, dependents: np.ndarray) -> Arcs:
        return self._to_heads(head, dependents)[::-1]

    def _noun_phrase_arcs(self) -> dict[str, Arcs]:
        tag, lemma, at = self.english.has_tag, self.english.has_lemma, self.at
        head, following, preceding = self.phrase_head, self.following, self.preceding
        quantifier = lemma("all every each many some other another few any no same own first last such much")
        of_phrase = np.where(at(lemma("of"), following), self.step(self.next_phrase, following), -1)
        clitic_head = np.where(at(tag("Y"), following), self.step(self.next_phrase, following), -1)
        genitives = self._to_dependents(tag("NS"), of_phrase), self._to_heads(self.noun, clitic_head)
        relative = tag("W") & lemma("who whom which that") & at(tag("NS"), preceding)
        relative_verb = np.where(at(relative, following), self.step(self.clause_verb, following), -1)
        return {
            "adjective": self._to_heads(tag("J") & ~quantifier, head),
            "numeral": self._to_heads(tag("C") & ~lemma("one"), head),
            "one": self._to_heads(lemma("one"), head),
            "demonstrative": self._to_heads(tag("D") & lemma("this that these those"), head),
            "quantifier": self._to_heads(lemma("all every each many some"), head),
            "other": self._to_heads(lemma("other another"), head),
            "definite": self._to_heads(lemma("the"), head),
            "indefinite": self._to_heads(lemma("a an"), head),
            "possessive": self._to_heads(tag("H"), head),
            "genitive": (np.append(genitives[0][0], genitives[1][0]), np.append(genitives[0][1], genitives[1][1])),
            "compound": self._to_heads(self.noun & at(self.noun, following), following),
            "adposition": self._to_heads(tag("I") & ~lemma("of"), self.next_phrase),
            "of": self._to_heads(lemma("of"), self.next_phrase),
            "adposition_pronoun": self._to_heads(tag("I") & at(tag("O"), following), following),
            "relative_clause": self._to_dependents(self.noun, relative_verb),
            "relative_word": self._to_heads(relative, preceding),
            "degree": self._to_heads(lemma("very exceedingly so too more most") & at(tag("JR"), following), following),
            "conjunction": self._to_heads(lemma("and or") & at(self.noun, preceding), self.next_phrase),
        }

    def _clause_arcs(self) -> dict[str, Arcs]:
        tag, lemma, at, step = self.english.has_tag, self.english.has_lemma, self.at, self.step
        following, preceding = self.following, self.preceding
        is_be = lemma("be")
        finite = self.verb & (tag("VE") | at(tag("AX"), preceding)) & ~(tag("K") & at(is_be, preceding))
        free_noun = self.noun & ~at(tag("I" + VERBS), self.before_phrase)
        subject = np.where(finite & at(free_noun, self.before_verb), self.before_verb, -1)
        pronoun_subject = np.where(finite & at(tag("O"), self.before_verb), self.before_verb, -1)
        object_ = np.where(self.verb & ~lemma("be say become name") & ~at(is_be, preceding), self.next_phrase, -1)
        object_[at(tag("AE"), step(following, object_))] = -1  # the subject of the next clause
        pronoun_object = np.where(self.verb & at(tag("O"), following), following, -1)
        after_object = step(following, np.maximum(self.everything, np.maximum(object_, pronoun_object)))
        preposition = step(self.seek(~tag("R")), after_object)
        oblique = np.where(
            self.verb & at(tag("I") & ~lemma("of"), preposition), step(self.next_phrase, preposition), -1
        )
        negator = np.full(self.size, -1)
        negations = self._to_heads(tag("X") | lemma("never"), self.next_verb)
        negator[negations[1]] = negations[0]
        speech = lemma("say answer ask tell")
        intransitive = lemma("come go die arise stand sit fall depart enter arrive appear live remain return walk")
        return {
            "subject": self._to_dependents(~speech, subject),
            "speaker": self._to_dependents(speech, subject),
            "intransitive_subject": self._to_dependents(intransitive, subject),
            "transitive_subject": self._to_dependents((object_ >= 0) | (pronoun_object >= 0), subject),
            "pronoun_subject": self._to_dependents(self.verb, pronoun_subject),
            "object": self._to_dependents(self.verb, object_),
            "name_object": self._to_dependents(at(tag("P"), object_), object_),
            "pronoun_object": self._to_dependents(self.verb, pronoun_object),
            "subject_object": _siblings(subject, object_),
            "pronoun_subject_object": _siblings(pronoun_subject, object_),
            "oblique": self._to_dependents(self.verb, oblique),
            "oblique_object": _siblings(oblique, object_),
            "negation": negations,
            "negation_subject": _siblings(negator, np.maximum(subject, pronoun_subject)),
            "negation_object": _siblings(negator, object_),
            "future": self._to_heads(lemma("will shall"), self.next_verb),
            "modal": self._to_heads(lemma("can could must may might"), self.next_verb),
            "adverb": self._to_heads(tag("R") & at(self.verb, preceding), preceding),
            "copula": self._to_heads(is_be, np.where(at(tag("J"), following), following, self.next_phrase)),
        }

    def _linking_arcs(self) -> dict[str, Arcs]:
        tag, lemma, at, step = self.english.has_tag, self.english.has_lemma, self.at, self.step
        following, clause_verb = self.following, self.clause_verb
        complementizer = tag("U") & lemma("that")
        complement = np.where(at(complementizer, following), step(clause_verb, following), -1)
        infinitive = np.where(at(tag("T"), following), step(self.next_verb, following), -1)
        return {
            "if": self._to_heads(lemma("if unless"), clause_verb),
            "because": self._to_heads(lemma("because"), clause_verb),
            "when": self._to_heads(lemma("when while until after before") & ~self.in_question, clause_verb),
            "complementizer": self._to_heads(complementizer, clause_verb),
            "complement": self._to_dependents(self.verb, complement),
            "infinitive": self._to_dependents(self.verb, infinitive),
            "question_word": self._to_heads(lemma("what where why how whom") & self.in_question, clause_verb),
        }


def _siblings(first: np.ndarray, second: np.ndarray) -> Arcs:
    """Pair two dependents of the same head."""
    both = (first >= 0) & (second >= 0)
    return first[both], second[both]
