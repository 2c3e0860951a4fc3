"""`limit`: a cap that turns the kernel's "Killed" into an error that can be caught."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.machinery import ExtensionFileLoader
from typing import Any, Self

from membridge._errors import UsageError
from membridge._imports import AroundImports
from membridge._memory import host, process
from membridge._memory.data_limit import host_caps
from membridge._memory.protocol import Reading, backends
from membridge._memory.readings import release_caches
from membridge._patch import Patch
from membridge._sizes import Size, format_size, parse_size

_AUTO_SHARE = 0.95  # The rest is for the kernel's own pages and for mapped libraries.


def _load(original: Callable[..., Any], *arguments: Any) -> Any:
    """A native library reserves its pools and starts its threads as it loads, or else aborts."""
    with host_caps.uncapped():
        return original(*arguments)


_LOADING = [
    Patch(ExtensionFileLoader, name, _load, every_thread=True)
    for name in ("create_module", "exec_module")
]


class Limit:
    """A cap in force. Leaving its `with` block, or `lift()`, puts back what was there before."""

    def __init__(self, size: int, undo: ExitStack) -> None:
        self.bytes = size
        self._undo = undo
        _in_force.add(self)

    def lift(self) -> None:
        _in_force.discard(self)
        self._undo.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.lift()

    def __repr__(self) -> str:
        return f"<membridge limit of {format_size(self.bytes)}>"


# `limit(...)` as a statement drops its result, and the cap must outlive that.
_in_force: set[Limit] = set()


def limit(size: Size | None = None, *, headroom: Size | None = None, device: Any = None) -> Limit:
    """Cap this process's memory from now on, or for a `with` block.

    `limit("8GB")` caps the total, `limit(headroom="200MB")` allows that much on top of what is
    in use, and `limit("auto")` stays under the container's limit, or else the machine's memory.
    The cap is on host memory, or on a `device` such as "cuda:0". One that cannot be applied raises
    `UsageError`.
    """
    choose = _size_rule(size, headroom)
    kind, index = _parse_device(device)
    return _cap_host(choose) if kind == "cpu" else _cap_device(kind, index, choose)


def _size_rule(size: Size | None, headroom: Size | None) -> Callable[[Reading], int]:
    if headroom is not None and size is None:
        extra = parse_size(headroom, "headroom")
        return lambda now: now.used + extra
    if size is None or headroom is not None:
        raise UsageError('limit() takes one of a size ("8GB" or "auto") and headroom="200MB".')
    if size == "auto":
        return _most_of_what_is_free
    total = parse_size(size, "limit")

    def fixed(now: Reading) -> int:
        if total <= now.used:
            raise UsageError(
                f"Cannot limit memory to {format_size(total)}: {format_size(now.used)} is already "
                "in use. Give a larger limit, or use headroom=."
            )
        return total

    return fixed


def _most_of_what_is_free(now: Reading) -> int:
    if now.free is None:
        raise UsageError(
            'limit("auto") cannot read how much of the GPU is free. Install nvidia-ml-py, or give '
            'a size such as "8GB".'
        )
    return now.used + int(now.free * _AUTO_SHARE)


def _parse_device(device: Any) -> tuple[str, int]:
    text = "cpu" if device is None else str(device).lower()
    match = re.fullmatch(r"/?(?:device:)?([a-z]+)(?:[:_](\d+))?", text)
    if match is None:
        raise UsageError(f'device must be a name such as "cuda:0", "mps" or "cpu", not {device!r}.')
    return {"gpu": "cuda", "host": "cpu"}.get(match[1], match[1]), int(match[2] or 0)


def _cap_device(kind: str, index: int, choose: Callable[[Reading], int]) -> Limit:
    chosen: list[int] = []

    def record(now: Reading) -> int:
        chosen.append(choose(now))
        return chosen[-1]

    with ExitStack() as undo:
        for backend in backends():
            if (lift := backend.cap(kind, index, record)) is not None:
                undo.callback(lift)
        if not chosen:
            raise UsageError(
                f"Cannot limit {kind}:{index}: no imported framework has that device. "
                "Import the framework first, and check that it sees the device."
            )
        return Limit(min(chosen), undo.pop_all())


def _cap_host(choose: Callable[[Reading], int]) -> Limit:
    if not process.is_linux():
        raise UsageError(
            "Cannot limit host memory on this system: only Linux enforces a data limit. "
            "A limit with device= still works."
        )
    with ExitStack() as undo:
        hooks = undo.enter_context(_Hooks())
        hooks.enter_new()
        release_caches()
        size, remove = host_caps.add(lambda: choose(host.reading()))
        undo.callback(remove)
        for block in _LOADING:
            undo.enter_context(block)
        undo.enter_context(AroundImports(hooks.importing, "memory"))
        return Limit(size, undo.pop_all())


class _Hooks(ExitStack):
    """What keeps each framework alive under a host limit, whenever that framework is imported."""

    def __init__(self) -> None:
        super().__init__()
        self._entered = set[tuple[object, ...]]()

    def enter_new(self) -> None:
        for backend in backends():
            loaded = (name for name in getattr(backend, "LATE_IMPORTS", ()) if name in sys.modules)
            if (key := (backend, *loaded)) not in self._entered:
                self._entered.add(key)
                self.enter_context(backend.around_compiles(host_caps.compiling))

    @contextmanager
    def importing(self) -> Iterator[None]:
        with host_caps.lifted():
            yield
            self.enter_new()
        try:
            host_caps.check()
        except MemoryError as error:
            raise UsageError(f"{error} The imports alone need a larger limit.") from None
