"""`langvec sample`: pick a typologically diverse set of languages, or score the diversity of a given one."""

import argparse

from hf_crosslingual.cli import print_json
from hf_langvec.commands.console import add_language_arguments, print_table
from hf_langvec.lookup.kinds import FEATURE_GROUPS, SAMPLING_METHODS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_language_arguments(parser)
    parser.add_argument("--size", type=int, metavar="N", help="pick N languages, counting any that you name")
    parser.add_argument("--among", nargs="+", action="extend", metavar="CODES", help="the candidates (default: all)")
    parser.add_argument("--among-file", metavar="FILE", help="a list of candidates, one a row")
    parser.add_argument(
        "--method",
        choices=SAMPLING_METHODS,
        default="maxmin",
        help="keep the closest pair apart (maxmin, the default), or seek the greatest mean distance (maxsum)",
    )
    parser.add_argument("--group", choices=FEATURE_GROUPS, default="syntax", help="the features (default: syntax)")
    parser.add_argument("--seed", type=int, default=0, help="of the random samples that the scores stand beside")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.epilog = "Without --size, the languages that you name are scored."


def run(args: argparse.Namespace) -> None:
    from hf_langvec.commands.language_lists import candidate_languages, given_languages
    from hf_langvec.lookup.sampling import sample_languages

    languages, among = given_languages(args.languages, args, args.input), candidate_languages(args)
    sample = sample_languages(
        languages, size=args.size, among=among, method=args.method, group=args.group, seed=args.seed
    )
    if args.json:
        print_json(sample.record())
        return
    keys = ("language", "documented", "name", "family")
    print_table(keys, ([row[key] for key in keys] for row in sample.record()["languages"]))
    print(f"\nDiversity in {sample.group}, beside random samples of {len(sample.codes)} from {sample.candidates:,}")
    rows = (
        (name.replace("_", " "), f"{round(score.value, 3):g}", f"{score.random_mean:.3f}", f"{score.random_lower:.0%}")
        for name, score in sample.scores.items()
    )
    print_table(("measure", "this set", "random mean", "random sets below it"), rows)
