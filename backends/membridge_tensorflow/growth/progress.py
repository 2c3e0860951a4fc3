"""Finding the steps of a script: session runs, `tf.function` calls and eager gradients."""

from collections.abc import Callable

import tensorflow as tf

from membridge.backend import Hook, Patch, followed_by
from membridge_tensorflow.private import growth as private


def hooks(tick: Callable[..., None]) -> list[Hook]:
    def if_eager(name: str) -> None:
        if tf.executing_eagerly():
            tick(name)

    run, gradient = (
        followed_by(lambda *_: tick("run")),
        followed_by(lambda *_: if_eager("gradient")),
    )
    return [
        Patch(private.session_class(), "run", run, every_thread=True),
        Patch(tf.GradientTape, "gradient", gradient, every_thread=True),
        *private.after_function_calls(if_eager),
    ]
