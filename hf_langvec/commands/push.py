"""`langvec push`: upload a model, language vectors or a data set."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("repo", metavar="OWNER/NAME", help="the repository, which is created if need be")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--model", metavar="FOLDER", help="a folder that `langvec train` wrote")
    what.add_argument("--vectors", metavar="FILE", help="an .npz file of vectors, or `default` for the shipped ones")
    what.add_argument("--dataset", metavar="NAME", help="`bibles`, `typology`, or a folder that a script wrote")
    parser.add_argument("--data-dir", help="a local copy of the Bibles (default: download them)")
    parser.add_argument("--licence", default="unknown", help="the Hub's name for the licence of your own vectors")
    parser.add_argument("--private", action="store_true", help="make a new repository private")


def run(args: argparse.Namespace) -> None:
    from hf_crosslingual.hub import publish_dataset, push_dataset
    from hf_langvec import hub

    vectors = None if args.vectors == "default" else args.vectors
    exports = {
        "vectors": lambda folder: hub.export_vectors(folder, vectors, args.licence),
        "bibles": lambda folder: hub.export_bibles(folder, args.data_dir),
        "typology": hub.export_typology,
    }
    if args.model is not None:
        address = hub.push_to_hub(args.model, args.repo, private=args.private)
    elif args.vectors is not None or args.dataset in exports:
        address = publish_dataset(exports[args.dataset or "vectors"], None, args.repo, private=args.private)
    else:
        address = push_dataset(args.dataset, args.repo, private=args.private)
    print(address)
