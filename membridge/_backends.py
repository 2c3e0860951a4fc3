"""Finding the backends of the frameworks that the user has imported.

A backend is a package with one module for each concern ("arrays", "memory", ...). Each module
follows the protocol that the core declares for that concern, and any of them may be left out.
"""

import contextlib
import functools
import importlib
import importlib.util
import sys
from pathlib import Path
from typing import Any

from membridge._errors import UsageError

ENTRY_POINTS = "membridge.backends"
# Keras is asked first, since its layers are also modules of the engine that it runs on.
BUILT_IN = {name: f"membridge_{name}" for name in ("keras", "torch", "tensorflow", "jax")}
_PLACES = {
    "steps": "guard.steps",
    "layers": "guard.layers",
    "paging": "paging.pager",
    "growth": "growth.builds",
    "holdings": "growth.holdings",
    "progress": "growth.progress",
    "checkpoint": "checkpoint.objects",
    "reset": "checkpoint.reset",
    "estimate": "estimate.footprint",
}
"""The built-in backends are large, so they keep these modules in folders."""
_OPTIONAL: dict[str, dict[str, Any]] = {
    "arrays": {
        "opener": None,
        "key_kind": None,
        "is_gone": False,
        "stamp": None,
        "save": None,
        "summary": None,
    },
    "steps": {"wrapped": (), "mode": None, "can_spill": False, "group": None, "norms": ()}
    | {"callbacks": (), "runs_eagerly": False}
    | dict.fromkeys(("record", "vary_draws", "correct_means"), contextlib.nullcontext()),
    "holdings": {"details": None, "after_gradient": None},
    "memory": {"release": None, "repair": None},
    "checkpoint": {"is_state": False, "generators": {}},
    "convert": {"draw_seed": None},
    "reset": {"close": None, "ranks": None},
    "estimate": {"save_globals": None},
}
"""The functions that a module may leave out, and what each then answers."""


@functools.cache
def _packages() -> dict[str, str]:
    """The name that each framework is imported by, and its backend's package."""
    from importlib.metadata import entry_points

    return BUILT_IN | {point.name: point.module for point in entry_points(group=ENTRY_POINTS)}


def known() -> tuple[str, ...]:
    """Every framework that has a backend, imported or not."""
    return tuple(_packages())


def imported() -> tuple[str, ...]:
    """The frameworks that the user has finished importing."""
    return tuple(name for name in _packages() if _is_ready(sys.modules.get(name)))


def _is_ready(module: Any) -> bool:
    spec = getattr(module, "__spec__", None)
    return module is not None and not getattr(spec, "_initializing", False)


_parts: dict[str, tuple[tuple[Any, ...], set[str]]] = {}
"""For each concern: its modules, and the frameworks whose import would add to them."""


def parts(concern: str) -> tuple[Any, ...]:
    """The module for `concern` from the backend of each imported framework."""
    found = _parts.get(concern)
    if found is None or not sys.modules.keys().isdisjoint(found[1]):
        ready = imported()
        modules = tuple(module for name in ready if (module := part(name, concern)) is not None)
        found = _parts[concern] = modules, {*known()} - {*ready}
    return found[0]


@functools.cache
def part(framework: str, concern: str) -> Any:
    """One backend's module for `concern`, or None if it has none. This imports the framework."""
    if framework not in _packages():
        raise UsageError(f"There is no backend {framework!r}. Choose from {', '.join(known())}.")
    package = _packages()[framework]
    if package not in sys.modules and importlib.util.find_spec(package) is None:
        _load_from_checkout(package)
    name = f"{package}.{_PLACES.get(concern, concern) if framework in BUILT_IN else concern}"
    exists = all(map(importlib.util.find_spec, (name.rpartition(".")[0], name)))
    return complete(importlib.import_module(name), concern) if exists else None


def complete(module: Any, concern: str) -> Any:
    """Give `module` the optional functions that it has left out."""
    for name, answer in _OPTIONAL.get(concern, {}).items():
        vars(module).setdefault(name, lambda *_, answer=answer: answer)
    return module


def _load_from_checkout(package: str) -> None:
    source = Path(__file__).parent.parent / "backends" / package / "__init__.py"
    spec = importlib.util.spec_from_file_location(package, source)
    if spec is None or spec.loader is None or not source.exists():
        raise UsageError(f"The backend package {package!r} is not installed.")
    sys.modules[package] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
