"""Seconds for a whole `lexrel audit`, against `lexrel classify` on the same pairs.

Both are timed from the start of the process. The audit writes its table and its page, and starts with an empty cache.
`ratio` is 1 if it costs nothing more, and 0.67 if it takes one and a half times as long.

`--case languages` has interface strings in 26 languages, of which classifying is not told.
`--case again` audits 5,000 entries, edits ten, and times the second audit. Its peer is the first.
`--case memory` gives the peak in GB for a folder of JSON catalogues with 100,000 entries. Its peer has 1,000.
"""

import argparse
import csv
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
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


def memory(args, folder):
    names = ("corrections/unchanged", "terms/eurovoc", "terms/iconclass")
    rows = [row | {"file": name} for name in names for row in read_rows(args.data_dir / f"{name}.tsv.xz")]
    peaks = []
    for size in (1_000, args.entries or 100_000):  # only the highest peak so far is known, so the peer goes first
        files = defaultdict(dict)
        for number, row in enumerate(rows[:size]):
            # A folder for each language, or most entries would be strings that are not yet translated.
            place = folder / f"{size}/{row.get('project', row['file'])}/set-{row['language']}/locales"
            files[place / "en.json"][f"key{number}"] = row.get("source") or row["english"]
            files[place / f"{row['language']}.json"][f"key{number}"] = row["translation"]
        for path, strings in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(strings, ensure_ascii=False, indent=1), encoding="utf-8")
        audit(folder / str(size), folder)
        peaks.append(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e9)
    return peaks[::-1]


def main() -> None:
    cases = {case.__name__: case for case in (terms, languages, again, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, default=Path(__file__).resolve().parents[2] / "shared" / "data")
    parser.add_argument("--case", choices=cases, default="terms")
    parser.add_argument("--glossary", type=Path, help="for terms: a table of two columns (default: GATITOS Hindi)")
    parser.add_argument("--languages", default="en,hi")
    parser.add_argument("--entries", type=int, help="for the other cases (default: 768, 5,000 and 100,000)")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    times = []
    for _ in range(1 if args.case == "memory" else args.runs):
        with tempfile.TemporaryDirectory() as folder:
            times.append(cases[args.case](args, Path(folder)))
    ours, peer = map(statistics.median, zip(*times, strict=True))
    unit = "GB" if args.case == "memory" else "s"
    print(json.dumps({"ours": round(ours, 2), "peer": round(peer, 2), "ratio": round(peer / ours, 2), "unit": unit}))


if __name__ == "__main__":
    main()
