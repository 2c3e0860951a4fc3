"""The limit of a SLURM job on a cluster that enforces it by polling, with no control group."""

import contextlib
import functools
import os
import re
import subprocess

import psutil

from membridge._memory import process

_SHOW_SETTINGS, _MOST_SECONDS = ("scontrol", "show", "config"), 10


def share() -> tuple[int, int] | None:
    """This rank's part of the job's memory, and what SLURM counts against it. None if unlimited."""
    if (size := _limit()) is None:
        return None
    ours, use = psutil.Process(), 0
    for each in (ours, *ours.children(recursive=True)):
        with contextlib.suppress(psutil.Error):  # A loader's worker may have ended.
            use += each.memory_info().rss
    return size // process.local_ranks(), use


@functools.cache
def _limit() -> int | None:
    """Every job has a size, but a job that passes it is killed only under `OverMemoryKill`."""
    mebibytes = _number("MEM_PER_NODE") or _number("MEM_PER_CPU") * _number("CPUS_ON_NODE")
    if mebibytes:
        with contextlib.suppress(OSError, subprocess.SubprocessError):
            settings = subprocess.run(_SHOW_SETTINGS, capture_output=True, timeout=_MOST_SECONDS)
            if re.search(rb"(?i)\bOverMemoryKill\b", settings.stdout):
                return mebibytes << 20
    return None


def _number(name: str) -> int:
    value = os.environ.get(f"SLURM_{name}", "").strip()
    return int(value) if value.isdecimal() else 0
