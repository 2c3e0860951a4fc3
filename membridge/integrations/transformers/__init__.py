"""The Transformers `Trainer`. Its own `training_step` and `prediction_step` run on each slice."""

import functools
import math
from collections.abc import Mapping
from typing import Any

import torch

from membridge.integrations.attached import AttachedGuard, is_slice, refuse
from membridge.integrations.transformers import private

_IGNORED_LABEL = -100


def attach(trainer: Any, options: Mapping[str, Any]) -> AttachedGuard:
    private.check(trainer)
    _refuse_what_cannot_be_exact(trainer)
    weight = options.get("weight") or (lambda batch: _targets(trainer, batch, guard))
    guard: AttachedGuard = AttachedGuard({**options, "weight": weight, "merge": None})
    guard.options["merge"] = options.get("merge")  # A training step returns only its loss.
    guard.claim(trainer)
    steps = _Steps(trainer, guard)
    for name in ("training_step", "prediction_step", "log"):
        method = functools.partial(getattr(steps, name), original := getattr(trainer, name))
        guard.overrides.set(trainer, name, functools.update_wrapper(method, original))
    return guard


def _refuse_what_cannot_be_exact(trainer: Any) -> None:
    args, engine = trainer.args, trainer.accelerator.distributed_type.value
    optimizer = getattr(args.optim, "value", args.optim)
    parallelism = getattr(trainer.accelerator, "parallelism_config", None)
    if engine in ("DEEPSPEED", "MEGATRON_LM", "XLA"):
        raise refuse(engine, "it runs backward and the update itself. Use DDP or FSDP")
    if "lomo" in optimizer or optimizer.endswith("layerwise"):
        raise refuse(f"optim={optimizer!r}", "it updates weights during each slice's backward")
    if args.auto_find_batch_size:
        raise refuse("auto_find_batch_size", "it restarts with another batch size. Turn it off")
    if args.n_gpu > 1:
        raise refuse(
            f"DataParallel over {args.n_gpu} GPUs",
            "each slice would be divided among them differently. Start the script with torchrun",
        )
    if any(getattr(parallelism, name, False) for name in ("cp_enabled", "sp_enabled")):
        raise refuse("context or sequence parallelism", "its processes share every forward pass")


def _targets(trainer: Any, batch: Any, guard: AttachedGuard) -> int:
    """What the loss is a mean over: the labels that are not masked, or else the rows."""
    labels = batch.get("shift_labels", batch.get("labels"))
    if not isinstance(labels, torch.Tensor) or not labels.ndim:
        return guard.rows(batch)
    if labels.ndim > 1 and "shift_labels" not in batch and _predicts_the_next_token(trainer):
        labels = labels[..., 1:]
    return int(labels.ne(_IGNORED_LABEL).sum())


def _predicts_the_next_token(trainer: Any) -> bool:
    """The trainer's own answer is no for GPT-2, and others that name no type of loss."""
    model = trainer.model
    generates = hasattr(model, "can_generate") and model.can_generate()
    return private.shifts_labels(trainer) or (
        generates and not getattr(model.config, "is_encoder_decoder", False)
    )


class _Steps:
    def __init__(self, trainer: Any, guard: AttachedGuard) -> None:
        self._trainer, self._guard = trainer, guard

    def training_step(
        self, original: Any, model: Any, inputs: Any, num_items_in_batch: Any = None
    ) -> Any:
        trainer = self._trainer
        # The step does both too, but a schedule-free optimizer moves the weights when it switches.
        model.train()
        if callable(getattr(trainer.optimizer, "train", None)):
            trainer.optimizer.train()

        def step(part: Any) -> Any:
            return original(model, part, self._items_for(part, inputs, num_items_in_batch))

        loss = self._guard.run("training", step, inputs, [model, trainer.accelerator.scaler])
        return self._skipped() if loss is None else loss

    def prediction_step(
        self, original: Any, model: Any, inputs: Any, *args: Any, **kwargs: Any
    ) -> Any:
        items = private.count_items(self._trainer, inputs)

        def step(part: Any) -> Any:
            with private.counted_as(self._trainer, self._items_for(part, inputs, items)):
                return original(model, part, *args, **kwargs)

        # Each is a stage of its own, since only one of them returns the logits.
        loss_only = args[0] if args else kwargs.get("prediction_loss_only")
        with torch.no_grad():
            stage: Any = "validation" if loss_only else "prediction"
            outputs = self._guard.run(stage, step, inputs, [model], check=False)
        return (None, None, None) if outputs is None else outputs

    def _items_for(self, part: Any, batch: Any, items: Any) -> Any:
        """A slice's part of the count that a summed loss is divided by.

        That makes the loss a mean over the slice, as it is in the many models and `compute_loss`
        methods that accept the count and ignore it. So one rule is exact for both kinds.
        """
        options = self._guard.options
        if items is None or not is_slice() or options.get("reduction") == "sum":
            return items
        if whole := float(options["weight"](batch)):
            return items * (float(options["weight"](part)) / whole)
        return items

    def _skipped(self) -> Any:
        """To the trainer, a skipped batch is one whose loss was NaN and did no harm."""
        trainer, accelerator = self._trainer, self._trainer.accelerator
        if accelerator.scaler is not None and accelerator.sync_gradients:
            weights = [p for group in trainer.optimizer.param_groups for p in group["params"]]
            # A loss scaler refuses a step with no gradients, and skips one that overflowed.
            if all(p.grad is None for p in weights):
                smallest = min((p for p in weights if p.requires_grad), key=torch.numel)
                smallest.grad = accelerator.scaler.scale(torch.full_like(smallest, math.inf))
        return torch.tensor(math.nan, device=trainer.args.device)

    def log(self, original: Any, logs: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if any((totals := self._guard.totals()).values()):
            logs.update(totals)
        return original(logs, *args, **kwargs)
