"""Reading a GPU, from the figures that XLA's allocator and the driver give."""

from types import SimpleNamespace

import jax
import jax.numpy as jnp
import pytest

import membridge
from membridge._memory import nvidia
from membridge_jax import memory

GB = 10**9


@pytest.fixture
def stats(monkeypatch):
    """JAX sees only the fourth card, of 16 GB, and holds 7 GB in a pool of 12 GB."""
    stats = {"bytes_in_use": 7 * GB, "bytes_limit": 12 * GB, "pool_bytes": 12 * GB}
    card = SimpleNamespace(platform="gpu", local_hardware_id=3, memory_stats=lambda: stats)
    assert isinstance(jax.local_devices()[0].local_hardware_id, int)
    monkeypatch.setattr(jax, "local_devices", lambda: [card])
    monkeypatch.setattr(nvidia, "free_and_total", {3: (3 * GB, 16 * GB)}.__getitem__)
    monkeypatch.setattr(nvidia, "processes", {3: {}}.__getitem__)
    return stats


def test_the_card_that_jax_uses_is_read(stats):
    card = memory.devices()["cuda:0"]
    assert (card.used, card.free, card.total, card.others) == (7 * GB, 5 * GB, 16 * GB, 0)


def test_a_pager_does_not_have_the_driver_list_processes(stats, monkeypatch):
    monkeypatch.setattr(nvidia, "processes", None)
    assert memory.devices("cuda:0")["cuda:0"].free == 5 * GB


def test_an_allocator_that_keeps_no_figures_is_read_from_the_driver(stats):
    stats.clear()
    assert memory.devices("cuda:0")["cuda:0"].free == 3 * GB


@pytest.mark.parametrize(("largest", "fragmented"), [(0, False), (GB, False), (10**7, True)])
def test_an_unused_pool_is_fragmented_only_if_its_pieces_are_small(stats, largest, fragmented):
    stats["largest_free_block_bytes"] = largest

    @membridge.guard(wait=0)
    def step():
        raise RuntimeError("RESOURCE_EXHAUSTED: Out of memory allocating 70000000 bytes")

    with pytest.raises(membridge.OutOfMemory) as caught:
        step()
    assert (caught.value.cause == "fragmentation") == fragmented


@pytest.mark.gpu
def test_a_gpu_is_read_and_cannot_be_capped_once_in_use():
    if jax.default_backend() != "gpu":
        pytest.skip("needs a CUDA device")
    held = jnp.ones(1 << 22).block_until_ready()
    assert membridge.usage().devices["cuda:0"].used >= held.nbytes
    with pytest.raises(membridge.UsageError, match="once it has used"):
        membridge.limit("1GB", device="cuda:0")
