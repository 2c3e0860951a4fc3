"""A device's streams, through torch's device-neutral API, so that all devices run these lines."""

import gc
import sys
from contextlib import AbstractContextManager
from typing import Any

import torch

from membridge_torch.private import devices as private


def has_streams(device: torch.device) -> bool:
    """Apple's GPU has none. It shares the host's memory, so moving a tensor there frees nothing."""
    return device.type not in ("cpu", "meta") and hasattr(getattr(torch, device.type, 0), "Stream")


def instances(kind: type) -> list[Any]:
    """This looks through all of Python's objects, so ask `sys.getrefcount(kind)` first."""
    return [each for each in gc.get_referrers(kind) if issubclass(type(each), kind)]


class Streams:
    """The streams that the program computes with on one device.

    Any of them may be using any tensor, so a move is ordered against them all.
    """

    def __init__(self, device: torch.device) -> None:
        self._device, self._api = device, getattr(torch, device.type)
        self._known: dict[int, torch.Stream] = {}
        self._most_references = 0

    def selected(self) -> AbstractContextManager[Any]:
        """Makes the device current for a block, in which its streams and events may be used.

        Outside such a block, each call on a stream ends by choosing the thread's own device again.
        That is GPU 0 on a new thread, which makes a context of 0.5 GB on another rank's GPU.
        """
        selecting: AbstractContextManager[Any] = self._api.device(self._device.index)
        return selecting

    def is_capturing(self) -> bool:
        """Is this thread capturing a CUDA graph? If so, nothing may be moved, timed or waited for.

        Otherwise the current stream is known from now on.
        """
        stream = private.current_stream(self._device.index)
        if number := stream.stream_id:  # The default stream cannot capture.
            with self.selected():
                if getattr(self._api, "is_current_stream_capturing", bool)():
                    return True
        if number not in self._known:
            self._add(stream)
        return False

    def current(self) -> torch.Stream:
        if (stream := private.current_stream(self._device.index)).stream_id not in self._known:
            self._add(stream)
        return stream

    def all(self) -> list[torch.Stream]:
        """Work on a stream may have been queued while no operator was followed."""
        if (references := sys.getrefcount(self._api.Stream)) > self._most_references:
            self._most_references = references
            for stream in instances(self._api.Stream):
                if stream.device == self._device and stream.stream_id not in self._known:
                    self._add(stream)
        self.current()
        return list(self._known.values())

    def outside_a_capture(self) -> list[torch.Stream]:
        """A graph cannot wait for work that was queued before its capture."""
        capturing = (
            private.current_stream(self._device.index).stream_id if self.is_capturing() else -1
        )
        return [stream for number, stream in list(self._known.items()) if number != capturing]

    def join(self) -> None:
        """Order each stream's later work after all the work that the others have queued."""
        if len(streams := self.all()) > 1:
            with self.selected():
                for other in streams[1:]:
                    streams[0].wait_stream(other)
                joined = streams[0].record_event()
                for other in streams[1:]:
                    other.wait_event(joined)

    def _add(self, stream: torch.Stream) -> None:
        """The stream has missed the waits for our earlier copies."""
        with self.selected():
            for other in list(self._known.values())[:1]:
                stream.wait_stream(other)
        self._known[stream.stream_id] = stream


class _ByDevice(dict[torch.device, Streams | None]):
    def __missing__(self, device: torch.device) -> Streams | None:
        if not has_streams(device):
            return self.setdefault(device, None)
        if device.index is None:
            return self[torch.device(device.type, getattr(torch, device.type).current_device())]
        return self.setdefault(device, Streams(device))


STREAMS = _ByDevice()
"""None for a device that has no streams."""
