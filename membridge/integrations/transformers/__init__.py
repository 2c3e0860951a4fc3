"""The Transformers `Trainer`. Its own `training_step` and `prediction_step` are what is guarded."""

import functools
import math
from collections.abc import Mapping
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.optimizer import AcceleratedOptimizer

from membridge._patch import Patch
from membridge.integrations.attached import AttachedGuard, check_weight, refuse
from membridge.integrations.effects import MERGE, Results, Step, rules_by_name
from membridge.integrations.stage import StageName, as_divisor, is_slice
from membridge.integrations.transformers import private
from membridge.integrations.transformers.effects import Effects

_IGNORED_LABEL = -100
_OWN_ENGINES = ("DEEPSPEED", "MEGATRON_LM", "XLA")
_PREDICTED = ("loss", "logits", "labels")


def attach(trainer: Any, options: Mapping[str, Any]) -> AttachedGuard:
    private.check(trainer)
    if (engine := trainer.accelerator.distributed_type.value) in _OWN_ENGINES:
        raise refuse(engine)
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
    guard.forbid_slices(_obstacle(trainer))
    guard.claim(trainer)
    steps = _Steps(trainer, guard, rules)
    for name in ("train", "evaluation_loop", "training_step", "prediction_step", "log"):
        method = functools.partial(getattr(steps, name), original := getattr(trainer, name))
        guard.overrides.set(trainer, name, functools.update_wrapper(method, original))
    return guard


def _obstacle(trainer: Any) -> str | None:
    """What keeps a step from being run more than once for a batch."""
    args = trainer.args
    optimizer = getattr(args.optim, "value", args.optim)
    parallelism = getattr(trainer.accelerator, "parallelism_config", None)
    if "lomo" in optimizer or optimizer.endswith("layerwise"):
        return f"optim={optimizer!r}, which updates weights during backward"
    if args.n_gpu > 1:
        return f"DataParallel over {args.n_gpu} GPUs"
    if any(getattr(parallelism, name, False) for name in ("cp_enabled", "sp_enabled")):
        return "context or sequence parallelism"
    return None


def _other_modules(trainer: Any) -> list[torch.nn.Module]:
    """What a subclass keeps beside its model: a teacher, a reference model, losses with weights."""
    values = [x for x in vars(trainer).values() if x is not trainer.model_wrapped]
    values += [x for value in values if type(value) is dict for x in value.values()]
    return [x for x in values if isinstance(x, torch.nn.Module) and x is not trainer.model]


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
        self._moves = private.patch_moves(functools.partial(guard.cover, "send_to_device"))

    def train(self, original: Any, *args: Any, **kwargs: Any) -> Any:
        guard = self._guard
        guard.start_afresh()
        with (
            guard.looping(is_fit=True),
            self._moves,
            Patch(Accelerator, "clip_grad_norm_", functools.partial(guard.cover, "clipping")),
            Patch(AcceleratedOptimizer, "step", functools.partial(guard.cover, "update")),
        ):
            return original(*args, **kwargs)

    def evaluation_loop(self, original: Any, *args: Any, **kwargs: Any) -> Any:
        with self._guard.looping(is_fit=False), self._moves:
            return original(*args, **kwargs)

    def _run(self, stage: StageName, step: Step, inputs: Any, model: Any) -> Results | None:
        trainer = self._trainer
        state = [model, trainer.accelerator.scaler, *_other_modules(trainer)]
        if (obstacle := _obstacle(trainer)) is not None:
            return self._guard.run_once(stage, obstacle, step, inputs, state)
        return Effects(trainer, self._guard, self._rules).run(stage, step, inputs, state)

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

        results = self._run("training", step, inputs, model)
        if results is None or self._guard.latest.was_skipped:
            return self._skipped()
        return results["loss"]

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
            results = self._run("validation" if loss_only else "prediction", step, inputs, model)
        return tuple(map((results or {}).get, _PREDICTED))

    def _items_for(self, part: Any, batch: Any, items: Any) -> Any:
        """A slice's part of the count that a summed loss is divided by.

        That makes the loss a mean over the slice, as it is in the many models and `compute_loss`
        methods that accept the count and ignore it. So one rule is exact for both kinds.
        """
        options = self._guard.options
        if items is None or not is_slice() or options.get("reduction") == "sum":
            return items

        def count() -> Any:
            whole = float(options["weight"](batch))
            return items * (float(options["weight"](part)) / whole if whole else 1.0)

        return as_divisor(count, part)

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
