"""The two small networks behind a suspicion. One reads a pair by itself, and the other weighs it against its list."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from hf_crosslingual.arrays import ArrayFormat
from hf_crosslingual.errors import InputError
from hf_lexrel.audit.scoring.token_matching import MatchedPair, Space
from hf_lexrel.encoders import LABSE, MINILM
from hf_lexrel.modeling_cross_encoder import AUDIT_NETWORKS

SHIPPED = Path(__file__).parents[2] / "shipped"
# The networks for a model that has none, by its encoder and the number of frozen layers, whose states they read.
GENERAL = {
    (LABSE, 6): SHIPPED / "default" / AUDIT_NETWORKS,
    (LABSE, 10): SHIPPED / "audit" / "LaBSE.npz",
    (MINILM, 8): SHIPPED / "audit" / "paraphrase-multilingual-MiniLM-L12-v2.npz",
}
WEIGHTS = ArrayFormat(2, "weights for the audit", "Install hf-crosslingual again.")
TOKEN_MEASURES, DIRECTIONS, PAIR_MEASURES, LIST_MEASURES = 22, 24, 46, 24
WIDTH = 48


class Standardised(nn.Module):
    mean: torch.Tensor
    deviation: torch.Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(size))
        self.register_buffer("deviation", torch.ones(size))

    def fit(self, rows: np.ndarray) -> None:
        self.mean, self.deviation = torch.from_numpy(rows.mean(0)), torch.from_numpy(rows.std(0) + 1e-3)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        return (rows - self.mean) / self.deviation


def _layers(inputs: int, width: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, width), nn.GELU(), nn.Linear(width, outputs))


class PairNetwork(nn.Module):
    """The log-odds that a pair is wrong. It learns which tokens matter, and treats the two sides alike."""

    def __init__(self) -> None:
        super().__init__()
        self.token_scale, self.pair_scale = Standardised(TOKEN_MEASURES + DIRECTIONS), Standardised(PAIR_MEASURES)
        self.token = _layers(TOKEN_MEASURES + DIRECTIONS, 2 * WIDTH, WIDTH)
        self.dropout = nn.Dropout(0.15)
        self.pair = _layers(4 * WIDTH + PAIR_MEASURES, 2 * WIDTH, 1)

    def forward(self, matches: Sequence[MatchedPair]) -> torch.Tensor:
        sides = [side.rows for found in matches for side in (found.x, found.y)]
        lengths = torch.tensor([len(rows) for rows in sides])
        tokens = self.token(self.token_scale(torch.from_numpy(np.concatenate(sides))))
        pooled = torch.cat([torch.segment_reduce(tokens, how, lengths=lengths) for how in ("mean", "max")], dim=1)
        x, y = pooled[::2], pooled[1::2]
        measures = self.pair_scale(torch.from_numpy(np.stack([found.measures for found in matches])))
        return self.pair(torch.cat([self.dropout(torch.cat([x + y, torch.maximum(x, y)], dim=1)), measures], 1))[:, 0]


class ListNetwork(nn.Module):
    """Corrects a pair's log-odds, which are the first of its measures, by the rest."""

    def __init__(self) -> None:
        super().__init__()
        self.scale, self.layers = Standardised(LIST_MEASURES), _layers(LIST_MEASURES, WIDTH // 2, 1)

    def forward(self, measures: np.ndarray) -> torch.Tensor:
        rows = torch.from_numpy(measures)
        return rows[:, 0] + self.layers(self.scale(rows))[:, 0]


class Networks(nn.Module):
    """`calibration` is a slope and an offset, to the log-odds of an error where one entry in ten is wrong.

    `flag_at` is those log-odds at the recommended threshold: in a list of terms, and in one of longer phrases.
    """

    centre: torch.Tensor
    directions: torch.Tensor
    calibration: torch.Tensor
    flag_at: torch.Tensor

    def __init__(self, hidden_size: int) -> None:
        super().__init__()
        self.pair, self.in_list = PairNetwork(), ListNetwork()
        self.register_buffer("centre", torch.zeros(hidden_size))
        self.register_buffer("directions", torch.zeros(hidden_size, DIRECTIONS))
        self.register_buffer("calibration", torch.tensor([1.0, 0.0]))
        self.register_buffer("flag_at", torch.zeros(2))

    @property
    def space(self) -> Space:
        return Space(self.centre.numpy(), self.directions.numpy())

    @torch.no_grad()
    def alone(self, matches: Sequence[MatchedPair]) -> np.ndarray:
        return self.pair(matches).numpy()

    @torch.no_grad()
    def log_odds(self, list_measures: np.ndarray) -> np.ndarray:
        slope, offset = self.calibration
        return (slope * self.in_list(list_measures) + offset).numpy()

    def save(self, path: Path) -> None:
        WEIGHTS.write(path, {name: values.numpy() for name, values in self.state_dict().items()})

    @classmethod
    def load(cls, file: Path | io.BytesIO) -> "Networks":
        weights = {name: torch.tensor(values) for name, values in WEIGHTS.read(file).items()}
        networks = cls(len(weights["centre"]))
        for name, whole in networks.state_dict().items():
            if name in weights and weights[name].shape != whole.shape:  # version 1 reads only the first measures
                given, weights[name] = weights[name], torch.full_like(whole, name.endswith("deviation"))
                weights[name][..., : given.shape[-1]] = given
        networks.load_state_dict(weights)
        return networks.eval()


def networks_of(model: Any) -> Networks | None:
    """A cross-encoder's own networks. One with none gets the package's, if it has the layers that they read."""
    config = model.config
    if getattr(config, "has_audit_networks", False):
        try:
            return Networks.load(io.BytesIO(model.companion_files[AUDIT_NETWORKS]))
        except (KeyError, InputError) as error:
            raise InputError(
                f"{model.name_or_path}: its {AUDIT_NETWORKS} is missing, damaged or of a newer version. "
                "Copy or download the whole model again, or upgrade hf-crosslingual."
            ) from error
    general = GENERAL.get((config.encoder_name, config.separate_layers))
    return Networks.load(general) if general and config.prompt == "{}" else None
