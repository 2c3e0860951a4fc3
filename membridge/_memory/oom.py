"""Telling out-of-memory errors from their look-alikes, by type and text."""

import errno
import re
from collections.abc import Iterator
from typing import Literal

from membridge._memory.readings import usage
from membridge._sizes import parse_size

Verdict = Literal["yes", "sometimes", "no"]

# Each pattern is looked for, in any case, in "TypeName: message". A tuple needs all of its parts.
Pattern = str | tuple[str, ...]

_NEVER: tuple[Pattern, ...] = (
    # The device is unusable until the process restarts.
    "device-side assert triggered",
    "an illegal memory access",
    "UR_RESULT_ERROR_DEVICE_LOST",
    # A kernel's on-chip limit.
    "out of resource: shared memory",
    "Shared memory size limit exceeded",
    "space=vmem",
    # The loader is dead, or /dev/shm is full.
    ("DataLoader worker", "is killed by signal"),
    "insufficient shared memory (shm)",
    "unable to write to file </torch_",
    # Disks, descriptors, gRPC and cloud quotas share a status code with memory.
    ("ResourceExhaustedError", "No space left on device"),
    ("ResourceExhaustedError", "Too many open files"),
    ("ResourceExhaustedError", "quota exceeded"),
    ("RESOURCE_EXHAUSTED", "larger than max"),
    ("RESOURCE_EXHAUSTED", "quota exceeded"),
    # Real, but the ranks are out of step.
    ("NCCL error", "out of memory"),
    # The inputs are gone.
    "Array has been deleted",
    "Buffer has been deleted or donated",
    # Graph growth, which new slice shapes make worse.
    "GraphDef cannot be larger than 2GB",
    "JIT session error: Cannot allocate memory",
)

_RECOVERABLE: tuple[Pattern, ...] = (
    "CUDA out of memory",
    "HIP out of memory",
    "XPU out of memory",
    "Allocation on device",
    "CUDA error: out of memory",
    "HIP error: out of memory",
    "CUDA driver error: out of memory",
    "CUDA_ERROR_OUT_OF_MEMORY",
    ("Triton Error [", "out of memory"),
    "DNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED",
    "DNN_STATUS_INTERNAL_ERROR_HOST_ALLOCATION_FAILED",
    "SOLVER_STATUS_ALLOC_FAILED",
    "BLAS_STATUS_ALLOC_FAILED",
    "DNN_STATUS_ALLOC_FAILED",
    "miopenStatusAllocFailed",
    "FFT_ALLOC_FAILED",
    "SPARSE_STATUS_ALLOC_FAILED",
    "MPS backend out of memory",
    "Invalid buffer size: ",
    "UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY",
    ("PT_DEVMEM", "Allocation failed"),
    "DefaultCPUAllocator: can't allocate memory",
    "DefaultCPUAllocator: not enough memory",
    "std::bad_alloc",
    "posix_memalign failed",
    ("unable to mmap", "Cannot allocate memory"),
    "OOM when allocating",
    ("ResourceExhaustedError", "failed to allocate memory"),
    ("ResourceExhaustedError", "Out of memory"),
    "Out of memory while trying to allocate",
    "Dst tensor is not initialized",
    ("RESOURCE_EXHAUSTED", "Out of memory"),
    ("RESOURCE_EXHAUSTED", "Out of host memory"),
    ("RESOURCE_EXHAUSTED", "Failed to allocate request for"),
    ("RESOURCE_EXHAUSTED", "Error allocating device buffer"),
    ("Error dispatching computation", "Out of memory allocating"),
)

_SOMETIMES: tuple[Pattern, ...] = (
    "could not create a primitive",
    "could not execute a primitive",
    "YNNPACK operation failed",
    "CUDNN_STATUS_NOT_SUPPORTED",
    "CUDNN_STATUS_INTERNAL_ERROR",
    "CUDNN_STATUS_NOT_INITIALIZED",
    "Autotuning failed for HLO",
    "Unable to find a valid cuDNN algorithm",
    "unable to find an engine",
    "CUBLAS_STATUS_NOT_INITIALIZED",
    "CUFFT_INTERNAL_ERROR",
    "CUSOLVER_STATUS_INTERNAL_ERROR",
    "NVML_SUCCESS == r INTERNAL ASSERT FAILED",
    "No algorithm worked",
    "Blas GEMM launch failed",
    "Failed to determine best cudnn convolution algorithm",
    "can't start new thread",
)

# Mistakes in a program whose message may quote anything, an out-of-memory text included.
_NOT_FROM_AN_ALLOCATOR = (AssertionError, AttributeError, LookupError, NameError, TypeError)

_LOW_BYTES, _LOW_SHARE = 256_000_000, 0.05

_REQUEST = re.compile(
    r"(?:allocate|allocating|mmap|request for|buffer size:|size::) ?"
    r"(\d[\d.]*) ?(bytes|[KMGTP]i?B?|B)\b",
    re.IGNORECASE,
)
_TENSOR = re.compile(r"shape ?\[([\d,]+)\] and type ([a-z]+)(\d*)")


def is_oom(error: BaseException) -> bool:
    """Is this an out-of-memory error, from any framework, that a smaller try could recover from?

    Errors that only sometimes mean it, such as cuDNN finding no algorithm, count while memory is
    really low. Ask inside the `except` block, where the failed work still holds its memory.
    """
    verdict = classify(error)
    return verdict == "yes" or (verdict == "sometimes" and memory_is_low())


def classify(error: BaseException) -> Verdict:
    chain = [(link, f"{type(link).__name__}: {link}".lower()) for link in causes(error)]
    if not isinstance(error, Exception) or any(_matches(text, _NEVER) for _, text in chain):
        return "no"
    verdict: Verdict = "no"
    for link, text in chain:
        if isinstance(link, _NOT_FROM_AN_ALLOCATOR):
            continue
        named = any(kind.__name__ == "OutOfMemoryError" for kind in type(link).__mro__)
        if named or isinstance(link, MemoryError) or _matches(text, _RECOVERABLE):
            return "yes"
        if _matches(text, _SOMETIMES) or (isinstance(link, OSError) and link.errno == errno.ENOMEM):
            verdict = "sometimes"
    return verdict


def causes(error: BaseException) -> Iterator[BaseException]:
    """`error` and what it was raised from. What it merely interrupted is no cause."""
    seen, pending = set(), [error]
    while pending:
        link = pending.pop()
        if isinstance(link, BaseException) and id(link) not in seen:
            seen.add(id(link))
            yield link
            pending += [link.__cause__, getattr(link, "inner_exception", None)]  # type: ignore[list-item]
            # Keras quotes an error in one of its own, and does not name it as the cause.
            if (quoted := str(link.__context__ or "")) and quoted in str(link):
                pending.append(link.__context__)  # type: ignore[arg-type]


def _matches(text: str, patterns: tuple[Pattern, ...]) -> bool:
    return any(
        all(part.lower() in text for part in ((pattern,) if isinstance(pattern, str) else pattern))
        for pattern in patterns
    )


def memory_is_low() -> bool:
    try:
        pools = usage().pools().values()
    except MemoryError:
        return True
    return any(
        pool.free is not None
        and pool.free < max(_LOW_BYTES, _LOW_SHARE * (pool.limit or pool.total or 0))
        for pool in pools
    )


def requested_bytes(message: str) -> int | None:
    """The size of the allocation that failed, where the message gives it."""
    try:
        if match := _REQUEST.search(message):
            return parse_size(match[1] + match[2])
        if match := _TENSOR.search(message):
            size = {"double": 8, "float": 4, "half": 2}.get(match[2], 1)
            size = int(match[3]) // 8 if match[3] else size
            for length in match[1].split(","):
                size *= int(length)
            return size
    except ValueError:
        pass
    return None
