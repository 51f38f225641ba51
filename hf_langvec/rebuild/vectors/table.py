"""The table of fitted vectors: one for each language, from all its texts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from scipy.special import softmax

from hf_crosslingual.cards import Card
from hf_crosslingual.unit_vectors import unit_length
from hf_langvec.fitted_parts import ENOUGH_EVIDENCE, join_parts, split_parts
from hf_langvec.nmt.corpus.translations import EBIBLE_CREDIT
from hf_langvec.nmt.fitting.space import TextSums, VectorSpace
from hf_langvec.rebuild.vectors.sums import Source
from hf_langvec.texts.collections import COLLECTIONS, CREDITS
from hf_langvec.vector_files import save_vectors

TABLE_TEXTS = ("gospels", *COLLECTIONS)
FEW_LANGUAGES = 10  # what so few have in common may well be grammar, and not style
TEMPERATURE = 0.03  # a language whose words have a cosine that is lower by this lends e times less grammar


def table_vectors(space: VectorSpace, languages: Iterable[Sequence[TextSums]]) -> tuple[np.ndarray, np.ndarray]:
    """The vector and the evidence of each language, given its texts.

    Most weak grammar parts are of the Declaration, whose style would make their languages look alike. So what they
    share is taken out. Each is then filled up from languages with similar words, or a long text of its language would
    land nearer to a relative that has a Bible.
    """
    vectors, evidence = map(np.array, zip(*map(space.vector, languages), strict=True))
    (grammar, words), is_weak = split_parts(vectors), evidence < ENOUGH_EVIDENCE
    if not is_weak.all():
        own = grammar[is_weak]
        shared = unit_length(own).sum(axis=0) / (len(own) + FEW_LANGUAGES)
        own -= np.linalg.norm(own, axis=1, keepdims=True) * shared
        lent = softmax(words[is_weak] @ words[~is_weak].T / TEMPERATURE, axis=1) @ grammar[~is_weak]
        grammar[is_weak] = own + (1 - np.linalg.norm(own, axis=1, keepdims=True)) * lent
    return join_parts(grammar, words), evidence


def write_table(space: VectorSpace, texts: Iterable[tuple[Source, TextSums]], folder: Path) -> None:
    by_language = defaultdict(list)
    for source, sums in texts:
        by_language[source.language].append(sums)
    codes = sorted(by_language)
    vectors, evidence = table_vectors(space, (by_language[code] for code in codes))
    steps = np.abs(vectors).max(axis=1) / 127
    rounded = np.rint(vectors / steps[:, None]).astype(np.int8)
    save_vectors(folder / "fitted.npz", codes, rounded, steps=steps, evidence=evidence, space=np.array(space.name))
    Card(
        title=f"Fitted vectors for {len(codes):,} languages",
        summary="Each language's embedding, fitted to its Gospels, news, everyday sentences and Declaration of Human "
        "Rights, as far as it has them. `fitted.npz` is in format version 1. It holds `codes`, `vectors` in 8 bits, "
        "the `steps` that each row is multiplied by, its `evidence`, and the name of the model's `space`.",
        licence="other",
        library="hf-crosslingual",
        languages=codes,
        sources=[EBIBLE_CREDIT, *CREDITS.values()],
        usage="Rebuild the table, and the model's space with it:\n\n"
        "    python -m hf_langvec.rebuild.vectors --model MODEL --data-dir DATA --table THIS_FOLDER",
        intended_use="Comparing languages by cosine, conditioning models on them, and predicting their syntax.",
        limits="The Declaration alone is too short to show grammar, so a vector with an `evidence` under 1,000 tells "
        "mostly of words and spelling. Part of its grammar comes from languages with similar words. "
        "The vectors hold none of the text. Those of two spaces cannot be compared.",
    ).write(folder)
