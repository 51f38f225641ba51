"""Shrink a trained translation model to the size that ships: `python -m hf_langvec.rebuild.translation_model`.

The source embeddings, nearly all of the weights, are rounded to 8-bit floats and the rest to 16 bits. `from_pretrained`
widens both to float32, so the folder is an ordinary model. Its code files only point to the installed package.
"""

import argparse
import json
import sys
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from hf_crosslingual.atomic import atomic_directory
from hf_crosslingual.cli import run_guarded
from hf_crosslingual.errors import InputError
from hf_langvec.nmt.decoding import Translator
from hf_langvec.tokenization_langvec import LangVecTokenizer

MAX_BYTES = 20_000_000
SOURCE_EMBEDDINGS = "encoder.embed_tokens.weight"
NOTE = """
## Fitted vectors

`vector-space.npz` (format version 1) holds what `langvec extract --kind fitted` needs: English embeddings and the
alignment layer of this network, and statistics of the fitting languages' Gospels, NTREX-128 (CC BY-SA 4.0, Federmann
et al.), Tatoeba (CC BY 2.0 FR, its contributors) and the UDHR. It holds none of their text.
`python -m hf_langvec.rebuild.vectors --model FOLDER --data-dir DATA` makes it anew.

## This copy

Its source embeddings are stored as 8-bit floats, and its other weights in float16. Rebuild it with:

    ACCELERATE_USE_CPU=true accelerate launch --multi_gpu --num_processes 2 --no_python \\
        langvec train --recipe cpu-long --data-dir DATA --output MODEL
    python -m hf_langvec.rebuild.translation_model MODEL --output FOLDER
"""
POINTER = '''"""`trust_remote_code` imports this, and so the package that the folder came with."""

from hf_langvec.{module} import *  # noqa: F403
'''
MODULES = ("configuration_langvec", "modeling_langvec", "tokenization_langvec")


def shrink(model: Path, output: Path) -> None:
    translation_model = Translator(model).model
    with atomic_directory(output) as folder:
        translation_model.save_pretrained(folder)
        LangVecTokenizer.from_pretrained(model).save_pretrained(folder)
        (folder / "README.md").write_text((model / "README.md").read_text(encoding="utf-8") + NOTE, encoding="utf-8")
        for file in folder.glob("*.py"):
            file.unlink()
        for module in MODULES:
            (folder / f"{module}.py").write_text(POINTER.format(module=module), encoding="utf-8")

        weights = load_file(folder / "model.safetensors")
        rounded = {name: weight.half() for name, weight in weights.items()}
        rounded[SOURCE_EMBEDDINGS] = weights[SOURCE_EMBEDDINGS].to(torch.float8_e4m3fn)
        save_file(rounded, folder / "model.safetensors", {"format": "pt"})
        for file in folder.rglob("tokenizer.json"):  # indentation is half of its size
            content = json.loads(file.read_text(encoding="utf-8"))
            file.write_text(json.dumps(content, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")
        if (size := sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())) > MAX_BYTES:
            raise InputError(f"{model} shrinks to {size:,} bytes, but at most {MAX_BYTES:,} may ship.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the --output of a finished `langvec train`")
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    return run_guarded("translation_model", lambda: shrink(args.model, args.output))


if __name__ == "__main__":
    sys.exit(main())
