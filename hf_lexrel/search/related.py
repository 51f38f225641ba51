"""Find a term's translations, broader and narrower terms and opposites, in a language or in a list of words.

The lexicon and the encoder's nearest neighbours propose candidates, and the pipeline judges each. Most words of a list
are unrelated to any one term, so a candidate that no link bears out must convince the model far more.
"""

import logging
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from hf_crosslingual.errors import InputError
from hf_crosslingual.languages import language_name
from hf_crosslingual.options import option
from hf_lexrel.configuration_relation import RELATIONS
from hf_lexrel.data.pairs import is_table
from hf_lexrel.lexicon.judge import Case
from hf_lexrel.lexicon.languages import filed_under
from hf_lexrel.lexicon.links import DISTANT, KINDS, Link
from hf_lexrel.lexicon.readings import Reading, Term
from hf_lexrel.lexicon.senses import SOUND
from hf_lexrel.pipeline_lexical_relation import LexicalRelationPipeline, normalize_term
from hf_lexrel.search.neighbours import Neighbours
from hf_lexrel.search.terms import check_words_to_search, read_terms

logger = logging.getLogger(__name__)

MOST_WORDS = 50_000
LEAST_SENSE = 0.03
LEAST_SENSE_FOR_LINKS = 0.5  # of the likeliest sense's share. A rarer one gives translations only.
LEAST_SENSE_OF_AN_ANSWER = 0.25  # likewise: être can name an animal, but is seldom read so
USUAL_WORD = 0.2  # of the best word's share. The model takes some such translations for broader or narrower terms.
TOO_BROAD = ("organism", "artifact", "substance", "solid")
CANDIDATES = {"equivalence": 12, "forward_entailment": 8, "backward_entailment": 12, "exclusion": 5}
NEIGHBOURS_IN_A_LIST = 30
WELL_COVERED = 10_000  # concepts
COMMON_IN_ENGLISH = 3.5  # a Zipf frequency
RARE_LOAN = 1.0  # how much commoner in English, in powers of ten
TRUST_IN_A_WORD_LIST = 0.7  # that its translation is right, where the network does not think so
STEP_UP = 0.5  # how much less a term weighs for each step up the hierarchy
UNLINKED_ODDS = {"equivalence": 1.0, "forward_entailment": 0.1, "backward_entailment": 0.1, "exclusion": 0.1}
LEAST_PROBABILITY = 0.4
LEAST_BESIDE_A_LINK = 0.15  # of an answer that only the model vouches for, in a list that the lexicon has filled
LEAST_IF_THIN = 0.5  # likewise, where the language has so few words that the nearest are seldom right
# The log-weight of a candidate, for each unit of: cosine, the log of its share in the lexicon, and Zipf frequency.
COSINE_WEIGHT, SHARE_WEIGHT, ZIPF_WEIGHT = 3.0, 0.15, 0.08
WORD_LIST_WEIGHT = 0.3


class Search:
    """What `find_related` runs. Keep one and call it with each term, to encode the words of `among` only once.

    `languages` are the term's and the answers'. `among` limits the answers to those words.
    """

    def __init__(
        self, pipeline: LexicalRelationPipeline, languages: Sequence[str] = ("", ""), among: Iterable[str] | None = None
    ) -> None:
        if pipeline.judge is None:
            raise InputError("A search needs a cross-encoder with the five relations, and the lexicon.")
        self.pipeline, self.judge, self.lexicon = pipeline, pipeline.judge, pipeline.judge.lexicon
        self.source, self.target = (code and filed_under(code) for code in languages)
        check_words_to_search(self.target, among)
        self.kept: dict = {}  # the lower layers' states of the terms that were read
        self._listed: dict[str, list[tuple[str, float]]] | None = None
        self._is_thin = False
        if among is not None:
            words = map(normalize_term, read_terms(among, self.target, ("y",)) if is_table(among) else among)
            self._index_list(list(dict.fromkeys(filter(None, words))))
        elif self.target not in self.lexicon.languages:
            raise InputError(
                f"The lexicon has no words of {language_name(self.target)}. Give a list with {option('among')}."
            )
        else:
            self._neighbours = Neighbours(pipeline, self.target)
            self._is_thin = self.lexicon.concepts(self.target) < WELL_COVERED
            for language in dict.fromkeys(filter(None, (self.source, self.target))):
                self._warn_if_thin(language)

    def _index_list(self, words: list[str]) -> None:
        if not 0 < len(words) <= MOST_WORDS:
            raise InputError(f"Found {len(words):,} words to search among, but expected 1 to {MOST_WORDS:,}.")
        self._words, self._listed = words, defaultdict(list)
        self._by_key: dict[str, list[str]] = defaultdict(list)
        for word in words:
            self._by_key[self.lexicon.key(word)].append(word)
            for sense in self.lexicon.senses(word, self.target or None):
                self._listed[sense.synset].append((word, sense.probability * sense.trust))
        self._vectors = self._embed(words)

    def _embed(self, words: Sequence[str]) -> np.ndarray:
        return self.pipeline.model.embed(words, self.pipeline.tokenizer, self.kept).numpy()

    def _warn_if_thin(self, language: str) -> None:
        if (concepts := self.lexicon.concepts(language)) >= WELL_COVERED:
            return
        name, english = language_name(language), len(self.lexicon.synsets)
        unread = "" if self.judge.encoder_reads(language) else f", and the encoder does not read {name}"
        advice = f" To search your own words, give {option('among')}." if language == self.target and not unread else ""
        logger.warning(
            f"{name} is thinly covered: the lexicon has words for {concepts:,} of its {english:,} concepts{unread}. "
            f"Many terms will get no translation.{advice}"
        )

    def _linked_synsets(self, key: str) -> Iterator[tuple[str, str, float]]:
        """The relation to each synset that this one is linked to, and a weight."""
        synsets, synset = self.lexicon.synsets, self.lexicon.synsets[key]
        yield "equivalence", key, 1.0
        for above, steps in self.lexicon.kinds_above(synset).items():
            if synsets[above].lemmas[0] not in TOO_BROAD:
                yield "forward_entailment", above, STEP_UP**steps * 10 ** (synsets.zipf(above) / 2)
        for below in self.lexicon.kinds_below(synset):
            yield "backward_entailment", below.id, 10 ** (synsets.zipf(below.id) / 2)
            for further in self.lexicon.kinds_below(below):
                yield "backward_entailment", further.id, STEP_UP * 10 ** (synsets.zipf(further.id) / 2)
        for _, opposite, _ in self.lexicon.head(synset).antonyms:
            yield "exclusion", opposite, 1.0 if synset.antonyms else STEP_UP

    def _linked_words(self, reading: Reading) -> dict[str, dict[str, float]]:
        """For each relation, the lexicon's best candidates with their shares."""
        synsets: dict[str, dict[str, float]] = {relation: defaultdict(float) for relation in CANDIDATES}
        for sense in reading.senses:
            for relation, key, weight in self._linked_synsets(sense.synset) if sense.probability > LEAST_SENSE else ():
                is_likely = sense.probability >= LEAST_SENSE_FOR_LINKS * reading.senses[0].probability
                if relation == "equivalence" or is_likely:
                    synsets[relation][key] += weight * sense.probability ** (1 if relation == "equivalence" else 2)
        found = {}
        for relation, weights in synsets.items():
            words: dict[str, float] = defaultdict(float)
            for key in sorted(weights, key=weights.__getitem__, reverse=True):
                if len(words) < 3 * CANDIDATES[relation]:
                    names = self.lexicon.words(key, self.target) if self._listed is None else self._listed.get(key, [])
                    for word, share in names:
                        if relation == "equivalence" or self._often_means(word, key):
                            words[word] += weights[key] * share
            best = sorted(words, key=words.__getitem__, reverse=True)[: CANDIDATES[relation]]
            found[relation] = {word: words[word] / words[best[0]] for word in best}
        return found

    def _often_means(self, word: str, key: str) -> bool:
        senses = self.lexicon.senses(word, self.target or None)
        share = sum(sense.probability for sense in senses if sense.synset == key)
        return bool(senses) and share >= LEAST_SENSE_OF_AN_ANSWER * senses[0].probability

    def _read(self, term: str, context: str = "") -> Reading:
        return self.judge.reader.read([[Term(term, self.source, context)]])[0][0]

    def linked(self, term: str) -> dict[str, dict[str, float]]:
        """For each relation, the words that the lexicon proposes with their shares, best first. None is judged."""
        return self._linked_words(self._read(term))

    def _in_word_lists(self, reading: Reading) -> list[str]:
        """What the lexicon's word lists give for this very term. They do not say in which sense."""
        words = [] if reading.chooses else self.lexicon.listed_translations(reading.word, self.source, self.target)
        if self._listed is None:
            return words
        return [own for word in words for own in self._by_key.get(self.lexicon.key(word), ())]

    def _candidates(self, reading: Reading, word: str, proposed: Iterable[str]) -> list[str]:
        term = reading.term.text
        if self._listed is None:
            near = [other for other in self._neighbours.of(reading, word) if other.lower() != term.lower()]
            found = [other for other in (*proposed, *near) if not self._is_foreign(other, reading)]
        else:  # the user's own list is taken as it is
            nearest = np.argsort(-self._vectors @ self._embed([word])[0])[:NEIGHBOURS_IN_A_LIST]
            found = [*proposed, *(self._words[row] for row in nearest)]
        return [other for other in dict.fromkeys(found) if self.source != self.target or other.lower() != term.lower()]

    def __call__(self, term: str, context: str = "", top_k: int = 10) -> dict[str, Any]:
        """`related` has for each relation a list of `{term, probability, source}`, best first.

        The probability is the pair's, lowered for a word that is less usual than the best of its list.
        """
        if not (term := normalize_term(term)):
            raise InputError("The term is empty. Give a word or a short term.")
        reading = self._read(term, context)
        linked, translated = self._linked_words(reading), self._in_word_lists(reading)
        linked["equivalence"] |= dict.fromkeys(translated, 1.0)
        word = self.judge.for_the_model(reading)
        candidates = self._candidates(reading, word, (other for words in linked.values() for other in words))
        if not (candidates and any(map(str.isalpha, term))):
            return {"x": term, "related": {relation: [] for relation in CANDIDATES}}
        side = {"x": term, "x_language": self.source, "x_context": context, "y_language": self.target}
        answers = self.pipeline.detailed_answers([side | {"y": other} for other in candidates], self.kept)
        in_english = (self.judge.for_the_model(case.y) for case, _, _ in answers)
        vector, *vectors = self._embed([word, *(candidates if self.judge.encoder_reads(self.target) else in_english)])
        lists: dict[str, list[tuple[float, float, str, str]]] = {relation: [] for relation in CANDIDATES}
        for other, (case, own, details), other_vector in zip(candidates, answers, vectors, strict=True):
            shares = {relation: words.get(other, 0.0) for relation, words in linked.items()}
            if other in translated:
                same = self.judge.join(case, own)[RELATIONS.index("equivalence")]
                relation, probability, is_linked = "equivalence", same + (1 - same) * TRUST_IN_A_WORD_LIST, True
            else:
                relation, probability, is_linked = self._verdict(case, own, details, shares["equivalence"])
            if relation != "other" and probability >= LEAST_PROBABILITY:
                weight = SHARE_WEIGHT * math.log(shares[relation] + 0.05) + ZIPF_WEIGHT * self.lexicon.zipf(
                    other, self.target
                )
                weight += COSINE_WEIGHT * float(vector @ other_vector) * (relation == "equivalence")
                weight += WORD_LIST_WEIGHT * (other in translated)
                lists[relation].append((weight, probability, other, "lexicon" if is_linked else "model"))
        if self._listed is None:
            self.kept.clear()
        ranked = {relation: _ranked(found, self._is_thin)[:top_k] for relation, found in lists.items()}
        return {"x": term, "related": ranked}

    def _verdict(
        self, case: Case, own: Sequence[float], details: Mapping[str, str], share_as_a_translation: float
    ) -> tuple[str, float, bool]:
        """A candidate's relation, its probability, and whether a link bears it out. `own` is the network's answer."""
        relation, probability = _relation(self.judge.join(case, own), share_as_a_translation >= USUAL_WORD)
        if relation == "other":
            return relation, probability, False
        kinds = {kind for kind in case.links if KINDS[kind] == relation and kind != "exclusive sister"}
        if not kinds:
            is_a_sibling = details.get("exclusion") == "sibling" or bool(case.x.senses and case.y.senses)
            odds = 0.0 if relation == "exclusion" and is_a_sibling else UNLINKED_ODDS[relation] * probability
            return relation, odds and odds / (odds + 1 - probability), False
        if all(self._is_doubtful(kind, case.links[kind]) for kind in kinds):
            probability = min(probability, math.sqrt(probability * own[RELATIONS.index(relation)]))
        return relation, probability, True

    def _is_doubtful(self, kind: str, link: Link) -> bool:
        """Such a link needs the network's word too.

        A long chain of kinds drifts. And where a language has a word for both borrowing and lending, the wordnets
        often give its other such words just one of the two.
        """
        if kind == "opposite":
            return self.lexicon.has_one_word_for(link.x.synset, link.y.synset, link.y.language)
        return kind in DISTANT

    def _is_foreign(self, word: str, reading: Reading) -> bool:
        """A language's frequency list holds English words too, and so do the wordnets that programs filled."""
        if self.target == "en" or self.lexicon.listed_translations(word, self.target, "en"):
            return False
        in_english, own = self.lexicon.zipf(word, "en"), self.lexicon.zipf(word, self.target)
        if not (senses := {sense.synset for sense in self.lexicon.senses(word, self.target) if sense.trust >= SOUND}):
            return in_english > max(own, COMMON_IN_ENGLISH)
        # A rare loan, such as German `down`, is offered for what it means, but not for a side sense of `blue`.
        is_a_loan = senses <= {sense.synset for sense in self.lexicon.senses(word, "en")}
        is_a_side_sense = bool(senses & {sense.synset for sense in reading.senses[1:]}) and (
            reading.senses[0].synset not in senses
        )
        return is_a_loan and is_a_side_sense and in_english > own + RARE_LOAN


def _relation(probabilities: Sequence[float], is_a_usual_translation: bool) -> tuple[str, float]:
    by_name = dict(zip(RELATIONS, probabilities, strict=True))
    if is_a_usual_translation:
        by_name["equivalence"] += (by_name.pop("forward_entailment") + by_name.pop("backward_entailment")) / 2
    return max(by_name.items(), key=lambda item: item[1])


def _ranked(found: list[tuple[float, float, str, str]], is_thin: bool) -> list[dict[str, Any]]:
    best = max((weight for weight, *_ in found), default=0.0)
    answers: list[dict[str, Any]] = [
        {"term": term, "probability": probability * math.exp(weight - best), "source": source}
        for weight, probability, term, source in found
    ]
    has_links = any(answer["source"] == "lexicon" for answer in answers)
    least = LEAST_IF_THIN if is_thin else LEAST_BESIDE_A_LINK if has_links else 0.0
    answers = [answer for answer in answers if answer["source"] == "lexicon" or answer["probability"] >= least]
    return sorted(answers, key=lambda answer: -answer["probability"])
