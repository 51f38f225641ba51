"""What the look-up commands share: their options, and tables of aligned text."""

import argparse
from collections.abc import Iterable, Sequence

from hf_crosslingual.tables import add_table_arguments
from hf_langvec.lookup.kinds import LEARNED_KINDS


def add_language_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("languages", nargs="*", metavar="LANGUAGE", help="an ISO 639 code, a Glottocode or a name")
    parser.add_argument("--input", metavar="FILE", help="a list of languages, one a row")
    add_table_arguments(parser)


def add_distance_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--documented-only", action="store_true", help="compare only the features that both languages document"
    )
    parser.add_argument(
        "--vectors", choices=LEARNED_KINDS, default="mtboth", help="for the learned distance (default: mtboth)"
    )


def format_distance(distance: float | None) -> str:
    return "unknown" if distance is None else f"{distance:.4f}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [header, *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())
