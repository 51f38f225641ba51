"""Train a model's audit networks on real lists with planted errors, and put them in its folder.

Run it after `lexicon_weights`, whose joined answer the networks read. Several models share one draw of the lists.

python -m hf_lexrel.rebuild.audit_weights --share SHARE --data-dir DATA [--model default small]
"""

import argparse
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from hf_crosslingual.cli import run_guarded
from hf_lexrel.audit import ERROR_SHARE
from hf_lexrel.audit.scoring.margins import find_margins
from hf_lexrel.audit.scoring.networks import DIRECTIONS, Networks
from hf_lexrel.audit.scoring.signals import observe
from hf_lexrel.audit.scoring.token_matching import MatchedPair, Space, match
from hf_lexrel.loading import load_pipeline
from hf_lexrel.modeling_cross_encoder import AUDIT_NETWORKS
from hf_lexrel.rebuild.audit_lists import REAL_STRINGS, REAL_TERMS, Choices, draw_lists
from hf_lexrel.rebuild.model_config import own_folder, update_config

FALSE_ALARMS = {REAL_TERMS: 0.03, REAL_STRINGS: 0.03}  # on the development lists
LIST_SIZES = (1, 5, 20, 100, 400, 2048, 2048, 2048)
FEWEST_WITH_WORD_CHOICES = 20  # a shorter list stands for a whole file, which shows nothing of them
EPOCHS, BATCH_SIZE, LEARNING_RATE = 6, 128, 3e-3


class ReadList(NamedTuple):
    choices: Choices
    matches: list[MatchedPair]  # for each of its pairs


def fit_space(pipeline: Any, lists: Sequence[Choices]) -> Space:
    sample = [pair for choices in lists for pair in choices.pairs[:10]]
    states = np.concatenate([side.states[1:] for run in observe(pipeline, sample) for s in run for side in (s.x, s.y)])
    fitted = PCA(DIRECTIONS, random_state=0).fit(states)
    return Space(fitted.mean_, fitted.components_.T / np.sqrt(fitted.explained_variance_))


def read_lists(pipeline: Any, lists: Sequence[Choices], space: Space) -> list[ReadList]:
    return [
        ReadList(choices, [match(signals, space) for run in observe(pipeline, choices.pairs) for signals in run])
        for choices in tqdm(lists, "Reading the lists")
    ]


def _fit(network: torch.nn.Module, inputs: Callable[[np.ndarray], Any], wrong: np.ndarray, weights: np.ndarray) -> None:
    batches = [
        rows
        for epoch in range(EPOCHS)
        for rows in np.array_split(np.random.default_rng(epoch).permutation(len(wrong)), len(wrong) // BATCH_SIZE + 1)
    ]
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, total_steps=len(batches))
    network.train()
    for rows in batches:
        targets, shares = (torch.tensor(values[rows], dtype=torch.float32) for values in (wrong, weights))
        torch.nn.functional.binary_cross_entropy_with_logits(network(inputs(rows)), targets, shares).backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    network.eval()


def _fit_pair_network(networks: Networks, lists: Sequence[ReadList]) -> None:
    matches = [found for _, own in lists for found in own]
    wrong = np.array([at > 0 for choices, _ in lists for rows in choices.entries for at in range(len(rows))])
    networks.pair.token_scale.fit(np.concatenate([side.rows for found in matches for side in (found.x, found.y)]))
    networks.pair.pair_scale.fit(np.stack([found.measures for found in matches]))
    _fit(networks.pair, lambda rows: [matches[row] for row in rows], wrong, np.where(wrong, 0.4, 1.0))


def mixed_lists(networks: Networks, lists: Sequence[ReadList], sizes: Sequence[int]) -> Iterator[tuple]:
    """Lists of each size with one error in ten: their kind, each entry's measures, and whether it is wrong."""
    rng = random.Random(0)
    for choices, matches in lists:
        logits = networks.alone(matches)
        xs, ys = np.array([(found.x.vector, found.y.vector) for found in matches]).swapaxes(0, 1)
        for size in sizes:
            entries = rng.sample(choices.entries, min(len(choices.entries), 100 * size))
            for start in range(0, len(entries), size):
                own = entries[start : start + size]
                rows = [entry[-1 if rng.random() < ERROR_SHARE else 0] for entry in own]
                margins = find_margins([choices.pairs[row] for row in rows], xs[rows], ys[rows], logits[rows])
                measures = np.hstack(
                    [margins.measures, choices.word_choices[rows] * (size >= FEWEST_WITH_WORD_CHOICES)]
                )
                yield choices.kind, measures, np.array(rows) != [entry[0] for entry in own]


def _joined(mixed: Iterator[tuple]) -> tuple[np.ndarray, ...]:
    kinds, measures, wrong = zip(*mixed, strict=True)
    return np.repeat(kinds, list(map(len, wrong))), np.concatenate(measures), np.concatenate(wrong)


def train(lists: Sequence[ReadList], development: Sequence[ReadList], space: Space) -> Networks:
    torch.manual_seed(0)
    networks = Networks(len(space.centre))
    networks.centre, networks.directions = (torch.tensor(values, dtype=torch.float32) for values in space)
    _fit_pair_network(networks, lists)
    _, measures, wrong = _joined(mixed_lists(networks, lists, LIST_SIZES))
    networks.in_list.scale.fit(measures)
    _fit(networks.in_list, measures.__getitem__, wrong, np.ones(len(wrong)))

    kinds, measures, wrong = _joined(mixed_lists(networks, development, [LIST_SIZES[-1]] * 10))
    fitted = LogisticRegression().fit(networks.log_odds(measures)[:, None], wrong)
    networks.calibration = torch.tensor([fitted.coef_.item(), fitted.intercept_.item()])
    log_odds = networks.log_odds(measures)
    bars = [np.quantile(log_odds[(kinds == kind) & ~wrong], 1 - share) for kind, share in FALSE_ALARMS.items()]
    networks.flag_at = torch.tensor(bars, dtype=torch.float32)
    return networks


def build(share: Path, data_dir: Path, models: Sequence[str]) -> None:
    folders = list(map(own_folder, models))
    drawn = draw_lists(share, data_dir)
    for folder in folders:
        pipeline = load_pipeline(folder, precision="fastest", lexicon=True)
        space = fit_space(pipeline, drawn["train"])
        lists, development = (read_lists(pipeline, drawn[split], space) for split in ("train", "development"))
        train(lists, development, space).save(folder / AUDIT_NETWORKS)
        update_config(folder, has_audit_networks=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--share", type=Path, required=True, help="see docs/results/audit.md")
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--model", nargs="+", default=["default"], help="default, small or folders")
    args = parser.parse_args()
    return run_guarded("audit_weights", lambda: build(args.share, args.data_dir, args.model))


if __name__ == "__main__":
    sys.exit(main())
