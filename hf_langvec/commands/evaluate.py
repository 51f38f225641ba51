"""`langvec evaluate`: how well language vectors predict URIEL's features, beside two baselines."""

import argparse

from hf_crosslingual.cli import print_json
from hf_crosslingual.tables import add_table_arguments
from hf_langvec.commands.console import add_naming_arguments, print_table
from hf_langvec.lookup.kinds import LEARNED_KINDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--vectors",
        default="fitted",
        metavar="FILE.npz",
        help=f"a file with the arrays codes and vectors, or one of {', '.join(LEARNED_KINDS)} (default: fitted)",
    )
    parser.add_argument("--split", choices=("language", "family"), default="language", help="what a fold holds out")
    parser.add_argument("--folds", type=int, default=10, metavar="N", help="the number of folds (default: 10)")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the folds (default: 0)")
    parser.add_argument("--among", nargs="+", action="extend", metavar="CODES", help="use only these languages")
    parser.add_argument("--among-file", metavar="FILE", help="use only the languages of this list, one a row")
    parser.add_argument("--c", type=float, help="fix the inverse regularisation (default: tuned in the training folds)")
    parser.add_argument(
        "--neighbour-pool",
        choices=("uriel", "scored"),
        default="uriel",
        help="outside the held-out fold, take neighbours from all of URIEL (default) or from the scored languages",
    )
    parser.add_argument("--per-feature", action="store_true", help="also give each feature's accuracy")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_naming_arguments(parser)
    add_table_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from hf_langvec.commands.language_lists import candidate_languages
    from hf_langvec.estimators.evaluation import METHODS
    from hf_langvec.lookup.vector_evaluation import evaluate_vectors

    candidates = candidate_languages(args)
    result = evaluate_vectors(
        args.vectors,
        split=args.split,
        folds=args.folds,
        seed=args.seed,
        among=None if candidates is None else [language.code for language in candidates],
        c=args.c,
        neighbour_pool=args.neighbour_pool,
        progress=True,
    )
    if args.json:
        print_json(result.to_dict(args.per_feature))
    else:
        scores = result.scores() | (result.feature_scores() if args.per_feature else {})
        rows = ((name, *(f"{row[method]:.2f}" for method in METHODS)) for name, row in scores.items())
        print_table(("accuracy (%)", *METHODS), rows)
