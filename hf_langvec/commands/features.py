"""`langvec features`: what is documented about a language, and what is predicted."""

import argparse

from hf_crosslingual.cli import print_json
from hf_crosslingual.errors import InputError
from hf_langvec.commands.console import add_language_arguments, as_given, print_table
from hf_langvec.lookup.kinds import FEATURE_GROUPS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_language_arguments(parser)
    parser.add_argument("--group", choices=FEATURE_GROUPS, help="only this group of features")
    parser.add_argument("--feature", action="append", metavar="NAME", help="only this feature; may be repeated")
    parser.add_argument("--json", action="store_true", help="print one JSON object a language")


def run(args: argparse.Namespace) -> None:
    from hf_langvec.commands.language_lists import given_languages
    from hf_langvec.lookup.features import get_features
    from hf_langvec.typology.languages import load_languages

    languages = given_languages(args.languages, args, args.input)
    if not languages:
        raise InputError("Found no language. Name one, as in `langvec features hin`, or give a list with --input.")
    for position, record in enumerate(get_features(languages, args.group, args.feature).records()):
        if args.json:
            print_json(record)
            continue
        language, cells = load_languages()[record["language"]], record["features"]
        documented = sum(cell["source"] == "documented" for cell in cells.values())
        title = ", ".join(filter(None, (as_given(record), language.family, language.macroarea)))
        print("\n" * (position > 0) + f"{title}: {documented} documented, {len(cells) - documented} predicted")
        rows = (
            (f"{cell['probability']:.3f}", cell["source"], name, ", ".join(cell["evidence"]))
            for name, cell in cells.items()
        )
        print_table(("probability", "source", "feature", "evidence"), rows)
