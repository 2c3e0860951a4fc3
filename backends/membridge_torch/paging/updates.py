"""Stepping torch's optimizers a group of parameters at a time, when they do not all fit.

A `foreach` step is some ten operators, and each would fetch all of its tensors again. The step
already runs once for each device and type, so finer groups change no result.

No watch sees such a step's writes. So where nobody follows it, its tensors must not move.
"""

import sys
import weakref
from typing import Any

from membridge.backend import EagerRunner, eager_policy
from membridge_torch.paging import storages
from membridge_torch.paging.device import DeviceEntry
from membridge_torch.paging.tensors import is_dense, pool_of


class _Key(tuple[Any, Any]):
    """A device and a type, which several groups of one dictionary share."""

    __hash__, __eq__ = object.__hash__, object.__eq__


class _HeldGroups(dict[Any, Any]):
    """The optimizer keeps this until its step ends, and its end can be noticed."""


def held_in_place(groups: dict[Any, Any]) -> dict[Any, Any]:
    """For a step that nobody follows, while another thread may move tensors."""
    held = _HeldGroups(groups)
    reference = weakref.ref(held)
    for lists, _ in groups.values():
        for tensor in (x for each in lists for x in each if x is not None and not x.is_cpu):
            entry = storages.entry_of(tensor, may_be_a_small_view=True)
            if isinstance(entry, DeviceEntry):
                entry.hold(lambda: reference() is None)
                entry.stop_watching()
    return held


def in_groups_that_fit(runner: EagerRunner, groups: dict[Any, Any]) -> dict[Any, Any]:
    if not (runner.may_tile() and _is_for_torchs_own_optimizer()):
        return groups
    finer: dict[Any, Any] = {}
    for (device, dtype), (lists, indices) in groups.items():
        sizes = [
            sum(x[at].nbytes for x in lists if x and x[at] is not None and is_dense(x[at]))
            for at in range(len(lists[0]))
        ]
        meter = runner.meter(pool_of(device))
        capacity = meter.capacity() + meter.margin or sys.maxsize  # The margin comes and goes.
        for part in eager_policy.update_groups(sizes, capacity):
            finer[_Key((device, dtype))] = [each[part] for each in lists], indices[part]
    return finer


def _is_for_torchs_own_optimizer() -> bool:
    """Another library's might add something up over a group."""
    frame: Any = sys._getframe()
    while frame.f_globals["__name__"].startswith(("membridge", "torch.optim.optimizer")):
        frame = frame.f_back
    return bool(frame.f_globals["__name__"].startswith("torch.optim."))
