"""The Transformers `Trainer`. Its own `training_step` and `prediction_step` run on each slice."""

import functools
import math
from collections.abc import Mapping
from typing import Any

import torch

from membridge.integrations.attached import AttachedGuard, check_weight, is_slice, refuse
from membridge.integrations.effects import MERGE, Results, rules_by_name
from membridge.integrations.transformers import private
from membridge.integrations.transformers.effects import Effects

_IGNORED_LABEL = -100
_PREDICTED = ("loss", "logits", "labels")


def attach(trainer: Any, options: Mapping[str, Any]) -> AttachedGuard:
    private.check(trainer)
    _refuse_what_cannot_be_exact(trainer)
    rules, own_weight = rules_by_name(options), options.get("weight")

    def weight(batch: Any) -> Any:
        if own_weight is None:
            return _targets(trainer, batch, guard)
        # predict() may have none of the labels that the user's function reads.
        unlabelled = any(batch.get(name) is None for name in trainer.label_names)
        return (
            guard.rows(batch) if unlabelled and not torch.is_grad_enabled() else own_weight(batch)
        )

    check_weight(own_weight)
    guard: AttachedGuard = AttachedGuard({**options, "weight": weight, "merge": MERGE})
    guard.claim(trainer)
    steps = _Steps(trainer, guard, rules)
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
    def __init__(self, trainer: Any, guard: AttachedGuard, rules: Mapping[str, str]) -> None:
        self._trainer, self._guard, self._rules = trainer, guard, rules

    def training_step(
        self, original: Any, model: Any, inputs: Any, num_items_in_batch: Any = None
    ) -> Any:
        trainer = self._trainer
        # The step does both too, but a schedule-free optimizer moves the weights when it switches.
        model.train()
        if callable(getattr(trainer.optimizer, "train", None)):
            trainer.optimizer.train()

        def step(part: Any) -> Results:
            items = self._items_for(part, inputs, num_items_in_batch)
            return {"loss": original(model, part, items)}

        effects = Effects(trainer, self._guard, self._rules)
        results = effects.run("training", step, inputs, [model, trainer.accelerator.scaler])
        return self._skipped() if results is None else results["loss"]

    def prediction_step(
        self, original: Any, model: Any, inputs: Any, *args: Any, **kwargs: Any
    ) -> Any:
        items = private.count_items(self._trainer, inputs)

        def step(part: Any) -> Results:
            with private.counted_as(self._trainer, self._items_for(part, inputs, items)):
                return dict(zip(_PREDICTED, original(model, part, *args, **kwargs), strict=True))

        # Each is a stage of its own, since only one of them returns the logits.
        loss_only = args[0] if args else kwargs.get("prediction_loss_only")
        with torch.no_grad():
            stage: Any = "validation" if loss_only else "prediction"
            effects = Effects(self._trainer, self._guard, self._rules)
            results = effects.run(stage, step, inputs, [model], check=False) or {}
        return tuple(map(results.get, _PREDICTED))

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
