"""The networks and the lexicon that an alignment asks."""

from collections.abc import Sequence

import numpy as np
from tqdm import tqdm

from hf_lexrel.pipeline_lexical_relation import LexicalRelationPipeline
from hf_lexrel.search.alignment.comparison import Question
from hf_lexrel.search.alignment.concepts import Vocabulary
from hf_lexrel.search.alignment.side import Embed
from hf_lexrel.search.related import Search

PAIRS_PER_WINDOW = 2048
MOST_TOKENS_KEPT = 130_000  # 400 MB of the lower layers' states


class SearchModels:
    """The `Models` of a comparison, over the search of `lexrel related --among`. No question is worked out twice."""

    def __init__(self, pipeline: LexicalRelationPipeline, embed: Embed, source: Vocabulary, target: Vocabulary) -> None:
        self._search = Search(pipeline, (source.language, target.language), [c.term for c in target.concepts])
        self._languages = {"x_language": source.language, "y_language": target.language}
        self._embed = embed
        self._answers: dict[Question, np.ndarray] = {}
        self._links: dict[str, dict[str, list[str]]] = {}

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        return self._embed(texts)

    def judge(self, questions: Sequence[Question]) -> np.ndarray:
        new = [question for question in dict.fromkeys(questions) if question not in self._answers]
        kept = self._search.kept
        with tqdm(total=len(new), desc="Judging", unit=" pairs", delay=2, leave=False, disable=None) as progress:
            for start in range(0, len(new), PAIRS_PER_WINDOW):
                if sum(map(len, kept)) > MOST_TOKENS_KEPT:
                    kept.clear()
                window = new[start : start + PAIRS_PER_WINDOW]
                judged = self._search.pipeline.judged([each._asdict() | self._languages for each in window], kept)
                self._answers.update(zip(window, np.array([answer for _, answer in judged]), strict=True))
                progress.update(len(window))
        return np.array([self._answers[question] for question in questions])

    def linked(self, term: str) -> dict[str, list[str]]:
        if term not in self._links:
            self._links[term] = {relation: list(words) for relation, words in self._search.linked(term).items()}
        return self._links[term]
