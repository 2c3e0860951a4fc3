"""The private names that a host limit relies on. tests/jax/test_private.py uses each."""

from typing import Any

from membridge.backend import Handler, Patch, find_private, unavailable
from membridge_jax.private import versions

_pxla, _bridge = find_private("jax._src.interpreters.pxla"), find_private("jax._src.xla_bridge")
_key = versions.jit_key("membridge_limit")


def recall_from_fast_path() -> None:
    """Make every thread's next call of each program come through Python, with no new compile."""
    _key.set_global(object())


def patch_runtime(on_run: Handler, on_fast_path: Handler, on_setup: Handler) -> list[Patch]:
    """`on_run(original, runner, ...)` runs each program that is dispatched from Python.

    `on_fast_path(original, executable, ...)` hands one to the C++ dispatcher, unless it returns
    None. `on_setup(original, ...)` opens the devices and starts their threads.
    """
    sites = [
        (getattr(_pxla, "ExecuteReplicated", None), "__call__", on_run),
        (_pxla, "MeshExecutableFastpathData", on_fast_path),
        (_bridge, "_init_backend", on_setup),
    ]
    if not all(owner and hasattr(owner, name) for owner, name, _ in sites):
        unavailable("Keeping JAX from aborting under a host limit")
        return []
    return [Patch(*site, every_thread=True) for site in sites]


def executable_of(runner: Any) -> Any:
    return runner.xla_executable
