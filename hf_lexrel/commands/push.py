"""`lexrel push`: upload a model or a data set."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("repo", metavar="OWNER/NAME", help="the repository, which is created if need be")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--model", metavar="FOLDER", help="a model's folder, or the name of a shipped model")
    what.add_argument("--dataset", metavar="NAME", help="`multilexrel`, or a folder that a data set script wrote")
    parser.add_argument("--data-dir", help="a local copy of MultiLexRel (default: download it)")
    parser.add_argument("--private", action="store_true", help="make a new repository private")


def run(args: argparse.Namespace) -> None:
    from hf_crosslingual.hub import publish_dataset, push_dataset
    from hf_lexrel.hub import export_multilexrel, push_to_hub

    if args.model is not None:
        address = push_to_hub(args.model, args.repo, private=args.private)
    elif args.dataset == "multilexrel":
        address = publish_dataset(
            lambda folder: export_multilexrel(folder, args.data_dir), None, args.repo, private=args.private
        )
    else:
        address = push_dataset(args.dataset, args.repo, private=args.private)
    print(address)
