"""`lexrel evaluate`: score a relation model on MultiLexRel, the project's other sets, or a file of labelled pairs."""

import argparse
from typing import Any

from hf_crosslingual.cli import print_json
from hf_crosslingual.tables import TableOptions, add_table_arguments
from hf_lexrel.commands.model_options import (
    add_model_arguments,
    add_paths_argument,
    language_pair,
    pipeline_from_arguments,
)

DATASETS = ("multilexrel", "en-hi", "en-zh", "development", "held-out", "plain", "false-friends", "senses")
_COLUMNS = {"precision": "precision", "recall": "recall", "f1": "F1", "majority_f1": "majority F1"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--input", metavar="FILE", help="a table with the columns x, y and label")
    parser.add_argument("--languages", type=language_pair, metavar="X,Y", help="of the file's x and y, such as en,fr")
    parser.add_argument(
        "--dataset",
        nargs="+",
        choices=DATASETS,
        metavar="NAME",
        help=f"any of {', '.join(DATASETS)} (default without --input: multilexrel)",
    )
    parser.add_argument(
        "--split", choices=("test", "validation"), default="test", help="of MultiLexRel (default: test)"
    )
    parser.add_argument("--data-dir", metavar="DIR", help="a local copy of the data that would be downloaded")
    parser.add_argument(
        "--ignore-label", action="append", default=[], metavar="LABEL", help="leave this label out of the averages"
    )
    parser.add_argument(
        "--json", action="store_true", help="print one JSON object for each set, with scores from 0 to 1"
    )
    add_paths_argument(parser)
    add_model_arguments(parser)
    add_table_arguments(parser)


def _print_scores(name: str, scores: dict[str, Any]) -> None:
    totals = ", ".join(f"{title} {100 * scores[key]:.1f}" for key, title in _COLUMNS.items())
    print(f"{name}: {scores['pairs']:,} pairs, {totals}, calibration error {scores['calibration_error']:.3f}")
    for label, values in scores["per_relation"].items():
        if values["support"]:
            print(f"  {label:<20} F1 {100 * values['f1']:5.1f}  {values['support']:>6,} pairs")


def run(args: argparse.Namespace) -> None:
    from hf_lexrel.data.pairs import read_pairs_with_senses

    # A bad file is refused before the seconds that a model takes to load. Only the labels have to wait for it.
    rows = (
        []
        if args.input is None
        else list(read_pairs_with_senses(args.input, TableOptions.from_arguments(args), labelled=True))
    )

    from hf_lexrel.evaluation.evaluate_pairs import evaluate_pairs, examples_of_rows, named_sets, pipeline_labels

    sets: dict[str, Any] = {}
    for name in args.dataset or (["multilexrel"] if args.input is None else []):
        sets |= named_sets(name, args.split, args.data_dir)
    pipeline = pipeline_from_arguments(args)
    if args.input is not None:
        sets[args.input] = examples_of_rows(rows, args.input, pipeline_labels(pipeline), args.languages)
    for name, pairs in sets.items():
        scores = evaluate_pairs(pipeline, pairs, args.ignore_label, lexicon=not name.endswith("held out"))
        if args.json:
            print_json({"dataset": name, **scores})
        else:
            _print_scores(name, scores)
