"""Measure `lexrel audit` on real lists with planted errors, beside LaBSE's cosine and translate-toolkit's `pofilter`.

    python benchmarks/measurements/audit_errors.py --share SHARE [--split development] [--model small]

Prints Markdown. The cosine is given the threshold at which it raises as many false alarms as the audit does, on the
same lists. docs/results/audit.md has the method.
"""

import argparse
import csv
import logging
import random
import shelve
import sys
import tempfile
from pathlib import Path

import pandas as pd
import torch
from sklearn.metrics import roc_auc_score
from transformers import AutoModel, AutoTokenizer
from translate.filters.checks import StandardChecker
from translate.storage.po import pounit

from hf_crosslingual.cli import run_guarded
from hf_lexrel.audit import ERROR_SHARE
from hf_lexrel.audit.auditor import Audit
from hf_lexrel.commands.model_options import add_model_arguments, model_arguments
from hf_lexrel.data.wordnet import WordNet
from hf_lexrel.encoders import LABSE, LABSE_REVISION
from hf_lexrel.evaluation.scores import expected_calibration_error
from hf_lexrel.loading import as_pipeline
from hf_lexrel.supervision.planted import with_errors
from hf_lexrel.supervision.real_lists import real_lists
from hf_lexrel.termbases.glossaries import read_glossary


def planted_lists(args):
    wordnet, rng = WordNet(), random.Random(1)
    for found in real_lists(args.share, args.split, wordnet):
        chosen = rng.sample(found.entries, min(args.entries, len(found.entries)))
        yield found.kind, found.language, with_errors(chosen, found.source, ERROR_SHARE, wordnet, rng)


def audited(entries, language, pipeline):
    with tempfile.TemporaryDirectory() as folder:
        with open(Path(folder, "glossary.csv"), "w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("x", "y"), *(entry[:2] for entry in entries)])
        return list(Audit(read_glossary(file.name, languages=("en", language)), pipeline))


def pofilter_fails(x, y, language):
    checker, unit = StandardChecker(), pounit(x)
    checker.config.updatetargetlanguage(language)
    unit.target = y
    return bool(checker.run_filters(unit))


@torch.inference_mode()
def cosines(table, vectors):
    """`vectors` keeps each term's between runs."""
    tokenizer = AutoTokenizer.from_pretrained(LABSE, revision=LABSE_REVISION)
    encoder = AutoModel.from_pretrained(LABSE, revision=LABSE_REVISION).eval()
    terms = sorted({*table.x, *table.y} - set(vectors), key=lambda term: (len(tokenizer.tokenize(term)), term))
    for start in range(0, len(terms), 128):
        batch = tokenizer(terms[start : start + 128], padding=True, return_tensors="pt")
        vectors.update(zip(terms[start:], encoder(**batch).pooler_output.numpy(), strict=False))
    x, y = (torch.stack([torch.tensor(vectors[term]) for term in column]) for column in (table.x, table.y))
    return torch.cosine_similarity(x, y).numpy()


def scores(table):
    wrong, intact = table[table.wrong], table[~table.wrong]
    bar = intact.cosine.quantile(intact.flagged.mean())
    chances = table.error_probability.fillna(table.suspicion)
    calibration = expected_calibration_error([[1 - p, p] for p in chances], table.wrong.astype(int).tolist())
    return {
        "Entries": f"{len(table):,}",
        "Errors": len(wrong),
        "Found": f"{wrong.flagged.mean():.1%}",
        "False alarms": f"{intact.flagged.mean():.1%}",
        "AUC": f"{roc_auc_score(table.wrong, table.suspicion):.3f}",
        "Calibration error": f"{calibration:.3f}",
        "Right term suggested": f"{wrong[wrong.flagged].suggested.mean():.0%}",
        "Cosine: found": f"{(wrong.cosine < bar).mean():.1%}",
        "Cosine: AUC": f"{roc_auc_score(table.wrong, -table.cosine):.3f}",
        "pofilter: found": f"{wrong.pofilter.mean():.1%}",
        "pofilter: false alarms": f"{intact.pofilter.mean():.1%}",
    }


def print_table(rows):
    header = ["", *next(iter(rows.values()))]
    for cells in (header, ["---"] * len(header), *([name, *row.values()] for name, row in rows.items())):
        print("| " + " | ".join(map(str, cells)) + " |")
    print()


def measure(args):
    logging.disable(logging.WARNING)
    pipeline, rows = as_pipeline(**model_arguments(args)), []
    for kind, language, entries in planted_lists(args):
        for entry, finding in zip(entries, audited(entries, language, pipeline), strict=True):
            rows.append(
                {"list": kind, "language": language, "x": entry.x, "y": entry.y, "error": entry.kind}
                | {name: getattr(finding, name) for name in ("suspicion", "error_probability", "flagged")}
                | {
                    "findings": " ".join(f"{problem.kind}: {problem.message}" for problem in finding.problems),
                    "suggestions": "; ".join(finding.suggestions),
                    "suggested": entry.original.casefold() in map(str.casefold, finding.suggestions),
                    "pofilter": pofilter_fails(entry.x, entry.y, language),
                }
            )
    table = pd.DataFrame(rows).assign(wrong=lambda table: table.error != "intact")
    with tempfile.TemporaryDirectory() as folder, shelve.open(str(args.cache or Path(folder, "vectors"))) as vectors:
        table["cosine"] = cosines(table, vectors)
    if args.table:
        table.to_csv(args.table, sep="\t", index=False)
    print_table({kind: scores(own) for kind, own in table.groupby("list", sort=False)})
    print_table(
        {error: scores(table[table.error.isin([error, "intact"])]) for error in sorted({*table.error[table.wrong]})}
    )
    print_table({language: scores(own) for language, own in table.groupby("language")})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--share", type=Path, required=True)
    parser.add_argument("--split", choices=("test", "development"), default="test")
    parser.add_argument("--entries", type=int, default=300, help="of each list (default: %(default)s)")
    parser.add_argument("--cache", type=Path, help="a file in which to keep LaBSE's vectors between runs")
    parser.add_argument("--table", type=Path, help="write every entry with its scores")
    add_model_arguments(parser)
    sys.exit(run_guarded("audit_errors.py", lambda: measure(parser.parse_args())))
