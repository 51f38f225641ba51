"""Seconds for a whole `lexrel audit`, against `lexrel classify` on the same pairs with the same languages.

Both are timed from the start of the process. The audit writes its table and its page. `ratio` is 1 if it costs nothing
more, and 0.67 if it takes one and a half times as long.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def seconds(*arguments):
    start = time.perf_counter()
    subprocess.run([Path(sys.executable).with_name("lexrel"), *map(str, arguments)], capture_output=True, check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, default=Path(__file__).resolve().parents[2] / "shared" / "data")
    parser.add_argument("--glossary", type=Path, help="a table of two columns (default: GATITOS Hindi)")
    parser.add_argument("--languages", default="en,hi")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    glossary, shared = (
        args.glossary or args.data_dir / "dictionaries/gatitos/en_hi.tsv",
        ["--languages", args.languages],
    )
    ours, peer = [], []
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(args.runs):
            ours.append(
                seconds("audit", glossary, "--output", f"{folder}/a.tsv", "--report", f"{folder}/a.html", *shared)
            )
            peer.append(seconds("classify", "--input", glossary, *shared))
    ours, peer = statistics.median(ours), statistics.median(peer)
    print(json.dumps({"ours": round(ours, 1), "peer": round(peer, 1), "ratio": round(peer / ours, 2), "unit": "s"}))


if __name__ == "__main__":
    main()
