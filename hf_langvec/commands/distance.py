"""`langvec distance`: the distances between each two of the given languages."""

import argparse
import itertools

from hf_crosslingual.cli import print_json
from hf_crosslingual.errors import InputError
from hf_langvec.commands.console import add_distance_arguments, add_language_arguments, format_distance, print_table
from hf_langvec.lookup.kinds import DISTANCE_KINDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_language_arguments(parser)
    parser.add_argument("--kind", action="append", choices=DISTANCE_KINDS, help="may be repeated (default: all six)")
    add_distance_arguments(parser)
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print one JSON object a pair")
    output.add_argument("--matrix", action="store_true", help="print one --kind as a tab-separated matrix")


def run(args: argparse.Namespace) -> None:
    from hf_langvec.commands.language_lists import given_languages
    from hf_langvec.lookup.distances import distances_between
    from hf_langvec.typology.resolve import resolve_codes

    codes = resolve_codes(given_languages(args.languages, args, args.input))
    kinds = list(dict.fromkeys(args.kind or DISTANCE_KINDS))
    if len(codes) < 2:
        raise InputError(f"Found {len(codes)} language(s). Expected two or more, as in `langvec distance hin urd`.")
    if args.matrix and len(kinds) > 1:
        raise InputError("A matrix holds one kind of distance. Choose it with --kind, as in --kind syntactic.")
    results = [distances_between(codes, codes, kind, args.documented_only, args.vectors) for kind in kinds]
    if args.matrix:
        print("language", *codes, sep="\t")
        for code, row in zip(codes, results[0].values, strict=True):
            print(code, "\t".join(f"{value:.6f}" for value in row.tolist()).replace("nan", ""), sep="\t")
        return
    for position, (first, second) in enumerate(itertools.combinations(range(len(codes)), 2)):
        distances = {result.kind: result.record(first, second) for result in results}
        if args.json:
            print_json({"languages": [codes[first], codes[second]], "distances": distances})
            continue
        print("\n" * (position > 0) + f"{codes[first]} and {codes[second]}")
        rows = ((kind, format_distance(cell["distance"]), cell["documented"]) for kind, cell in distances.items())
        print_table(("kind", "distance", "documented"), rows)
