"""Keep snapshots of the encoder over a run."""

import json
import shutil
from pathlib import Path
from typing import Any

from transformers import TrainerCallback, TrainerControl, TrainerState, TrainingArguments

from hf_crosslingual.atomic import atomic_directory
from hf_langvec.nmt.loading import SNAPSHOT_FOLDER, TOTALS_NAME
from hf_langvec.nmt.training.schedule import BudgetSchedule


class SnapshotCallback(TrainerCallback):
    """Save the encoder `count` times, evenly over the run, for the curve of accuracy against training time."""

    def __init__(self, schedule: BudgetSchedule, count: int) -> None:
        self.schedule, self.count = schedule, count
        self._taken = 0

    def _save(self, args: TrainingArguments, state: TrainerState, model: Any) -> None:
        if state.is_world_process_zero:
            folder = Path(str(args.output_dir), SNAPSHOT_FOLDER, f"step-{state.global_step:08}")
            with atomic_directory(folder) as partial:
                model.encoder.save_pretrained(partial)
                (partial / TOTALS_NAME).write_text(json.dumps(self.schedule.totals()))

    def on_train_begin(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **kwargs: Any
    ) -> None:
        self._taken = int(self.schedule.progress * self.count)
        if state.is_world_process_zero:  # later snapshots are from weights that no checkpoint kept
            for folder in Path(str(args.output_dir), SNAPSHOT_FOLDER).glob("step-*"):
                if int(folder.name.removeprefix("step-")) > state.global_step:
                    shutil.rmtree(folder)
        if state.global_step == 0:
            self._save(args, state, kwargs["model"])

    def on_step_end(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **kwargs: Any) -> None:
        due = int(self.schedule.progress * self.count)
        if due > self._taken:
            self._taken = due
            self._save(args, state, kwargs["model"])
