"""Find the checkpoint to resume from."""

import json
import logging
import zipfile
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open

from ..errors import InputError

logger = logging.getLogger(__name__)


def checkpoints_in(folder: Path) -> list[Path]:
    """The newest comes first."""
    steps = {path: path.name.removeprefix("checkpoint-") for path in folder.glob("checkpoint-*")}
    return sorted((path for path in steps if steps[path].isdecimal()), key=lambda path: -int(steps[path]))


def read_state(checkpoint: Path) -> dict[str, Any] | None:
    """Trainer writes its state last, so a checkpoint without one was never finished."""
    try:
        return json.loads((checkpoint / "trainer_state.json").read_text(encoding="utf-8"))
    except (FileNotFoundError, ValueError):
        return None


def _damage(checkpoint: Path, world_size: int) -> str | None:
    """Open every file that resuming needs. Trainer would silently start some of them afresh."""
    if read_state(checkpoint) is None:
        return "it was not written to the end"
    random_states = ["rng_state.pth"] if world_size == 1 else [f"rng_state_{rank}.pth" for rank in range(world_size)]
    try:
        with safe_open(checkpoint / (name := "model.safetensors"), "pt"):
            pass
        if (checkpoint / (name := "config.json")).exists():
            json.loads((checkpoint / name).read_text(encoding="utf-8"))
        for name in ("optimizer.pt", "scheduler.pt", *random_states):
            with zipfile.ZipFile(checkpoint / name) as archive:
                if archive.testzip():
                    return f"{name} is damaged"
    except (OSError, ValueError, SafetensorError, zipfile.BadZipFile):
        return f"{name} is missing or damaged"
    return None


def last_sound_checkpoint(folder: Path, world_size: int = 1) -> Path | None:
    """Return the newest checkpoint that can be read, warning of newer ones that cannot; None if there is none."""
    checkpoints = checkpoints_in(folder)
    for checkpoint in checkpoints:
        if (damage := _damage(checkpoint, world_size)) is None:
            return checkpoint
        logger.warning("%s is broken (%s), and is passed over.", checkpoint, damage)
    if any(map(read_state, checkpoints)):
        raise InputError(
            f"{folder}: none of its checkpoints can be resumed by {world_size} process(es). "
            "Use as many processes as before, or delete the checkpoints to start again."
        )
    return None


def weight_differences(checkpoint: Path, model: torch.nn.Module) -> list[str]:
    """Name a weight of another shape, or a frozen one with other values. Batches are made from the frozen ones."""
    with safe_open(checkpoint / "model.safetensors", "pt") as saved:
        names = set(saved.keys())
        weights = {name: weight for name, weight in model.state_dict(keep_vars=True).items() if name in names}
        for name, weight in weights.items():
            if saved.get_slice(name).get_shape() != list(weight.shape):
                return [f"its {name} has another shape"]
            if not weight.requires_grad and not saved.get_tensor(name).equal(weight.cpu()):
                return [f"it was trained over another encoder or other word vectors ({name} differs)"]
    return [] if weights else ["it holds another kind of model"]
