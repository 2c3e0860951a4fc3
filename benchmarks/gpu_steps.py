"""What gpu.py measures: `python benchmarks/gpu_steps.py {machine,torch,jax,managed} {cuda,toy}`.

Each step has its update inside, and runs on a device that `limit` has capped. Times are medians of
the steps after the first three, against the plain step with no cap. Each run has a process of its
own, since cuDNN remembers the algorithms that an earlier run chose.
"""

import contextlib
import ctypes
import functools
import importlib.metadata
import logging
import multiprocessing
import pickle
import platform
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

import membridge
from membridge._paging.context import TOTAL

PART, DEVICE = sys.argv[1:3]
REAL = DEVICE == "cuda"
STEPS = 8 if REAL else 4
MOST_SECONDS, MOST_COMPARED = 90 if REAL else 600, 100_000
TITLES = "model", "route", "cap, MB", "plain peak, MB", "plain, ms", "time", "weights differ by"
TITLES += ("in all steps",)
# The route and the share of the plain peak that the device is capped at, by model.
TORCH_ROWS = {
    "transformer": [
        *(("plain", None), ("guard", None), ("protect", None), ("guard", 0.75), ("guard", 0.3)),
        *(("spill=False", 0.5), ("membridge run", 0.3)),
    ],
    "transformer, bfloat16": [("plain", None), ("guard", 0.5)],
    "conv net": [("plain", None), ("guard", 0.4), ("spill=False", 0.5)],
    "Llama, LoRA": [("protect", 0.6), ("full card", 0.6)],
    "Llama, fused AdamW": [("protect", 0.4)],
    "wide layers": [("protect", 0.5), ("protect", 0.1)],
    "wide layers, frozen": [("protect", 0.3)],
    "one layer": [("protect", 0.15)],
}
JAX_ROWS = {"transformer": [("plain", None), ("guard", 0.3)], "transformer, scan": [("guard", 0.3)]}
MANAGED_ROWS = {"transformer": [("managed", 0.3)], "wide layers": [("managed", 0.5)]}
KEPT = []


class Run(NamedTuple):
    seconds: float
    weights: tuple
    peak: int
    moved: str


def machine():
    print(platform.platform(), "Python", platform.python_version())
    print(*(f"{name} {importlib.metadata.version(name)}" for name in ("torch", "jax")), sep=", ")
    if REAL:
        query = "--query-gpu=name,memory.total,driver_version"
        subprocess.run(["nvidia-smi", query, "--format=csv,noheader"], check=True)


def timed(step, clock=time.perf_counter):
    seconds = []
    for _ in range(STEPS):
        began = clock()
        step()
        seconds.append(clock() - began)
    return median(seconds[3:])


def moved(*more):
    sizes = {way: getattr(TOTAL, way) for way in ("paged", "offloaded", "recomputed", "tiled")}
    words = [f"{way} {size / 1e6:.0f} MB" for way, size in sizes.items() if size]
    return ", ".join([*words, *more])


def summary(weights):
    """A checksum of all the bits, and an even sample of each weight."""
    checksum, samples = 0, []
    for weight in weights:
        checksum = zlib.crc32(flat := np.ascontiguousarray(weight).ravel(), checksum)
        samples.append(flat[:: len(flat) // MOST_COMPARED | 1].copy())
    return checksum, np.concatenate(samples)


def gap(one, other):
    largest = np.abs(one[1] - other[1]).max()
    return f"{largest:.2g}" if largest or one[0] == other[0] else "more than 0"


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def compare(rows):
    """Print the table, and fail at its end if any run did."""
    row(*TITLES), row(*["---"] * len(TITLES))
    failed = False
    for model, routes in rows.items():
        plain = in_a_process(model, "plain", 0)
        for route, share in routes:
            cap = int(share * plain.peak) if plain and share else 0
            setting = model, route, f"{cap / 1e6:.0f}" if cap else "none"
            if (run := plain and in_a_process(model, route, cap)) is None:
                failed = True
                row(*setting, "failed")
                continue
            figures = f"{plain.peak / 1e6:.0f}", f"{plain.seconds * 1e3:.1f}"
            row(
                *setting,
                *figures,
                f"{run.seconds / plain.seconds:.2f}x",
                gap(plain.weights, run.weights),
                run.moved,
            )
    sys.exit(failed)


def in_a_process(model, route, cap):
    """None if it fails or hangs, which must not cost the rows after it."""
    with tempfile.NamedTemporaryFile() as file:
        arguments = [file.name, model, route, str(cap)]
        if route != "membridge run" and can_fork():
            forked(run_here, *arguments)
        else:
            launcher = ["-m", "membridge", "run"] * (route == "membridge run")
            command = [sys.executable, *launcher, __file__, PART, DEVICE, *arguments]
            with contextlib.suppress(subprocess.TimeoutExpired):
                subprocess.run(command, timeout=MOST_SECONDS)
        return Run(*pickle.loads(found)) if (found := file.read()) else None


def forked(function, *arguments):
    child = multiprocessing.get_context("fork").Process(target=function, args=arguments)
    child.start(), child.join(MOST_SECONDS)
    child.kill(), child.join()
    return child.exitcode == 0


@functools.cache
def can_fork():
    """A fork saves the imports, but cannot use CUDA if one of them has started it."""
    torch = sys.modules.get("torch")
    return not (REAL and torch) or forked(lambda: torch.ones(1, device="cuda").item())


def run_here(path, model, route, cap):
    run = (jax_run if PART == "jax" else torch_run)(model, route, int(cap))
    Path(path).write_bytes(pickle.dumps(tuple(run)))


def torch_job(kind):
    import torch
    from torch import nn

    torch.manual_seed(0)
    if kind.startswith("Llama"):
        import llama

        with torch.device(DEVICE):
            model, update = llama.build("1B" if REAL else "tiny", kind.endswith("LoRA"))
            x = torch.randint(llama.VOCABULARY, (1, 4096 if REAL else 61))
        return model, update, x
    optimizer = torch.optim.AdamW
    if kind.startswith("transformer"):
        width = 512 if REAL else 32
        layer = nn.TransformerEncoderLayer(width, 8, 4 * width, batch_first=True)
        model = nn.TransformerEncoder(layer, 12 if REAL else 6, enable_nested_tensor=False)
        x = torch.randn(61, 256 if REAL else 31, width)
    elif kind == "conv net":
        width = 64 if REAL else 8
        blocks = [(nn.Conv2d(width, width, 3, padding=1), nn.BatchNorm2d(width)) for _ in range(16)]
        model = nn.Sequential(*(layer for block in blocks for layer in (*block, nn.ReLU())))
        x = torch.randn(127 if REAL else 7, width, 64, 64)
    elif kind == "one layer":
        width = 16384 if REAL else 3072
        model, x = nn.Linear(width, width), torch.randn(509 if REAL else 7, width)
        optimizer = torch.optim.RMSprop
    else:
        width = 4096 if REAL else 512
        model = nn.Sequential(*(nn.Linear(width, width) for _ in range(24)))
        model[1:].requires_grad_(not kind.endswith("frozen"))
        x = torch.randn(1021 if REAL else 7, width)
    dtype = torch.bfloat16 if kind.endswith("bfloat16") else torch.float32
    model, x = model.to(DEVICE, dtype), x.to(DEVICE, dtype)
    trained = [weight for weight in model.parameters() if weight.requires_grad]
    return model, optimizer(trained, lr=1e-4), x


def torch_run(kind, route, cap):
    import torch

    toy_device = None if REAL else importlib.import_module("tests.torch.toy_device")
    clock, api = time.perf_counter if REAL else toy_device.clock, getattr(torch, DEVICE)

    def step(x):
        update.zero_grad()
        loss = model(x).square().mean()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        update.step()
        return loss

    # With `warn_only`, attention's backward would still not repeat itself.
    torch.use_deterministic_algorithms(True)
    torch.utils.deterministic.fill_uninitialized_memory = False
    with contextlib.ExitStack() as stack:
        if route == "managed":
            stack.enter_context(managed_memory(cap))
        elif route == "full card":  # The driver is short too. Ballast in a tensor would be paged.
            take = torch.cuda.caching_allocator_alloc if REAL else toy_device.take_from_the_driver
            take(api.mem_get_info()[0] - cap)
        elif cap:
            stack.enter_context(membridge.limit(cap, device=f"{DEVICE}:0"))
        if route in ("protect", "full card"):
            stack.enter_context(membridge.protect())
        model, update, x = torch_job(kind)
        if route in ("guard", "spill=False"):
            step = membridge.guard(spill=None if route == "guard" else False, wait=0)(step)
        seconds = timed(lambda: step(x).item(), clock)
        weights = summary(weight.detach().cpu().float().numpy() for weight in model.parameters())
    retries = f"{api.memory_stats()['num_alloc_retries']} retries of the allocator"
    return Run(seconds, weights, api.max_memory_allocated(), moved(*[retries] * bool(cap)))


@contextlib.contextmanager
def managed_memory(cap):
    """torch caches blocks from `cudaMallocManaged`, and ballast leaves `cap` bytes of the card."""
    import torch

    ballast = torch.empty(torch.cuda.mem_get_info()[0] - cap, dtype=torch.uint8, device="cuda")
    runtime = ctypes.CDLL(f"libcudart.so.{torch.version.cuda.partition('.')[0]}")
    pointer, size, number = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int

    @ctypes.CFUNCTYPE(pointer, size, number, pointer)
    def allocate(nbytes, device, stream):
        runtime.cudaMallocManaged(ctypes.byref(address := pointer()), size(nbytes), 1)
        return address.value

    @ctypes.CFUNCTYPE(None, pointer, size, number, pointer)
    def free(address, nbytes, device, stream):
        runtime.cudaFree(pointer(address))

    addresses = (ctypes.cast(function, pointer).value for function in (allocate, free))
    pool = torch.cuda.MemPool(torch._C._cuda_customAllocator(*addresses))
    KEPT.extend([allocate, free, pool])  # The pool calls `free` when it ends, so neither may end.
    # A pool serves only the thread that chose it, so backward must run there too.
    with torch.cuda.use_mem_pool(pool), torch.autograd.set_multithreading_enabled(False):
        yield
    del ballast


def jax_run(kind, route, cap):
    import jax
    import jax.numpy as jnp

    if cap and REAL:  # JAX takes a limit only before it first uses the device.
        membridge.limit(cap, device="cuda:0")
    width, depth, rng = *((512, 12) if REAL else (32, 3)), np.random.default_rng(0)

    def block(x, layer):
        attend, up, down = layer
        q, k, v = jnp.split(jax.nn.standardize(x) @ attend, 3, -1)
        x += jax.nn.softmax(q @ k.mT / width**0.5) @ v
        return x + jax.nn.gelu(jax.nn.standardize(x) @ up) @ down, None

    def loss(layers, x):
        x = jax.lax.scan(block, x, layers)[0] if kind.endswith("scan") else in_a_loop(layers, x)
        return jnp.mean(x**2)

    def in_a_loop(layers, x):
        for layer in zip(*layers, strict=True):
            x, _ = block(x, layer)
        return x

    def update(layers, x):
        value, gradients = jax.value_and_grad(loss)(layers, x)
        return jax.tree.map(lambda w, g: w - 0.01 * g, layers, gradients), value

    def normal(*shape):
        return jnp.asarray(rng.normal(0, 0.03, shape).astype("float32"))

    shapes = (width, 3 * width), (width, 4 * width), (4 * width, width)
    layers, x = [normal(depth, *shape) for shape in shapes], normal(61, 256, width)
    step, peak = jax.jit(update, donate_argnums=0), 0
    if route == "plain":
        sizes = step.lower(layers, x).compile().memory_analysis()
        peak = sizes.argument_size_in_bytes + sizes.temp_size_in_bytes
    else:
        step = membridge.guard(wait=0)(step)

    def once():
        layers[:], _ = jax.block_until_ready(step(layers[:], x))

    with membridge.limit(headroom=cap) if cap and not REAL else contextlib.nullcontext():
        return Run(timed(once), summary(jax.device_get(layers)), peak, moved())


if __name__ == "__main__":
    logging.disable()
    if sys.argv[3:]:
        run_here(*sys.argv[3:])
    elif PART == "machine":
        machine()
    elif PART == "jax":
        compare(JAX_ROWS)
    else:
        importlib.import_module("torch._dynamo")  # Each run's optimizer would import it again.
        compare(MANAGED_ROWS if PART == "managed" else TORCH_ROWS)
