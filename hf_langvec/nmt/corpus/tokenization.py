"""The joint BPE tokenizer of all source languages, and the small one of the English output.

A source sentence is `<deu> token ... </s>`. `<und>` (ISO 639-3 for "undetermined") stands for any language.
"""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers
from transformers import PreTrainedTokenizerFast

from hf_crosslingual.errors import InputError

PAD, START, END, UNKNOWN = SPECIAL_TOKENS = ("<pad>", "<s>", "</s>", "<unk>")
PAD_ID, START_ID, END_ID, UNKNOWN_ID = range(len(SPECIAL_TOKENS))
ANY_LANGUAGE = "und"
ANY_LANGUAGE_ID = len(SPECIAL_TOKENS)

# Apostrophes and hyphens are letters in many orthographies.
_PUNCTUATION = r"[^\p{L}\p{M}\p{N}\p{Cf}▁'’-]"


def language_token(language: str) -> str:
    return f"<{language}>"


def _train(
    texts: Iterable[str], tokenizer: Tokenizer, merges: int, language_tokens: list[str]
) -> PreTrainedTokenizerFast:
    special_tokens = [*SPECIAL_TOKENS, *language_tokens]
    trainer = trainers.BpeTrainer(
        vocab_size=merges + len(special_tokens), special_tokens=special_tokens, min_frequency=2, show_progress=False
    )
    tokenizer.train_from_iterator(texts, trainer)
    tokenizer.post_processor = processors.TemplateProcessing(single=f"$A {END}", special_tokens=[(END, END_ID)])
    tokenizer.decoder = decoders.Metaspace()
    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer,
        pad_token=PAD,
        bos_token=START,
        eos_token=END,
        unk_token=UNKNOWN,
        model_input_names=["input_ids", "attention_mask"],
    )


def train_source_tokenizer(texts: Iterable[str], languages: Iterable[str], vocab_size: int) -> PreTrainedTokenizerFast:
    """Learn `vocab_size` lower-case subwords; the special and language tokens come on top, with the lowest ids."""
    tokenizer = Tokenizer(models.BPE(unk_token=UNKNOWN))
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFC(), normalizers.Lowercase()])
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [
            pre_tokenizers.WhitespaceSplit(),
            pre_tokenizers.Split(Regex(_PUNCTUATION), "isolated"),
            pre_tokenizers.Metaspace(),
        ]
    )
    return _train(texts, tokenizer, vocab_size, [language_token(code) for code in (ANY_LANGUAGE, *languages)])


def train_english_tokenizer(texts: Iterable[str], vocab_size: int) -> PreTrainedTokenizerFast:
    """Learn a vocabulary that keeps case and spacing, so that output can be decoded to plain text."""
    tokenizer = Tokenizer(models.BPE(unk_token=UNKNOWN))
    tokenizer.normalizer = normalizers.NFC()
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [
            pre_tokenizers.WhitespaceSplit(),
            pre_tokenizers.Metaspace(),
            pre_tokenizers.Split(Regex(f"▁?{_PUNCTUATION}"), "isolated"),
        ]
    )
    return _train(texts, tokenizer, vocab_size, [])


def load_tokenizer(folder: Path) -> PreTrainedTokenizerFast:
    if not (folder / "tokenizer.json").is_file():
        raise InputError(f"{folder} holds no tokenizer.json. Name the folder of a finished training run.")
    try:
        return PreTrainedTokenizerFast.from_pretrained(folder)
    except Exception as error:  # tokenizers raises nothing narrower
        raise InputError(f"{folder}: its tokenizer cannot be read ({error}). Copy or download it again.") from error


class BulkEncoder:
    """Encode many texts to an Arrow list of ids, without special tokens.

    Subwords never cross a space, so each distinct word is encoded once: about ten times less work on a Bible.
    A `</s>` or `<deu>` inside a text is encoded as text.
    """

    def __init__(self, tokenizer: PreTrainedTokenizerFast) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
        self._tokenizer.encode_special_tokens = True
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()

    def __call__(self, texts: pa.Array | pa.ChunkedArray | list[str]) -> pa.ListArray:
        words = pc.split_pattern(pa.array(texts, pa.string()), " ")
        distinct = words.flatten().dictionary_encode()
        encodings = self._tokenizer.encode_batch_fast(distinct.dictionary.to_pylist(), add_special_tokens=False)
        pieces = [encoding.ids for encoding in encodings]
        offsets = np.cumsum([0, *map(len, pieces)], dtype=np.int32)
        by_distinct_word = pa.ListArray.from_arrays(offsets, np.fromiter(chain.from_iterable(pieces), np.int32))
        by_word = by_distinct_word.take(distinct.indices)
        return pa.ListArray.from_arrays(by_word.offsets.take(words.offsets), by_word.values)
