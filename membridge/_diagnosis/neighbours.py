"""The other processes that hold a pool's memory."""

import contextlib
import os

import psutil

from membridge._memory import Reading, nvidia


def neighbours(pool: str, reading: Reading | None) -> list[tuple[str, int]]:
    held = {}
    if pool.startswith("cuda:") and reading is not None and reading.gpu is not None:
        held = nvidia.processes(reading.gpu)
    elif pool == "host":
        everyone = psutil.process_iter(["memory_info"])
        held = {p.pid: p.info["memory_info"].rss for p in everyone if p.info["memory_info"]}
    held.pop(os.getpid(), None)
    largest = sorted(held, key=held.__getitem__, reverse=True)[:3]
    return [
        (_process_name(pid), held[pid]) for pid in largest if held[pid] >= held[largest[0]] / 10
    ]


def _process_name(pid: int) -> str:
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(pid)
        return f"process {pid} ({process.name()}, user {process.username()})"
    return f"process {pid}"
