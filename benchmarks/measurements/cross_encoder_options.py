"""What the cross-encoder's `teacher`, `candidates` and `prompt` options add, in equal short runs.

    python benchmarks/measurements/cross_encoder_options.py --data-dir DATA --output runs/options

Each run is the `cross-encoder-small` recipe with one change, on the paper's supervision or with the added data.
No test set is scored. Finished runs are kept in the output folder, so the same command resumes.
"""

import argparse
import itertools
import json
import sys
from pathlib import Path

from hf_crosslingual.cli import print_json, run_guarded
from hf_lexrel import load_recipe, train
from hf_lexrel.encoders import LABSE, LABSE_REVISION

SUPERVISIONS = {"paper": ["data.mix={paper: 4, paper_english: 1}"], "added": []}
TEACHER = f"teacher={{encoder: {LABSE}, revision: {LABSE_REVISION}}}"
CANDIDATES = "data.candidates=5"
OPTIONS = {
    "none": [],
    "teacher": [TEACHER],
    "candidates": [CANDIDATES],
    "prompt": ['model.prompt="the word {}"'],
    "teacher-and-candidates": [TEACHER, CANDIDATES],
}


def train_and_score(overrides: list[str], folder: Path, data_dir: Path) -> dict[str, dict]:
    record = folder.with_suffix(".json")
    if not record.is_file():
        recipe = load_recipe("cross-encoder-small", ["data.score_tests=false", *overrides])
        summary = train(recipe, folder, data_dir)
        scores = {name: values for name, values in summary.items() if name.startswith("development")}
        record.write_text(json.dumps(scores), encoding="utf-8")
    return json.loads(record.read_text(encoding="utf-8"))


def percentages(scores: dict[str, dict], key: str) -> dict[str, float]:
    return {name: round(100 * values[key], 1) for name, values in scores.items()}


def measure(args: argparse.Namespace) -> None:
    for seed, supervision, option in itertools.product(args.seeds, args.supervisions, args.options):
        overrides = [f"data.size={args.examples}", f"training.seed={seed}", *SUPERVISIONS[supervision]]
        folder = args.output / f"{args.examples}-{supervision}-{option}-{seed}"
        scores = train_and_score([*overrides, *OPTIONS[option]], folder, args.data_dir)
        print_json({"supervision": supervision, "option": option, "seed": seed, **percentages(scores, "f1")})
    print_json({"option": "commonest label", **percentages(scores, "majority_f1")})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--examples", type=int, default=10_000, help="examples a run (default: 10000)")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1])
    parser.add_argument("--supervisions", nargs="+", choices=SUPERVISIONS, default=list(SUPERVISIONS))
    parser.add_argument("--options", nargs="+", choices=OPTIONS, default=list(OPTIONS))
    sys.exit(run_guarded("cross_encoder_options.py", lambda: measure(parser.parse_args())))
