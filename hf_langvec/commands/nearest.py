"""`langvec nearest`: rank languages by their distance from one language."""

import argparse

from hf_crosslingual.cli import print_json
from hf_crosslingual.tables import add_table_arguments
from hf_langvec.commands.console import add_distance_arguments, format_distance, print_table
from hf_langvec.lookup.kinds import DISTANCE_KINDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("languages", nargs="+", metavar="LANGUAGE", help="an ISO 639 code, a Glottocode or a name")
    parser.add_argument("--among", nargs="+", action="extend", metavar="CODES", help="rank only these languages")
    parser.add_argument("--among-file", metavar="FILE", help="rank only the languages of this list, one a row")
    parser.add_argument(
        "--kind", action="append", choices=DISTANCE_KINDS, help="repeat it to rank by a mean (default: syntactic)"
    )
    parser.add_argument("--top", type=int, metavar="N", help="how many to list (default: 10, or all of --among)")
    parser.add_argument(
        "--min-documented",
        type=int,
        metavar="N",
        help="rank only by distances that rest on N documented features (default: 10 where possible, 0 with --among)",
    )
    add_distance_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each LANGUAGE")
    add_table_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from hf_langvec.commands.language_lists import given_languages, split_languages
    from hf_langvec.lookup.nearest import get_nearest

    among = given_languages(args.among or [], args, args.among_file) if args.among or args.among_file else None
    kinds = args.kind or "syntactic"
    records = [
        get_nearest(language, among, kinds, args.top, args.min_documented, args.documented_only, args.vectors).record()
        for language in split_languages(args.languages)
    ]
    for position, record in enumerate(records):
        if args.json:
            print_json(record)
            continue
        kind = " and ".join(record["kinds"])
        print("\n" * (position > 0) + f"Nearest to {record['name']} ({record['language']}) by {kind} distance")
        rows = (
            (format_distance(near["distance"]), near["documented"], near["language"], near["name"], near["family"])
            for near in record["nearest"]
        )
        print_table(("distance", "documented", "language", "name", "family"), rows)
