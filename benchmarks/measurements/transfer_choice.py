"""How well `langvec transfer` chooses, beside its baselines, with one target left out at a time.

`--part vectors` measures whether learned language vectors help, and `--part text` how well `--text` chooses.
`--part langrank` needs `pip install lightgbm`.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from hf_crosslingual.cli import print_json
from hf_crosslingual.unit_vectors import unit_length
from hf_langvec.languages.resolve import name_languages
from hf_langvec.languages.twins import standard_code
from hf_langvec.lookup.distances import get_distances
from hf_langvec.lookup.fitted import load_fitted
from hf_langvec.lookup.kinds import LEARNED_KINDS
from hf_langvec.rebuild.transfer.background import count_resources, fit_background
from hf_langvec.rebuild.transfer.fitting import fit_task, measure_all_pairs
from hf_langvec.rebuild.transfer.held_out import (
    NO_STATISTICS,
    for_new_pairs,
    for_new_targets,
    for_no_task,
    is_development,
    judge,
)
from hf_langvec.rebuild.transfer.studies import URIEL_COLUMNS, Study, load_studies, study_languages
from hf_langvec.transfer.measures import Background, PairMeasures, measure_pairs
from hf_langvec.transfer.unlisted import choose_stand_ins

PARTS = ("ours", "baselines", "vectors", "text", "langrank")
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


def report_for_texts(study: Study, evidence: PairMeasures, background: Background, by_code: np.ndarray) -> None:
    """Each target is known by its vector alone: it is left out of the study, and may not stand in for itself."""
    table = load_fitted()
    directions, sources = unit_length(table.vectors), name_languages(evidence.candidates)
    rows = [row for row, target in enumerate(study.targets) if standard_code(target) in table.codes]
    by_text = []
    for target in (study.targets[row] for row in rows):
        own = table.codes.index(standard_code(target))
        cosines = directions[[own]] @ directions.T
        cosines[0, own] = -1
        stand_ins, weights = choose_stand_ins(cosines)
        pairs = measure_pairs(name_languages(stand_ins), sources, background)
        model = fit_task(study, evidence, NO_STATISTICS, [target])
        reasons = model.reasons(pairs.among(stand_ins, study.sources), pairs, NO_STATISTICS)
        by_text.append(weights[0] @ np.sum(list(reasons.values()), axis=0))
    nearness = np.nan_to_num(-get_distances(study.targets, study.sources, "learned").values, nan=-1)
    systems = {"by text": np.array(by_text), "by code": by_code[rows], "nearest vector": nearness[rows]}
    systems |= {name: scores[rows] for name, scores in baselines(study, evidence)}
    for system, scores in systems.items():
        results = {key: round(found.mean(), 2) for key, found in judge(study.outcomes[rows], scores).items()}
        print_json({"task": study.task, "system": system, "targets_with_a_text": len(rows), **results})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, required=True, help="the folder of transfer/ and wordnets/wikt-all/")
    parser.add_argument("--part", nargs="+", choices=PARTS, default=PARTS, help="default: all")
    parser.add_argument("--vectors", nargs="+", choices=LEARNED_KINDS, default=["fitted", "mtboth", "released"])
    args = parser.parse_args()

    studies = load_studies(args.data_dir)
    codes, resources = study_languages(studies), count_resources(args.data_dir / "wordnets" / "wikt-all")
    background = fit_background(codes, resources)
    evidence = measure_all_pairs(studies, background)
    ours = {study.task: for_new_targets(study, evidence) for study in studies}
    general = for_no_task(studies, evidence) if "ours" in args.part else {}
    for study in studies:
        if "ours" in args.part:
            report(study, "ours", ours[study.task])
            report(study, "ours, with statistics", for_new_targets(study, evidence, study.statistics))
            report(study, "ours, with no task", general[study.task])
            report(study, "ours, both languages unseen", for_new_pairs(study, evidence))
        if "text" in args.part:
            report_for_texts(study, evidence, background, ours[study.task])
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
