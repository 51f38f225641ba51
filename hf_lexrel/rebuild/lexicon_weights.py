"""Fit the weights that join the lexicon's evidence with a model's, into its config. Run it after either changes.

python -m hf_lexrel.rebuild.lexicon_weights --data-dir DATA [--model small]
"""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from hf_crosslingual.cli import run_guarded
from hf_lexrel.configuration_relation import RELATIONS, SWAPPED
from hf_lexrel.lexicon.judge import GENERAL_WEIGHTS, WEIGHTS, Case
from hf_lexrel.loading import load_pipeline
from hf_lexrel.rebuild.model_config import own_folder, update_config
from hf_lexrel.supervision.everyday_sets import everyday_words
from hf_lexrel.supervision.examples import Example
from hf_lexrel.supervision.reserved import Reserved
from hf_lexrel.supervision.sense_cases import false_friends, senses_in_context

# The checked and everyday pairs partly come from WordNet, and would alone teach that it is never silent.
PART_WEIGHTS = {"multilexrel": 6.0, "checked": 1.0, "dictionary": 2.0, "everyday": 1.5, "false friends": 8.0}
UNKNOWN_WORD_WEIGHT = 0.5
MODEL_SCALE = 3.0  # the penalty is to shrink the lexicon's weights, more than the model's


def _lacking_y(case: Case) -> Case:
    return case._replace(y=replace(case.y, senses=[]), links={})


def _variants(
    pipeline: Any, examples: list[Example], languages_matter: bool
) -> Iterator[tuple[Case, list, str, float]]:
    """Each example as it is, without its languages, and as if the lexicon lacked a word."""
    kept: dict = {}
    answers = pipeline.model_answers([example.for_pipeline() for example in examples], kept)
    for example, (case, probabilities) in zip(examples, answers, strict=True):
        yield case, probabilities, example.label, 1.0
        # The lexicon links nearly all these cognates, so one that it lacks would be taken for a false friend.
        if case.spelling_similarity():
            yield _lacking_y(case), probabilities, example.label, UNKNOWN_WORD_WEIGHT
    if languages_matter:
        return
    answers = pipeline.model_answers([{"x": example.x, "y": example.y} for example in examples], kept)
    for example, (case, probabilities) in zip(examples, answers, strict=True):
        yield case, probabilities, example.label, 1.0
        yield _lacking_y(case), probabilities, example.label, UNKNOWN_WORD_WEIGHT


def relation_weights(pipeline: Any, parts: dict[str, list[Example]]) -> np.ndarray:
    rows, labels, weights = [], [], []
    for name, examples in parts.items():
        for case, probabilities, label, weight in _variants(pipeline, examples, name == "false friends"):
            rows += [case.features(probabilities), case.features(probabilities, turned=True)]
            labels += [RELATIONS.index(label), SWAPPED[RELATIONS.index(label)]]
            weights += [weight * PART_WEIGHTS[name] / 5] * 2
    scales = np.where(np.arange(len(rows[0])) < len(RELATIONS), MODEL_SCALE, 1.0)
    fitted = LogisticRegression(max_iter=5000).fit(np.array(rows) * scales, labels, weights)
    return np.column_stack([fitted.coef_ * scales, fitted.intercept_])


def context_weights(pipeline: Any, examples: list[Example]) -> np.ndarray:
    answers = pipeline.model_answers([example.for_pipeline() for example in examples])
    rows = [(case.agreements[0], e.label) for e, (case, _) in zip(examples, answers, strict=True) if case.agreements]
    fitted = LogisticRegression().fit([row for row, _ in rows], [label == "equivalence" for _, label in rows])
    return np.append(fitted.coef_[0], fitted.intercept_)


def build(data_dir: Path, model: str, general: bool) -> None:
    folder = own_folder(model)
    pipeline = load_pipeline(folder, precision="fastest", lexicon=True)
    reserved = Reserved(data_dir)
    parts = {**reserved.development, "everyday": everyday_words(reserved), "false friends": false_friends(fitted=True)}
    weights = {
        "relation": relation_weights(pipeline, parts),
        "context": context_weights(pipeline, senses_in_context(fitted=True)),
    }
    if general:
        WEIGHTS.write(GENERAL_WEIGHTS, weights)
    else:
        as_lists = {name: values.tolist() for name, values in weights.items()}
        update_config(folder, lexicon_weights=as_lists, fitted_network=pipeline.model.fingerprint())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--model", default="default", help="default, small or a folder")
    parser.add_argument("--general", action="store_true", help="write them for the models that have none of their own")
    args = parser.parse_args()
    return run_guarded("lexicon_weights", lambda: build(args.data_dir, args.model, args.general))


if __name__ == "__main__":
    sys.exit(main())
