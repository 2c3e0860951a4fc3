"""Importing this gives torch the devices "toy:0" and "toy:1", which behave as two GPUs do.

They have streams and events, a caching allocator, pinned memory that kernels can address, their own
generators and an autograd thread. Their clock runs at an H100's speeds on any machine.
Work that no event orders gives NaNs, and a race that `races()` has not claimed fails the process.

It cannot be unloaded, so only scripts that run in a process of their own import it.
"""

import atexit
import contextlib
import os
import sys
import types

import torch

from . import module
from .native import counts, library, settings, usage

H100 = {
    "flops": 989e12,
    "memory_rate": 3.35e12,
    "link_rate": 50e9,
    "launch_seconds": 5e-6,
    "kernel_seconds": 2e-6,
}
for _name, _value in H100.items():
    setattr(settings, _name, _value)
# Tests have tensors of megabytes where a GPU's are gigabytes, so the segments are smaller too.
settings.segment_scale = 1 / 64

torch._register_device_module("toy", module)


def used(index=0):
    return usage[index].allocated


def peak(index=0):
    return usage[index].allocated_peak


def reads():
    return counts.reads


def clock():
    """The time at which all the work that is queued so far will have ended."""
    return library.toy_device_seconds()


def host_clock():
    """The host's time. Launches, polls and waits move it on, and Python's own work does not."""
    return library.toy_host_seconds()


def contexts():
    """The devices on which CUDA would have made a context by now."""
    return [index for index in range(len(usage)) if library.toy_has_context(index)]


def races():
    """Describes each race since the last call."""
    return library.toy_take_races().decode().splitlines()


@contextlib.contextmanager
def configured(**changes):
    """Changes some of `native.Settings` for a block."""
    before = {name: getattr(settings, name) for name in changes}
    for name, value in changes.items():
        setattr(settings, name, value)
    try:
        yield
    finally:
        for name, value in before.items():
            setattr(settings, name, value)


@contextlib.contextmanager
def measured(from_idle=True):
    """Gives what a block adds to each of `native.Counts`, and its `seconds` on the clock.

    A loop's step does not begin from idle, since the last one has queued copies for it.
    """
    if from_idle:
        torch.accelerator.synchronize()
    before, began = type(counts).from_buffer_copy(counts), clock()
    found = types.SimpleNamespace()
    yield found
    found.seconds = clock() - began
    for name, _ in counts._fields_:
        setattr(found, name, getattr(counts, name) - getattr(before, name))


@contextlib.contextmanager
def capped(headroom, readings=True, index=0):
    """Shrinks the card to what is in use and `headroom` more, and resets the peak.

    Without readings, a shortage shows only when an allocation fails.
    """
    card, read = usage[index], module.mem_get_info
    torch.accelerator.empty_cache()
    module.reset_peak_memory_stats(index)
    total, card.total = card.total, card.allocated + card.outside + int(headroom)
    if not readings:
        del module.mem_get_info
    try:
        yield
    finally:
        card.total, module.mem_get_info = total, read


def take_from_the_driver(size, index=0):
    """What a cuBLAS handle or an NCCL buffer does. The allocator's cache is of no use to it."""
    card = usage[index]
    if card.reserved + card.outside + size > card.total:
        raise RuntimeError("CUDA error: out of memory")
    card.outside += size


@atexit.register
def _fail_on_races():
    if found := races():
        print(f"{len(found)} races on the pretend device:", *found[:20], sep="\n", file=sys.stderr)
        sys.stdout.flush()
        os._exit(70)
