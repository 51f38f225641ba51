"""What a profile needs of English: the tagger, the World English Bible by verse, and the words to compare."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from hf_langvec.profile.english.tagger import Tagger
from hf_langvec.profile.english.text import EnglishText
from hf_langvec.profile.storage import PROFILE_FORMAT, SHIPPED

FILE_NAME = "english.npz"
_LEXICON = ("usual_tags", "rare_tags", "lemmas")


@dataclass(frozen=True)
class EnglishData:
    tagger: Tagger
    bible: EnglishText  # a verse for each line of the eBible layout
    basic_words: np.ndarray  # lemmas whose translations are compared between languages
    common_words: np.ndarray  # lemmas whose match strength is a signal
    word_pairs: np.ndarray  # (pairs, 2) lemmas whose order is a signal

    def save(self, folder: Path) -> None:
        arrays = {f"bible_{field.name}": getattr(self.bible, field.name) for field in fields(self.bible)}
        arrays["bible_tokens"] = self.bible.tokens.astype(np.uint16)
        arrays["tagger_weights"] = self.tagger.weights
        arrays |= {f"tagger_{name}": np.array(list(getattr(self.tagger, name).items())) for name in _LEXICON}
        arrays.update(basic_words=self.basic_words, common_words=self.common_words, word_pairs=self.word_pairs)
        PROFILE_FORMAT.write(folder / FILE_NAME, arrays)


@cache
def load_english(folder: Path = SHIPPED) -> EnglishData:
    arrays = PROFILE_FORMAT.read(folder / FILE_NAME)
    lexicon = (dict(arrays[f"tagger_{name}"].tolist()) for name in _LEXICON)
    bible = EnglishText(**{field.name: arrays[f"bible_{field.name}"] for field in fields(EnglishText)})
    tagger = Tagger(arrays["tagger_weights"], *lexicon)
    return EnglishData(tagger, bible, arrays["basic_words"], arrays["common_words"], arrays["word_pairs"])
