"""Equal short runs of a translation recipe, each with one change, on the development languages alone.

A run is NAME or NAME:KEY=VALUE[;KEY=VALUE...]. Each prints a JSON line. Finished runs are not trained again.
"""

import argparse
import json
from pathlib import Path

import hf_langvec
from hf_langvec.reproduction.scoring import evaluate_on
from hf_langvec.texts.reserved import is_development

RUNS = [
    "whole",
    "another seed:training.seed=1",
    "random start:initialize_from_counts=false",
    "random language vectors:zero_language_vectors=false",
    "dense updates:model.sparse_embeddings=false",
    "no word-order loss:model.word_order_weight=0",
    "language at the start only:model.language_at_every_step=false",
    "no lexical shortcut:model.lexical_shortcut=false",
    "no word dropout:model.word_dropout=0",
    "with the alignment loss:model.alignment_weight=10",
    "as in cpu:model.alignment_weight=10;model.sparse_embeddings=false;zero_language_vectors=false",
]
# What every run starts from, whatever the recipe says.
BASE = ["zero_language_vectors=true", "model.sparse_embeddings=true", "model.alignment_weight=0"]
BASE += ["training.sparse_learning_rate=0.08"]
# A third of the languages get a third of the vocabulary, so that verses are as long as in the full corpus.
SHORT = ["corpus.source_vocab_size=43000", "corpus.tokenizer_verses=67000", "corpus.max_verses=3000"]
SHORT += ["training.max_minutes=null", "training.snapshots=0", "training.save_steps=100000"]
BLEU_BIBLES, BLEU_VERSES, VECTOR_VERSES = 20, 25, 64


def measure(folder, data_dir, languages):
    encoder, tokenizer = hf_langvec.open_encoder(folder)
    bibles = hf_langvec.bibles_of_corpus(data_dir, languages)
    found = hf_langvec.extract_vectors(encoder, hf_langvec.VerseSampler(tokenizer, VECTOR_VERSES), bibles)
    scores = {}
    for kind in ("mtvec", "mtcell", "mtboth"):
        methods = ("majority", "vectors")
        result = evaluate_on(found.codes, found.vectors[kind], "development", groups=["syntax"], methods=methods)
        syntax = result.scores()["syntax"]
        scores |= {"majority": syntax["majority"], kind: syntax["vectors"]}
    chosen = languages[:: len(languages) // BLEU_BIBLES]
    *_, overall = hf_langvec.score_translations(
        hf_langvec.Translator(folder), data_dir, chosen, "validation", BLEU_VERSES
    )
    return {name: round(score, 2) for name, score in (scores | {"bleu": overall.bleu, "chrf": overall.chrf}).items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", default=RUNS)
    parser.add_argument("--recipe", default="cpu")
    parser.add_argument("--data-dir", default="../shared/data")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--steps", type=int, default=1700)
    args = parser.parse_args()

    languages = sorted(filter(is_development, hf_langvec.bibles_of_corpus(args.data_dir)))
    common = [*BASE, *SHORT, f"training.max_steps={args.steps}", f"corpus.languages={json.dumps(languages)}"]
    for run in args.runs:
        name, _, changes = run.partition(":")
        folder = args.output / name.replace(" ", "-")
        recipe = hf_langvec.load_recipe(args.recipe, [*common, *filter(None, changes.split(";"))])
        totals = hf_langvec.train(recipe, folder, args.data_dir)
        print(json.dumps({"run": run, **totals, **measure(folder, args.data_dir, languages)}), flush=True)


if __name__ == "__main__":
    main()
