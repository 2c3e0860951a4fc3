"""`is_oom` on texts that only an accelerator produces, and on their look-alikes."""

import errno

import pytest

import membridge
from membridge._memory import oom
from tests.unseen import Unseen


def error(kind, text):
    return type(kind, (Exception,), {})(text)


RECOVERABLE = [
    *(
        ("OutOfMemoryError", f"{x} out of memory. Tried to allocate 2 GiB")
        for x in ("CUDA", "HIP", "XPU")
    ),
    ("OutOfMemoryError", "Allocation on device"),
    ("AcceleratorError", "CUDA error: out of memory"),
    ("RuntimeError", "CUDA driver error: out of memory"),
    ("RuntimeError", "Triton Error [CUDA]: out of memory"),
    ("RuntimeError", "Triton Error [HIP]:  Code: 2, Messsage: out of memory"),
    ("JaxRuntimeError", "INTERNAL: Failed to load in-memory CUBIN: CUDA_ERROR_OUT_OF_MEMORY"),
    *(
        ("RuntimeError", f"cuDNN error: CUDNN_STATUS_INTERNAL_ERROR_{x}_ALLOCATION_FAILED")
        for x in ("DEVICE", "HOST")
    ),
    *(
        ("RuntimeError", f"{x}_STATUS_ALLOC_FAILED")
        for x in ("CUBLAS", "CUDNN", "CUSPARSE", "CUSOLVER", "HIPBLAS", "HIPSPARSE")
    ),
    *(("RuntimeError", f"cuFFT error: {x}FFT_ALLOC_FAILED") for x in ("CU", "HIP")),
    ("RuntimeError", "MPS backend out of memory (MPS allocated: 17 GB)"),
    ("RuntimeError", "Invalid buffer size: 14.40 GB"),
    ("RuntimeError", "UR backend failed: 39 (UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY)"),
    ("RuntimeError", "FATAL ERROR :: MODULE:PT_DEVMEM Allocation failed for size::268435456"),
    ("RuntimeError", "DefaultCPUAllocator: can't allocate memory"),
    ("RuntimeError", "DefaultCPUAllocator: not enough memory"),
    ("RuntimeError", "std::bad_alloc"),
    ("RuntimeError", "posix_memalign failed"),
    ("ResourceExhaustedError", "OOM when allocating tensor with shape[2,3]"),
    ("ResourceExhaustedError", "failed to allocate memory [Op:Mul]"),
    ("ResourceExhaustedError", "Out of memory while trying to allocate 8 bytes"),
    ("InternalError", "Failed copying input tensor: Dst tensor is not initialized."),
    ("JaxRuntimeError", "RESOURCE_EXHAUSTED: Out of memory allocating 8 bytes."),
    ("JaxRuntimeError", "RESOURCE_EXHAUSTED: Failed to allocate request for 1.00GiB"),
    ("ValueError", "RESOURCE_EXHAUSTED: Error allocating device buffer"),
    ("JaxRuntimeError", "RESOURCE_EXHAUSTED: XLA:TPU: Ran out of memory in memory space hbm"),
    (
        "JaxRuntimeError",
        "INTERNAL: x: Error dispatching computation: Out of memory allocating 8 bytes",
    ),
]
NEVER = [
    ("AcceleratorError", "CUDA error: device-side assert triggered"),
    ("RuntimeError", "CUDA error: an illegal memory access was encountered"),
    ("RuntimeError", "Triton Error [CUDA]: an illegal memory access was encountered"),
    ("RuntimeError", "UR_RESULT_ERROR_DEVICE_LOST"),
    ("OutOfMemoryError", "out of resource: shared memory, Required: 131072"),
    ("JaxRuntimeError", "RESOURCE_EXHAUSTED: Shared memory size limit exceeded"),
    ("JaxRuntimeError", "RESOURCE_EXHAUSTED: Ran out of memory, space=vmem"),
    ("RuntimeError", "DataLoader worker (pid 7) is killed by signal: Killed."),
    ("RuntimeError", "This might be caused by insufficient shared memory (shm)."),
    ("RuntimeError", "unable to write to file </torch_1_2>"),
    *(
        ("ResourceExhaustedError", x)
        for x in ("No space left on device", "Disk quota exceeded", "Too many open files")
    ),
    ("JaxRuntimeError", "RESOURCE_EXHAUSTED: Received message larger than max"),
    ("JaxRuntimeError", "RESOURCE_EXHAUSTED: Quota exceeded"),
    ("DistBackendError", "NCCL error in: x, Cuda failure 'out of memory'"),
    ("RuntimeError", "Array has been deleted."),
    ("ValueError", "Buffer has been deleted or donated."),
    ("ValueError", "GraphDef cannot be larger than 2GB."),
    ("JaxRuntimeError", "JIT session error: Cannot allocate memory"),
]
SOMETIMES = [
    "could not create a primitive",
    "could not execute a primitive",
    "YNNPACK operation failed",
    "cuDNN error: CUDNN_STATUS_NOT_SUPPORTED",
    "cuDNN error: CUDNN_STATUS_INTERNAL_ERROR",
    "cuDNN error: CUDNN_STATUS_NOT_INITIALIZED",
    "INTERNAL: Autotuning failed for HLO: %fusion with error: NOT_FOUND: No valid config found!",
    "Unable to find a valid cuDNN algorithm to run convolution",
    "FIND was unable to find an engine",
    "CUBLAS_STATUS_NOT_INITIALIZED",
    "CUFFT_INTERNAL_ERROR",
    "CUSOLVER_STATUS_INTERNAL_ERROR",
    "NVML_SUCCESS == r INTERNAL ASSERT FAILED",
    "No algorithm worked!",
    "Blas GEMM launch failed",
    "Failed to determine best cudnn convolution algorithm",
    "can't start new thread",
]


@pytest.mark.parametrize(("kind", "text"), RECOVERABLE)
def test_recoverable_errors_in_any_case(kind, text):
    assert membridge.is_oom(error(kind, text))
    assert membridge.is_oom(error(kind, f"while running: {text.swapcase()}"))


@pytest.mark.parametrize(("kind", "text"), NEVER)
def test_look_alikes_win_over_any_other_text(kind, text):
    assert not membridge.is_oom(error(kind, text))
    assert not membridge.is_oom(error(kind, f"CUDA out of memory. {text}"))


@pytest.mark.parametrize("doubtful", [*map(RuntimeError, SOMETIMES), OSError(errno.ENOMEM, "no")])
@pytest.mark.parametrize("low", [True, False])
def test_doubtful_errors_count_only_while_memory_is_low(monkeypatch, doubtful, low):
    monkeypatch.setattr(oom, "memory_is_low", lambda: low)
    assert membridge.is_oom(doubtful) is low


def test_a_doubtful_error_is_retried_a_few_times_and_then_raised_as_it_was(monkeypatch):
    monkeypatch.setattr(oom, "memory_is_low", lambda: True)
    raised = Unseen()

    @membridge.guard(split="x")
    def step(x):
        raised.append(RuntimeError("CUDNN_STATUS_NOT_SUPPORTED"))
        raise raised[-1]

    with pytest.raises(RuntimeError) as caught:
        step(list(range(4099)))
    assert caught.value is raised[0]
    assert 1 < len(raised) < 12


def test_causes_are_followed_and_mere_context_is_not():
    wrapped, compiled, unrelated = RuntimeError("a"), RuntimeError("b"), KeyError("c")
    wrapped.__cause__ = compiled.inner_exception = unrelated.__context__ = MemoryError()
    wrapped.__cause__.__cause__ = wrapped
    assert [*map(membridge.is_oom, (wrapped, compiled, unrelated))] == [True, True, False]
    assert not membridge.is_oom(KeyboardInterrupt())


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("CUDA out of memory. Tried to allocate 2.50 GiB. GPU 0 has a total", 2.5 * 2**30),
        ("you tried to allocate 4096 bytes. Error code 12", 4096),
        ("OOM when allocating tensor with shape[10,20] and type float on GPU:0", 800),
        ("OOM when allocating tensor with shape[10] and type uint8 on CPU:0", 10),
        ("Failed to allocate request for 1.00MiB (1048576B)", 2**20),
        ("Unable to allocate 153. MiB for an array", 153 * 2**20),
        ("CUDA error: out of memory", None),
    ],
)
def test_the_size_of_the_failed_allocation_is_read(text, size):
    assert oom.requested_bytes(text) == size


@pytest.mark.parametrize("quotes", [True, False])
def test_an_error_that_quotes_a_shortage_was_caused_by_it(quotes):
    error = RuntimeError("Unable to build the model." + " 'No room for 8 MB'" * quotes)
    error.__context__ = MemoryError("No room for 8 MB")
    assert membridge.is_oom(error) == quotes
