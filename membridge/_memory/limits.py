"""`limit`: a cap that turns the kernel's "Killed" into an error that can be caught."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Self

from membridge._errors import UsageError
from membridge._memory import heap, host
from membridge._memory.protocol import Reading, Undo, backends
from membridge._memory.readings import release_caches
from membridge._sizes import Size, format_size, parse_size

_AUTO_SHARE = 0.95  # The rest is for the kernel's own pages and for mapped libraries.
_ROOM_AFTER_COMPILE, _ROOM_WHILE_PLUGGING = 32_000_000, 4_000_000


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
        return lambda now: now.used + int((now.free or 0) * _AUTO_SHARE)
    total = parse_size(size, "limit")

    def fixed(now: Reading) -> int:
        if total <= now.used:
            raise UsageError(
                f"Cannot limit memory to {format_size(total)}: {format_size(now.used)} is already "
                "in use. Give a larger limit, or use headroom=."
            )
        return total

    return fixed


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
    if not host.is_linux():
        raise UsageError(
            "Cannot limit host memory on this system: only Linux enforces a data limit. "
            "A limit with device= still works."
        )
    with ExitStack() as undo:
        for backend in backends():
            undo.enter_context(backend.around_compiles(_host_caps.room))
        release_caches()
        now = host.reading()
        size = choose(now)
        # Frameworks reserve far more address space than they touch. That slack is not charged.
        undo.callback(_host_caps.add(host.data_size() + size - now.used))
        return Limit(size, undo.pop_all())


class _HostCaps:
    """The process's data limit: that of the newest cap, and none of ours during a compile."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._caps: dict[object, int] = {}
        self._outside = (0, 0)
        self._compiles = 0

    def add(self, cap: int) -> Undo:
        import resource

        token = object()
        with self._lock:
            if not self._caps:
                self._outside = resource.getrlimit(resource.RLIMIT_DATA)
                heap.tune(capped=True)
            # With no room for new mappings, malloc also turns to the holes in its other arenas.
            self._caps[token] = host.data_size() + _ROOM_WHILE_PLUGGING
            self._apply()
            unplug = heap.plug_holes()
            self._caps[token] = cap
            self._apply()
        return lambda: self._remove(token, unplug)

    def _remove(self, token: object, unplug: Undo) -> None:
        with self._lock:
            unplug()
            del self._caps[token]
            self._apply()
            if not self._caps:
                heap.tune(capped=False)

    @contextmanager
    def room(self) -> Iterator[None]:
        """Compilers abort the process when an allocation fails, so they run without the cap."""
        with self._lock:
            self._compiles += 1
            self._apply()
        data, used = host.data_size(), host.used()
        try:
            yield
        finally:
            heap.trim()
            data_now, grown = host.data_size(), max(0, host.used() - used)
            with self._lock:
                self._compiles -= 1
                if not self._compiles:
                    for token, cap in self._caps.items():
                        room = cap - data
                        kept = max(room - grown, min(room, _ROOM_AFTER_COMPILE))
                        self._caps[token] = max(cap, data_now + kept)
                self._apply()

    def _apply(self) -> None:
        import resource

        soft, hard = self._outside
        if self._caps and not self._compiles:
            soft = next(reversed(self._caps.values()))
            soft = soft if hard == resource.RLIM_INFINITY else min(soft, hard)
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))


_host_caps = _HostCaps()
