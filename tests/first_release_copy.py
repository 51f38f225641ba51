"""A stand-in for a copy of `small` that the first release saved, whose real weights are too large to keep.

`fixtures/small_25a2d28` has that copy's settings, and the signs by which its head is recognised. The encoder is the
pretrained one, and the head's other values are seeded. `answers.json` is what the release's code gave for this folder.
"""

import json
import shutil
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file, save_file

FIXTURE = Path(__file__).parent / "fixtures" / "small_25a2d28"


def write_copy(folder):
    config = json.loads((FIXTURE / "config.json").read_bytes())
    encoder, tokenizer = (
        hf_hub_download(config["encoder_name"], name, revision=config["encoder_revision"], local_files_only=True)
        for name in ("model.safetensors", "tokenizer.json")
    )
    unused = ("pooler.", "embeddings.position_ids")
    weights = {f"encoder.{name}": value for name, value in load_file(encoder).items() if not name.startswith(unused)}
    random, signs = np.random.RandomState(0), np.load(FIXTURE / "signs.npz")
    for name, shape in json.loads((FIXTURE / "shapes.json").read_bytes()).items():
        values = random.normal(0, 0.05 if len(shape) > 1 else 1, np.prod(shape)).astype(np.float32)
        negative = signs[name]
        values[: len(negative)] = np.abs(values[: len(negative)]) * np.where(negative, -1, 1)
        weights[name] = values.reshape(shape)
    save_file(weights, Path(folder, "model.safetensors"), {"format": "pt"})
    shutil.copy(tokenizer, Path(folder, "tokenizer.json"))
    for name in ("config.json", "tokenizer_config.json"):
        shutil.copy(FIXTURE / name, folder)
