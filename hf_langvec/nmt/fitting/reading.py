"""Find a model's space, and fit a language's vector to the texts that a user gives."""

import io
import logging
import os
from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath
from hf_crosslingual.options import option
from hf_crosslingual.tables import TableOptions
from hf_crosslingual.tables.named_records import Dataset
from hf_crosslingual.unit_vectors import unit_length
from hf_langvec.fitted_parts import ENOUGH_EVIDENCE
from hf_langvec.nmt.fitting.space import FittedVector, TextSums, VectorSpace
from hf_langvec.nmt.folders import SPACE_NAME, find_model
from hf_langvec.nmt.text_groups import Text
from hf_langvec.profile.cautions import shift_warnings
from hf_langvec.profile.english.data import load_english
from hf_langvec.profile.linking.linked_text import ParallelText, without_english
from hf_langvec.profile.sources import TooLittleTextError, link_pairs, link_plain, link_source

logger = logging.getLogger(__name__)

NO_SPACE = (
    f"This model has no {SPACE_NAME}, which fitted vectors need. "
    "Add it with `python -m hf_langvec.rebuild.vectors --model FOLDER --data-dir DATA`."
)
LEAST_COSINE = 0.2  # of the words of two texts in one language; 99% of all pairs of languages are below it
_ADVICE = "500 verses, or 1,000 sentences with their English"


def find_space(model: Any, revision: str | None = None) -> VectorSpace | None:
    """That of a folder, a Hub name, a pipeline, a loaded model, or a model and its tokenizer, if it has one."""
    if model is None or isinstance(model, str | os.PathLike):
        path = find_model(model, revision) / SPACE_NAME
        return VectorSpace.load(path) if path.is_file() else None
    network = model[0] if isinstance(model, tuple) else model.model if hasattr(model, "tokenizer") else model
    content = getattr(network, "companion_files", {}).get(SPACE_NAME)
    return VectorSpace.load(io.BytesIO(content)) if content else None


def link_text(
    text: Text,
    language: str,
    english: StrPath | None = None,
    format: str | None = None,
    options: TableOptions | None = None,
) -> ParallelText:
    """A text too short to link still has its words. `language` chooses among those of a CLDF data set."""
    name = str(text) if isinstance(text, os.PathLike) else language
    try:
        if isinstance(text, str | os.PathLike | Dataset):
            linked = link_source(text, english, format, options or TableOptions(), [language])
        elif english is not None:
            raise InputError(f"{option('english')} goes with a file. Give (English, translation) pairs instead.")
        elif all(isinstance(item, str) for item in text):
            linked = link_plain((line for item in cast(Sequence[str], text) for line in item.splitlines()), name)
        else:
            linked = link_pairs(cast(Sequence[tuple[str, str]], text), name)
    except TooLittleTextError as error:
        if not any(map(str.isalpha, "".join(error.texts))):
            raise InputError(f"{name}: found no words. Give {_ADVICE}.") from None
        return without_english(error.texts, load_english().tagger)
    for warning in shift_warnings(linked):
        logger.warning("%s: %s", name, warning)
    return linked


def look_alike(space: VectorSpace, texts: Sequence[TextSums]) -> bool:
    """Whether their words may be those of one language."""
    if len(texts) == 1:
        return True
    words = unit_length(np.stack([space.words(text.spelling) for text in texts]))
    return bool((words @ words.T).min() >= LEAST_COSINE)


def fit_language(space: VectorSpace, texts: Sequence[TextSums], name: str) -> FittedVector:
    """It warns where the texts cannot support the whole vector."""
    fitted = space.vector(texts)
    warn_of_support(name, fitted.evidence)
    return fitted


def warn_of_support(name: str, evidence: int) -> None:
    if not evidence:
        reason = "no English translation, or too little to use"
        logger.warning(
            "%s: %s, so its vector holds only words and spelling. For grammar, give %s.", name, reason, _ADVICE
        )
    elif evidence < ENOUGH_EVIDENCE:
        logger.warning(
            "%s: the text gives an evidence of %d, and grammar needs %d. That part is weak. Give about %s.",
            *(name, evidence, ENOUGH_EVIDENCE, _ADVICE),
        )
