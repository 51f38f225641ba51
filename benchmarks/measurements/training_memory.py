"""Print the peak memory of training on a corpus, and on one with ten times the verses.

The larger corpus lists each tokenised Bible ten times. Mapped pages count toward a process's memory once for each
mapping, so this costs what ten times the files would.
"""

import argparse
import contextlib
import json
import multiprocessing
import resource
import sys
import tempfile
from pathlib import Path

from hf_langvec.nmt.corpus.prepared import INDEX_NAME, PreparedCorpus, prepare_corpus
from hf_langvec.nmt.corpus.translations import find_translations, split_english
from hf_langvec.nmt.training.batches import TokenBatches
from hf_langvec.nmt.training.recipe import load_recipe
from hf_langvec.nmt.training.run import new_model
from hf_langvec.nmt.training.trainer import LangVecTrainer


def measure(source: Path, copies: int, steps: int) -> None:
    recipe = load_recipe("cpu", [f"training.max_steps={steps}", "training.snapshots=0"])
    with tempfile.TemporaryDirectory() as name:
        folder, index = Path(name), json.loads((source / INDEX_NAME).read_text())
        for entry in source.iterdir():
            if entry.name != INDEX_NAME:
                (folder / entry.name).symlink_to(entry)
        (folder / INDEX_NAME).write_text(json.dumps(index | {"shards": index["shards"] * copies}))
        corpus = PreparedCorpus(folder)
        batches = TokenBatches(corpus, recipe.batches, seed=0)
        with contextlib.redirect_stdout(sys.stderr):
            LangVecTrainer(new_model(recipe, corpus), recipe.training_arguments(folder / "run"), batches).train()
        verses = sum(len(corpus.open(shard)) for shard in range(len(corpus.shards)))
    print(json.dumps({"verses": verses, "peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", required=True)
    parser.add_argument("--steps", type=int, default=30)
    args = parser.parse_args()
    corpus = prepare_corpus(*split_english(find_translations(args.data_dir)), load_recipe("cpu").corpus)
    for copies in (1, 10):
        process = multiprocessing.get_context("spawn").Process(target=measure, args=(corpus.folder, copies, args.steps))
        process.start()
        process.join()


if __name__ == "__main__":
    main()
