"""Every use of Keras's private API."""

from collections.abc import Callable
from typing import Any

import keras

from membridge._patch import Handler, Patch, find_private
from membridge.integrations.overrides import require

_NEEDS = ["_compute_loss", "_compile_loss", "_loss_tracker", "_call_has_training_arg"]
_NEEDS += ["_symbolic_build", "_flatten_layers"]


_losses = find_private("keras.src.losses.loss")
_trainer = find_private(f"keras.src.backend.{keras.backend.backend()}.trainer")


def check(model: Any) -> None:
    require("Keras", (model, _NEEDS), (_losses, ["reduce_weighted_values", "apply_mask"]))


def check_jax(model: Any) -> None:
    needs = ["_jax_state_synced", "_get_state_sharding_spec"]
    require("Keras", (model, needs), (_trainer, ["_build_multi_step_iterator_step"]))


def check_tensorflow(model: Any) -> None:
    require("Keras", (_trainer, ["concat"]))


def layers(model: Any) -> list[Any]:
    return model._flatten_layers()


def build(model: Any, data: Any) -> None:
    model._symbolic_build(data_batch=data)


def call(model: Any, x: Any, training: bool) -> Any:
    return model(x, training=training) if model._call_has_training_arg else model(x)


def compute_loss(model: Any, x: Any, y: Any, y_pred: Any, weight: Any, training: bool) -> Any:
    return model._compute_loss(x, y, y_pred, sample_weight=weight, training=training)


def loss_tracker(model: Any) -> Any:
    return model._loss_tracker


def output_loss_trackers(model: Any) -> list[Any]:
    return [] if model._compile_loss is None else model._compile_loss.metrics


def step_count(optimizer: Any) -> Any:
    """The variable that learning rate schedules follow."""
    return getattr(optimizer, "inner_optimizer", optimizer)._iterations


def patch_reductions(handler: Handler) -> Patch:
    """`handler(original, values, sample_weight=, mask=, reduction=, dtype=)` sees each loss."""
    return Patch(_losses, "reduce_weighted_values", handler)


def masked_weights(sample_weight: Any, mask: Any, reduction: str) -> Any:
    return _losses.apply_mask(sample_weight, mask, dtype="float32", reduction=reduction)


def tf_variable(variable: Any) -> Any:
    """What a Keras variable wraps, whatever scope is open."""
    return variable._value


def concat_on_tensorflow(parts: list[Any]) -> Any:
    return _trainer.concat(parts, axis=0)


def flat_call(graph: Any) -> Callable[[list[Any]], Any]:
    """Calls a concrete function with tensors that are known to suit it."""
    if not hasattr(graph, "_call_flat"):
        return lambda tensors: graph(*tensors)
    return lambda tensors: graph._call_flat(tensors, graph.captured_inputs)


def over_iterator_on_jax(
    step: Callable[..., Any], steps: int, concat: Callable[[list[Any]], Any] | None
) -> Callable[..., Any]:
    """`step(state, batch)` on each of the batches that Keras stacks for one execution."""
    return _trainer._build_multi_step_iterator_step(step, None, steps, concat is not None, concat)


def hand_back_on_jax(model: Any, state: dict[str, Any]) -> None:
    """Keras takes the values out of a model's variables while it runs. This puts `state` in."""
    model._jax_state, model._jax_state_synced = state, False
    model.state_sync()


def shardings_on_jax(model: Any) -> tuple[Any, ...]:
    """Of the trainable, non-trainable, optimizer and metric variables."""
    return model._get_state_sharding_spec()
