"""What a model cannot read: languages that it does not list, scripts and words that it lacks, and long texts."""

import math
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import Any

from hf_crosslingual.errors import InputError
from hf_lexrel.audit.checks.problems import TermPair
from hf_lexrel.audit.checks.wording import words
from hf_lexrel.lexicon.languages import filed_under

MAX_PIECE_CHARS = 500  # fits an encoder's 512 tokens even where each character is one
_LONGEST_WORD = 30  # how far a cut may move to fall between two words


def lists_languages(pipeline: Any, tags: Iterable[str]) -> bool | None:
    """Whether the model's config names all of these languages as ones that its encoder knows. None if it cannot say."""
    config = getattr(getattr(pipeline, "model", None), "config", None)
    if listed := getattr(config, "encoder_languages", None):
        with suppress(InputError):  # a side has no language, or a private code
            return set(map(filed_under, tags)) <= set(map(filed_under, listed))
    return None


def can_read(pipeline: Any, pair: TermPair) -> bool:
    """A model's answer means nothing if it rests on unknown tokens, which all look alike, or on a missing vector."""
    vectors = getattr(getattr(pipeline, "model", None), "word_vectors", None)
    if vectors is not None and vectors.config.word_encoder is None:
        return bool(vectors.find_rows(pair.x) and vectors.find_rows(pair.y, foreign=True))
    tokenizer = getattr(pipeline, "tokenizer", None)
    if tokenizer is None or pair.x.isascii() or pair.y.isascii():
        return True
    # The model reads a text as it stands or in lower case.
    return not all(any(_is_mostly_unknown(text, tokenizer) for text in {side, side.lower()}) for side in pair[:2])


def _is_mostly_unknown(text: str, tokenizer: Any) -> bool:
    sample = text[:MAX_PIECE_CHARS]
    encoded = tokenizer(" ".join(words(sample)) or sample, add_special_tokens=False, return_offsets_mapping=True)
    spans = zip(encoded["input_ids"], encoded["offset_mapping"], strict=True)
    lengths = [(end - start, token == tokenizer.unk_token_id) for token, (start, end) in spans]
    return 2 * sum(length for length, is_unknown in lengths if is_unknown) >= sum(length for length, _ in lengths)


def pieces(pair: TermPair) -> list[TermPair]:
    """The pair itself or, if it is too long, its first parts, its second parts and so on."""
    longest = max(len(pair.x), len(pair.y))
    if longest <= MAX_PIECE_CHARS:
        return [pair]
    count = math.ceil(longest / (MAX_PIECE_CHARS - _LONGEST_WORD))
    sides = (_equal_parts(text, count) for text in (pair.x, pair.y, pair.other_form))
    return [pair._replace(x=x, y=y, other_form=other_form) for x, y, other_form in zip(*sides, strict=True)]


def _equal_parts(text: str, count: int) -> list[str]:
    def cut(part: int) -> int:
        at = len(text) * part // count
        return max(at, text.find(" ", at, at + _LONGEST_WORD))

    # A text with fewer words than parts is read whole again where it has run out.
    return [text[start:end].strip() or text for start, end in pairwise([0, *map(cut, range(1, count)), len(text)])]
