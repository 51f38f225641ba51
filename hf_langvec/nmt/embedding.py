"""From texts to their languages' vectors in one call. Importing this loads no torch, so bad input fails quickly."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from tqdm import tqdm

from hf_crosslingual.errors import InputError, check_choice, first_few
from hf_crosslingual.files import StrPath
from hf_crosslingual.options import option
from hf_crosslingual.outputs import check_output
from hf_crosslingual.tables import TableOptions
from hf_langvec.fitted_parts import support
from hf_langvec.nmt.corpus.translations import language_code, usable_translations
from hf_langvec.nmt.fitting.reading import NO_SPACE, find_space, fit_language, link_text, look_alike
from hf_langvec.nmt.fitting.space import TextSums, VectorSpace
from hf_langvec.nmt.kinds import DEFAULT_STATE_KIND, DEFAULT_VERSES, EMBEDDING_KINDS, FITTED, KINDS
from hf_langvec.nmt.text_groups import Text, Texts, group_by_language, list_texts
from hf_langvec.vector_files import is_saved_vectors, save_vectors

if TYPE_CHECKING:
    import pandas as pd

    from hf_langvec.configuration_langvec import LangVecConfig


@dataclass(frozen=True)
class TextVectors:
    """`vectors` is (languages, dimensions). A text of no known language has its file's name, or `text 1`, as its code.

    `given` holds the languages as they were named, `language_tokens` the token that each was read with (`<und>` for one
    that was not in training), and `verses` the number of verses or sentences read.

    A `fitted` vector is read with no token. It has its `evidence` for grammar, and the name of its model's `space`.
    """

    kind: str
    codes: list[str]
    vectors: Any  # an array, or on request a tensor
    given: list[str]
    language_tokens: list[str]
    verses: list[int]
    evidence: list[int] = field(default_factory=list)
    space: str = ""

    def records(self) -> Iterator[dict[str, Any]]:
        for row, code in enumerate(self.codes):
            fitted = {"evidence": self.evidence[row], "support": support(self.evidence[row])} if self.evidence else {}
            yield {
                "given": self.given[row],
                "language": code,
                "kind": self.kind,
                "language_token": self.language_tokens[row],
                "verses": self.verses[row],
                **fitted,
                "vector": self.vectors[row].tolist(),
            }

    def to_frame(self, by_given: bool = False) -> "pd.DataFrame":
        """One row a language, under its code or as it was given."""
        import pandas as pd

        index = pd.Index(self.given, name="given") if by_given else pd.Index(self.codes, name="language")
        return pd.DataFrame(np.asarray(self.vectors), index)


def embed_texts(
    texts: Texts | None = None,
    language: str | Sequence[str] | None = None,
    *,
    kind: str | None = None,
    model: Any = None,
    revision: str | None = None,
    data_dir: StrPath | None = None,
    english: StrPath | None = None,
    language_token: str | None = None,
    verses: int | None = DEFAULT_VERSES,
    bf16: bool = False,
    format: str | None = None,
    options: TableOptions | None = None,
    output: StrPath | None = None,
    overwrite: bool = False,
    return_tensors: bool | str | None = None,
) -> TextVectors:
    """Read a vector for each language from a translation model, as `langvec extract` does.

    A text is a path, a `datasets.Dataset`, or a list of sentences or of (English, translation) tuples. `texts` is one
    text, a list of them with a `language` for each, or a dictionary from languages to texts. Without `texts`, the
    Bibles of `data_dir` are read, and `language` chooses among them.

    The kind `fitted` also takes glossed texts, and files that translate the file `english` line by line. The other
    kinds take `language_token`, `bf16` and `verses`, of which None reads all of each text.

    `model` is a folder, a Hub name, a `language-vector` pipeline, or what `open_encoder` returns. `kind` is `fitted`
    by default. It is `mtcell` with one of that kind's options or a model that has no space, and `lmvec` for a language
    model. `output` is an .npz file to write. With `return_tensors="pt"`,
    `vectors` is a torch tensor.
    """
    sources, languages = list_texts(texts, language)
    if sources and data_dir:
        raise InputError(f"Found both texts and {option('data_dir')}. Pass one or the other.")
    if kind is not None:
        check_choice("kind of vector", kind, KINDS)
    if verses is not None and verses < 1:
        raise InputError(f"Found {option('verses', verses)}. Expected 1 or more.")
    if isinstance(return_tensors, str):
        check_choice("kind of tensor", return_tensors, ("pt", "np"))
    paths = [each for each in (*sources, model, data_dir, english) if isinstance(each, str | os.PathLike)]
    check_output(output, is_saved_vectors, paths, overwrite)

    reads_states = bool(language_token) or bf16 or verses != DEFAULT_VERSES
    space = find_space(model, revision) if kind == FITTED or not (kind or reads_states) else None
    if kind == FITTED or space:
        if reads_states:
            names = ", ".join(map(option, ("language_token", "verses", "bf16")))
            raise InputError(f"A fitted vector takes none of {names}. Leave them out, or choose another kind.")
        if space is None:
            raise InputError(NO_SPACE)
        result = _fit(space, sources, languages, data_dir, english, format, options)
    elif english is not None:
        raise InputError(f"Only {option('kind', FITTED)} reads {option('english')}. Leave it out.")
    else:
        reading = {"verses": verses, "format": format, "options": options}
        result = _read_states(model, revision, kind, sources, languages, data_dir, language_token, bf16, reading)

    if output and is_main_process():
        extras = {"kind": result.kind, "language_tokens": result.language_tokens}
        extras |= {"evidence": result.evidence, "space": result.space} if result.space else {}  # type: ignore[dict-item]
        save_vectors(output, result.codes, result.vectors, **{name: np.array(each) for name, each in extras.items()})
    if return_tensors in (True, "pt"):
        import torch

        return replace(result, vectors=torch.from_numpy(result.vectors))
    return result


def is_main_process() -> bool:
    """Of those of `accelerate launch`. Asking accelerate would load torch."""
    return os.environ.get("RANK", "0") == "0"


def _as_given(found: Sequence[str], codes: Sequence[str | None], languages: Sequence[str | None]) -> list[str]:
    given = {code: name for code, name in zip(codes, languages, strict=True) if name}
    return [given.get(code, code) for code in found]


def _fit(
    space: VectorSpace,
    sources: Sequence[Text],
    languages: Sequence[str | None],
    data_dir: StrPath | None,
    english: StrPath | None,
    format: str | None,
    options: TableOptions | None,
) -> TextVectors:
    codes = [language and language_code(language, ["und"]) for language in languages]
    groups = group_by_language(sources, codes)
    if not sources:
        for bible in usable_translations(data_dir, list(filter(None, languages)) or None):
            groups.setdefault(bible.language, []).append(bible.path)
    fitted, verses = [], []
    for code, texts in tqdm(groups.items(), desc="Fitting", unit="language", disable=len(groups) == 1 or None):
        linked = [link_text(text, code, english, format, options) for text in texts]
        sums = [TextSums.of(text, space.network) for text in linked]
        if sources and code not in codes and not look_alike(space, sums):
            raise InputError(
                f"By their names, {first_few(list(map(str, texts)))} are all in the language {code}, "
                f"but their words differ. Name the language of each with {option('language')}, or rename them."
            )
        fitted.append(fit_language(space, sums, code))
        verses.append(sum(len(text.texts) for text in linked))
    vectors, evidence = np.stack([each.vector for each in fitted]), [each.evidence for each in fitted]
    given = _as_given(list(groups), codes, languages)
    return TextVectors(FITTED, list(groups), vectors, given, [""] * len(groups), verses, evidence, space.name)


def _read_states(
    model: Any,
    revision: str | None,
    kind: str | None,
    sources: Sequence[Text],
    languages: Sequence[str | None],
    data_dir: StrPath | None,
    language_token: str | None,
    bf16: bool,
    reading: Mapping[str, Any],
) -> TextVectors:
    """The paper's kinds. `reading` holds the options of `VerseSampler`."""
    import torch

    from hf_langvec.nmt.extraction import vectors as extraction
    from hf_langvec.nmt.extraction.samples import VerseSampler, warn_of_content
    from hf_langvec.nmt.loading import as_encoder

    encoder, tokenizer = as_encoder(model, revision)
    kind, trained = _kind_for(encoder.config, kind), encoder.config.languages or []
    known = ["und", *trained]
    codes = [language and language_code(language, known) for language in languages]
    groups: Mapping[str, Sequence[Text]] = group_by_language(sources, codes)
    if kind in EMBEDDING_KINDS:
        found = extraction.extract_embeddings(encoder, list(groups or filter(None, codes)) or trained, kind)
    else:
        groups = groups or extraction.bibles_of_corpus(data_dir, list(filter(None, languages)) or None)
        sampler = VerseSampler(tokenizer, **reading)
        token = language_token and language_code(language_token.strip("<>"), known)
        found = extraction.extract_vectors(encoder, sampler, groups, token, torch.bfloat16 if bf16 else torch.float32)
        if sources and is_main_process():
            warn_of_content()
    given = _as_given(found.codes, codes, languages)
    return TextVectors(kind, found.codes, found.vectors[kind], given, found.tokens, found.verses)


def _kind_for(config: "LangVecConfig", kind: str | None) -> str:
    kind = kind or (DEFAULT_STATE_KIND if config.is_encoder_decoder else "lmvec")
    if (kind == "lmvec") == config.is_encoder_decoder:
        needed = "language model, such as one of the recipe cpu-lm" if kind == "lmvec" else "translation model"
        raise InputError(f"{option('kind', kind)} needs a {needed}, which this model is not.")
    return kind
