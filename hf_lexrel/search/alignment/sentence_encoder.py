"""LaBSE as it was published, which finds a term's translation more often than a relation model's lower layers do."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from tqdm import tqdm
from transformers import AutoModel

from hf_crosslingual.hardware import map_on_cores, supports_int8
from hf_crosslingual.unit_vectors import unit_length
from hf_lexrel.encoders import LABSE, LABSE_REVISION
from hf_lexrel.loading import fetch_encoder, shrink, without_progress_bars
from hf_lexrel.modeling_cross_encoder import batches_of_one_length

MOST_TOKENS = 48


class SentenceEncoder:
    """Call it with texts, for a unit vector each."""

    def __init__(self, device: torch.device) -> None:
        fetch_encoder(LABSE, LABSE_REVISION)
        tokenizer, weights = (
            hf_hub_download(LABSE, file, revision=LABSE_REVISION, local_files_only=True)
            for file in ("tokenizer.json", "model.safetensors")
        )
        self._tokenizer, self._device = Tokenizer.from_file(tokenizer), device
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)
        with without_progress_bars():
            self._model = AutoModel.from_pretrained(Path(weights).parent, dtype=torch.float32).to(device)
        if device.type == "cpu":
            shrink(self._model, weights, *self._token_ids(""))
        self._map = map_on_cores if device.type == "cpu" and supports_int8() else map

    def _token_ids(self, text: str) -> list[int]:
        """Of the two spellings, the encoder knows the one with fewer tokens better."""
        return min((self._tokenizer.encode(spelling).ids for spelling in (text, text.lower())), key=len)

    @torch.inference_mode()
    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        ids = [tuple(self._token_ids(text)) for text in texts]
        row_of = {tokens: row for row, tokens in enumerate(dict.fromkeys(ids))}
        vectors = np.zeros((len(row_of), self._model.config.hidden_size), dtype=np.float32)

        def read(batch: list[tuple[int, ...]]) -> int:
            found = self._model(torch.tensor(batch, device=self._device)).pooler_output
            vectors[[row_of[tokens] for tokens in batch]] = found.cpu().numpy()
            return len(batch)

        with tqdm(total=len(row_of), desc="Reading", unit=" texts", delay=2, leave=False, disable=None) as progress:
            for count in self._map(read, batches_of_one_length(ids)):
                progress.update(count)
        return unit_length(vectors[[row_of[tokens] for tokens in ids]])
