"""Seconds for a whole `lexrel audit`, against `lexrel classify` on the same pairs.

Both are timed from the start of the process. The audit writes its table and its page, and starts with an empty cache.
`ratio` is 1 if it costs nothing more, and 0.67 if it takes one and a half times as long.

`--case languages` has interface strings in 26 languages, of which classifying is not told.
`--case again` audits 5,000 entries, edits ten, and times the second audit. Its peer is the first.
"""

import argparse
import csv
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from hf_lexrel.supervision.word_lists import read_rows

LANGUAGES, EDITS = 26, 10


def seconds(*arguments, cache):
    command = [Path(sys.executable).with_name("lexrel"), *map(str, arguments)]
    start = time.perf_counter()
    subprocess.run(command, capture_output=True, check=True, env=os.environ | {"HF_ASSETS_CACHE": str(cache)})
    return time.perf_counter() - start


def audit(file, folder, *options):
    return seconds("audit", file, "--output", folder / "a.tsv", "--report", folder / "a.html", *options, cache=folder)


def write_table(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def interface_strings(data_dir, entries):
    rows = [row for row in read_rows(data_dir / "corrections/unchanged.tsv.xz") if row["project"] == "nautilus"]
    languages = dict(Counter(row["language"] for row in rows).most_common(LANGUAGES))
    drawn = random.Random(0).sample([row for row in rows if row["language"] in languages], entries)
    return [(row["source"], row["translation"], row["language"]) for row in drawn]


def terms(args, folder):
    glossary, shared = (
        args.glossary or args.data_dir / "dictionaries/gatitos/en_hi.tsv",
        ["--languages", args.languages],
    )
    return audit(glossary, folder, *shared), seconds("classify", "--input", glossary, *shared, cache=folder)


def languages(args, folder):
    rows = interface_strings(args.data_dir, args.entries or 768)
    glossary = write_table(folder / "list.csv", ["English", "translation", "language"], rows)
    pairs = write_table(folder / "pairs.csv", ["x", "y"], [row[:2] for row in rows])
    return audit(glossary, folder), seconds("classify", "--input", pairs, cache=folder)


def again(args, folder):
    names = ("osm-presets", "cldr-emoji-names", "eurovoc", "iconclass")
    found = (row for name in names for row in read_rows(args.data_dir / f"terms/{name}.tsv.xz"))
    pairs = {row["english"]: row["translation"] for row in found if row["language"] == "de"}
    rows = list(pairs.items())[: args.entries or 5_000]
    first = audit(write_table(folder / "list.csv", ["en", "de"], rows), folder)
    for at in random.Random(0).sample(range(len(rows)), EDITS):
        rows[at] = rows[at][0], f"{rows[at][1]} (neu)"
    return audit(write_table(folder / "list.csv", ["en", "de"], rows), folder), first


def main() -> None:
    cases = {case.__name__: case for case in (terms, languages, again)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, default=Path(__file__).resolve().parents[2] / "shared" / "data")
    parser.add_argument("--case", choices=cases, default="terms")
    parser.add_argument("--glossary", type=Path, help="for terms: a table of two columns (default: GATITOS Hindi)")
    parser.add_argument("--languages", default="en,hi")
    parser.add_argument("--entries", type=int, help="for the other cases (default: 768 and 5,000)")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    times = []
    for _ in range(args.runs):
        with tempfile.TemporaryDirectory() as folder:
            times.append(cases[args.case](args, Path(folder)))
    ours, peer = map(statistics.median, zip(*times, strict=True))
    print(json.dumps({"ours": round(ours, 1), "peer": round(peer, 1), "ratio": round(peer / ours, 2), "unit": "s"}))


if __name__ == "__main__":
    main()
