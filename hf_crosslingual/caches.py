"""The one place for what can be fetched or computed again: the Hugging Face assets cache, which `HF_HOME` moves."""

from pathlib import Path


def cache_folder(kind: str, key: str = "default") -> Path:
    """The folder for this kind of data, which is made if it is not there."""
    from huggingface_hub import cached_assets_path, constants

    # By itself, the library keeps the location that it saw on import, even if the constant is set later.
    return cached_assets_path("hf-crosslingual", kind, key, assets_dir=constants.HF_ASSETS_CACHE)
