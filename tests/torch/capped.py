"""`python -m tests.torch.capped DEVICE SCENARIO...` prints how each went under a real cap."""

import contextlib
import dataclasses
import functools
import gc
import json
import logging
import os
import sys
import tempfile
import threading
import warnings

import torch
from torch import nn

import membridge
from membridge._paging.context import TOTAL, PagingContext
from tests.torch import step_kinds
from tests.torch.step_kinds import same, tensors

DEVICE = sys.argv[1]
if DEVICE == "toy":
    from tests.torch import toy_device


def capped(headroom, **options):
    gc.collect()
    if headroom is None:
        return contextlib.nullcontext()
    return (
        toy_device.capped(headroom, **options)
        if DEVICE == "toy"
        else membridge.limit(headroom=headroom, device=DEVICE)
    )


def deep():
    """Its activations take 130 MB, and its weights next to nothing."""
    block = lambda: (nn.Linear(64, 64), nn.BatchNorm1d(64), nn.GELU(), nn.Dropout(0.1))  # noqa: E731
    model = nn.Sequential(*(layer for _ in range(16) for layer in block())).to(DEVICE)
    return model, torch.optim.AdamW(model.parameters()), torch.randn(8009, 64).to(DEVICE)


def wide(**options):
    """One layer of 32 MB, so that Adam's state takes 64."""
    model = nn.Sequential(nn.Linear(2003, 4001), nn.Tanh(), nn.Linear(4001, 3)).to(DEVICE)
    optimizer = torch.optim.Adam(model.parameters(), **options)
    return model, optimizer, torch.randn(7, 2003).to(DEVICE)


def train(build, decorate, headroom, calls=4, only_the_update=False, **cap):
    torch.manual_seed(0)
    (model, optimizer, x), runs = build(), []

    def gradients(x):
        runs.append(None)
        optimizer.zero_grad()
        model(x).square().mean().backward()

    def whole(x):
        gradients(x)
        nn.utils.clip_grad_norm_(model.parameters(), 0.1)
        optimizer.step()

    step = decorate(optimizer.step if only_the_update else whole)
    with capped(headroom, **cap):
        for _ in range(calls):
            (gradients(x), step()) if only_the_update else step(x)
    optimizer.step()  # With no guard, on whatever state that left.
    return step, len(runs), [x.detach().cpu() for x in tensors([model, optimizer])]


@functools.cache
def plain(build, **options):
    return train(build, lambda step: step, None, **options)[2]


def compare(build, headroom, spill=None, readings=None, **options):
    cap = {} if readings is None else {"readings": readings}
    expected = plain(build, **options)
    before = dataclasses.asdict(TOTAL)
    _, runs, state = train(build, membridge.guard(spill=spill), headroom, **options, **cap)
    report = {"same": same(state, expected), "runs": runs}
    report |= {
        key: getattr(TOTAL, key) - before[key] for key in ("paged", "recomputed", "offloaded")
    }
    try:
        train(build, lambda step: step, headroom, **options)
    except RuntimeError as error:
        report["plain dies"] = membridge.is_oom(error)
    return report


def paged():
    return compare(deep, 50e6)


def paged_to_a_folder():
    with tempfile.TemporaryDirectory() as folder:
        return compare(deep, 50e6, spill=folder)


def paged_with_no_readings():
    return compare(deep, 50e6, readings=False)


def recomputed():
    return compare(deep, 60e6, spill=False)


def offloaded():
    return compare(wide, 50e6, calls=3)


def offloaded_with_no_readings():
    return compare(wide, 50e6, calls=3, readings=False)


def offloaded_update_alone():
    return compare(lambda: wide(foreach=True), 50e6, calls=3, only_the_update=True)


def tied_weights():
    """Two gradients of 48 MB are added up in place, and a third would not fit."""
    table = nn.Parameter(torch.ones(3001, 4001).to(DEVICE))
    step = membridge.guard(lambda x: ((x @ table).sum() + (2 * x @ table).sum()).backward())
    x = torch.ones(3, 3001).to(DEVICE)
    with capped(120e6):
        for _ in range(3):
            table.grad = None
            step(x)
    return [table.grad[0, 0].item(), step.last.retries]


def page_file_sizes():
    sizes = []

    def measuring(step):
        def measured(x):
            guarded(x)
            paths = [f"/proc/self/fd/{number}" for number in os.listdir("/proc/self/fd")]
            sizes.append(sum(os.stat(p).st_size for p in paths if folder in os.path.realpath(p)))

        guarded = membridge.guard(spill=folder)(step)
        return measured

    with tempfile.TemporaryDirectory() as folder:
        train(deep, measuring, 50e6, calls=5)
    return sizes


def kinds_that_differ():
    """Every kind of step that the device can run, with everything paged or recomputed."""
    differing, free = [], PagingContext.free
    for name in set(step_kinds.KINDS) - {"sparse_gradients", "autocast_and_scaler", "lstm"}:
        expected = step_kinds.train(name, device=DEVICE)[2]
        PagingContext.free = lambda context, pool: 0
        for spill in (None, False):
            _, runs, state = step_kinds.train(name, membridge.guard(spill=spill), device=DEVICE)
            differing += [name] * (runs != 3 or not same(state, expected))
        PagingContext.free = free
    return differing


def threads_of_backward():
    """Whether hooks run on the caller's thread, where the patches are: unguarded, and guarded."""
    weight, found = torch.ones(3).to(DEVICE).requires_grad_(), []
    weight.register_hook(
        lambda _: found.append(threading.current_thread() is threading.main_thread())
    )
    for decorate in (lambda step: step, membridge.guard):
        decorate(lambda: (weight * 2).sum().backward())()
    return found


def reads_from_the_device():
    """The scalars read by a checked call and by an ordinary one, with 40 parameters."""
    torch.manual_seed(0)
    model = nn.Sequential(*(nn.Linear(5, 5) for _ in range(20))).to(DEVICE)
    x, found = torch.randn(23, 5).to(DEVICE), {}
    optimizer = torch.optim.SGD(model.parameters())
    for name, options in {"whole": {}, "split": {"split": "x", "max_slice": 4}}.items():
        for nonfinite in ("loss", "gradients"):
            decorate = membridge.guard(nonfinite=nonfinite, state=(model, optimizer), **options)
            step, counts = decorate(lambda x: model(x).square().mean().backward()), []
            for _ in range(7):
                model.zero_grad()
                before = toy_device.reads()
                step(x)
                counts.append(toy_device.reads() - before)
            found[f"{name}, {nonfinite}"] = max(counts), counts[-1]
    return found


def what_is_read_late():
    """How each fault ends, and whether the gradient from before the call is as it was."""
    weight, x, found = nn.Parameter(torch.ones(3).to(DEVICE)), torch.ones(11, 3).to(DEVICE), {}
    x[5] = 0

    def clips(x):
        (x * weight).mean().backward()
        weight.grad.data.mul_(0.5)

    def updates(x):
        (x * weight).mean().backward()
        weight.data.add_(1)

    faults = {
        "loss": lambda x: (weight / x).mean().backward(),
        "gradient": lambda x: (x * weight).sqrt().mean().backward(),
    }
    for split in ({}, {"split": "x", "max_slice": 4}):
        for name, fault in (
            faults | ({"clips": clips, "updates": updates} if split else {})
        ).items():
            step = membridge.guard(nonfinite="gradients", **split)(fault)
            try:
                for _ in range(3 * (name in faults)):  # The fourth call is an ordinary one.
                    step(torch.ones_like(x))
                weight.grad = torch.ones_like(weight)
                step(x)
                ending = step.last.reason
            except membridge.UsageError:
                ending = "refused"
            found.setdefault(name, []).append([ending, weight.grad.tolist() == [1, 1, 1]])
    return found


if __name__ == "__main__":
    logging.disable(), warnings.simplefilter("ignore")
    print(json.dumps({name: globals()[name]() for name in sys.argv[2:]}))
