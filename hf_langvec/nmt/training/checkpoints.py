"""Finding the checkpoint to resume from, and keeping snapshots of the encoder over a run."""

import json
import logging
import pickle
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from transformers import TrainerCallback, TrainerControl, TrainerState, TrainingArguments
from transformers.trainer_pt_utils import safe_globals

from hf_crosslingual.errors import InputError
from hf_langvec.nmt.loading import SNAPSHOT_FOLDER, TOTALS_NAME
from hf_langvec.nmt.training.schedule import BudgetSchedule

logger = logging.getLogger(__name__)


def _check(checkpoint: Path, world_size: int) -> None:
    """Open every file that resuming needs. Trainer would silently start some of them afresh."""
    json.loads((checkpoint / "trainer_state.json").read_text())
    with safe_open(checkpoint / "model.safetensors", "pt"):
        pass
    random_states = ["rng_state.pth"] if world_size == 1 else [f"rng_state_{rank}.pth" for rank in range(world_size)]
    for name in ("optimizer.pt", "scheduler.pt", *random_states):
        with safe_globals():
            torch.load(checkpoint / name, map_location="cpu", weights_only=True)


def last_sound_checkpoint(output: Path, world_size: int = 1) -> Path | None:
    """Return the newest checkpoint that can be read, warning of newer ones that cannot; None if there is none."""
    checkpoints = [path for path in output.glob("checkpoint-*") if path.name.partition("-")[2].isdecimal()]
    for checkpoint in sorted(checkpoints, key=lambda path: -int(path.name.partition("-")[2])):
        try:
            _check(checkpoint, world_size)
        except (OSError, ValueError, RuntimeError, EOFError, SafetensorError, pickle.UnpicklingError) as error:
            logger.warning("%s is broken (%s). Trying the one before.", checkpoint, str(error).partition("\n")[0])
        else:
            return checkpoint
    if checkpoints:
        raise InputError(
            f"{output}: none of its checkpoints can be resumed by {world_size} process(es). "
            "Use as many processes as before, or delete the checkpoints to start again."
        )
    return None


class SnapshotCallback(TrainerCallback):
    """Save the encoder `count` times, evenly over the run, for the curve of accuracy against training time."""

    def __init__(self, schedule: BudgetSchedule, count: int) -> None:
        self.schedule, self.count = schedule, count
        self._taken = 0

    def _save(self, args: TrainingArguments, state: TrainerState, model: Any) -> None:
        if state.is_world_process_zero:
            folder = Path(str(args.output_dir), SNAPSHOT_FOLDER, f"step-{state.global_step:08}")
            model.encoder.save_pretrained(folder)
            (folder / TOTALS_NAME).write_text(json.dumps(self.schedule.totals()))

    def on_train_begin(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **kwargs: Any
    ) -> None:
        self._taken = int(self.schedule.progress * self.count)
        if state.global_step == 0:
            self._save(args, state, kwargs["model"])

    def on_step_end(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **kwargs: Any) -> None:
        due = int(self.schedule.progress * self.count)
        if due > self._taken:
            self._taken = due
            self._save(args, state, kwargs["model"])
