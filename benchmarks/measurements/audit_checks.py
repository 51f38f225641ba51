"""Count what the audit's checks flag in released gettext catalogues, with no model.

    python benchmarks/measurements/audit_checks.py FOLDER... [--languages de,fr] [--flags FILE]

Each FOLDER is an unpacked Debian package (`apt-get download NAME`, then `dpkg-deb -x`). A stand-in for the model takes
every pair for a translation, so each flag is a check's. `--flags` writes them all, for reading.
"""

import argparse
import csv
import logging
import sys
from collections import Counter
from pathlib import Path

from hf_crosslingual.cli import run_guarded
from hf_lexrel import RELATIONS, Audit, read_glossary

LANGUAGES = "de,es,fr,pl,ru,tr,ja,zh_CN"


def trusting(pairs: list[tuple[str, str]]) -> list[dict]:
    probabilities = {relation: float(relation == "equivalence") for relation in RELATIONS}
    return [{"relation": "equivalence", "probabilities": probabilities} for _ in pairs]


def measure(args: argparse.Namespace) -> None:
    logging.disable(logging.WARNING)
    entries = flagged = confirmed = 0
    counts: Counter[tuple[str, bool]] = Counter()
    flags = []
    for language in args.languages.split(","):
        for path in sorted(path for folder in args.folders for path in folder.rglob(f"{language}/LC_MESSAGES/*.mo")):
            for finding in Audit(read_glossary(path, languages=("en", language)), trusting):
                entries += 1
                flagged += finding.flagged
                confirmed += finding.confirmed
                counts.update({(problem.kind, problem.sure) for problem in finding.problems})
                terms = finding.entry.x, finding.entry.y
                flags += [(p.kind, path.stem, language, *terms, p.message) for p in finding.problems if p.sure]
    print(f"{flagged:,} of {entries:,} strings are flagged. CLDR confirms {confirmed:,}.\n")
    print("| Finding | Flags | Remarks |\n| --- | --- | --- |")
    for kind in sorted({kind for kind, _ in counts}):
        print(f"| {kind} | {counts[kind, True]:,} | {counts[kind, False]:,} |")
    if args.flags:
        with open(args.flags, "w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t").writerows(flags)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--languages", default=LANGUAGES)
    parser.add_argument("--flags", type=Path)
    sys.exit(run_guarded("audit_checks.py", lambda: measure(parser.parse_args())))
