"""Keeping still what a CUDA graph may have captured, since its replays use the old addresses.

A capture may have happened while no operator was followed, and its raw kernels show none. So while
any graph exists, only those tensors move that have been made since the last chance of a capture.
"""

import sys

import torch

from membridge_torch import transfers


class _Graphs:
    epoch = 0
    """It grows whenever a graph may have been captured."""

    def __init__(self) -> None:
        self._seen: dict[type, tuple[int, bool]] = {}

    def may_hold(self, device: torch.device, born: int) -> bool:
        """Might a graph have the address of a tensor that was made in the epoch `born`?"""
        api = getattr(torch, device.type)
        kind = getattr(api, "CUDAGraph", None) or getattr(api, "XPUGraph", None)
        if kind is None or born == self.epoch:
            return False
        references, any_exists = self._seen.setdefault(kind, (0, False))
        if (now := sys.getrefcount(kind)) != references:
            self._seen[kind] = now, (any_exists := bool(transfers.instances(kind)))
        return any_exists


graphs = _Graphs()
