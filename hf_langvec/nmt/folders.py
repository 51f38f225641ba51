"""Where a model's files are. This loads no torch."""

from pathlib import Path

from hf_crosslingual.downloads import resolve_model
from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath

SHIPPED_MODEL = Path(__file__).parents[1] / "shipped" / "translation"
SPACE_NAME = "vector-space.npz"


def find_model(model: StrPath | None, revision: str | None = None) -> Path:
    """The folder of a saved model or of a Hub repository. Without a name, that of the shipped model."""
    if model is None and revision:
        raise InputError("Found a revision, but no model. Name the Hub repository that has it.")
    return SHIPPED_MODEL if model is None else resolve_model(model, revision)
