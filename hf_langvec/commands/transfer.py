"""`langvec transfer`: rank the languages to train on, for each target language."""

import argparse

from hf_crosslingual.cli import print_json
from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import TableOptions
from hf_langvec.commands.console import (
    add_candidate_arguments,
    add_language_arguments,
    add_text_arguments,
    as_given,
    print_table,
)
from hf_langvec.lookup.kinds import TRANSFER_TASKS

MAX_REASONS, MIN_REASON = 4, 0.05


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_language_arguments(parser)
    add_text_arguments(parser)
    add_candidate_arguments(parser)
    parser.add_argument(
        "--task",
        choices=TRANSFER_TASKS,
        help="pos is tagging with a pretrained encoder, and pos-joint without one (default: a ranking for all tasks)",
    )
    parser.add_argument("--sizes", metavar="FILE", help="a table of candidates and their numbers of training examples")
    parser.add_argument("--texts", metavar="FOLDER", help="sample texts of targets and candidates, named as hin.txt")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each LANGUAGE")
    parser.epilog = "Without --among, the candidates are those of --sizes, or else those that the studies tried."


def run(args: argparse.Namespace) -> None:
    from hf_langvec.commands.corpus_files import find_texts, read_sizes
    from hf_langvec.commands.language_lists import candidate_languages, given_languages
    from hf_langvec.transfer.ranking import get_transfer

    targets = given_languages(args.languages, args, args.input)
    if args.text and (targets or args.texts):
        raise InputError("--text is the target. Leave out the other targets, and --texts.")
    if args.english and not args.text:
        raise InputError("--english goes with --text. Give that too, or leave it out.")
    if not (targets or args.text):
        raise InputError("Found no target. Name one, as in `langvec transfer ory`, or give a list with --input.")
    sizes = read_sizes(args.sizes, args) if args.sizes else None
    texts = find_texts(args.texts, args) if args.texts else None
    settings = candidate_languages(args), args.task, args.top, sizes
    if args.text:
        from hf_langvec.transfer.unlisted import get_transfer_for_text

        options = TableOptions.from_arguments(args)
        result = get_transfer_for_text(args.text, *settings, english=args.english, options=options)
    else:
        result = get_transfer(targets, *settings, texts)
    for position, record in enumerate(result.records()):
        if args.json:
            print_json(record)
            continue
        print("\n" * (position > 0) + f"Sources for {as_given(record)}: {args.task or 'all tasks'}")
        rows = (
            (f"{entry['score']:+.2f}", entry["given"], entry["name"], _main_reasons(entry["reasons"]))
            for entry in record["ranking"]
        )
        print_table(("score", "language", "name", "main reasons"), rows)


def _main_reasons(reasons: dict[str, float]) -> str:
    largest = sorted(reasons, key=lambda name: -abs(reasons[name]))[:MAX_REASONS]
    weighty = (name for name in largest if abs(reasons[name]) >= MIN_REASON)
    return ", ".join(f"{name.replace('_', ' ')} {reasons[name]:+.2f}" for name in weighty)
