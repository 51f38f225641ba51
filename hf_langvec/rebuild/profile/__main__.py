"""Rebuild the shipped profile data, and print every figure of docs/results/profiles.md as JSON lines.

It takes about 30 minutes on one core, most of them to measure the Bibles. A second run reuses the --cache-dir.
"""

import argparse
import sys
from pathlib import Path

from hf_crosslingual.cli import run_guarded
from hf_langvec.profile.storage import SHIPPED
from hf_langvec.rebuild.profile.build import build


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m hf_langvec.rebuild.profile", description=__doc__)
    parser.add_argument("--data-dir", type=Path, required=True, help="the folder that `langvec data` fills")
    parser.add_argument("--cache-dir", type=Path, required=True, help="keeps measured signals; empty it after changes")
    parser.add_argument("--output", type=Path, default=SHIPPED, help="default: the package's own folder")
    parser.add_argument("--seed", type=int, default=0, help="of the folds")
    args = parser.parse_args()
    return run_guarded(parser.prog, lambda: build(args.data_dir, args.cache_dir, args.output, args.seed))


if __name__ == "__main__":
    sys.exit(main())
