"""`langvec fill`: predict the missing cells of anyone's database."""

import argparse
import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING

from hf_crosslingual.cli import print_json
from hf_crosslingual.tables import TableOptions, add_table_arguments
from hf_langvec.commands.console import add_output_argument, print_table

if TYPE_CHECKING:
    from hf_langvec.fill.model.validation import FillScores
    from hf_langvec.fill.result import DatasetSummary, Filled


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "dataset", metavar="DATASET", help="a CLDF metadata file or folder, or a table of languages by features"
    )
    add_output_argument(parser)
    parser.add_argument(
        "--missing",
        action="append",
        default=[],
        metavar="MARKS",
        help="what marks a gap besides ? and an empty cell, joined by commas, as in NA,- ('?' if nothing does)",
    )
    parser.add_argument(
        "--use",
        choices=("own", "glottolog", "all"),
        default="glottolog",
        help="own: nothing but the data set. glottolog (the default): also Glottolog's tree and coordinates. all: also "
        "WALS, Grambank, URIEL and texts in 802 languages, which is not for a data set that was drawn from them",
    )
    parser.add_argument(
        "--folds",
        type=int,
        choices=range(11),
        metavar="N",
        help="how many tenths of the cells the test hides in turn, from 0 to 10 (default: enough for 2,000 cells)",
    )
    parser.add_argument(
        "--doubts", type=int, default=20, metavar="N", help="how many doubtful documented cells to list (default: 20)"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true", help="print one JSON object a missing cell")
    add_table_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from hf_langvec.fill.filler import fill_database

    filled = fill_database(
        args.dataset,
        output=args.output,
        overwrite=args.overwrite,
        missing=[mark for marks in args.missing for mark in marks.split(",")],
        use=args.use,
        folds=args.folds,
        doubts=args.doubts,
        seed=args.seed,
        options=TableOptions.from_arguments(args),
    )
    with redirect_stdout(sys.stderr):
        _print_summary(filled.summary)
        if args.use == "all":
            print("WALS, Grambank and URIEL are consulted. If this data was drawn from them, the test is too kind.")
        if filled.scores:
            _print_scores(filled.scores)
        if args.doubts:
            _print_doubts(filled)
        _print_confidence(filled)
        if filled.output:
            print(f"Wrote {filled.output}")
    if args.json:
        for record in filled.records():
            print_json(record)
    elif not args.output and any(filled.records()):
        header = ("language", "feature", "predicted value", "probability", "meaning")
        rows = (
            (cell["language"], cell["feature"], cell["value"], f"{cell['probability']:.3f}", _meaning(cell))
            for cell in filled.records()
        )
        print_table(header, rows)


def _meaning(cell: dict[str, str]) -> str:
    return "" if cell["label"] == cell["value"] else cell["label"]


def _print_summary(summary: "DatasetSummary") -> None:
    print(
        f"{summary.languages:,} languages, {summary.features:,} features: {summary.documented_cells:,} cells "
        f"documented, {summary.missing_cells:,} missing.\n{summary.with_family:,} languages have a family and "
        f"{summary.with_location:,} a location; {summary.in_glottolog:,} were looked up in Glottolog."
    )


def _print_scores(scores: "FillScores") -> None:
    print(f"\nCross-validated accuracy on {scores.cells:,} hidden cells (standard error {scores.standard_error:.1f}):")
    print_table(("accuracy", "method"), ((f"{share:.1f}%", method) for method, share in scores.accuracy.items()))
    print(f"Calibration error {scores.calibration_error:.3f}")


def _print_doubts(filled: "Filled") -> None:
    if not filled.doubts:
        print("\nNo documented cell looks like a mistake.")
        return
    labels = {feature.id: feature.labels for feature in filled.answers.features}
    names = {each.language.code: each.language.name for each in filled.answers.languages}

    def spelt(feature: str, value: str) -> str:
        return value if labels[feature][value] == value else f"{value} ({labels[feature][value]:.40})"

    print("\nThe documented cells that look most like mistakes. Each may as well be a true exception:")
    rows = (
        (
            *(doubt.language, f"{names[doubt.language]:.30}", doubt.feature, spelt(doubt.feature, doubt.value)),
            *(spelt(doubt.feature, doubt.expected), f"{doubt.expected_probability:.3f}"),
        )
        for doubt in filled.doubts
    )
    print_table(("language", "name", "feature", "documented", "expected", "probability"), rows)


def _print_confidence(filled: "Filled") -> None:
    """Real gaps lie in less known languages than hidden cells do, so the test alone would promise too much."""
    from hf_langvec.fill.dataset import gap_mark_advice

    if probabilities := [record["probability"] for record in filled.records()]:
        mean = sum(probabilities) / len(probabilities)
        print(
            f"\nPredicted cells: {len(probabilities):,}. By their probabilities, about {min(mean, 0.99):.0%} are right."
        )
    elif marks := filled.summary.possible_gap_marks:
        print(f"\nNothing was predicted. {gap_mark_advice(marks)}")
    elif filled.summary.missing_cells:
        print("\nNone of the gaps can be predicted, for the reasons above.")
    else:
        print("\nNo cell is left to predict.")
