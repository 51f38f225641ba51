"""One run of a recipe, for any model: check that its checkpoints are its own, train or resume, and save."""

import contextlib
import json
import logging
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Generic

import torch
from transformers import Trainer, TrainerCallback, set_seed

from ..atomic import atomic_directory, explained_write_errors
from ..cards import holds_card
from ..errors import InputError
from ..files import StrPath
from ..options import option
from ..outputs import check_output_folder
from .checkpoints import checkpoints_in, last_sound_checkpoint, read_state, weight_differences
from .fingerprint import Settings, settings_of
from .stored_settings import Recipe, changed_keys, is_among, nearest_recipes, users_keys, with_stored

logger = logging.getLogger(__name__)

# In Trainer's own state, so that no checkpoint is complete without its fingerprint.
_STATE_KEY = "RunFingerprint"
# Not every model writes these, and one that an earlier model left would be read as the new one's.
_MODEL_FILES = {
    *("model.safetensors", "adapter.safetensors", "tokenizer.json", "tokenizer_config.json", "training.json"),
    "audit_networks.npz",
}
_OTHER_FILES = ("config.json", "generation_config.json", "README.md", "sources.tsv", "english_tokenizer")


def check_model_folder(
    output: StrPath, model_types: Collection[str], inputs: Iterable[StrPath | None] = (), overwrite: bool = False
) -> None:
    """Refuse a folder in which the model would replace anything but an earlier one of these types, and its card."""

    def holds_model(folder: Path) -> bool:
        has_other_readme = (folder / "README.md").exists() and not holds_card(folder)
        return json.loads((folder / "config.json").read_bytes())["model_type"] in model_types and not has_other_readme

    check_output_folder(output, (*_MODEL_FILES, *_OTHER_FILES), holds_model, inputs, overwrite)


class _BudgetSpentError(Exception):
    """Ends a run that was resumed after its last step, where Trainer would take one more."""


class Run(TrainerCallback, Generic[Recipe]):
    """Call `check_data`, then `train`, then `saving`. Nothing is written before `train`.

    Train by `recipe`, which has the checkpoint's settings if one is resumed. `recipe_folder` has the packaged recipes.
    Checkpoints are kept in `output` if `keep_checkpoints`. Otherwise they lie beside it until the model is saved.
    """

    def __init__(
        self,
        recipe: Recipe,
        recipe_folder: Path,
        output: StrPath,
        resume: bool,
        overwrite: bool = False,
        keep_checkpoints: bool = False,
    ) -> None:
        self.output = Path(output)
        self.folder = self.output if keep_checkpoints else Path(f"{self.output.resolve()}.checkpoints")
        self.recipe, self.arguments = recipe, recipe.training_arguments(self.folder)
        self.checkpoint = last_sound_checkpoint(self.folder, self.arguments.world_size) if resume else None
        self.state = (self.checkpoint and read_state(self.checkpoint)) or {}
        self._saved = self.state.get("stateful_callbacks", {}).get(_STATE_KEY)
        if self.checkpoint:
            self._take_stored_settings(recipe_folder)
        settings = settings_of(self.recipe, self.arguments)
        self.fingerprint: dict[str, Any] = {"recipe": recipe.origin.packaged, "settings": settings, "data": {}}

        found = checkpoints_in(self.folder)
        self._stale = found[: found.index(self.checkpoint)] if self.checkpoint else found
        if found and not (resume or overwrite):
            raise InputError(
                f"{self.folder} holds an unfinished run. "
                f"{option('resume', True)} continues it, and {option('overwrite', True)} starts anew."
            )
        if resume and not self.checkpoint and (not keep_checkpoints or (self.output / "config.json").exists()):
            logger.warning("%s holds no checkpoint, so training starts from the beginning.", self.folder)
        if torch.cuda.device_count() > self.arguments.world_size == 1 and not self.arguments.use_cpu:
            logger.warning("Training on one GPU. To use them all, start it with `accelerate launch`.")
        set_seed(self.arguments.seed)

    def _take_stored_settings(self, recipe_folder: Path) -> None:
        """Refuse what the user has changed. In all else, the checkpoint's settings replace the recipe's."""
        current = settings_of(self.recipe, self.arguments)
        if self._saved:
            stored = self._saved["settings"]
        else:
            stored = current | self.recipe.settings_in_config(self._stored_config())
        if not (changed := changed_keys(stored, current)):
            return
        given = users_keys(self.recipe, recipe_folder)
        is_same_recipe = self._may_be_from(self.recipe.origin.packaged, stored, recipe_folder)
        refused = [key for key in changed if is_among(key, given) or not is_same_recipe]
        self.refuse([f"{key} was {stored.get(key)!r} and is now {current.get(key)!r}" for key in refused])
        self.recipe = with_stored(self.recipe, stored, changed)
        self.arguments = self.recipe.training_arguments(self.folder)
        values = (f"{key} is {stored[key]!r}" if key in stored else f"{key} has its default" for key in changed)
        logger.warning("%s goes on with its own settings, not the recipe's: %s.", self.checkpoint, "; ".join(values))

    def _may_be_from(self, packaged: str | None, stored: Settings, recipe_folder: Path) -> bool:
        if self._saved and "recipe" in self._saved:
            return bool(self._saved["recipe"] == packaged)
        return packaged is None or packaged in nearest_recipes(stored, recipe_folder)

    def _stored_config(self) -> dict[str, Any]:
        file = Path(str(self.checkpoint), "config.json")
        return json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}

    @property
    def is_main(self) -> bool:
        return self.arguments.process_index == 0

    @property
    def lacks_fingerprint(self) -> bool:
        """Whether the checkpoint to resume is from a release that recorded none."""
        return bool(self.checkpoint and not self._saved)

    def refuse(self, changes: list[str]) -> None:
        """Stop if there is any change from the checkpoint's run."""
        if changes:
            raise InputError(
                f"{self.checkpoint} is from another run: {'; '.join(changes)}. "
                "Resume with that run's recipe and data (its budget may be raised), or choose a new output folder."
            )

    def check_data(self, hashes: Mapping[str, str]) -> None:
        """`hashes` has a hash for each part of the data, under a plural name such as "the training pairs"."""
        self.fingerprint["data"] = dict(hashes)
        if self._saved:
            self.refuse([f"{name} differ" for name in hashes if self._saved["data"].get(name) != hashes[name]])

    def check_model(self, config: Any) -> None:
        """Of a checkpoint without a fingerprint, compare what it does record."""
        if not self.lacks_fingerprint:
            return
        saved, current = self._stored_config(), json.loads(config.to_json_string(use_diff=False))
        ignored = ("transformers_version", "architectures", "dtype", "auto_map", "custom_pipelines", "encoder_config")
        keys = sorted((saved.keys() & current.keys()).difference(ignored))
        self.refuse([f"it has another {key}" for key in keys if saved[key] != current[key]])
        if self.state["train_batch_size"] != self.arguments.train_batch_size:
            self.refuse([f"training.per_device_train_batch_size was {self.state['train_batch_size']}"])
        if 0 < self.arguments.max_steps < self.state["global_step"]:
            self.refuse([f"it has taken {self.state['global_step']} steps, more than training.max_steps"])
        if self.arguments.max_steps <= 0 and self.arguments.num_train_epochs < int(self.state["epoch"]):
            self.refuse([f"it has run {int(self.state['epoch'])} epochs, more than training.num_train_epochs"])

    def train(self, trainer: Trainer) -> None:
        """Train or resume, and leave the model without autocast, in evaluation mode."""
        model: Any = trainer.model
        if self.checkpoint:
            self.refuse(weight_differences(self.checkpoint, model))
            logger.info("Resuming from %s.", self.checkpoint)
        if self.lacks_fingerprint:
            logger.warning("%s has no fingerprint, so only you can tell that this is the same run.", self.checkpoint)
        trainer.add_callback(self)
        try:
            with explained_write_errors(self.folder), contextlib.suppress(_BudgetSpentError):
                trainer.train(resume_from_checkpoint=self.checkpoint and str(self.checkpoint))
        finally:
            if self.is_main:
                self._remove([path for path in checkpoints_in(self.folder) if read_state(path) is None])
        trainer.accelerator.unwrap_model(model, keep_fp32_wrapper=False).eval()
        if not all(weight.isfinite().all() for weight in model.parameters() if weight.requires_grad):
            raise InputError("Training diverged, so no model is saved. Start anew with a lower training.learning_rate.")

    @contextlib.contextmanager
    def saving(self) -> Iterator[Path]:
        """Yield a folder whose files move to the output together."""
        with atomic_directory(self.output) as folder:
            yield folder
            leftovers = _MODEL_FILES - {path.name for path in folder.iterdir()}
        for name in leftovers:
            (self.output / name).unlink(missing_ok=True)
        if self.folder != self.output:
            self._remove(checkpoints_in(self.folder))

    def _remove(self, checkpoints: list[Path]) -> None:
        for checkpoint in checkpoints:
            shutil.rmtree(checkpoint, ignore_errors=True)
        if self.folder.is_dir() and not any(self.folder.iterdir()):
            self.folder.rmdir()

    def on_train_begin(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        state.stateful_callbacks[_STATE_KEY] = self.fingerprint
        state.compute_steps(args, state.max_steps)  # or a resumed run would save and log as often as it did before

    def on_pre_optimizer_step(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        if state.global_step >= state.max_steps:
            raise _BudgetSpentError

    def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        """Broken checkpoints, and those of a replaced run, stay until this run writes one."""
        if control.should_save and self._stale:
            with args.main_process_first(local=False):
                if self.is_main:
                    self._remove(self._stale)
            self._stale = []

    on_epoch_end = on_step_end
