"""A `Seq2SeqTrainer` that takes token batches, sparse embedding gradients and a budget of minutes."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_model
from torch.utils.data import DataLoader
from transformers import Seq2SeqTrainer, Seq2SeqTrainingArguments
from transformers.trainer import SCHEDULER_NAME

from hf_crosslingual.training.progress import StderrProgress
from hf_crosslingual.training.recipe import RunArguments
from hf_langvec.modeling_langvec_ops import IGNORED_LABEL
from hf_langvec.nmt.training.batches import Batch, TokenBatches
from hf_langvec.nmt.training.optimizer import AdamWithSparseRows
from hf_langvec.nmt.training.schedule import BudgetCallback, BudgetSchedule
from hf_langvec.nmt.training.snapshots import SnapshotCallback


@dataclass
class LangVecTrainingArguments(RunArguments, Seq2SeqTrainingArguments):
    """The `training` section of a recipe: the usual arguments, of which `max_steps` is required, and four more."""

    max_minutes: float | None = field(default=None, metadata={"help": "Stop after this much wall time in all."})
    decay_share: float = field(default=0.0, metadata={"help": "Decay the learning rate over this last share."})
    sparse_learning_rate: float = field(default=0.1, metadata={"help": "Adagrad's rate, for sparse embeddings."})
    snapshots: int = field(default=0, metadata={"help": "Keep the encoder this many times over the run."})


class LangVecTrainer(Seq2SeqTrainer):
    """Train `LangVecForTranslation` or `LangVecForLanguageModeling` on `TokenBatches`."""

    args: LangVecTrainingArguments
    loss_is_scaled_for_ga = False

    def __init__(self, model: Any, args: LangVecTrainingArguments, train_dataset: TokenBatches, **kwargs: Any) -> None:
        sparse = [model.encoder.embed_tokens.weight] if model.config.sparse_embeddings else []
        dense = [parameter for parameter in model.parameters() if all(parameter is not row for row in sparse)]
        groups: list[dict[str, Any]] = [
            {"params": dense},
            {"params": sparse, "sparse": True, "lr": args.sparse_learning_rate},
        ]
        model.to(args.device)
        self._sparse_optimizer = optimizer = AdamWithSparseRows(
            groups, args.learning_rate, (args.adam_beta1, args.adam_beta2), args.adam_epsilon
        )
        self.schedule = BudgetSchedule(
            optimizer, args.get_warmup_steps(args.max_steps), args.decay_share, args.max_steps, args.max_minutes
        )
        super().__init__(model, args, train_dataset=train_dataset, optimizers=(optimizer, self.schedule), **kwargs)
        self.add_callback(BudgetCallback(self.schedule))
        StderrProgress(lambda state: self.schedule.progress).attach(self)
        if args.snapshots:
            self.add_callback(SnapshotCallback(self.schedule, args.snapshots))

    def train(self, resume_from_checkpoint: str | None = None, **kwargs: Any) -> Any:
        if resume_from_checkpoint:
            self.schedule.load_state_dict(torch.load(Path(resume_from_checkpoint, SCHEDULER_NAME), weights_only=True))
            if self.schedule.progress >= 1:  # Trainer would take one more step before it looked
                load_model(self.model, Path(resume_from_checkpoint, "model.safetensors"))
                return None
        torch.set_flush_denormal(True)  # a sharp softmax gives such numbers, and Intel processors crawl on them
        try:
            return super().train(resume_from_checkpoint, **kwargs)
        finally:
            torch.set_flush_denormal(False)

    def get_train_dataloader(self) -> DataLoader[Batch]:
        return self._batches_from(0)

    def get_resumed_dataloader(self, dataloader: DataLoader[Batch], num_batches: int) -> DataLoader[Batch]:
        return self._batches_from(num_batches)

    def _batches_from(self, done: int) -> DataLoader[Batch]:
        """Deal the batches out to the processes in turn, leaving out each one's first `done`."""
        processes, total = self.args.world_size, self.args.max_steps * self.args.gradient_accumulation_steps
        indices = range(done * processes + self.args.process_index, total * processes, processes)
        return DataLoader(self.train_dataset, batch_size=None, sampler=indices)

    def num_examples(self, dataloader: DataLoader[Batch]) -> int:
        return len(dataloader)

    def floating_point_ops(self, inputs: dict[str, Any]) -> int:
        """Trainer's estimate is for transformers, and walks all modules at every step."""
        return 0

    def training_step(self, model: torch.nn.Module, inputs: dict[str, Any], *args: Any, **kwargs: Any) -> torch.Tensor:
        self.schedule.verses += len(inputs["labels"])
        self.schedule.target_tokens += int((inputs["labels"] != IGNORED_LABEL).sum())
        loss = super().training_step(model, inputs, *args, **kwargs)
        if self.accelerator.sync_gradients:
            self._sparse_optimizer.take_sparse_gradients()
        return loss

    def log(self, logs: dict[str, float], start_time: float | None = None) -> None:
        super().log({**logs, **self.schedule.totals()}, start_time)
