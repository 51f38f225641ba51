"""What the look-up commands share: their options, and tables of aligned text."""

import argparse
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hf_crosslingual.outputs import add_overwrite_argument
from hf_crosslingual.tables import add_table_arguments
from hf_langvec.lookup.kinds import DATABASES, LEARNED_KINDS

LANGUAGE_HELP = "an ISO 639 or Wikipedia code, a BCP 47 tag, a Glottocode, a UD treebank or a name"


def add_language_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("languages", nargs="*", metavar="LANGUAGE", help=LANGUAGE_HELP)
    parser.add_argument("--input", metavar="FILE", help="a list of languages, one a row")
    add_naming_arguments(parser)
    add_table_arguments(parser)


def add_naming_arguments(parser: argparse.ArgumentParser) -> None:
    add_scheme_argument(parser)
    parser.add_argument(
        "--skip-unknown", action="store_true", help="leave out the languages that cannot be identified, with a warning"
    )


def add_scheme_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scheme",
        choices=("iso", "wikipedia"),
        help="how to read codes that clash, such as als and nrm (default: iso)",
    )


def add_output_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--output", metavar="PATH", help="write a .csv, .tsv or .xlsx file, or CLDF to a folder or a .json file"
    )
    add_overwrite_argument(parser)


def add_database_argument(
    parser: argparse.ArgumentParser, help: str = "default: the one that the features' IDs are from, or uriel"
) -> None:
    parser.add_argument("--database", choices=DATABASES, type=str.lower, help=help)


def add_candidate_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--among", nargs="+", action="extend", metavar="CODES", help="rank only these languages")
    parser.add_argument("--among-file", metavar="FILE", help="rank only the languages of this list, one a row")
    parser.add_argument("--top", type=int, metavar="N", help="how many to list (default: 10, or all of --among)")


def add_text_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--text", metavar="PATH", help="in place of LANGUAGE: a text as for `langvec extract`, or its saved .npz file"
    )
    parser.add_argument("--english", metavar="FILE", help="English sentences that --text translates line by line")


def add_heading_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--by-given", action="store_true", help="head the output by the languages as you gave them, not by their codes"
    )


def add_distance_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--documented-only", action="store_true", help="compare only the features that both languages document"
    )
    parser.add_argument(
        "--vectors", choices=LEARNED_KINDS, default="fitted", help="for the learned distance (default: fitted)"
    )


def as_given(record: Mapping[str, Any]) -> str:
    """`Hindi (hin)`, followed by what the user typed if that was something else."""
    if record["language"] == "und" != record["given"]:  # a text
        return str(record["given"])
    is_plain = record["given"] in (record["language"], record["name"])
    return f"{record['name']} ({record['language']})" + ("" if is_plain else f", given as {record['given']}")


def format_distance(distance: float | None) -> str:
    return "unknown" if distance is None else f"{distance:.4f}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], widest: int = 1000) -> None:
    """A cell longer than `widest` pushes the rest of its own row along, and no other."""
    lines = [header, *([str(cell) for cell in row] for row in rows)]
    widths = [min(max(map(len, column)), widest) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())
