"""A progress bar on standard error. Trainer's own callbacks print to standard output, and count only steps."""

from collections.abc import Callable
from typing import Any

from tqdm.auto import tqdm
from transformers import PrinterCallback, ProgressCallback, Trainer, TrainerCallback, TrainerState


class StderrProgress(TrainerCallback):
    """Shows the share of the run that is done, and the latest losses."""

    def __init__(
        self, share: Callable[[TrainerState], float] = lambda state: state.global_step / (state.max_steps or 1)
    ):
        self.share = share

    def attach(self, trainer: Trainer) -> None:
        trainer.remove_callback(ProgressCallback)
        trainer.remove_callback(PrinterCallback)
        trainer.add_callback(self)

    def on_train_begin(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.bar = tqdm(
            desc="Training",
            total=1.0,
            initial=min(self.share(state), 1.0),
            bar_format="{l_bar}{bar}| [{elapsed}<{remaining}{postfix}]",
            disable=bool(args.disable_tqdm) or not state.is_local_process_zero,
            leave=False,
        )

    def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.bar.update(min(self.share(state), 1.0) - self.bar.n)

    def on_log(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        losses = {name: value for name, value in kwargs["logs"].items() if name.endswith("loss")}
        self.bar.set_postfix({"step": state.global_step, **losses})

    def on_train_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.bar.close()
