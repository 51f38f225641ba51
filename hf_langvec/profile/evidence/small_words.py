"""The words of a translation that could be grammatical markers."""

from collections import Counter

import numpy as np

from hf_langvec.profile.evidence.marker_search import Candidate, Candidates
from hf_langvec.profile.linking.alignment import SURE_STRENGTH, incidence
from hf_langvec.profile.linking.linked_text import ParallelText

SMALL_WORDS = 300  # only the commonest words can be markers
MIN_TRANSLATING_SHARE = 0.15  # of a word's tokens, that must be linked to a lemma for it to be that lemma's translation


class SmallWords:
    """The words that could be markers, and the English lemma that each plainly translates, if any."""

    def __init__(self, text: ParallelText) -> None:
        self.text, translation, best = text, text.translation, text.links.best
        self.words = np.argsort(-translation.counts, kind="stable")[:SMALL_WORDS]
        self.numbers = np.full(len(translation.words), -1)
        self.numbers[self.words] = np.arange(len(self.words))
        sure = np.flatnonzero(best.strengths > SURE_STRENGTH)
        links = Counter(
            zip(translation.tokens[best.targets[sure]].tolist(), text.english.lemmas[sure].tolist(), strict=True)
        )
        self.meanings = {
            translation.words[word]: str(text.english.lemma_names[lemma])
            for (word, lemma), count in reversed(links.most_common())
            if count >= MIN_TRANSLATING_SHARE * translation.counts[word]
        }

    def at(self, cases: np.ndarray, tokens: np.ndarray, case_count: int, reach: str) -> Candidates:
        """Those among the foreign `tokens`, each of which belongs to one of `cases`."""
        numbers = self.numbers[self.text.translation.tokens[tokens]]
        names = [Candidate(self.text.translation.words[word], "word", reach) for word in self.words]
        return Candidates(names, incidence(cases[numbers >= 0], numbers[numbers >= 0], (case_count, len(names))))

    def only_for(self, candidates: Candidates, own_words: str) -> Candidates:
        """Without the words that translate something else."""
        own = {"", *own_words.split()}
        kept = [
            column
            for column, name in enumerate(candidates.names)
            if name.place != "word" or self.meanings.get(name.letters, "") in own
        ]
        return candidates.columns(kept)
