"""JAX's private API for the guard. tests/jax/test_private.py fails when it moves."""

import contextlib
import importlib
from contextlib import AbstractContextManager
from typing import Any

from membridge._patch import Handler, Patch


def _module(name: str) -> Any:
    try:
        return importlib.import_module(f"jax._src.{name}")
    except ImportError:
        return None


_bridge, _dispatch = _module("xla_bridge"), _module("dispatch")


def backends_are_initialized() -> bool:
    """Asking for devices before that would claim most of a GPU."""
    return getattr(_bridge, "backends_are_initialized", lambda: False)()


def patch_announcements(handler: Handler) -> AbstractContextManager[None]:
    """`handler(original, event, value)` runs as each stage of a compile begins."""
    if not hasattr(_dispatch, "record_scalar"):
        return contextlib.nullcontext()
    return Patch(_dispatch, "record_scalar", handler, every_thread=True)
