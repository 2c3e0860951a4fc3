"""One way of training, in a process of its own that takes a step when it is told to."""

import contextlib
import logging
import multiprocessing
import os
import re
import stat
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

import membridge
from membridge._memory import heap, host

VAST = 1 << 36
"""A cap that is never met. Under it, malloc has the settings that it has under any cap."""


class Reading(NamedTuple):
    seconds: float
    peak: int
    """Resident bytes above the imports, with the weights, the state and compiled code."""
    cache: int
    """The bytes of the page files. They are in the page cache for as long as it has room."""


class Failed(Exception):
    pass


class Worker:
    def __init__(self, warm_up, build, guard, clock):
        """`build(decorator)` returns a `Job`. `guard` has the guard's options, or is None."""
        context = multiprocessing.get_context("fork")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, warm_up, build, guard, clock))
        self._process.start()
        theirs.close()

    def step(self, cap=None):
        return self._ask("step", cap)

    def weights(self):
        return self._ask("weights")

    def close(self):
        self._process.kill()
        self._process.join()

    def _ask(self, *request):
        try:
            self._pipe.send(request)
            answer = self._pipe.recv()
        except (EOFError, ConnectionError):
            self._process.join()
            raise Failed(f"its process ended with {self._process.exitcode}") from None
        if isinstance(answer, Failed):
            raise answer
        return answer


class _Trainer:
    def __init__(self, warm_up, build, guard, clock):
        warm_up()
        heap.trim()
        self._imports = host.used()
        self._job = build((lambda step: step) if guard is None else membridge.guard(**guard))
        self._clock = clock

    def step(self, cap):
        if cap:
            heap.trim()
        held, room = host.taken() - self._imports, self._imports + (cap or 0) - host.used()
        with membridge.limit(headroom=max(room, 1)) if cap else contextlib.nullcontext():
            Path("/proc/self/clear_refs").write_text("5")  # Resets the kernel's record of the peak.
            resting, began = status("VmRSS"), self._clock()
            self._job.step()
            seconds = self._clock() - began
            return Reading(seconds, held + status("VmHWM") - resting, sum(page_files().values()))

    def weights(self):
        return np.concatenate([array.ravel() for array in self._job.weights()])


def _serve(pipe, *arguments):
    logging.disable(logging.WARNING)
    trainer = _Trainer(*arguments)
    while True:
        name, *request = pipe.recv()
        try:
            answer = getattr(trainer, name)(*request)
        except Exception as error:
            if not membridge.is_oom(error):
                raise
            answer = Failed(str(error))
        time.sleep(0.02)  # XLA frees a step's scratch later, at the next worker's cost.
        pipe.send(answer)


def status(field):
    return 1024 * int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def page_files():
    """The size of each open file that has no name, by one of its descriptors."""
    found = {}
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        with contextlib.suppress(OSError):
            if not (file := os.fstat(descriptor)).st_nlink and stat.S_ISREG(file.st_mode):
                found[file.st_ino] = descriptor, file.st_size
    return dict(found.values())
