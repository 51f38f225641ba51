"""Join the model's probabilities with what the lexicon knows of a pair.

Two logistic regressions do it. One weighs the model's answer against the links between the terms' senses. The other
gives the chance that a context means another sense than the one that relates, and that share goes to `other`.

The pipeline code in saved models calls `judge_for` or, in the first release, `Judge(embed, encoder_languages)`. It then
calls `cases_and_answers` (earlier, `cases` and `for_the_model`), `details`, `join`, `unread_languages` and `evidence`,
and sets a case's `network_decides`. All these must keep working.
"""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from difflib import SequenceMatcher
from typing import Any, NamedTuple, TypeVar

import numpy as np
from anyascii import anyascii
from scipy.special import expit

from hf_crosslingual.arrays import ArrayFormat
from hf_crosslingual.languages import language_name
from hf_lexrel.lexicon.languages import filed_under
from hf_lexrel.lexicon.links import KINDS, USUAL, Link, Links
from hf_lexrel.lexicon.readings import Embed, Reader, Reading, Term
from hf_lexrel.lexicon.senses import Lexicon, Sense, load_lexicon
from hf_lexrel.lexicon.store import FOLDER

GENERAL_WEIGHTS = FOLDER / "weights.npz"  # for a model that has none of its own
WEIGHTS = ArrayFormat(1, "weights for the lexicon's evidence", "Install hf-crosslingual again.")
SWAPPED = [0, 2, 1, 3, 4]  # the five relations, when x and y change places
OTHER = 4
LEAST_PROBABILITY = 1e-4
ALIKE_SPELLING = 0.6
ONE_SOURCE_BELOW = 0.8  # the trust in a word that only one wordnet, or only Wiktionary, records
SURE_OF_A_COGNATE = (0.8, 0.9)  # the network's probability, from where it begins to count to where it decides
ANY_SENSE = 0.6
FALSE_FRIEND_BELOW = 0.15  # the share of their uses that a word has in common with its English double
RARE_IN_ENGLISH = 2.5  # a Zipf frequency. The encoder does not take Italian `utile` for the English word.
WORTH_A_MENTION = 0.25  # the strength of a link that speaks against the answer
LIKELY_IN_ANOTHER_LANGUAGE = 0.08  # a sense's share of a spelling's uses, over all languages
_TURNED = {"kind of": "includes", "distant kind of": "distantly includes"}
_TURNED |= {turned: kind for kind, turned in _TURNED.items()}
_TURNED_KINDS = np.array([list(KINDS).index(_TURNED.get(kind, kind)) for kind in KINDS])
# Where each of `Case.features` comes from, when x and y change places.
_TURNED_FEATURES = np.r_[SWAPPED, 5 + _TURNED_KINDS, 5 + len(KINDS) + _TURNED_KINDS, -5:0]
_SPELLING_FEATURES = slice(-3, None)
_BIAS = np.ones(1)

Pairs = Sequence[Sequence[tuple[str, str, str]]]
Answers = TypeVar("Answers")


def _plain_letters(reading: Reading) -> str:
    return anyascii(reading.word).lower()[:40]


class Case(NamedTuple):
    """All that the lexicon has on a pair."""

    x: Reading
    y: Reading
    links: dict[str, Link]
    agreements: list[list[float]]  # one for each term whose context chooses among its senses
    network_decides: bool = False  # the links may not change the network's answer

    def features(self, probabilities: Sequence[float], turned: bool = False) -> np.ndarray:
        """The inputs of the first regression, for (x, y) or else for (y, x)."""
        model = np.log(np.array(probabilities) + LEAST_PROBABILITY)
        strengths = np.array([self.links[kind].strength if kind in self.links else 0.0 for kind in KINDS])
        both_known = self.both_known()
        unlinked = both_known * (not self.links)
        # The encoder takes words that look alike for translations.
        alike = self.spelling_similarity() * ("same" not in self.links)
        rest = [both_known, unlinked, alike * both_known, alike * unlinked, alike * (not both_known)]
        features = np.concatenate([model, strengths, strengths**0.3, rest])
        return features[_TURNED_FEATURES] if turned else features

    def both_known(self) -> float:
        """The trust in the less well attested of the two terms, which is 0 if the lexicon lacks it."""
        return min(max((sense.trust for sense in reading.senses), default=0.0) for reading in (self.x, self.y))

    def may_be_false_friends(self, same: float) -> float:
        """How much it counts, from 0 to 1, that the terms look alike and share no sense. `same` is by the network.

        Most such pairs are true cognates with a gap in the lexicon: it has Spanish `formato` only as an aspect ratio.
        """
        if not (known := self.both_known()):
            return 0.0
        start, end = SURE_OF_A_COGNATE
        if known >= ONE_SOURCE_BELOW or same <= start or _plain_letters(self.x) == _plain_letters(self.y):
            return 1.0  # of one spelling, the network is always sure
        return max(0.0, (end - same) / (end - start))

    def spelling_similarity(self) -> float:
        """From 0 to 1, for terms that are said to be in two languages."""
        x, y = self.x.term.language, self.y.term.language
        if not (x and y) or x == y:
            return 0.0
        first, second = sorted(map(_plain_letters, (self.x, self.y)))
        return min(1.0, max(0.0, SequenceMatcher(None, first, second).ratio() - ALIKE_SPELLING) * 5)


def _as_terms(pairs: Pairs) -> list[list[Term]]:
    return [
        [Term(text, language and filed_under(language), context) for text, language, context in pair] for pair in pairs
    ]


def _senses_in_other_languages(case: Case) -> list[Sense]:
    """Each one's likeliest, where both terms are one spelling and no language is named, as with `gift` and `Gift`."""
    x, y = case.x, case.y
    if x.term.language or y.term.language or x.word.casefold() != y.word.casefold():
        return []
    likeliest: dict[str, Sense] = {}
    for sense in y.senses:
        if sense.probability > LIKELY_IN_ANOTHER_LANGUAGE and sense.word in (x.word, y.word):
            likeliest.setdefault(sense.language, sense)
    return [sense for sense in likeliest.values() if sense.language != y.senses[0].language]


def with_wrong_senses(probabilities: Sequence[float], right_sense: float) -> list[float]:
    """The chance that another sense is meant goes to `other`."""
    joined = [right_sense * value for value in probabilities]
    joined[OTHER] += 1 - right_sense
    return joined


class Judge:
    """`encoder_languages` are those that the model reads, if that is known. `embed` is its encoder."""

    def __init__(
        self,
        embed: Embed,
        encoder_languages: Collection[str] | None,
        weights: Mapping[str, Any] | None = None,
        lexicon: Lexicon | None = None,
    ) -> None:
        self.lexicon = lexicon or load_lexicon()
        self.reader, self.links = Reader(self.lexicon, embed), Links(self.lexicon)
        self._encoder_languages = encoder_languages and set(map(filed_under, encoder_languages))
        weights = weights or WEIGHTS.read(GENERAL_WEIGHTS)
        # Each row ends in its bias. The order in memory decides the last bit of a product.
        self._weights = {name: np.array(weights[name], order="C") for name in ("relation", "context")}

    def cases(self, pairs: Pairs) -> list[Case]:
        """Each pair is two terms, each a text, a language and a context. The last two may be empty."""
        return self._cases(_as_terms(pairs))

    def _cases(self, pairs: Sequence[Sequence[Term]]) -> list[Case]:
        return [
            Case(
                x,
                y,
                self._links_of(x, y),
                [self.reader.agreement(own, other) for own, other in ((x, y), (y, x)) if own.chooses],
            )
            for x, y in self.reader.read(pairs)
        ]

    def cases_and_answers(
        self, pairs: Pairs, ask: Callable[[list[list[str]]], Answers], side_by_side: bool
    ) -> tuple[list[Case], Answers]:
        """`cases`, and what `ask` gives for the pairs as the model should read them.

        The look-ups can run `side_by_side` with `ask`, unless a context or a qualifier makes them need the encoder too.
        """
        terms = _as_terms(pairs)
        if not side_by_side or not all(term.is_bare for pair in terms for term in pair):
            cases = self._cases(terms)
            return cases, ask([[self.for_the_model(case.x), self.for_the_model(case.y)] for case in cases])
        texts = [[self._english_name(term) or term.text for term in pair] for pair in terms]
        with ThreadPoolExecutor(1) as pool:
            looking_up = pool.submit(self._cases, terms)
            answers = ask(texts)
            return looking_up.result(), answers

    def _links_of(self, x: Reading, y: Reading) -> dict[str, Link]:
        """Whether a context means a sense that the terms share is for `right_sense` to say, and counts only there."""
        if x.chooses or y.chooses:
            xs, ys = (
                [s._replace(probability=max(s.probability, ANY_SENSE * reading.chooses)) for s in reading.senses]
                for reading in (x, y)
            )
            if same := self.links.between(xs, ys).get("same"):
                return {"same": same}
        return self.links.between(x.senses, y.senses)

    def encoder_reads(self, language: str) -> bool:
        """True too if either the language or the encoder's languages are unknown."""
        return not (language and self._encoder_languages) or language in self._encoder_languages

    def for_the_model(self, reading: Reading) -> str:
        """The term or, where the encoder would misread it, its English name."""
        return self._english_name(reading.term, reading) or (reading.word if reading.senses else reading.term.text)

    def _english_name(self, term: Term, reading: Reading | None = None) -> str:
        """The English name of a foreign term that the encoder would misread. Only a foreign term is looked up."""
        if (language := term.language) in ("", "en"):
            return ""
        reading = reading or self.reader.usual(term)
        if not reading.senses:
            listed = self.lexicon.listed_translations(reading.word, language, "en")
            # No wordnet has words such as Spanish `sin`, which means `without`.
            differs = listed and reading.word.lower() not in map(str.lower, listed)
            is_misread = not self.encoder_reads(language) or (differs and self.lexicon.senses(reading.word, "en"))
            return listed[0] if listed and is_misread else ""
        english = {sense.synset: sense.probability for sense in self.lexicon.senses(reading.word, "en")}
        shared = sum(min(english.get(sense.synset, 0), sense.probability) for sense in reading.usual)
        seems_english = (
            english and shared < FALSE_FRIEND_BELOW and self.lexicon.zipf(reading.word, "en") > RARE_IN_ENGLISH
        )
        if seems_english or not self.encoder_reads(language):
            return self.lexicon.words(reading.senses[0].synset, "en")[0][0]
        return ""

    def relation(self, case: Case, probabilities: Sequence[float]) -> list[float]:
        """The five probabilities, if the senses are the right ones. Both orders are summed, so a swap is exact."""
        weights, features = self._weights["relation"], case.features(probabilities)
        if features[_SPELLING_FEATURES].any():
            features[_SPELLING_FEATURES] *= case.may_be_false_friends(probabilities[0])
        one, other = (weights @ np.concatenate([each, _BIAS]) for each in (features, features[_TURNED_FEATURES]))
        logits = (one + other[SWAPPED]) / 2
        if case.network_decides and probabilities[logits.argmax()] < max(probabilities):
            return list(probabilities)
        odds = list(map(math.exp, (logits - logits.max()).tolist()))
        total = math.fsum(odds)
        return [value / total for value in odds]

    def right_sense(self, case: Case) -> float:
        """The chance that the contexts mean the senses that relate. Without a context it is 1."""
        weights = self._weights["context"]
        return math.prod(float(expit(weights @ np.append(measures, 1))) for measures in case.agreements)

    def join(self, case: Case, probabilities: Sequence[float]) -> list[float]:
        """The five probabilities, given the model's."""
        return with_wrong_senses(self.relation(case, probabilities), self.right_sense(case))

    def details(self, case: Case, by_the_network: Mapping[str, str]) -> dict[str, str]:
        """The `detail` of `exclusion` and of `other`. A link between usual senses corrects the network's."""
        details = dict(by_the_network)
        if details and not case.network_decides:
            if "opposite" in case.links and case.links["opposite"].strength >= USUAL:
                details["exclusion"] = "opposite"
            if "part" in case.links:
                details["other"] = self.links.part_or_whole(case.x.senses, case.y.senses) or details["other"]
        return details

    def _is_not_understood(self, reading: Reading) -> bool:
        language = reading.term.language
        is_read = bool(reading.senses) or self.encoder_reads(language)
        return not (is_read or self.lexicon.listed_translations(reading.word, language, "en"))

    def unread_languages(self, case: Case) -> set[str]:
        """The names of the languages in which neither the model nor the lexicon understands the pair's term."""
        return {language_name(each.term.language) for each in (case.x, case.y) if self._is_not_understood(each)}

    def evidence(self, case: Case, relation: str) -> list[str]:
        """The link that bears out the answer or else what the terms mean, and then any strong link against it."""
        ranked = sorted(case.links.items(), key=lambda item: -item[1].strength)
        supporting = [item for item in ranked if KINDS[item[0]] == relation]
        meanings = (self.links.meaning(reading.senses[0]) for reading in (case.x, case.y) if reading.senses)
        against = [
            f"but {self.links.sentence(kind, link)}"
            for kind, link in ranked[:1]
            if KINDS[kind] not in (relation, "other") and link.strength > WORTH_A_MENTION
        ]
        if others := _senses_in_other_languages(case):
            against += [f"but {self.links.meaning(sense)}" for sense in others]
            against.append("name the languages, since one word is otherwise compared with itself")
        guesses = [
            f"this is a guess: the model does not read {language_name(reading.term.language)}, "
            f"and the lexicon lacks {reading.word}"
            for reading in (case.x, case.y)
            if self._is_not_understood(reading)
        ]
        return ([self.links.sentence(*supporting[0])] if supporting else list(meanings)) + against + guesses


def judge_for(model: Any, tokenizer: Any, lexicon: Lexicon | None = None) -> Judge:
    """The judge of a cross-encoder, with the weights in its config."""
    config = model.config
    return Judge(
        lambda texts: model.embed(texts, tokenizer).numpy(), config.encoder_languages, config.lexicon_weights, lexicon
    )
