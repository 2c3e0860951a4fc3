"""The host's memory: what is in use, and what is free under every limit that applies."""

import functools
import os
import sys
import time
from pathlib import Path

import psutil

from membridge._memory import heap, mapped, process, slurm
from membridge._memory.data_limit import host_caps
from membridge._memory.process import Footprint
from membridge._memory.protocol import Reading

if sys.platform != "win32":
    import resource

_CGROUPS = Path("/sys/fs/cgroup")
_MEMBERSHIP = Path("/proc/self/cgroup")
_FRESH_SECONDS, _AMPLE = 0.1, 4_000_000_000
_NEARLY_FULL = 256_000_000


def used() -> int:
    """Resident memory that the system cannot drop: shared memory counts, mapped files do not."""
    return _footprint().used


def taken() -> int:
    """What counts against a limit: that, and the paged tensors that are resident all the same."""
    now = _footprint()
    return now.used + mapped.resident(now.files)


def reading() -> Reading:
    (total, spare), now, limit = _machine(), _footprint(), None
    if (room := _room(now)) is not None and room < spare:
        spare, limit = room, now.used + max(room, 0)
    ours = mapped.resident(now.files, exact=True)
    peak = _peak() - (now.files - ours)  # No limit counts the libraries' files.
    return Reading(now.used, max(now.used, peak), max(spare - ours, 0), total, limit)


def free(for_paging: bool = False) -> int:
    """The `free` of a reading, in a few microseconds.

    `for_paging` also sees to it that what a pager frees makes room, once memory can run short.
    """
    now = _footprint()
    spare, room = _spare(now), _room(now)
    is_tight = spare < _NEARLY_FULL or room is not None
    if for_paging and is_tight and host_caps.size is None:  # Our own limit has seen to it already.
        if spare < _NEARLY_FULL:
            heap.tighten()
            return free()
        if room is not None and room < spare:
            heap.tune(capped=True)
    return max(0, (spare if room is None else min(room, spare)) - mapped.resident(now.files))


def available() -> int:
    """What the machine or the container has left, whatever our own limit."""
    now = _footprint()
    return _spare(now) - mapped.resident(now.files)


def room_for_cache() -> int | None:
    """The part of a container that this process will not ask for. None if there is no container."""
    if (box := container()) is None:
        return None
    now = _footprint()
    if (claimed := _room(now)) is None:  # Training comes back to its peak in every step.
        claimed = _peak() - now.used
    return box[0] - box[1] - max(claimed, 0)


def room_under_ulimit() -> int | None:
    """The bytes left under `ulimit -d` and `ulimit -v`, which count address space, or None."""
    if not process.is_linux():
        return None
    virtual = resource.getrlimit(resource.RLIMIT_AS)[0]
    if (data := resource.getrlimit(resource.RLIMIT_DATA)[0]) >= 0:
        data = host_caps.outside()  # The one in force may be ours.
    if data < 0 and virtual < 0:
        return None
    now = process.footprint()
    pairs = (data, now.data), (virtual, now.virtual)
    return min(size - taken for size, taken in pairs if size >= 0)


def _footprint_elsewhere() -> Footprint:
    return Footprint(int(psutil.Process().memory_info().rss), 0, 0, 0, 0)


_footprint = process.footprint if process.is_linux() else _footprint_elsewhere


def _spare(now: Footprint) -> int:
    """Asking the system takes long, so in between only our own growth counts."""
    global _asked, _within_reach
    spare = _within_reach - now.used
    if time.monotonic() - _asked > _FRESH_SECONDS * (10 if spare > _AMPLE else 1):
        _asked, spare = time.monotonic(), _machine()[1]
        _within_reach = spare + now.used
    return spare


_asked, _within_reach = -_FRESH_SECONDS, 0


def _machine() -> tuple[int, int]:
    """The total and the free memory of the machine, or of the container if that has less."""
    system = psutil.virtual_memory()
    if (box := container()) is not None and box[0] < system.total:
        return box[0], min(system.available, box[0] - box[1])
    return system.total, system.available


def _peak() -> int:
    if process.is_linux():
        return process.peak()
    if sys.platform == "win32":
        return getattr(psutil.Process().memory_info(), "peak_wset", 0)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _room(now: Footprint) -> int | None:
    """The bytes left under the tightest of this process's own limits, if it has any."""
    ours, outside = host_caps.room(now), room_under_ulimit()
    return outside if ours is None else ours if outside is None else min(ours, outside)


def container() -> tuple[int, int] | None:
    """The limit and use, less droppable cache, of the tightest control group or the SLURM job."""
    found = []
    for limit_file, use_file, cache_key in _control_groups():
        try:
            if (limit := int(limit_file.read_bytes())) >= 1 << 60:
                continue
            use, lines = int(use_file.read_bytes()), use_file.with_name("memory.stat").read_text()
            stat = dict(map(str.split, lines.splitlines()))
        except (OSError, ValueError):  # No such file, or a limit of "max".
            continue
        cache = sum(int(stat.get(f"{cache_key}{age}_file", 0)) for age in ("active", "inactive"))
        found.append((limit, max(0, use - cache)))
    if not found and (job := slurm.share()) is not None:
        return job[0], job[1] - mapped.resident(_footprint().files)  # Callers count those pages.
    return min(found, key=lambda pair: pair[0] - pair[1], default=None)


def _control_groups() -> list[tuple[Path, Path, str]]:
    try:
        return _files_of_groups(_CGROUPS, _MEMBERSHIP.read_bytes())
    except OSError:
        return []


@functools.lru_cache(maxsize=1)
def _files_of_groups(mount: Path, memberships: bytes) -> list[tuple[Path, Path, str]]:
    groups = []
    for line in os.fsdecode(memberships).splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers:
            # Above memory.high nothing is killed, but the process all but stops.
            root = mount
            kinds = [(limit, "memory.current", "") for limit in ("memory.max", "memory.high")]
        elif "memory" in controllers.split(","):
            root = mount / "memory"
            kinds = [("memory.limit_in_bytes", "memory.usage_in_bytes", "total_")]
        else:
            continue
        relative = Path(path.lstrip("/"))
        for folder in map(root.joinpath, (relative, *relative.parents)):
            groups += [(folder / limit, folder / use, key) for limit, use, key in kinds]
    return groups
