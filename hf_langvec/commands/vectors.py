"""`langvec vectors`: print or save the vectors of languages."""

import argparse

from hf_crosslingual.cli import print_json
from hf_crosslingual.errors import InputError
from hf_crosslingual.outputs import add_overwrite_argument, check_output
from hf_crosslingual.tables.writing import row_printer
from hf_langvec.commands.console import add_heading_argument, add_language_arguments
from hf_langvec.lookup.kinds import VECTOR_KINDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_language_arguments(parser)
    parser.add_argument(
        "--kind",
        choices=VECTOR_KINDS,
        default="fitted",
        help="learned here (default: fitted), released in 2017, or features",
    )
    parser.add_argument("--output", metavar="FILE.npz", help="save the arrays codes, given, vectors and sources")
    add_overwrite_argument(parser)
    add_heading_argument(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a language")
    parser.epilog = "With no language, all that have a vector of their own are given."


def run(args: argparse.Namespace) -> None:
    import numpy as np

    from hf_langvec.commands.language_lists import given_languages
    from hf_langvec.lookup.fitted import load_fitted
    from hf_langvec.lookup.vectors import get_vectors
    from hf_langvec.vector_files import is_saved_vectors, save_vectors

    if args.output and not args.output.lower().endswith(".npz"):
        raise InputError(f"--output {args.output}: expected a name ending in .npz. For text, redirect the output.")
    check_output(args.output, is_saved_vectors, [args.input], args.overwrite)
    languages = given_languages(args.languages, args, args.input) if args.languages or args.input else None
    result = get_vectors(languages, args.kind)
    if args.output:
        extras = {"sources": np.array(result.sources, dtype=str), "given": np.array(result.given, dtype=str)}
        if result.evidence:
            extras |= {"evidence": np.array(result.evidence), "space": np.array(load_fitted().space)}
        save_vectors(args.output, result.codes, result.vectors, **extras)
    if args.json:
        for record in result.records():
            print_json(record)
    elif not args.output:
        headings = result.given if args.by_given else result.codes
        print_row = row_printer()
        for heading, source, vector in zip(headings, result.sources, result.vectors, strict=True):
            print_row([heading, source, *vector])
