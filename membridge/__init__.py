"""Keeps PyTorch, TensorFlow and JAX training inside its memory, without changing what it learns."""

from importlib import import_module
from typing import TYPE_CHECKING

from membridge._errors import (
    Error,
    GraphGrowthError,
    GraphGrowthWarning,
    GuardWarning,
    InexactSplit,
    LeakWarning,
    OutOfMemory,
    ResumeWarning,
    Skip,
    UsageError,
)

if TYPE_CHECKING:
    from membridge._checkpoint import Session, load, save
    from membridge._data import Store, batches, from_numpy, one_hot, pad, rebatch, to_numpy
    from membridge._estimate import estimate
    from membridge._growth import finalize, watch
    from membridge._guard import Guard, guard
    from membridge._memory import is_oom, limit, release, usage
    from membridge._paging.protect import protect
    from membridge.integrations import attach

__version__ = "0.1.0"

__all__ = [
    "Error",
    "GraphGrowthError",
    "GraphGrowthWarning",
    "Guard",
    "GuardWarning",
    "InexactSplit",
    "LeakWarning",
    "OutOfMemory",
    "ResumeWarning",
    "Session",
    "Skip",
    "Store",
    "UsageError",
    "attach",
    "batches",
    "estimate",
    "finalize",
    "from_numpy",
    "guard",
    "is_oom",
    "limit",
    "load",
    "one_hot",
    "pad",
    "protect",
    "rebatch",
    "release",
    "save",
    "to_numpy",
    "usage",
    "watch",
]

# Each concept is imported when it is first used, which keeps `import membridge` quick.
_CONCEPTS = {
    "_checkpoint": ("Session", "load", "save"),
    "_data": ("Store", "batches", "from_numpy", "one_hot", "pad", "rebatch", "to_numpy"),
    "_estimate": ("estimate",),
    "_growth": ("finalize", "watch"),
    "_guard": ("Guard", "guard"),
    "_memory": ("is_oom", "limit", "release", "usage"),
    "_paging.protect": ("protect",),
    "integrations": ("attach",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for concept, names in _CONCEPTS.items():
            if name in names:
                globals()[name] = getattr(import_module(f"membridge.{concept}"), name)
                return globals()[name]
        raise AttributeError(f"module 'membridge' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
