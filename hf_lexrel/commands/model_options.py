"""The options with which commands choose a relation model and how it runs."""

import argparse
from typing import Any

from hf_crosslingual.errors import InputError


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("model")
    group.add_argument(
        "--model",
        metavar="NAME",
        help="default (109 languages, a 1.9 GB download), small (50 languages, 0.5 GB, faster), "
        "bilexnet-hi or bilexnet-zh (the paper's model, for an English x and a Hindi or Chinese y), "
        "a folder or a Hub repository",
    )
    group.add_argument("--revision", metavar="REVISION", help="the repository's branch, tag or commit")
    group.add_argument("--batch-size", type=int, default=64, metavar="N", help="pairs a batch (default: 64)")
    group.add_argument(
        "--precision",
        choices=("float32", "bfloat16", "auto"),
        default="float32",
        help="auto is bfloat16 where the hardware has it: faster, with probabilities good to about 0.02 "
        "(default: float32)",
    )
    group.add_argument("--device", metavar="DEVICE", help="such as cpu or cuda:0 (default: a GPU if there is one)")


def add_paths_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--paths", action="append", metavar="FILE", help="dependency paths for BiLexNet; repeatable")


def pipeline_from_arguments(args: argparse.Namespace) -> Any:
    from hf_lexrel.loading import load_pipeline

    pipeline = load_pipeline(
        args.model, revision=args.revision, batch_size=args.batch_size, precision=args.precision, device=args.device
    )
    if getattr(args, "paths", None):
        from hf_lexrel.paths.bags import read_bags

        if not hasattr(pipeline.model, "add_paths"):
            raise InputError(
                "This model reads no dependency paths. Leave out --paths, or name a BiLexNet with --model."
            )
        pipeline.model.add_paths(read_bags(args.paths))
    return pipeline
