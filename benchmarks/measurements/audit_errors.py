"""Measure `lexrel audit` on a Hindi glossary with planted errors, beside cosine similarity.

    python benchmarks/measurements/audit_errors.py --data-dir DATA [--split development] [--model MODEL]

Prints Markdown: the AUC with which each score ranks each kind of error above the intact entries, the share flagged, and
the language check on each real dictionary. It needs WordNet, and downloads LaBSE (1.9 GB).
"""

import argparse
import csv
import hashlib
import sys
import tempfile
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy.stats import rankdata
from transformers import AutoModel, AutoTokenizer

from hf_crosslingual.atomic import atomic_file
from hf_crosslingual.cli import run_guarded
from hf_lexrel.audit.auditor import Audit
from hf_lexrel.commands.model_options import add_model_arguments, pipeline_from_arguments
from hf_lexrel.data.glossaries import read_glossary
from hf_lexrel.evaluation.corrupted import corrupted_glossary

LABSE, LABSE_REVISION = "sentence-transformers/LaBSE", "836121a0533e5664b21c7aacc5d22951f2b8b25b"
KINDS = ("random", "hypernym", "co_hyponym", "antonym")
RESAMPLES = 1000


@torch.inference_mode()
def cosine_distances(pairs: list[tuple[str, str]], name: str, revision: str) -> np.ndarray:
    """With each encoder's own pooling: LaBSE's pooler, and otherwise the mean over the tokens."""
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    encoder = AutoModel.from_pretrained(name, revision=revision).eval()
    terms = sorted({term for pair in pairs for term in pair}, key=lambda term: (len(tokenizer.tokenize(term)), term))
    vectors = {}
    for start in range(0, len(terms), 128):
        batch = tokenizer(terms[start : start + 128], padding=True, return_tensors="pt")
        output = encoder(**batch)
        summed = (output.last_hidden_state * batch["attention_mask"][..., None]).sum(1)
        vectors.update(zip(terms[start:], output.pooler_output if name == LABSE else summed, strict=False))
    x, y = (torch.stack([vectors[pair[side]] for pair in pairs]) for side in (0, 1))
    return 1 - torch.cosine_similarity(x, y).numpy()


def cached_distances(pairs: list[tuple[str, str]], name: str, revision: str, folder: Path | None) -> np.ndarray:
    if folder is None:
        return cosine_distances(pairs, name, revision)
    path = folder / f"{hashlib.sha256(repr((pairs, name, revision)).encode()).hexdigest()}.npy"
    if not path.exists():
        with atomic_file(path) as temporary:
            np.save(temporary, cosine_distances(pairs, name, revision))
    return np.load(path)


def auc(wrong: np.ndarray, intact: np.ndarray) -> Any:
    """The chance that a wrong entry scores above an intact one, along the last axis."""
    count = wrong.shape[-1]
    ranks = rankdata(np.concatenate([wrong, intact], axis=-1), axis=-1)[..., :count]
    return (ranks.mean(-1) - (count + 1) / 2) / intact.shape[-1]


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_errors(scores: dict[str, np.ndarray], flagged: np.ndarray, kinds: np.ndarray) -> None:
    """The lead over each cosine comes with a 95% interval, from a paired bootstrap."""
    ours, *peers = scores
    print_row("Replaced by", "Entries", *scores, *(f"Lead over {peer}" for peer in peers), "Flagged")
    print_row(*["---"] * 8)
    generator, intact = np.random.default_rng(0), np.flatnonzero(kinds == "intact")
    for kind in KINDS:
        wrong = np.flatnonzero(kinds == kind)
        draws = [generator.choice(rows, (RESAMPLES, len(rows))) for rows in (wrong, intact)]
        drawn = {name: auc(score[draws[0]], score[draws[1]]) for name, score in scores.items()}
        leads = ["{:+.3f} to {:+.3f}".format(*np.percentile(drawn[ours] - drawn[peer], [2.5, 97.5])) for peer in peers]
        areas = [f"{auc(score[wrong], score[intact]):.3f}" for score in scores.values()]
        print_row(kind, len(wrong), *areas, *leads, f"{flagged[wrong].mean():.0%}")
    print_row("nothing (intact)", len(intact), *[""] * 5, f"{flagged[intact].mean():.0%}")


def measure(args: argparse.Namespace) -> None:
    entries, pipeline = corrupted_glossary(args.data_dir, args.split), pipeline_from_arguments(args)
    pairs = [(entry.x, entry.y) for entry in entries]
    with tempfile.TemporaryDirectory() as folder:
        with open(Path(folder, "glossary.csv"), "w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("x", "y"), *pairs])
        findings = list(Audit(read_glossary(file.name), pipeline))
    config = pipeline.model.config
    distances = cache(partial(cached_distances, pairs, folder=args.cache))  # the model's encoder may be LaBSE
    scores = {
        "suspicion": np.array([finding.suspicion for finding in findings]),
        "the encoder's cosine": distances(config.encoder_name, config.encoder_revision),
        "LaBSE's cosine": distances(LABSE, LABSE_REVISION),
    }
    print_errors(scores, np.array([f.flagged for f in findings]), np.array([entry.kind for entry in entries]))

    print()
    print_row("Dictionary", "Recognised", "Language check")
    print_row(*["---"] * 3)
    dictionaries = args.data_dir / "dictionaries"
    for path in sorted([*dictionaries.glob("*/en[-_]*"), *dictionaries.glob("*/cedict*")]):
        check = Audit(read_glossary(path), pipeline).language
        print_row(path.relative_to(dictionaries), f"{check.recognised:.0%}", check.status)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--split", choices=("test", "development"), default="test")
    parser.add_argument("--cache", type=Path, help="a folder in which to keep the cosines between runs")
    add_model_arguments(parser)
    sys.exit(run_guarded("audit_errors.py", lambda: measure(parser.parse_args())))
