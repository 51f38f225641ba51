"""`langvec plot`: a dendrogram and a two-dimensional projection of language vectors."""

import argparse
from pathlib import Path

from hf_crosslingual.cli import print_json
from hf_crosslingual.outputs import add_overwrite_argument
from hf_langvec.commands.console import add_language_arguments
from hf_langvec.lookup.kinds import VECTOR_KINDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_language_arguments(parser)
    parser.add_argument("--output", required=True, type=Path, help="folder for the two pictures and the Newick tree")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--vectors", help="an .npz file with the arrays codes and vectors (default: the shipped ones)")
    source.add_argument("--kind", choices=VECTOR_KINDS, help="as for `langvec vectors`")
    parser.add_argument("--color", default="family", help="family (default), or a feature such as S_OBJECT_BEFORE_VERB")
    parser.add_argument("--format", choices=("png", "svg", "pdf"), default="png", help="default: png")
    parser.add_argument("--seed", type=int, default=0, help="of the projection's layout")
    parser.add_argument("--json", action="store_true", help="print each language's place in the projection")
    add_overwrite_argument(parser)
    parser.epilog = "With no language, all that have a learned vector are drawn, or all of --vectors."


def run(args: argparse.Namespace) -> None:
    from hf_langvec.commands.language_lists import given_entries, name_entries
    from hf_langvec.plots.plotting import plot_vectors

    entries = given_entries(args.languages, args, args.input)
    plots = plot_vectors(
        args.vectors,
        # A file of vectors may have labels of its own, which name no language.
        [label for _, label in entries] if args.vectors else name_entries(entries, args),
        scheme=args.scheme,
        skip_unknown=args.skip_unknown,
        kind=args.kind,
        color=args.color,
        output=args.output,
        format=args.format,
        seed=args.seed,
        overwrite=args.overwrite,
    )
    if args.json:
        for record in plots.records():
            print_json(record)
    else:
        print(*plots.paths, sep="\n")
