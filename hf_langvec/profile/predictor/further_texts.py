"""Further texts of the training languages, which serve only to find the nearest language.

Without them, Hindi news would be nearer to Punjabi news than to the Hindi Bible.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from hf_langvec.profile.predictor.kernels import SIMILARITY_BLOCKS, Views, similarities
from hf_langvec.profile.predictor.model import Model, quantise
from hf_langvec.profile.storage import PROFILE_FORMAT, SHIPPED

FILE_NAME = "further-texts.npz"


@dataclass(frozen=True)
class FurtherTexts:
    rows: np.ndarray  # (texts,) the language of each, among the model's
    views: Views

    def distances(self, views: Views, model: Model, spelling_share: float) -> np.ndarray:
        """(texts, training languages): to the nearest text of each, from 0 to about 1."""
        closest = similarities(views, model.views, spelling_share).T
        np.maximum.at(closest, self.rows, similarities(views, self.views, spelling_share).T)
        return np.clip(1 - closest.T, 0, None)

    def save(self, folder: Path) -> None:
        blocks = {name: quantise(self.views[name])[0] for name in SIMILARITY_BLOCKS}  # a cosine needs no scale
        PROFILE_FORMAT.write(folder / FILE_NAME, {"rows": self.rows, **blocks})


@cache
def load_further_texts(folder: Path = SHIPPED) -> FurtherTexts:
    arrays = PROFILE_FORMAT.read(folder / FILE_NAME)
    return FurtherTexts(arrays["rows"], {name: arrays[name].astype(np.float32) for name in SIMILARITY_BLOCKS})
