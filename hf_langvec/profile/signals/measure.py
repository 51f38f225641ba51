"""Turn a linked text into the numbers that the model reads. None depends on a file's name or a language code."""

from dataclasses import dataclass

import numpy as np

from hf_langvec.profile.english.data import EnglishData
from hf_langvec.profile.linking.linked_text import ParallelText
from hf_langvec.profile.signals.markers import inflection_signals, marker_signals
from hf_langvec.profile.signals.spelling import spelling_signals, vocabulary_signals
from hf_langvec.profile.signals.word_order import order_signals, pair_orders


@dataclass(frozen=True)
class Signals:
    """The signals of one or more texts."""

    blocks: dict[str, np.ndarray]  # each (texts, signals)
    names: dict[str, list[str]]  # of the signals, in the blocks that name them
    evidence: np.ndarray  # (texts,) see ParallelText.evidence

    def rows(self, rows: np.ndarray) -> "Signals":
        return Signals({name: block[rows] for name, block in self.blocks.items()}, self.names, self.evidence[rows])

    @classmethod
    def stack(cls, parts: list["Signals"]) -> "Signals":
        blocks = {name: np.concatenate([part.blocks[name] for part in parts]) for name in parts[0].blocks}
        return cls(blocks, parts[0].names, np.concatenate([part.evidence for part in parts]))


def measure(text: ParallelText, data: EnglishData) -> Signals:
    english = text.english
    letters, ngrams = spelling_signals(text)
    named = {
        "order": order_signals(text),
        "markers": marker_signals(text),
        "inflection": inflection_signals(text),
        "letters": letters,
    }
    size = len(english.lemma_names) + 1  # a lemma that the text lacks is numbered -1, and so reads this last, empty bin
    totals, counts = (np.bincount(english.lemmas, weights, size) for weights in (text.links.best.strengths, None))
    blocks = {name: np.array(list(values.values())) for name, values in named.items()} | {
        "pairs": pair_orders(text, english.lemma_numbers(data.word_pairs)),
        "strengths": (totals / (counts + 1))[english.lemma_numbers(data.common_words)],
        "ngrams": ngrams,
        "vocabulary": vocabulary_signals(text, english.lemma_numbers(data.basic_words)).ravel(),
    }
    return Signals(
        {name: block[None].astype(np.float32) for name, block in blocks.items()},
        {name: list(values) for name, values in named.items()},
        np.array([text.evidence]),
    )
