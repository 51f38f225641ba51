"""`langvec profile`: the typology of a language, from a Bible, sentence pairs, or a glossed, parsed or plain text."""

import argparse
from typing import TYPE_CHECKING

from hf_crosslingual.cli import print_json
from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import TableOptions, add_table_arguments
from hf_langvec.commands.console import add_database_argument, add_output_argument, add_scheme_argument
from hf_langvec.commands.profile_values import print_database_profile

if TYPE_CHECKING:
    from hf_langvec.languages.table import Language
    from hf_langvec.profile.prediction import Prediction
    from hf_langvec.profile.result import Profile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a Bible (eBible, USFM, OSIS, CES, PBC; a file, folder or zip), a table of sentence pairs, a glossed text "
        "(Toolbox, FLEx, CLDF), a CoNLL-U treebank, or plain text",
    )
    parser.add_argument("--english", metavar="FILE", help="English sentences that each PATH translates line by line")
    parser.add_argument(
        "--format",
        choices=("ebible", "usfm", "osis", "ces", "pbc", "pairs", "toolbox", "flex", "cldf", "conllu", "text"),
        help="default: told from the content",
    )
    parser.add_argument(
        "--abbreviations", metavar="FILE", help="a table of a glossed text's own labels, with rows like COM,completive"
    )
    add_database_argument(parser, "whose features and values to predict (default: uriel)")
    add_output_argument(parser)
    parser.add_argument("--report", metavar="FILE.html", help="write a page with the sketch and its evidence")
    parser.add_argument("--all", action="store_true", help="list every feature instead of the sketch")
    parser.add_argument("--json", action="store_true", help="print one JSON object a PATH, with every feature")
    group = parser.add_argument_group(
        "adding the evidence of relatives and neighbours", "Give each option once for each PATH, in the same order."
    )
    group.add_argument(
        "--language",
        action="append",
        help="the text's language: an ISO 639 code, a Glottocode or a name, or und if it is not known",
    )
    group.add_argument("--family", action="append", help="for an unlisted language: its Glottolog family or subgroup")
    group.add_argument("--latitude", action="append", type=float, help="for an unlisted language: degrees north")
    group.add_argument("--longitude", action="append", type=float, help="for an unlisted language: degrees east")
    add_scheme_argument(parser)
    add_table_arguments(parser)


def _languages(args: argparse.Namespace) -> list["Language"] | None:
    """As named, or as described by family and place."""
    from hf_langvec.commands.language_lists import split_languages
    from hf_langvec.databases.varieties import resolve_variety
    from hf_langvec.languages.table import language_at

    count, described = len(args.paths), {name: getattr(args, name) for name in ("family", "latitude", "longitude")}
    if args.language and any(described.values()):
        raise InputError("Found --language with --family or coordinates. Give the language, or else describe it.")
    if args.language:
        names = args.language if count == 1 else split_languages(args.language)
        return [resolve_variety(name, args.scheme) for name in names]
    for name, values in described.items():
        if values and len(values) != count:
            raise InputError(
                f"Found {count} text(s), but {len(values)} value(s) of --{name}. Give --{name} once for each text, "
                "in the same order, even if they are the same."
            )
    if not any(described.values()):
        return None
    return list(map(language_at, *(values or [None] * count for values in described.values())))


def _print_row(prediction: "Prediction | None", statement: str) -> None:
    from hf_langvec.profile.prediction import as_shown

    cells = ["seen", "-", "-"]
    if prediction:
        cells = [f"{prediction.percent / 100:.2f}", *map(as_shown, (prediction.accuracy, prediction.majority_accuracy))]
    print("{:>10}  {:>8}  {:>8}  {}".format(*cells, statement))


def _print_heading(profile: "Profile") -> None:
    neighbours = f", and the neighbours of {profile.neighbours}" if profile.neighbours else ""
    print(f"{profile.path}: {profile.description}{neighbours}", *profile.notes, sep="\n")
    nearest = ", ".join(f"{near.name} ({near.language}) {near.distance:.2f}" for near in profile.close_matches[:5])
    print("nearest:", nearest or "no close match")


def _print_summary(profile: "Profile", everything: bool) -> None:
    from hf_langvec.databases.descriptions import describe_feature
    from hf_langvec.databases.feature_values import PREDICTED

    print("confidence  accuracy  majority  statement")
    if everything:
        for name, feature in profile.features.items():
            documented = f"  [in URIEL: {feature.documented_verdict}]" if feature.documented_verdict else ""
            source = "" if feature.source == PREDICTED else f"  [{feature.source}]"
            _print_row(feature, f"{describe_feature(name)} ({name}){source}{documented}")
        return
    for claim in profile.claims:
        name = f" ({claim.feature})" if claim.feature else ""
        objection = f", {claim.objection}" if claim.objection else ""
        _print_row(claim.prediction, f"{claim.statement}{name}{objection}  [{claim.summary}]")
    print("Confidence is the chance of being true, not a frequency. --report shows the evidence, --all every feature.")


def run(args: argparse.Namespace) -> None:
    from hf_langvec.profile.comparison import profile_texts
    from hf_langvec.profile.databases.prediction import DatabaseProfile

    results = profile_texts(
        args.paths,
        _languages(args),
        database=args.database or "uriel",
        english=args.english,
        format=args.format,
        options=TableOptions.from_arguments(args),
        abbreviations=args.abbreviations,
        report=args.report,
        output=args.output,
        overwrite=args.overwrite,
    )
    for position, result in enumerate(results):
        if args.json:
            print_json(result.to_dict())
            continue
        print(end="\n" * (position > 0))
        if isinstance(result, DatabaseProfile):
            _print_heading(result.profile)
            print_database_profile(result, args.all)
        else:
            _print_heading(result)
            _print_summary(result, args.all)
