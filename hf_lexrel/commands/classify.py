"""`lexrel classify`: the relation between two terms, or between those of each row of a file."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

from hf_crosslingual.cli import print_json
from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import TableOptions, add_table_arguments
from hf_crosslingual.text import clean_term
from hf_lexrel.commands.model_options import add_model_arguments, add_paths_argument, pipeline_from_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("terms", nargs="*", metavar="TERM", help="x and y, in any languages; quote multiword terms")
    parser.add_argument("--input", metavar="FILE", help="a table with the columns x and y, or else its first two")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line, with every probability")
    add_paths_argument(parser)
    add_model_arguments(parser)
    add_table_arguments(parser)


def _pairs(args: argparse.Namespace) -> Iterator[tuple[str, str]]:
    from hf_lexrel.data.pairs import read_pairs

    if args.input is not None and args.terms:
        raise InputError("Found both terms and --input. Give one or the other.")
    if args.input is not None:
        yield from ((pair.x, pair.y) for pair in read_pairs(args.input, TableOptions.from_arguments(args)))
        return
    if len(args.terms) != 2:
        raise InputError(
            f"Expected two terms or --input FILE, but found {len(args.terms)}. "
            'Quote a multiword term: lexrel classify "ice cream" helado'
        )
    x, y = (clean_term(term, name) for term, name in zip(args.terms, "xy", strict=True))
    if not x or not y:
        raise InputError(f"{'y' if x else 'x'} is empty. Give two words or short terms.")
    yield x, y


def _print_row(result: dict[str, Any]) -> None:
    print(result["x"], result["y"], result["relation"], f"{result['probabilities'][result['relation']]:.2f}", sep="\t")


def run(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    # The whole input is checked first, so that a fault on its last line leaves no partial output.
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="\n") as checked:
        total = 0
        for pair in _pairs(args):
            print(*pair, sep="\t", file=checked)
            total += 1
        checked.seek(0)
        results = pipeline_from_arguments(args)(tuple(line[:-1].split("\t")) for line in checked)
        # On a terminal the results themselves show the progress.
        for result in tqdm(results, total=total, unit=" pairs", delay=2, disable=sys.stdout.isatty()):
            (print_json if args.json else _print_row)(result)
