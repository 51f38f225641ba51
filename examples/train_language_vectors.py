"""Train a translation model on Bibles from a YAML recipe, and save its MTBoth vectors beside it.

accelerate launch examples/train_language_vectors.py --recipe cpu --data-dir DATA --output runs/cpu
"""

import argparse
from pathlib import Path

from hf_langvec.nmt.extraction.samples import VerseSampler
from hf_langvec.nmt.extraction.vectors import bibles_of_corpus, extract_vectors, process_state
from hf_langvec.nmt.loading import open_encoder
from hf_langvec.nmt.training.recipe import load_recipe
from hf_langvec.nmt.training.run import train
from hf_langvec.typology.vector_files import save_vectors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recipe", default="cpu", help="cpu, paper or a YAML file")
    parser.add_argument("--data-dir", help="folder of Bibles (default: download the corpus)")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    args = parser.parse_args()

    recipe = load_recipe(args.recipe, args.set)
    train(recipe, args.output, args.data_dir)
    process_state().wait_for_everyone()  # the main process saves the model

    encoder, tokenizer = open_encoder(args.output)
    bibles = bibles_of_corpus(args.data_dir, recipe.corpus.languages)
    extraction = extract_vectors(encoder, VerseSampler(tokenizer), bibles)
    if process_state().is_main_process:
        save_vectors(args.output / "mtboth.npz", extraction.codes, extraction.vectors["mtboth"])


if __name__ == "__main__":
    main()
