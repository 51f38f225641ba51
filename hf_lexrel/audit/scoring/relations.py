"""Ask the model about the audit's pairs. With the lexicon and networks for its encoder, it says far more of each."""

import copy
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import regex

from hf_crosslingual.errors import InputError
from hf_crosslingual.languages import language_code
from hf_crosslingual.text import MAX_TERM_CHARS
from hf_lexrel.audit.checks.problems import TermPair
from hf_lexrel.audit.checks.wording import CLOSING_MARKS, prose, without_shortcut
from hf_lexrel.audit.findings import PLAIN_WORDS, suspicion
from hf_lexrel.audit.scoring.networks import Networks, networks_of
from hf_lexrel.audit.scoring.signals import observe
from hf_lexrel.audit.scoring.token_matching import MatchedTerm, match
from hf_lexrel.lexicon.judge import judge_for
from hf_lexrel.lexicon.qualifiers import qualifier_first, split_qualifier, with_square_brackets
from hf_lexrel.lexicon.senses import Lexicon
from hf_lexrel.pipeline_lexical_relation import normalize_term

Classifier = Callable[[Iterable[tuple[str, str]]], Iterable[dict[str, Any]]]

LEAST_EXCLUSION = 0.25  # from the model, beside a contrast in the lexicon
PLAINLY_RIGHT, MOST_WORDS_OF_A_LEMMA = -1.0, 3  # the first in log-odds
MOST_KEPT, FEWEST_CONTEXT_WORDS = 20_000, 3
_CONTEXT_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]{2}|\p{Thai}{5}|[\p{L}\p{M}]+")
_KEY = regex.compile(r"^[!-~]+$|(?<![!-~])[!-~]*?[A-Za-z0-9][_/.:=]+[A-Za-z0-9][!-~]*")  # `shop/coffee`, `main.c:12`


class PairDetails(NamedTuple):
    """What the pair network saw."""

    log_odds: float  # that the pair is wrong, by itself
    x: MatchedTerm
    y: MatchedTerm
    right_sense: float
    contrast: str  # the lexicon's, where the model agrees
    finer_labels: dict[str, str]  # of `exclusion` and `other`


class PairPrediction(NamedTuple):
    relation: str
    probabilities: dict[str, float]
    details: PairDetails | None = None

    @property
    def rank(self) -> float:
        """Higher for a pair that looks worse by itself."""
        return self.details.log_odds if self.details else suspicion(self.probabilities)


def _networks_for(pipeline: Any) -> Networks | None:
    """They read the lexicon's evidence, so they need a pipeline that has it."""
    return None if getattr(pipeline, "judge", None) is None else networks_of(pipeline.model)


def readable_language(tag: str) -> str:
    """A file may tag its terms with a private code, which tells the lexicon nothing."""
    with suppress(InputError):
        return language_code(tag)
    return ""


def _telling(context: str) -> str:
    """Columns of definitions also hold `TBD`, `n.a.`, `see above` and a program's keys."""
    found = _CONTEXT_WORD.findall(_KEY.sub(" ", context[:MAX_TERM_CHARS].strip()))
    return context if len(found) >= FEWEST_CONTEXT_WORDS else ""


def as_read(pair: TermPair, holds_messages: bool, by_networks: bool = True) -> TermPair:
    """The pair as the model is given it."""
    x, y = (without_shortcut(text) if holds_messages else text for text in (pair.x, pair.y))
    if by_networks:
        x, y = (text.rstrip(CLOSING_MARKS) or text for text in (x, y))
    # Neither a message's comments nor its brackets say which sense of a word is meant.
    contexts = ["" if holds_messages else _telling(text) for text in (pair.x_context, pair.y_context)]
    x, y, *contexts = (normalize_term(text)[:MAX_TERM_CHARS] for text in (x, y, *contexts))
    if holds_messages and by_networks:  # the lexicon takes round brackets for a qualifier
        x, y = with_square_brackets(x), with_square_brackets(y)
    return TermPair(x, y, *map(readable_language, pair.languages), *contexts)


def _has_other_lemmas(pair: TermPair, lexicon: Lexicon) -> bool:
    """Whether a lemmatiser changes what the lexicon knows of the pair. None is loaded where it cannot link."""
    sides = [(split_qualifier(text)[0], language) for text, language in zip(pair[:2], pair.languages, strict=True)]
    may_link = all(
        lexicon.senses(term, "en") if language == "en" else text.count(" ") < MOST_WORDS_OF_A_LEMMA
        for text, (term, language) in zip(pair[:2], sides, strict=True)
    )
    terms = {*sides, *zip(pair[:2], pair.languages, strict=True)}  # brackets may be a part of the term
    return may_link and any(lexicon.senses(*term) != lexicon.as_spelt.senses(*term) for term in terms if term[1])


def _small(side: MatchedTerm) -> MatchedTerm:
    return MatchedTerm(side.text, side.vector.astype(np.float16), side.rows[:, :1].copy())


class PairPredictor:
    """Call it with pairs. Predictions that are asked for ahead of their entry are kept, so that no pair costs twice."""

    def __init__(self, pipeline: Classifier, holds_messages: bool) -> None:
        self.pipeline: Any = pipeline
        self.networks = _networks_for(pipeline)
        self.holds_messages = holds_messages
        self._kept: dict[TermPair, PairPrediction] = {}

    def __call__(self, pairs: Sequence[TermPair], keep: Callable[[TermPair], object] = bool) -> list[PairPrediction]:
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self._kept]
        readings = [self._readings(pair) for pair in new]
        asked = list(dict.fromkeys(reading for own in readings for reading in own))
        found = dict(zip(asked, self._ask(asked), strict=True)) if asked else {}
        best = (min((found[reading] for reading in own), key=lambda prediction: prediction.rank) for own in readings)
        predictions = dict(zip(new, best, strict=True))
        result = [predictions.get(pair) or self._kept[pair] for pair in pairs]
        self._kept.update((pair, prediction) for pair, prediction in predictions.items() if keep(pair))
        for oldest in list(islice(self._kept, max(0, len(self._kept) - MOST_KEPT))):
            del self._kept[oldest]
        return result

    def _readings(self, pair: TermPair) -> list[TermPair]:
        """The ways in which a pair may be right. The best one counts."""
        first = self.for_the_model(pair)
        if not self.networks:
            return [first]
        if pair.other_form:  # a language's first form may be for 21 too, and its others may spell the number out
            plural = pair._replace(x=pair.other_form)
            uncounted = plural._replace(x=prose(plural.x).strip() or plural.x, y=prose(pair.y).strip() or pair.y)
            return [first, self.for_the_model(plural), self.for_the_model(uncounted)]
        if first.x.endswith(")") != first.y.endswith(")"):  # a qualifier, or else a part of the term
            return [first, first._replace(x=qualifier_first(first.x), y=qualifier_first(first.y))]
        return [first]

    def for_the_model(self, pair: TermPair) -> TermPair:
        return as_read(pair, self.holds_messages, bool(self.networks))

    def _ask(self, pairs: Sequence[TermPair]) -> Iterator[PairPrediction]:
        if self.networks:
            yield from self._lemmatising_if_needed(pairs, self.networks)
            return
        for result in self.pipeline([(pair.x, pair.y) for pair in pairs]):
            if result["probabilities"].keys() != PLAIN_WORDS.keys():
                found = ", ".join(result["probabilities"])
                raise InputError(f"This model has the labels {found}, but an audit needs {', '.join(PLAIN_WORDS)}.")
            yield PairPrediction(result["relation"], result["probabilities"])

    @cached_property
    def _without_lemmatisers(self) -> Any:
        pipeline = copy.copy(self.pipeline)
        pipeline.judge = judge_for(pipeline.model, pipeline.tokenizer, self.pipeline.judge.lexicon.as_spelt)
        return pipeline

    def _lemmatising_if_needed(self, pairs: Sequence[TermPair], networks: Networks) -> Iterable[PairPrediction]:
        """A list in many languages would spend most of its time on loading their lemmatisers.

        The networks were fitted with lemmas, so a pair in doubt gets them. Only one that gains a sense is read again.
        """
        quick, lexicon = self._without_lemmatisers, self.pipeline.judge.lexicon
        found = dict(zip(pairs, self._ask_networks(quick, pairs, networks), strict=True))
        again = [pair for pair in pairs if found[pair].rank > PLAINLY_RIGHT and _has_other_lemmas(pair, lexicon)]
        found.update(zip(again, self._ask_networks(self.pipeline, again, networks), strict=True))
        return found.values()

    def _ask_networks(self, pipeline: Any, pairs: Sequence[TermPair], networks: Networks) -> Iterator[PairPrediction]:
        space = networks.space
        for run in observe(pipeline, pairs):
            matches = [match(signals, space) for signals in run]
            for signals, found, log_odds in zip(run, matches, networks.alone(matches).tolist(), strict=True):
                probabilities = dict(zip(PLAIN_WORDS, signals.probabilities, strict=True))
                contrast = signals.contrast if probabilities["exclusion"] > LEAST_EXCLUSION else ""
                x, y = _small(found.x), _small(found.y)
                details = PairDetails(log_odds, x, y, signals.right_sense, contrast, signals.finer_labels)
                yield PairPrediction(max(probabilities, key=probabilities.__getitem__), probabilities, details)
