"""The `language-vector` pipeline: from texts in one language to that language's vector."""

import os
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, Pipeline

from hf_crosslingual.errors import InputError, check_choice
from hf_crosslingual.tables.named_records import Dataset, refuse_splits
from hf_langvec.configuration_langvec import LangVecConfig
from hf_langvec.fitted_parts import support
from hf_langvec.nmt.corpus.prepared import Sentences
from hf_langvec.nmt.corpus.tokenization import ANY_LANGUAGE, BulkEncoder, language_token
from hf_langvec.nmt.corpus.translations import language_code
from hf_langvec.nmt.extraction.cells import CellReader
from hf_langvec.nmt.extraction.samples import warn_of_content, warn_of_unknown_characters
from hf_langvec.nmt.extraction.vectors import choose_language_tokens, language_token_id, vectors_by_kind
from hf_langvec.nmt.fitting.reading import NO_SPACE, find_space, fit_language, link_text
from hf_langvec.nmt.fitting.space import TextSums, VectorSpace
from hf_langvec.nmt.kinds import DEFAULT_STATE_KIND, FITTED, TEXT_KINDS
from hf_langvec.nmt.text_groups import are_pairs
from hf_langvec.texts.samples import read_sample, split_sentences

TASK = "language-vector"
_SAVED_CODE = '''"""The pipeline needs the package: pip install hf-crosslingual. The model beside it does not."""

from hf_langvec.auto import LanguageVectorPipeline  # noqa: F401
'''


class LanguageVectorPipeline(Pipeline):
    """Turn a text, or any iterable of texts, into one vector: `pipe(["Guten Tag.", "Wie geht es?"], language="de")`.

    The result holds `kind`, `language_token`, `sentences` and `vector`. A list of lists gives a result for each.
    A `datasets.Dataset` in one language is read as `embed_texts` reads it. With `return_tensors=True`, `vector` is a
    torch tensor.

    The default kind is `fitted`, if the model has it. That also takes a list of (English, translation) tuples or a
    `Path`, and adds `evidence` and `support`.
    """

    _load_tokenizer = True
    _load_processor = False
    _load_image_processor = False
    _load_video_processor = False
    _load_feature_extractor = False
    _has_warned = False
    model: Any
    tokenizer: Any

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.model.config.model_type != LangVecConfig.model_type:  # not by class, which `trust_remote_code` copies
            raise InputError(f"{type(self.model).__name__} gives no MTCell. Use a translation model of hf_langvec.")

    @cached_property
    def encode(self) -> BulkEncoder:
        return BulkEncoder(self.tokenizer)

    @cached_property
    def space(self) -> VectorSpace | None:
        return find_space(self.model)

    def save_pretrained(self, save_directory: Any, **kwargs: Any) -> None:
        """The saved code names only this class, so it outlives changes in the package."""
        # The task's default model is a path on this machine, which must not go into the config.
        self._registered_impl = {TASK: {"impl": type(self), "pt": (AutoModel,), "type": "text"}}
        super().save_pretrained(save_directory, **kwargs)
        vars(self.model.config).pop("custom_pipelines", None)  # a later copy of the model alone has no such code
        if type(self) is LanguageVectorPipeline:
            Path(save_directory, Path(__file__).name).write_text(_SAVED_CODE, encoding="utf-8")

    def push_to_hub(self, repo_id: str, **kwargs: Any) -> Any:  # type: ignore[override]
        return self.model.push_with_card(super().push_to_hub, repo_id, **kwargs)

    def __call__(self, texts: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        refuse_splits(texts)
        kind = kwargs.pop("kind", None) or self._preprocess_params.get("kind")
        kind = kind or (FITTED if self.space else DEFAULT_STATE_KIND)
        if isinstance(texts, str) and "." in texts and os.path.isfile(texts):
            raise InputError(f"{texts!r} names a file, but a string is read as text. Give `Path({texts!r})`.")
        if isinstance(texts, Dataset | os.PathLike):
            source: Any = texts
        else:
            source = [texts] if isinstance(texts, str) else list(texts)
            is_paired = kind == FITTED and are_pairs(source)
            are_texts = all(isinstance(item, list | tuple | Dataset | os.PathLike) for item in source)
            if source and are_texts and not is_paired:
                return [self(item, kind=kind, **kwargs) for item in source]
            if not (is_paired or all(isinstance(item, str) for item in source)):
                raise InputError("Found an item that is no text. Give strings, or a list of them for each language.")
        return super().__call__({"source": source}, kind=kind, **kwargs)  # in a dict, or each would be an input

    def _sanitize_parameters(
        self,
        language: str | None = None,
        kind: str | None = None,
        return_tensors: bool | str | None = None,
        local_files_only: bool = False,
    ) -> tuple[dict, dict, dict]:
        if kind is not None:
            check_choice("kind of vector", kind, (FITTED, *TEXT_KINDS))
        if isinstance(return_tensors, str):
            check_choice("kind of tensor", return_tensors, ("pt",))
        reading = {name: value for name, value in {"language": language, "kind": kind}.items() if value}
        return reading, {}, {} if return_tensors is None else {"return_tensors": bool(return_tensors)}

    def preprocess(  # type: ignore[override]
        self, inputs: dict[str, Any], kind: str, language: str = ANY_LANGUAGE
    ) -> dict[str, Any]:
        source = inputs["source"]
        if kind == FITTED:
            if self.space is None:
                raise InputError(NO_SPACE)
            name = "The text" if language == ANY_LANGUAGE else language
            return {"kind": kind, "name": name, "text": link_text(source, name)}
        if not isinstance(source, list):
            sample = read_sample(source)
            source = sample if isinstance(sample, list) else sample.verses.values()
        if not (texts := list(split_sentences(line for text in source for line in text.split("\n")))):
            raise InputError("Found no words. Give a few sentences at least.")
        sentences = Sentences.from_arrow(self.encode(texts))
        warn_of_unknown_characters(sentences, "The text")
        if not self._has_warned:
            self._has_warned = True
            warn_of_content()
        code = language_code(language, [ANY_LANGUAGE, *(self.model.config.languages or [])])
        return {"kind": kind, "sentences": sentences, "token": choose_language_tokens(self.model.config, [code])[0]}

    def _forward(self, inputs: dict[str, Any]) -> dict[str, Any]:  # type: ignore[override]
        if inputs["kind"] == FITTED:
            assert self.space is not None
            sums = TextSums.of(inputs["text"], self.space.network)
            vector, evidence = fit_language(self.space, [sums], inputs["name"])
            head = {"kind": FITTED, "language_token": "", "sentences": len(inputs["text"].texts)}
            return head | {"evidence": evidence, "support": support(evidence), "vector": vector}
        token_id = language_token_id(self.model.config, inputs["token"])
        reader = CellReader(getattr(self.model, "encoder", self.model))  # anew, as the model may be trained or moved
        means = reader.means(inputs["sentences"], token_id)
        embedding = reader.embeddings[token_id].float().numpy(force=True)
        vectors = vectors_by_kind(embedding, np.stack([means.cell, means.final_cell, means.hidden]))
        return {
            "kind": inputs["kind"],
            "language_token": language_token(inputs["token"]),
            "sentences": len(inputs["sentences"].lengths),
            "vector": vectors[inputs["kind"]],
        }

    def postprocess(self, outputs: dict[str, Any], return_tensors: bool = False) -> dict[str, Any]:  # type: ignore[override]
        return outputs | {
            "vector": torch.from_numpy(outputs["vector"]) if return_tensors else outputs["vector"].tolist()
        }
