"""What NVIDIA's driver knows about a GPU. It needs the optional nvidia-ml-py."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


def _ask(index: int, question: Callable[[Any, Any], T]) -> T | None:
    try:
        import pynvml
    except ImportError:
        return None
    # The driver numbers every GPU, and frameworks number only the visible ones.
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    try:
        name = str(index) if visible is None else visible.split(",")[index].strip()
        pynvml.nvmlInit()
        try:
            if name.isdigit():
                return question(pynvml, pynvml.nvmlDeviceGetHandleByIndex(int(name)))
            return question(pynvml, pynvml.nvmlDeviceGetHandleByUUID(name))
        finally:
            pynvml.nvmlShutdown()
    except (pynvml.NVMLError, IndexError):
        return None


def free_and_total(index: int) -> tuple[int, int] | None:
    info = _ask(index, lambda nvml, gpu: nvml.nvmlDeviceGetMemoryInfo(gpu))
    return None if info is None else (info.free, info.total)


def held_by_us(index: int) -> int | None:
    """None in a container, where the driver knows this process by another ID."""
    return processes(index).get(os.getpid())


def processes(index: int) -> dict[int, int]:
    """Bytes held on the GPU, by process ID."""
    found = _ask(index, lambda nvml, gpu: nvml.nvmlDeviceGetComputeRunningProcesses(gpu))
    return {process.pid: process.usedGpuMemory or 0 for process in found or ()}
