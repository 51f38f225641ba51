"""A run that ends after a number of steps or of minutes, with a learning rate that follows whichever is nearer."""

import time
from typing import Any

import torch
from transformers import TrainerCallback, TrainerControl, TrainerState, TrainingArguments


class BudgetSchedule(torch.optim.lr_scheduler.LRScheduler):
    """Warm up, hold, and decay linearly over the last `decay_share` of the run.

    The scheduler keeps the run's clocks, so a checkpoint saves them and a resumed run counts on from there.
    """

    def __init__(
        self,
        optimizer: torch.optim.Optimizer,
        warmup_steps: int,
        decay_share: float,
        max_steps: int,
        max_minutes: float | None,
    ) -> None:
        self.warmup_steps, self.decay_share = warmup_steps, decay_share
        self.max_steps, self.max_minutes = max_steps, max_minutes
        self.wall_seconds = self.cpu_seconds = 0.0
        self.verses = self.target_tokens = 0
        super().__init__(optimizer)

    @property
    def progress(self) -> float:
        by_time = self.wall_seconds / (60 * self.max_minutes) if self.max_minutes else 0.0
        return max(self.last_epoch / self.max_steps, by_time)

    def get_lr(self) -> list[float | torch.Tensor]:
        warmup = (self.last_epoch + 1) / (self.warmup_steps + 1)
        decay = max(1 - self.progress, 0.0) / self.decay_share if self.decay_share else 1.0
        return [rate * min(warmup, decay, 1.0) for rate in self.base_lrs]

    def state_dict(self) -> dict[str, Any]:
        """Leave the limits out, so that a run can be resumed with a larger budget."""
        limits = ("decay_share", "max_steps", "max_minutes")
        return {name: value for name, value in super().state_dict().items() if name not in limits}

    def totals(self) -> dict[str, float]:
        """Return what the run has used so far. CPU time, verses and tokens are this process's."""
        return {
            "steps": self.last_epoch,
            "wall_minutes": round(self.wall_seconds / 60, 2),
            "cpu_minutes": round(self.cpu_seconds / 60, 2),
            "verses": self.verses,
            "target_tokens": self.target_tokens,
        }


class BudgetCallback(TrainerCallback):
    """Advance the schedule's clocks, and stop with a checkpoint when the time is up."""

    def __init__(self, schedule: BudgetSchedule) -> None:
        self.schedule = schedule
        self._wall = self._cpu = 0.0

    def on_train_begin(self, *args: Any, **kwargs: Any) -> None:
        self._wall, self._cpu = time.monotonic(), time.process_time()

    def on_step_end(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **kwargs: Any) -> None:
        wall, cpu = time.monotonic(), time.process_time()
        elapsed = wall - self._wall
        if args.world_size > 1 and self.schedule.max_minutes:
            # All processes must use one clock, or their learning rates and last steps would differ.
            shared = torch.tensor(elapsed, device=args.device)
            torch.distributed.broadcast(shared, 0)
            elapsed = shared.item()
        self.schedule.wall_seconds += elapsed
        self.schedule.cpu_seconds += cpu - self._cpu
        self._wall, self._cpu = wall, cpu
        if self.schedule.progress >= 1:
            control.should_training_stop = control.should_save = True
