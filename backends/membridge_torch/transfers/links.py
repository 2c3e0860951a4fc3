"""Copies between one device and the host, with a stream for each direction.

The host only queues work, and events order it:

1. A copy starts after all that the program's streams have queued before it, and after any earlier
   copy of the same host memory.
2. `Transfer.wait` makes those streams wait for the copy. Only then may they use the target, or
   the allocator have the device's memory back, since it reuses a freed block at once.
3. Host memory is not reused before its copies have been waited for, so by rules 1 and 2 its next
   owner comes after them.
"""

import ctypes
import functools
import threading
from typing import Any

import numpy as np
import torch

from membridge.backend import PinnedPool
from membridge_torch.private import devices as private
from membridge_torch.private.paging import unseen
from membridge_torch.transfers.streams import STREAMS, Streams, has_streams

_links: dict[torch.device, "Link"] = {}
_lock = threading.Lock()


class Transfer:
    """A queued copy. If it is dropped with no `wait`, the streams wait then."""

    def __init__(self, streams: Streams, done: torch.Event, host: Any) -> None:
        self._streams, self._done, self._host = streams, done, host

    def wait(self) -> None:
        """Order the program's later work after the copy. The host does not wait."""
        if self._host is not None:
            with self._streams.selected():
                for stream in self._streams.outside_a_capture():
                    stream.wait_event(self._done)
            self._host = None

    __del__ = wait


class Link:
    """Any thread may use it."""

    def __init__(self, device: torch.device) -> None:
        streams = STREAMS[device]
        assert streams is not None
        self.device, self.streams, self.pool = device, streams, PinnedPool(self._pin)
        with streams.selected():
            self._out, self._back = torch.Stream(device), torch.Stream(device)

    def host_storage(self, nbytes: int) -> Any:
        """A storage on this device that lies in pinned memory. `SpillError` if the host is full.

        The memory is its own for as long as this very storage lives.
        """
        part = self.pool.take(nbytes)
        self.streams.join()  # A kernel on another stream may still use this space.
        storage = private.borrowed(part.ctypes.data, nbytes, self.device)
        storage.pinned, storage.last_copy = part, None
        return storage

    def copy(self, target: Any, source: Any) -> Transfer:
        """Queue a copy between the device's memory and a storage that came from `host_storage`."""
        is_out, size = hasattr(target, "pinned"), source.nbytes()
        if is_out == hasattr(source, "pinned") or target.nbytes() != size:
            raise ValueError("A copy needs two storages of one size, of which one is on the host.")
        host, other, side = (target, source, self._out) if is_out else (source, target, self._back)
        with unseen(), self.streams.selected():
            # The copy goes through a storage of its own, so that no `WriteWatch` notices it.
            near = torch.empty(0, dtype=torch.uint8, device=self.device)
            near.set_(private.borrowed(private.address(other), size, self.device))
            far, current = torch.frombuffer(host.pinned, dtype=torch.uint8), self.streams.current()
            for stream in self.streams.all():
                side.wait_stream(stream)
            if host.last_copy is not None:
                side.wait_event(host.last_copy)
            torch.accelerator.set_stream(side)
            try:
                (far if is_out else near).copy_(near if is_out else far, non_blocking=True)
            finally:
                torch.accelerator.set_stream(current)
            host.last_copy = side.record_event()
        return Transfer(self.streams, host.last_copy, host)

    def release(self) -> None:
        """Unpin the buffers that hold nothing. If there are any, this waits for the device."""
        if not self.streams.is_capturing() and (unused := self.pool.release()):
            with self.streams.selected():
                torch.accelerator.synchronize(self.device.index)
                unused.clear()
                private.empty_host_cache()

    def _pin(self, size: int) -> Any:
        with unseen(), self.streams.selected():
            buffer = torch.empty(size, dtype=torch.uint8, device="cpu", pin_memory=True)
            address = private.address(buffer.untyped_storage())
        memory: Any = (ctypes.c_uint8 * size).from_address(address)
        memory.owner = buffer  # `Tensor.numpy` would do, but the pager watches that call.
        return np.frombuffer(memory, np.uint8)


@functools.cache
def has_link(device: torch.device) -> bool:
    return has_streams(device) and private.is_available()


def link(device: torch.device) -> Link:
    """The one link of a device."""
    if device.index is None:
        device = torch.device(device.type, getattr(torch, device.type).current_device())
    if device not in _links:
        with _lock:
            if device not in _links:
                _links[device] = Link(device)
    return _links[device]


def release() -> None:
    for each in list(_links.values()):
        each.release()
