"""Threads that get in each other's way while tensors move."""

import concurrent.futures
import itertools
import sys

import torch

import membridge
from membridge.backend import Tiers
from membridge_torch.paging import storages
from membridge_torch.private.paging import unseen
from tests.torch import programs
from tests.torch.budgets import room_for
from tests.torch.step_kinds import same

LENGTH = 40_009
ENTRY_FILES = "paging/entry.py", "paging/host.py", "paging/device.py"
PAIRS = [
    ("resident", "push_out", "free"),
    ("resident", "push_out", "write"),
    ("resident", "push_out", "read"),
    ("resident", "make", "search"),
    ("resident", "make_away", "push_out"),
    ("away", "read", "read"),
    ("away", "write", "push_out"),
    ("fetched", "push_out", "free"),
    ("fetched", "push_out", "write"),
]
"""Where the tensor is, what this thread does, and what the other does."""


class Subject:
    def __init__(self, device, place):
        self.device, self.writes = device, 0
        self.tensor = torch.ones(LENGTH, device=device)
        self.entry = storages.entry_of(self.tensor)
        if place != "resident":
            self.push_out()
            assert not self.entry.resident
        if place == "fetched":
            self.read()

    def push_out(self):
        others = []
        for _ in range(4):
            others.append(torch.ones(LENGTH, device=self.device))
            storages.entry_of(others[-1]).pins += 1  # So it is the subject that must leave.

    def make(self):
        self.entry = None
        with unseen():
            self.tensor = torch.ones(LENGTH, device=self.device)
        self.entry = storages.entry_of(self.tensor)

    def make_away(self):
        self.entry, device = None, self.tensor.device
        storage = storages.in_the_slower_tier(Tiers(None), device, 4 * LENGTH)
        with unseen():
            self.tensor = torch.empty(0, device=device).set_(storage).fill_(1)
        self.entry = storages.entry_of(self.tensor)

    def search(self):
        storages.search()
        self.push_out()

    def free(self):
        self.tensor = None

    def write(self):
        torch._foreach_add_([self.tensor], 1)  # On a device, no watch sees this kernel's write.
        self.writes += 1

    def read(self):
        assert self.tensor.sum().item() == LENGTH * (1 + self.writes)

    def check(self):
        store = self.entry.store
        assert store.resident == sum(x.resident for x in store.entries.values() if not x.is_fixed)
        if self.tensor is not None:
            assert not self.entry.is_fixed, "it can never move again"
            self.read(), self.push_out(), self.read()
            self.free()
        assert self.entry not in store.leaving


def cut_in_everywhere(device, place, own, other):
    """One thread works on a tensor, and another cuts in at each line that its entry runs."""
    with (
        room_for(14 * LENGTH),
        membridge.protect(),
        concurrent.futures.ThreadPoolExecutor(1) as pool,
    ):
        pool.submit(int).result()
        for line in itertools.count():
            subject = Subject(device, place)
            if not cut_in(subject, line, own, other, pool):
                break
            subject.check()
    assert line > 3, "the entry did next to nothing"


def cut_in(subject, line, own, other, pool):
    """False if the entry ran fewer lines."""
    lines, started = itertools.count(), []
    patience = 0.1 if other == "search" else 0.005  # The other thread may be waiting for this one.

    def on_line(frame, event, value):
        if event == "line" and next(lines) == line:
            started.append(pool.submit(getattr(subject, other)))
            concurrent.futures.wait(started, patience)
        return on_line

    def on_call(frame, event, value):
        if not frame.f_code.co_filename.endswith(ENTRY_FILES):
            return None
        return on_line if subject.entry in (None, frame.f_locals.get("self")) else None

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        getattr(subject, own)()
    finally:
        sys.settrace(before)
    return [future.result() for future in started]


def train_side_by_side(device):
    def train(seed):  # All threads share torch's own generator, which dropout draws from.
        return programs.run(seed, device, without=["dropout", "fork", "thread"])[:-1]

    expected, interval = [*map(train, range(3))], sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with (
            room_for(400_000),
            membridge.protect() as protection,
            concurrent.futures.ThreadPoolExecutor(3) as pool,
        ):
            futures = [pool.submit(train, seed) for seed in range(3)]
            found = [future.result() for future in futures]
    finally:
        sys.setswitchinterval(interval)
    assert all(map(same, found, expected))
    assert protection.paged
