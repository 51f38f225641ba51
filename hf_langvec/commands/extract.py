"""`langvec extract`: language vectors from a trained model, also for languages that it never saw."""

import argparse
from pathlib import Path

from hf_crosslingual.cli import print_json
from hf_crosslingual.errors import InputError
from hf_crosslingual.outputs import add_overwrite_argument
from hf_crosslingual.tables import TableOptions, add_table_arguments
from hf_crosslingual.tables.writing import row_printer
from hf_langvec.nmt.kinds import DEFAULT_VERSES, KINDS

FORMATS = ("ebible", "usfm", "osis", "ces", "pbc", "pairs", "toolbox", "flex", "cldf", "conllu", "text")


def _verse_count(text: str) -> int | None:
    if text != "all" and not (text.isdecimal() and int(text)):
        raise argparse.ArgumentTypeError(f"expected a number above 0 or 'all', found {text!r}")
    return None if text == "all" else int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="TEXT", help="a Bible, sentence pairs, glossed or plain text"
    )
    parser.add_argument("--english", metavar="FILE", help="English sentences that each TEXT translates line by line")
    parser.add_argument("--model", help="a folder from `langvec train`, or a Hub name (default: the shipped model)")
    parser.add_argument("--revision", help="of a model on the Hub")
    parser.add_argument("--output", type=Path, help="an .npz file with the arrays codes and vectors")
    parser.add_argument("--kind", choices=KINDS, help="default: fitted if the model has it, or else mtcell or lmvec")
    parser.add_argument("--data-dir", help="without TEXT: the corpus to extract from (default: download it)")
    parser.add_argument(
        "--language",
        action="append",
        help="the language of each TEXT, in order (default: from a name like deu-x.txt); "
        "without TEXT, a language to keep; may be repeated",
    )
    parser.add_argument("--language-token", help="read all with this language's token; und stands for any language")
    parser.add_argument(
        "--verses",
        type=_verse_count,
        default=DEFAULT_VERSES,
        help="for the paper's kinds: verses or sentences to read (default %(default)s), or all",
    )
    parser.add_argument("--bf16", action="store_true", help="multiply in bfloat16: faster where the hardware has it")
    parser.add_argument("--format", choices=FORMATS, help="of each TEXT, if its content does not tell")
    parser.add_argument("--json", action="store_true", help="print one JSON object a language, with its vector")
    add_overwrite_argument(parser)
    add_table_arguments(parser)


def run(args: argparse.Namespace) -> None:
    if not (args.output or args.json):
        raise InputError("Nowhere to put the vectors. Pass --output FILE.npz, or --json.")

    from hf_langvec.nmt.embedding import embed_texts, is_main_process

    result = embed_texts(
        args.paths or None,
        args.language,
        kind=args.kind,
        model=args.model,
        revision=args.revision,
        data_dir=args.data_dir,
        english=args.english,
        language_token=args.language_token,
        verses=args.verses,
        bf16=args.bf16,
        format=args.format,
        options=TableOptions.from_arguments(args),
        output=args.output,
        overwrite=args.overwrite,
    )
    if not is_main_process():
        return
    print_row = row_printer()
    for record in result.records():
        if args.json:
            print_json(record)
        elif "evidence" in record:
            summary = "{kind} to {verses} verses or sentences, with an evidence of {evidence}: {support}"
            print_row([record["language"], summary.format_map(record)])
        else:
            summary = "{kind} from {verses} verses or sentences, with the token {language_token}".format_map(record)
            is_unseen = record["language_token"] == "<und>" and not args.language_token
            print_row([record["language"], summary + " (not in training)" * is_unseen])
