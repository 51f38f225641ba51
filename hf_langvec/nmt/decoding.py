"""Greedy and beam translation with `generate`."""

import itertools
import logging
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch

from hf_crosslingual.errors import InputError
from hf_crosslingual.tables.named_records import Dataset
from hf_langvec.modeling_langvec import LangVecForTranslation
from hf_langvec.nmt.batches import make_batch
from hf_langvec.nmt.corpus.prepared import Sentences
from hf_langvec.nmt.corpus.tokenization import ANY_LANGUAGE, BulkEncoder, language_token
from hf_langvec.nmt.corpus.translations import language_code
from hf_langvec.nmt.extraction.vectors import choose_language_tokens, language_token_id
from hf_langvec.nmt.folders import find_model
from hf_langvec.nmt.loading import load_model, load_tokenizer
from hf_langvec.tokenization_langvec import ENGLISH_SUBFOLDER

logger = logging.getLogger(__name__)

BATCH_SIZE = 64
LINES_AT_ONCE = 1024
MAX_SENTENCE_LENGTH = 20_000  # characters, as for a verse


class Translator:
    """A translation model with its two tokenizers, from a folder or a Hub name, or else the shipped one."""

    def __init__(self, model: str | Path | None = None, revision: str | None = None) -> None:
        folder = find_model(model, revision)
        self.model = load_model(LangVecForTranslation, folder)
        self.encode = BulkEncoder(load_tokenizer(folder))
        self.english_tokenizer = load_tokenizer(folder / ENGLISH_SUBFOLDER)
        self.languages = self.model.config.languages or []

    def token_for(self, language: str) -> str:
        """Return the code of the language token to use: the language's own, or `und` if it was not in training."""
        return choose_language_tokens(self.model.config, [self._code(language)])[0]

    def _code(self, language: str) -> str:
        return language_code(language, [ANY_LANGUAGE, *self.languages])

    def translate(self, texts: Iterable[str] | Dataset, language: str = "und", beams: int = 1) -> list[str]:
        """Translate from `language`, a code or a name, greedily or with a beam. An empty text stays empty."""
        return [record["translation"] for record in self.records(texts, language, beams)]

    def records(
        self, texts: Iterable[str] | Dataset, language: str = "und", beams: int = 1
    ) -> Iterator[dict[str, str]]:
        """Translate as the texts come, and yield what `langvec translate --json` prints."""
        code, token = self._code(language), self.token_for(language)
        if token != code:
            logger.warning("%s was not in training. Using the token <%s>, which stands for any language.", code, token)
        if isinstance(texts, Dataset):
            texts = _text_column(texts)
        lines = iter([texts] if isinstance(texts, str) else texts)
        while sources := list(itertools.islice(lines, LINES_AT_ONCE)):
            for source, translation in zip(sources, self._translate(sources, token, beams), strict=True):
                yield {"source": source, "language_token": language_token(token), "translation": translation}

    def _translate(self, texts: Sequence[str], language: str, beams: int) -> list[str]:
        if beams < 1:
            raise InputError(f"Found {beams} beams. Expected 1 (greedy) or more.")
        if (longest := max(map(len, texts), default=0)) > MAX_SENTENCE_LENGTH:
            raise InputError(
                f"Found a text of {longest:,} characters, but the limit is {MAX_SENTENCE_LENGTH:,}. "
                "Put each sentence on a line of its own."
            )
        sentences = Sentences.from_arrow(self.encode([" ".join(text.split()) for text in texts]))
        language_ids = np.full(len(texts), language_token_id(self.model.config, language))
        order = np.argsort(sentences.lengths, kind="stable")
        order = order[sentences.lengths[order] > 0]
        translations = [""] * len(texts)
        for start in range(0, len(order), BATCH_SIZE):
            rows = order[start : start + BATCH_SIZE]
            batch = make_batch(sentences, None, language_ids, rows)
            with torch.inference_mode():
                output = self.model.generate(
                    input_ids=batch["input_ids"].to(self.model.device),
                    attention_mask=batch["attention_mask"].long().to(self.model.device),
                    num_beams=beams,
                )
            for row, text in zip(
                rows, self.english_tokenizer.batch_decode(output, skip_special_tokens=True), strict=True
            ):
                translations[row] = text.strip()
        return translations


def _text_column(dataset: Dataset) -> Iterator[str]:
    """One text for each row, so that the translations can become a column."""
    for row in dataset.with_format(None):
        names = [name for name in ("source", "text", "sentence") if name in row] or list(row)
        if len(names) > 1 or not isinstance(text := row[names[0]] or "", str):
            raise InputError(f"The data set has the columns {', '.join(row)}. Pass the one that holds the sentences.")
        yield text
