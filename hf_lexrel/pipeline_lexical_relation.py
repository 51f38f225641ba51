"""The `lexical-relation` pipeline, for every relation model.

Its unit of work is a window of many pairs. A window is sorted by length before it is cut into batches, so little is
padded, and memory stays flat however long the input is.
"""

import logging
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import torch
from transformers import Pipeline

from .configuration_relation import DETAILS, DETAILS_OF, RELATIONS, SWAPPED, SWAPPED_DETAILS, is_remote_code

# A saved model carries this file to where the package may be missing. transformers allows that inside `try`.
try:
    from hf_crosslingual.errors import InputError
except ImportError:
    InputError = ValueError  # type: ignore[assignment, misc]

logger = logging.getLogger(__name__)

DEFAULT_BATCH_SIZE = 64
BATCHES_PER_WINDOW = 32
MAX_TERM_CHARS = 1000
# Long terms make a batch smaller, because attention takes memory by the square of the length.
MEAN_LENGTH_OF_FULL_BATCH = 64
# The names that transformers gives the two sides of a pair.
ALIASES = {"text": "x", "text_pair": "y"}
LANGUAGE_KEYS = ("x_language", "y_language")
LEXICON_KEYS = (*LANGUAGE_KEYS, "x_context", "y_context")
_ENGLISH = re.compile(r"(en|eng|english)(?![a-z])", re.IGNORECASE)


@dataclass
class _Layout:
    """For each pair of a window: its terms, the row of the logits that answers it, and whether that is for (y, x)."""

    terms: list[tuple[str, str]]
    rows: list[int]
    turned: list[bool]


def normalize_term(term: str) -> str:
    return " ".join(unicodedata.normalize("NFC", term).split())


def _as_pair(item: Any, number: int, shared: Mapping[str, Any]) -> dict[str, Any]:
    if isinstance(item, Mapping) and "x" in item and "y" in item:
        pair = dict(item)
    elif isinstance(item, Mapping) and ALIASES.keys() <= item.keys():
        pair = {ALIASES.get(key, key): value for key, value in item.items()}
    elif isinstance(item, (tuple, list)) and len(item) == 2:
        pair = {"x": item[0], "y": item[1]}
    else:
        raise ValueError(f"Pair {number}: found {item!r:.80}, but expected (x, y) or a dict with the keys x and y.")
    pair |= {key: value for key, value in shared.items() if not pair.get(key)}
    for side in "xy":
        if not isinstance(pair[side], str) or not pair[side].strip():
            raise ValueError(f"Pair {number}: {side} is {pair[side]!r:.80}, but expected a word or a short term.")
        pair[side] = normalize_term(pair[side])
        if len(pair[side]) > MAX_TERM_CHARS:
            raise ValueError(f"Pair {number}: {side} has {len(pair[side])} characters. The limit is {MAX_TERM_CHARS}.")
    for key in pair.keys() & LEXICON_KEYS:
        if not isinstance(pair[key], str | None):
            raise ValueError(f"Pair {number}: {key} is {pair[key]!r:.80}, but expected text or None.")
        pair[key] = normalize_term(pair[key] or "")
        if len(pair[key]) > MAX_TERM_CHARS:
            raise ValueError(f"Pair {number}: {key} has {len(pair[key])} characters. The limit is {MAX_TERM_CHARS}.")
    return pair


def _has_english_second(pair: Mapping[str, Any]) -> bool:
    """By the languages if they are named, and otherwise by the scripts."""
    x_language, y_language = (pair.get(key) or "" for key in LANGUAGE_KEYS)
    if x_language or y_language:
        return not _ENGLISH.match(x_language) and bool(not y_language or _ENGLISH.match(y_language))
    x_is_latin, y_is_latin = (
        ["LATIN" in unicodedata.name(letter, "") for letter in pair[side] if letter.isalpha()] for side in "xy"
    )
    # Up to half of a foreign term may be Latin, as in `T恤`.
    return bool(x_is_latin) and 2 * sum(x_is_latin) <= len(x_is_latin) and set(y_is_latin) == {True}


def _is_one_pair(inputs: Any) -> bool:
    if isinstance(inputs, (tuple, list)):
        return len(inputs) > 0 and isinstance(inputs[0], str)
    return not _is_column(inputs)


def _is_column(terms: Any) -> bool:
    return isinstance(terms, Iterable) and not isinstance(terms, (str, Mapping))


def _zip_columns(xs: Any, ys: Any) -> Iterable[tuple[Any, Any]]:
    if not (isinstance(xs, Sized) and isinstance(ys, Sized)):
        return zip(xs, ys, strict=True)
    if len(xs) != len(ys):
        raise ValueError(f"Found lists of {len(xs)} and {len(ys)} terms, but expected one y for each x.")
    return list(zip(xs, ys, strict=True))  # type: ignore[call-overload]


def _is_batch(inputs: Any) -> bool:
    """Whether it is a dict of columns, as `Dataset.map` passes them."""
    return isinstance(inputs, Mapping) and _is_column(inputs.get("x", inputs.get("text")))


def _rows_of_batch(batch: Mapping[str, Any]) -> list[dict[str, Any]]:
    columns = {key: list(column) for key, column in batch.items() if _is_column(column)}
    if len({*map(len, columns.values())}) > 1:
        lengths = ", ".join(f"{len(column)} in {key}" for key, column in columns.items())
        raise ValueError(f"Found columns of different lengths ({lengths}), but expected a value for each pair.")
    return [{**batch, **dict(zip(columns, row, strict=True))} for row in zip(*columns.values(), strict=True)]


def _as_columns(results: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    keys = results[0] if results else ("x", "y", "relation", "probabilities")
    return {key: [result[key] for result in results] for key in keys}


def _with_class_names(rows: Iterable[Any], features: Mapping[str, Any] | None) -> Iterable[Any]:
    """A data set's `ClassLabel` column, of languages for example, holds numbers."""
    names = {key: dict(enumerate(kind.names)) for key, kind in (features or {}).items() if hasattr(kind, "names")}
    if not names:
        return rows
    return ({key: names[key].get(value) if key in names else value for key, value in row.items()} for row in rows)


class _NoEvidence(np.ndarray):
    """An empty list that is known to hold text. `Dataset.map` takes a column's type from its first rows alone."""

    def __bool__(self) -> bool:
        return False


def _softmax(logits: Sequence[float]) -> list[float]:
    # `fsum` does not depend on the order of its terms, which a swap of x and y changes.
    highest = max(logits)
    weights = [math.exp(logit - highest) for logit in logits]
    total = math.fsum(weights)
    return [weight / total for weight in weights]


def _likeliest_details(logits: Sequence[float], x: str, y: str) -> dict[str, str]:
    """The detail of each relation that has any. `logits` are those of the pair in sorted order."""
    scores = dict(zip(DETAILS, [logits[index] for index in SWAPPED_DETAILS] if x > y else logits, strict=True))
    if x == y:
        scores |= {"part": -math.inf, "whole": -math.inf}
    return {relation: max(details, key=scores.__getitem__) for relation, details in DETAILS_OF.items()}


class LexicalRelationPipeline(Pipeline):
    """Say how two terms relate: `pipe("dog", "Tier")`, or `pipe([("dog", "perro"), ("hot", "froid")])`.

    A pair is `(x, y)`, or a dict with those keys or `text` and `text_pair` (and `paths`, for BiLexNet). Two lists are
    paired item by item. Each result holds `x`, `y`, `relation` and `probabilities` (with `top_k`, the likeliest).
    A model with the finer labels adds `detail`, which is None unless the relation is `exclusion` or `other`.
    One pair gives one result, lists give a list, and any other iterable gives a lazy iterator. A dict of columns gives
    a dict of columns, so `dataset.map(pipe, batched=True)` adds the results to a data set.

    A cross-encoder with the five relations uses the `lexicon` unless told not to. A result then holds `evidence`, and
    `x_language`, `y_language`, `x_context` and `y_context` are read: as a pair's keys, or as arguments for all pairs.
    A BiLexNet finds its English term by those languages, or else by the script.
    """

    _load_tokenizer = None  # optional: see `default_tokenizer`
    _load_processor = False
    _load_image_processor = False
    _load_video_processor = False
    _load_feature_extractor = False
    model: Any
    tokenizer: Any

    def __init__(
        self,
        *args: Any,
        batch_size: int | None = None,
        top_k: int | None = None,
        lexicon: bool | None = None,
        **kwargs: Any,
    ) -> None:
        self.batch_size, self.top_k = DEFAULT_BATCH_SIZE if batch_size is None else batch_size, top_k
        self._reported: set[str] = {"local_files_only"}  # `pipeline()` uses this one, and yet passes it on
        super().__init__(*args, **kwargs)
        if not hasattr(self.model, "encode_pairs"):
            raise ValueError(
                f"{type(self.model).__name__} is no relation model. Use one that `lexrel train` wrote, or the default."
            )
        self.model.eval()
        if self.tokenizer is None:
            self.tokenizer = self.model.default_tokenizer()
        if lexicon and not self.model.can_use_lexicon:
            raise ValueError("The lexicon works only with a cross-encoder that has the five relations.")
        self.use_lexicon = self.model.can_use_lexicon and self.model.config.use_lexicon if lexicon is None else lexicon
        self.judge: Any = self._open_lexicon(required=bool(lexicon)) if self.use_lexicon else None

    def _open_lexicon(self, required: bool) -> Any:
        try:
            from hf_lexrel.lexicon.judge import judge_for
        except ImportError:
            if required or not is_remote_code(type(self)):
                raise
            logger.warning("The network answers alone. Install or upgrade hf-crosslingual to add its lexicon.")
            return None
        return judge_for(self.model, self.tokenizer)

    def __getstate__(self) -> dict[str, Any]:
        """`Dataset.map` pickles the pipeline, to know it again and to send it to other processes."""
        return {**vars(self), "judge": None, "_reported": set()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self.judge = self._open_lexicon(required=False) if self.use_lexicon else None

    def save_pretrained(self, save_directory: Any, **kwargs: Any) -> None:
        with self._choice_in_config():
            super().save_pretrained(save_directory, **kwargs)

    def push_to_hub(self, repo_id: str, **kwargs: Any) -> Any:  # type: ignore[override]
        with self._choice_in_config():
            return self.model.push_with_card(super().push_to_hub, repo_id, **kwargs)

    @contextmanager
    def _choice_in_config(self) -> Iterator[None]:
        """A copy uses the lexicon as this pipeline does. Other pipelines over the same model keep their own choice."""
        config = self.model.config
        if not self.model.can_use_lexicon:
            yield
            return
        models_own, config.use_lexicon = config.use_lexicon, self.use_lexicon
        try:
            yield
        finally:
            config.use_lexicon = models_own

    def __call__(  # type: ignore[override]
        self, inputs: Any = None, y: Any = None, *, batch_size: int | None = None, **kwargs: Any
    ) -> Any:
        inputs = kwargs.pop("text", None) if inputs is None else inputs
        y = kwargs.pop("text_pair", None) if y is None else y
        batch_size, top_k = self.batch_size if batch_size is None else batch_size, kwargs.pop("top_k", self.top_k)
        shared = {key: kwargs.pop(key) for key in LEXICON_KEYS if key in kwargs}
        self._sanitize_parameters(**kwargs)
        for name, value in {"batch_size": batch_size, "top_k": top_k}.items():
            if value is not None and value < 1:
                raise ValueError(f"{name} is {value}, but must be at least 1.")
        if hasattr(inputs, "pa_table"):  # a row or a batch that `Dataset.map` passes
            return self._map(inputs, batch_size, top_k, shared)
        if _is_batch(inputs):
            return _as_columns(list(self._stream(_rows_of_batch(inputs), batch_size, top_k, shared)))
        if _is_column(inputs) and _is_column(y):
            inputs = _zip_columns(inputs, y)
        elif y is not None or _is_one_pair(inputs):
            return next(self._stream([inputs if y is None else (inputs, y)], batch_size, top_k, shared))
        results = self._stream(_with_class_names(inputs, getattr(inputs, "features", None)), batch_size, top_k, shared)
        return list(results) if isinstance(inputs, (list, tuple)) else results

    def _map(self, inputs: Any, batch_size: int, top_k: int | None, shared: Mapping[str, Any]) -> dict[str, Any]:
        """Results that fit a data set's columns. Its other columns stay in it, so they get no warning."""
        read = {key: inputs[key] for key in (*self.model.pair_keys, *ALIASES, *LEXICON_KEYS) if key in inputs}
        if {"x", "y"} <= read.keys():
            read = {key: values for key, values in read.items() if key not in ALIASES}
        elif not ALIASES.keys() <= read.keys():
            raise ValueError(f"Found the columns {', '.join(inputs)}, but expected x and y. See `rename_columns`.")
        rows = _with_class_names(_rows_of_batch(read) if _is_batch(read) else [read], inputs.formatter.features)
        top_k = top_k and self.model.config.num_labels  # every row of a column needs the same keys
        results = list(self._stream(rows, batch_size, top_k, shared))
        for result in results:
            if result.get("evidence") == []:
                result["evidence"] = _NoEvidence(0, dtype=str)
            if "detail" in result:  # a first batch with only None would make a column that can hold nothing else
                result["detail"] = result["detail"] or ""
        return _as_columns(results) if _is_batch(read) else results[0]

    def _stream(
        self, inputs: Iterable[Any], batch_size: int, top_k: int | None, shared: Mapping[str, Any]
    ) -> Iterator[dict[str, Any]]:
        pairs = (_as_pair(item, number, shared) for number, item in enumerate(inputs, start=1))
        while window := list(islice(pairs, batch_size * BATCHES_PER_WINDOW)):
            keys = self.model.pair_keys
            given = set().union(*window).difference(keys)
            self._report(given.difference(LEXICON_KEYS), f"A pair's keys are {', '.join((*keys, *LEXICON_KEYS))}.")
            if self.judge is None:
                used = {key for key in given.intersection(LEXICON_KEYS) if any(pair.get(key) for pair in window)}
                used.difference_update(LANGUAGE_KEYS if self.model.reads_english_first else ())
                self._report(used, "Only the lexicon reads languages and contexts, and it is not in use.")
                yield from self.run_single(window, {"batch_size": batch_size}, {}, {"top_k": top_k})
                continue
            for pair, (case, own, details) in zip(window, self.detailed_answers(window, None, batch_size), strict=True):
                result = self._result(pair["x"], pair["y"], self.judge.join(case, own), top_k, details)
                self._report_guesses(self.judge.unread_languages(case))
                yield result | {"evidence": self.judge.evidence(case, result["relation"])}

    def model_answers(
        self, pairs: Sequence[Mapping[str, Any]], kept: dict | None = None, batch_size: int | None = None
    ) -> list[tuple[Any, list[float]]]:
        """What the lexicon has on each pair, and the model's probabilities before the two are joined."""
        return [(case, answer) for case, answer, _ in self.detailed_answers(pairs, kept, batch_size)]

    def detailed_answers(
        self, pairs: Sequence[Mapping[str, Any]], kept: dict | None = None, batch_size: int | None = None
    ) -> list[tuple[Any, list[float], dict[str, str]]]:
        """`model_answers`, each with the detail that `exclusion` or `other` would have, if the model knows details."""
        if not pairs:
            return []

        def ask(terms: Sequence[Sequence[str]]) -> Any:
            window = [{"x": x, "y": y} for x, y in terms]
            return self.forward(self.preprocess(window, batch_size or self.batch_size), kept=kept)

        parts = ("", "_language", "_context")
        sides = [[[pair.get(side + part, "") for part in parts] for side in "xy"] for pair in pairs]
        cases, outputs = self.judge.cases_and_answers(sides, ask, side_by_side=torch.get_num_threads() > 1)
        answers, details = zip(*self._answers(outputs), strict=True)
        decides = self.model.has_last_word(answers)
        cases = [case._replace(network_decides=last_word) for case, last_word in zip(cases, decides, strict=True)]
        return list(zip(cases, answers, map(self.judge.details, cases, details), strict=True))

    def judged(
        self, pairs: Sequence[Mapping[str, Any]], kept: dict | None = None, batch_size: int | None = None
    ) -> list[tuple[Any, list[float]]]:
        return [(case, self.judge.join(case, own)) for case, own in self.model_answers(pairs, kept, batch_size)]

    def _sanitize_parameters(self, **unknown: Any) -> tuple[dict, dict, dict]:
        self._report(
            set(unknown), "The pipeline's options are batch_size, top_k, and the terms' languages and contexts."
        )
        return {}, {}, {}

    def _report(self, ignored: set[str], known: str) -> None:
        if new := ignored - self._reported:
            self._reported |= new
            logger.warning(f"Ignoring {', '.join(sorted(map(repr, new)))}. {known}")

    def _report_guesses(self, languages: set[str]) -> None:
        for language in sorted(languages - self._reported):
            self._reported.add(language)
            logger.warning(
                f"The model does not read {language}. Where the lexicon lacks a word the answer is a guess, "
                "and under 0.5 it is no better than chance."
            )

    def _is_to_be_turned(self, pair: Mapping[str, Any]) -> bool:
        if self.model.is_symmetric:
            return pair["x"] > pair["y"]
        if not (self.model.reads_english_first and _has_english_second(pair)):
            return False
        if tuple(label for _, label in sorted(self.model.config.id2label.items())) != RELATIONS:
            raise InputError(
                f"Found {pair['x']!r} as x and {pair['y']!r} as y, but this model needs the English term as x. "
                "Its labels are its own, so it cannot turn an answer round. Swap the terms."
            )
        return True

    def preprocess(self, window: list[dict[str, Any]], batch_size: int) -> dict[str, Any]:  # type: ignore[override]
        """Cut a window into batches, and note which row of the logits will answer each pair."""
        turned = list(map(self._is_to_be_turned, window))
        read = [
            self.model.turned_round(pair) if is_turned else pair for pair, is_turned in zip(window, turned, strict=True)
        ]
        # In a symmetric model both orders of a pair share one row, so they agree to the last bit.
        keys: Sequence[Any] = [(pair["x"], pair["y"]) for pair in read] if self.model.is_symmetric else range(len(read))
        work = dict(zip(keys, read, strict=True))
        work = dict(zip(work, self.model.tokenized(list(work.values()), self.tokenizer), strict=True))
        lengths = dict(zip(work, self.model.pair_lengths(list(work.values()), self.tokenizer), strict=True))
        order = sorted(work, key=lambda key: (-lengths[key], key))
        batches, start = [], 0
        while start < len(order):
            size = max(1, min(batch_size, batch_size * MEAN_LENGTH_OF_FULL_BATCH // lengths[order[start]]))
            batches.append(self.model.encode_pairs([work[key] for key in order[start : start + size]], self.tokenizer))
            start += size
        row_of = {key: row for row, key in enumerate(order)}
        layout = _Layout([(pair["x"], pair["y"]) for pair in window], [row_of[key] for key in keys], turned)
        return {"batches": batches, "layout": layout}

    def _forward(self, inputs: dict[str, Any], kept: dict | None = None) -> dict[str, Any]:  # type: ignore[override]
        logits = self.model.logits_of_batches(inputs["batches"], kept)
        return {"layout": inputs["layout"], "logits": logits[inputs["layout"].rows]}

    def postprocess(self, outputs: dict[str, Any], top_k: int | None = None) -> list[dict[str, Any]]:  # type: ignore[override]
        answers = zip(outputs["layout"].terms, self._answers(outputs), strict=True)
        return [self._result(x, y, values, top_k, details) for (x, y), (values, details) in answers]

    def _answers(self, outputs: dict[str, Any]) -> Iterator[tuple[list[float], dict[str, str]]]:
        """The probabilities and the details of each pair, in its own order."""
        count, layout = len(self.model.config.id2label), outputs["layout"]
        for (x, y), is_turned, row in zip(layout.terms, layout.turned, outputs["logits"].tolist(), strict=True):
            logits = row[:count]
            if is_turned:
                logits = [logits[index] for index in SWAPPED]
            elif self.model.is_symmetric and x == y:
                logits = [(logit + logits[index]) / 2 for logit, index in zip(logits, SWAPPED, strict=True)]
            yield _softmax(logits), _likeliest_details(row[count:], x, y) if row[count:] else {}

    def _result(
        self, x: str, y: str, values: Sequence[float], top_k: int | None, details: Mapping[str, str]
    ) -> dict[str, Any]:
        labels = [label for _, label in sorted(self.model.config.id2label.items())]
        probabilities = dict(zip(labels, values, strict=True))
        ranked = sorted(labels, key=probabilities.__getitem__, reverse=True)
        if top_k is not None:
            probabilities = {label: probabilities[label] for label in ranked[:top_k]}
        detail = {"detail": details.get(ranked[0])} if details else {}
        return {"x": x, "y": y, "relation": ranked[0], **detail, "probabilities": probabilities}
