"""Finding the steps of a script: jitted calls and eager gradients. JAX has no update to see."""

from collections.abc import Callable
from typing import Any

from membridge.backend import Hook
from membridge_jax.growth.builds import innermost
from membridge_jax.private import growth as private

# Most of `jax.numpy` is jitted too, as are the pieces of an eager gradient, layer or update.
_PARTS_OF_A_STEP = ("jax.", "jaxlib.", "optax.", "flax.linen.", "flax.core.")


def hooks(tick: Callable[..., None]) -> list[Hook]:
    def after_call(function: Any) -> None:
        function = function if hasattr(function, "__name__") else innermost(function)
        if not str(getattr(function, "__module__", "")).startswith(_PARTS_OF_A_STEP):
            tick(getattr(function, "__name__", None))

    return [
        private.after_jit_calls(after_call),
        private.after_eager_gradients(lambda: tick("grad")),
    ]
