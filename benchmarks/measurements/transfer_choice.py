"""How well `langvec transfer` chooses, beside its baselines, with one target left out at a time.

`--part vectors` measures whether learned language vectors help. `--part langrank` needs `pip install lightgbm`.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from hf_crosslingual.cli import print_json
from hf_langvec.lookup.distances import get_distances
from hf_langvec.lookup.kinds import LEARNED_KINDS
from hf_langvec.rebuild.transfer.background import count_resources, fit_background
from hf_langvec.rebuild.transfer.fitting import measure_all_pairs
from hf_langvec.rebuild.transfer.held_out import for_new_pairs, for_new_targets, for_no_task, is_development, judge
from hf_langvec.rebuild.transfer.studies import URIEL_COLUMNS, Study, load_studies, study_languages
from hf_langvec.transfer.measures import PairMeasures

PARTS = ("ours", "baselines", "vectors", "langrank")
Systems = Iterator[tuple[str, np.ndarray]]


def baselines(study: Study, evidence: PairMeasures) -> Systems:
    yield "syntactic distance", evidence.among(study.targets, study.sources).measures["syntax"]
    others = (np.delete(study.outcomes, row, axis=0) for row in range(len(study.targets)))
    yield "best source overall", np.array([np.ma.masked_invalid(rest).mean(axis=0).filled(0) for rest in others])
    if "eng" in study.sources:
        yield "always English", np.broadcast_to(np.array(study.sources) == "eng", study.outcomes.shape).astype(float)


def langrank(study: Study) -> Systems:
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from peers.langrank import left_out_langrank

    for name, columns in {"LangRank": URIEL_COLUMNS, "LangRank, with statistics": study.langrank_inputs}.items():
        inputs = np.stack([study.langrank_inputs[column] for column in columns], axis=-1)
        yield name, left_out_langrank(inputs, study.outcomes)


def report(study: Study, system: str, scores: np.ndarray) -> None:
    results = judge(study.outcomes, scores)
    held_back = np.array([not is_development(target) for target in study.targets])
    line = {"task": study.task, "system": system}
    for part, rows in {"all": np.ones_like(held_back), "held_back": held_back}.items():
        line[part] = {"targets": int(rows.sum())} | {
            key: round(found[rows].mean(), 2) for key, found in results.items()
        }
    print_json(line)


def report_gain(study: Study, vectors: str, with_vectors: np.ndarray, without: np.ndarray) -> None:
    """The change that the vectors bring, with its standard error over targets."""
    known = ~np.isnan(get_distances(study.targets, study.sources, "learned", vectors=vectors).values)
    line = {"task": study.task, "vectors": vectors, "covered": round(known[~np.isnan(study.outcomes)].mean(), 2)}
    after, before = judge(study.outcomes, with_vectors), judge(study.outcomes, without)
    for key in ("ndcg", "points_lost"):
        changes = after[key] - before[key]
        line[key] = {"change": round(changes.mean(), 2), "error": round(changes.std(ddof=1) / len(changes) ** 0.5, 2)}
    print_json(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, required=True, help="the folder of transfer/ and wordnets/wikt-all/")
    parser.add_argument("--part", nargs="+", choices=PARTS, default=PARTS, help="default: all")
    parser.add_argument("--vectors", nargs="+", choices=LEARNED_KINDS, default=["fitted", "mtboth", "released"])
    args = parser.parse_args()

    studies = load_studies(args.data_dir)
    codes, resources = study_languages(studies), count_resources(args.data_dir / "wordnets" / "wikt-all")
    evidence = measure_all_pairs(studies, fit_background(codes, resources))
    ours = {study.task: for_new_targets(study, evidence) for study in studies}
    general = for_no_task(studies, evidence) if "ours" in args.part else {}
    for study in studies:
        if "ours" in args.part:
            report(study, "ours", ours[study.task])
            report(study, "ours, with statistics", for_new_targets(study, evidence, study.statistics))
            report(study, "ours, with no task", general[study.task])
            report(study, "ours, both languages unseen", for_new_pairs(study, evidence))
        for system in baselines(study, evidence) if "baselines" in args.part else ():
            report(study, *system)
        for system in langrank(study) if "langrank" in args.part and study.langrank_inputs else ():
            report(study, *system)
    for vectors in args.vectors if "vectors" in args.part else ():
        with_vectors = measure_all_pairs(studies, fit_background(codes, resources, vectors))
        for study in studies:
            report_gain(study, vectors, for_new_targets(study, with_vectors), ours[study.task])


if __name__ == "__main__":
    main()
