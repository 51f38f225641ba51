"""`langvec nearest`: rank languages by their distance from one language."""

import argparse
from typing import Any

from hf_crosslingual.cli import print_json
from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import TableOptions, add_table_arguments
from hf_langvec.commands.console import (
    LANGUAGE_HELP,
    add_candidate_arguments,
    add_distance_arguments,
    add_naming_arguments,
    add_text_arguments,
    as_given,
    format_distance,
    print_table,
)
from hf_langvec.lookup.kinds import DISTANCE_KINDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("languages", nargs="*", metavar="LANGUAGE", help=LANGUAGE_HELP)
    add_text_arguments(parser)
    add_candidate_arguments(parser)
    parser.add_argument(
        "--kind", action="append", choices=DISTANCE_KINDS, help="repeat it to rank by a mean (default: syntactic)"
    )
    parser.add_argument(
        "--min-documented",
        type=int,
        metavar="N",
        help="rank those with N documented features by distance alone (default: known languages before guesses)",
    )
    add_distance_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each LANGUAGE")
    add_naming_arguments(parser)
    add_table_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from hf_langvec.commands.language_lists import candidate_languages, given_languages
    from hf_langvec.lookup.nearest import get_nearest

    targets, among = given_languages(args.languages, args, None), candidate_languages(args)
    kinds = args.kind or "syntactic"
    if bool(targets) == bool(args.text) or (args.english and not args.text):
        raise InputError("Name a language, as in `langvec nearest glg`, or else give --text, perhaps with --english.")
    if args.text:
        from hf_langvec.transfer.unlisted import get_nearest_to_text

        if set(args.kind or ()) - {"learned"} or args.vectors != "fitted":
            raise InputError("A text has only the learned distance of fitted vectors. Leave out --kind and --vectors.")
        options = TableOptions.from_arguments(args)
        rankings = get_nearest_to_text(args.text, among, args.top, english=args.english, options=options)
    else:
        settings = args.top, args.min_documented, args.documented_only, args.vectors
        rankings = [get_nearest(language, among, kinds, *settings) for language in targets]
    records = [ranking.record() for ranking in rankings]
    also_by = ", and by how much is documented" if args.documented_only and args.min_documented is None else ""
    for position, record in enumerate(records):
        if args.json:
            print_json(record)
            continue
        kind = " and ".join(record["kinds"])
        print("\n" * (position > 0) + f"Nearest to {as_given(record)} by {kind} distance{also_by}")
        keys = ("documented", "language", "name", "family")
        rows = ((format_distance(near["distance"]), *map(near.get, keys), _notes(near)) for near in record["nearest"])
        print_table(("distance", *keys, ""), rows)


def _notes(near: dict[str, Any]) -> str:
    given = [f"given as {near['given']}"] * (near["given"] not in (near["language"], near["name"]))
    unknown = [f"no {kind} distance" for kind in near["unknown_kinds"] if near["distance"] is not None]
    guessed = [f"{kind} distance guessed" for kind in near["guessed_kinds"] if near["distance"] is not None]
    return ", ".join(given + unknown + guessed)
