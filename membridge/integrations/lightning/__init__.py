"""Lightning's `Trainer`. Forward and backward are guarded inside the optimizer's closure."""

import functools
import inspect
from collections.abc import Mapping
from typing import Any

import torch

from membridge._errors import Skip
from membridge._guard.execution.attempt import running
from membridge.integrations.attached import AttachedGuard, refuse
from membridge.integrations.effects import MERGE, Results, Step, rules_by_name
from membridge.integrations.lightning import private
from membridge.integrations.lightning.effects import Effects
from membridge.integrations.overrides import Overrides
from membridge.integrations.replicas import broadcast_buffers
from membridge.integrations.stage import StageName, is_trial

_STAGES: dict[str, StageName] = {
    "training_step": "training",
    "validation_step": "validation",
    "test_step": "test",
    "predict_step": "prediction",
}
_HOOKS = {
    "fit": ("training_step", "validation_step"),
    "validate": ("validation_step",),
    "test": ("test_step",),
    "predict": ("predict_step",),
}
_OUTPUT = "output"


def attach(trainer: Any, options: Mapping[str, Any]) -> AttachedGuard:
    private.check(trainer)
    engines = {kind.__name__ for kind in type(trainer.strategy).__mro__}
    if engines & {"DeepSpeedStrategy", "XLAStrategy", "XLAFSDPStrategy", "SingleDeviceXLAStrategy"}:
        raise refuse(type(trainer.strategy).__name__)
    rules = rules_by_name(options)
    guard = AttachedGuard({**options, "merge": MERGE})
    guard.claim(trainer)
    guard.overrides.set(trainer, private.RUN, _Run(trainer, guard, rules))
    return guard


def _obstacle(model: Any, hook: str) -> str | None:
    """What keeps this step from being run more than once for a batch."""
    if hook == "training_step" and not model.automatic_optimization:
        return "manual optimization"
    draws = "dataloader_iter" in inspect.signature(getattr(model, hook)).parameters
    return f"{hook}(dataloader_iter)" if draws else None


class _Run:
    """Stands in for the trainer's run. It can be pickled, as "ddp_spawn" does with the trainer."""

    membridge_holds = ()

    def __init__(self, trainer: Any, guard: AttachedGuard, rules: Mapping[str, str]) -> None:
        self._trainer, self._guard, self._rules = trainer, guard, rules
        self._varying: dict[str, set[str]] = {}
        self._reported = guard.totals()
        self._buffers_may_differ = True
        self._obstacles: dict[StageName, str | None] = {}

    def __call__(self, model: Any, *args: Any, **kwargs: Any) -> Any:
        trainer, guard, strategy = self._trainer, self._guard, self._trainer.strategy
        self._obstacles = {stage: _obstacle(model, hook) for hook, stage in _STAGES.items()}
        for hook in _HOOKS[task := trainer.state.fn.value]:
            guard.forbid_slices(self._obstacles[_STAGES[hook]])
        guard.start_afresh()
        guard.stage("prediction", weight=None, reduction="mean")  # It has no loss.
        # The module refers to its trainer, whose loops lead to every loader and counter.
        parts = map(type, vars(trainer).values())
        machinery = tuple(kind for kind in parts if kind.__name__.endswith(("Loop", "Connector")))
        for hook in _HOOKS[task]:
            guard.stage(_STAGES[hook]).pass_over(machinery)
        self._buffers_may_differ = True
        with Overrides() as overrides, guard.looping(is_fit=task == "fit"):
            private.replace_closures(trainer, overrides, self._train)
            private.wrap_updates(trainer, overrides, functools.partial(guard.cover, "update"))
            move = functools.partial(guard.cover, "batch_to_device", strategy.batch_to_device)
            overrides.set(strategy, "batch_to_device", move)
            for hook, stage in _STAGES.items():
                if stage != "training" or not model.automatic_optimization:
                    step = functools.partial(self._step, stage, getattr(strategy, hook))
                    overrides.set(strategy, hook, step)
            return getattr(type(trainer), private.RUN)(trainer, model, *args, **kwargs)

    def _train(self, closure: private.Closure) -> tuple[Any, dict[str, Any]]:
        def step(batch: Any) -> Results | None:
            loss, extra = closure.forward(batch)
            if loss is None:
                return None
            if closure.backward is not None:
                try:
                    self._backward(closure, loss)
                except Skip:
                    # The guard raises its own Skip again, once the step has returned its loss.
                    if running.attempt is None or running.attempt.skip_reason is None:
                        raise
            return {"loss": loss.detach(), **extra}

        self._buffers_may_differ = True
        # Lightning clears gradients between forward and backward, which would lose earlier slices.
        if closure.zero_grad is not None:
            closure.zero_grad()
        plugin, module = self._trainer.precision_plugin, self._trainer.lightning_module
        with Overrides() as overrides:
            # on_after_backward is owed the gradients of the whole batch.
            overrides.set(plugin, "post_backward", lambda loss, module: loss.detach())
            results = self._run("training", step, closure.batch)
        if results is None:
            return None, {}
        if closure.backward is not None and not self._guard.latest.was_skipped:
            plugin.post_backward(results["loss"], module)
        return results.pop("loss"), results

    def _backward(self, closure: private.Closure, loss: Any) -> None:
        assert closure.backward is not None
        if not is_trial():
            return closure.backward(loss)
        # The check is hidden from on_before_backward, and from a loss scale that starts too high.
        plugin = self._trainer.precision_plugin
        plugin.backward(loss, self._trainer.lightning_module, closure.optimizer)

    def _step(self, stage: StageName, original: Any, batch: Any, *args: Any) -> Any:
        """An evaluation step, or a training step that does its own backward and update."""
        is_dict = False

        def step(part: Any) -> dict[str, Any]:
            nonlocal is_dict
            output = original(part, *args)
            is_dict = type(output) is dict and all(isinstance(key, str) for key in output)
            return output if is_dict else {_OUTPUT: output}

        if self._buffers_may_differ and stage != "training":
            broadcast_buffers(self._trainer.strategy.model)
        self._buffers_may_differ = stage == "training"
        results = self._run(stage, step, batch)
        return results if is_dict or results is None else results[_OUTPUT]

    def _run(self, stage: StageName, step: Step, batch: Any) -> Results | None:
        trainer, varying = self._trainer, self._varying.setdefault(stage, set())
        state = [trainer.strategy.model, getattr(trainer.precision_plugin, "scaler", None)]
        if (obstacle := self._obstacles[stage]) is not None:
            if stage == "training" and not trainer.lightning_module.automatic_optimization:
                state += trainer.optimizers
            results = self._guard.run_once(stage, obstacle, step, batch, state)
        else:
            effects = Effects(trainer.lightning_module, self._guard, self._rules, varying)
            results = effects.run(stage, step, batch, state)
        self._report()
        return results

    def _report(self) -> None:
        """Recoveries go to the loggers at once: `self.log` might drop them between its steps."""
        trainer, totals, before = self._trainer, self._guard.totals(), self._reported
        if totals == before:
            return
        self._reported = totals
        trainer.progress_bar_metrics.update(totals)
        tensors = {name: torch.tensor(float(count)) for name, count in totals.items()}
        trainer.callback_metrics.update(tensors)
        trainer.logged_metrics.update(tensors)
        routine = any(before.values()) and all(
            totals[name] == before[name] for name in ("membridge_ooms", "membridge_skipped")
        )
        every = trainer.log_every_n_steps
        if not routine or (trainer.training and every and (trainer.global_step + 1) % every == 0):
            for logger in trainer.loggers:
                logger.log_metrics(totals, step=trainer.global_step)
