"""`langvec train`: run a recipe. The same command resumes a run that was stopped."""

import argparse

from hf_crosslingual.cli import print_json
from hf_crosslingual.outputs import add_overwrite_argument


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--recipe", default="cpu", help="cpu (default), cpu-long, cpu-varied, cpu-lm, paper, paper-lm, or a YAML file"
    )
    parser.add_argument("--output", required=True, help="folder for the model; checkpoints in it are resumed")
    parser.add_argument("--data-dir", help="folder of Bibles in the eBible layout (default: download the corpus)")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="change a setting of the recipe, such as training.max_minutes=30; may be repeated",
    )
    add_overwrite_argument(parser)
    parser.add_argument("--json", action="store_true", help="print the run's totals as JSON")


def run(args: argparse.Namespace) -> None:
    from hf_langvec.nmt.training.recipe import load_recipe
    from hf_langvec.nmt.training.run import train

    totals = train(load_recipe(args.recipe, args.set), args.output, args.data_dir, args.overwrite)
    if totals is None:
        return
    if args.json:
        print_json({"output": args.output, **totals})
    else:
        print(f"Saved {args.output}: " + ", ".join(f"{name} {value:,}" for name, value in totals.items()))
