"""The pretend device must punish what a GPU punishes, or the tests that run on it show nothing."""

import pytest
import torch
from torch import nn

from tests.scripts import run_python
from tests.torch import toy_device

MB = 1 << 20
COUNT = 100_003


def block(size, device="toy"):
    return torch.empty(size, dtype=torch.uint8, device=device)


def round_trip(without=None):
    """Pages a tensor out and back as a pager would, with one of its four precautions left out."""
    main = torch.accelerator.current_stream()
    out, back = torch.Stream("toy"), torch.Stream("toy")
    host, fetched = torch.empty(COUNT, pin_memory=True), torch.empty(COUNT, device="toy")
    x = torch.full((COUNT,), 3.0, device="toy")
    if without != "the wait for the kernel":
        out.wait_stream(main)
    with out:
        host.copy_(x, non_blocking=True)
    if without != "holding the block":
        x.record_stream(out)
    del x
    torch.zeros(COUNT, device="toy")
    if without != "the wait for the copy out":
        back.wait_event(out.record_event())
    with back:
        fetched.copy_(host, non_blocking=True)
    if without != "the wait for the copy back":
        main.wait_stream(back)
    return (fetched + 1).cpu()


def test_work_that_events_order_is_right():
    assert round_trip().eq(4).all()


@pytest.mark.parametrize(
    ("without", "race"),
    [
        ("the wait for the kernel", "reads the unfinished result of aten::fill_"),
        ("holding the block", "overwrites the input of the unfinished copy_"),
        ("the wait for the copy out", "reads the unfinished result of copy_"),
        ("the wait for the copy back", "aten::add on stream 0 reads the unfinished result"),
    ],
)
def test_a_removed_wait_or_a_block_freed_too_early_gives_garbage(without, race):
    assert round_trip(without).isnan().all()
    assert race in toy_device.races()[0]


def test_the_host_sees_a_copy_only_once_it_has_waited_for_it():
    host = torch.ones(COUNT, device="toy").to("cpu", non_blocking=True)
    done = torch.accelerator.current_stream().record_event()
    assert host.is_pinned()
    assert host.isnan().all()
    assert not done.query()
    done.synchronize()
    assert host.eq(1).all()


def test_a_process_with_a_race_fails_and_one_that_uses_one_card_leaves_the_other_alone():
    code = """
import torch
from tests.torch import toy_device
torch.accelerator.set_device_index(1)
x = torch.ones(3, device="toy")
with torch.Stream("toy"):
    x + 1
print(x.device, toy_device.contexts())
"""
    done = run_python("-c", code, check=False)
    assert (done.returncode, done.stdout.strip()) == (70, "toy:1 [1]")
    assert "1 races" in done.stderr


def test_a_freed_block_serves_its_own_stream_at_once_and_no_other():
    address = block(MB).data_ptr()
    assert block(MB).data_ptr() == address
    with torch.Stream("toy"):
        assert block(MB).data_ptr() != address


def test_the_cache_fragments():
    with toy_device.capped(9 * MB):
        block(8 * MB)
        pieces = [block(MB) for _ in range(8)]
        del pieces[::2]
        with pytest.raises(torch.OutOfMemoryError):
            block(2 * MB)
        assert torch.toy.memory_stats()["inactive_split_bytes.all.current"] >= 4 * MB
        pieces.clear()
        block(8 * MB)


def test_the_driver_gets_cached_memory_only_when_the_cache_is_emptied(monkeypatch):
    monkeypatch.setattr(toy_device.usage[0], "outside", 0)
    with toy_device.capped(9 * MB):
        block(8 * MB)
        assert torch.toy.mem_get_info()[0] <= MB
        with pytest.raises(RuntimeError, match="out of memory"):
            toy_device.take_from_the_driver(2 * MB)
        torch.toy.empty_cache()
        toy_device.take_from_the_driver(2 * MB)
        with pytest.raises(torch.OutOfMemoryError):
            block(8 * MB)


def test_pinned_memory_rounds_up_and_stays_pinned():
    torch.accelerator.empty_host_cache()
    with toy_device.measured() as change:
        torch.empty(4 * MB + 1, dtype=torch.uint8, pin_memory=True)
    assert change.pinned == 8 * MB


def over(host):
    """A tensor that says it is on the device, over the host's memory."""
    x = torch.empty(host.shape, device="toy")
    borrowed = torch._C._construct_storage_from_data_pointer(host.data_ptr(), x.device, host.nbytes)
    x.untyped_storage()._swap_data_ptr_(borrowed)
    return x


def test_kernels_address_pinned_memory_at_the_speed_of_the_link():
    host = torch.ones(4 * MB).pin_memory()
    x = over(host)
    with toy_device.measured() as far:
        y = x.mul_(2) + 1
    with toy_device.measured() as near:
        y.mul_(2) + 1
    assert host.eq(2).all()
    assert y.cpu().eq(6).all()
    assert far.seconds == pytest.approx(2 * host.nbytes / 50e9, rel=0.05)
    assert near.seconds < far.seconds / 10


def test_kernels_cannot_address_other_host_memory():
    host = torch.ones(COUNT)
    with pytest.raises(RuntimeError, match="illegal memory access"):
        over(host) + 1


def test_a_product_and_a_copy_each_way_overlap():
    x, sent, fetched = torch.empty(16384, 16384, device="toy"), block(400 * MB), block(400 * MB)
    hosts = [torch.empty(400 * MB, dtype=torch.uint8, pin_memory=True) for _ in range(2)]
    with toy_device.configured(dry=True), toy_device.measured() as took:
        began = toy_device.host_clock()
        x @ x
        for target, source in (hosts[0], sent), (fetched, hosts[1]):
            with torch.Stream("toy"):
                target.copy_(source, non_blocking=True)
    assert took.kernel_seconds == pytest.approx(2 * 16384**3 / 989e12, rel=0.01)
    assert [took.in_seconds, took.out_seconds] == pytest.approx([400 * MB / 50e9] * 2, rel=0.01)
    assert took.seconds == pytest.approx(took.kernel_seconds, rel=0.01)
    assert toy_device.host_clock() - began < 1e-4


def test_the_two_cards_are_apart():
    with toy_device.capped(MB):
        x = torch.ones(MB, device="toy:1")
    assert toy_device.used(1) >= x.nbytes
    with pytest.raises(RuntimeError, match="same device"):
        x + x.to("toy:0")


def test_each_card_draws_from_a_generator_of_its_own():
    on_host, first, second = torch.get_rng_state(), *torch.toy.get_rng_state_all()
    x = torch.ones(COUNT, device="toy")
    masks = [torch.dropout(x, 0.5, True) for _ in range(2)]
    assert not torch.equal(*masks)
    assert torch.equal(torch.get_rng_state(), on_host)
    assert torch.equal(torch.toy.get_rng_state(1), second)
    torch.toy.set_rng_state(first)
    assert torch.equal(torch.dropout(x, 0.5, True), masks[0])
    own = [torch.Generator("toy").manual_seed(5) for _ in range(2)]
    assert torch.equal(*(torch.rand(7, device="toy", generator=each) for each in own))


def test_a_kernel_that_finds_no_memory_has_changed_nothing():
    norm, x = nn.BatchNorm1d(7).to("toy"), torch.randn(COUNT, 7, device="toy")
    state = torch.toy.get_rng_state()
    for layer in norm, nn.Dropout():
        with toy_device.capped(MB), pytest.raises(torch.OutOfMemoryError):
            layer(x)
    assert norm.running_mean.eq(0).all()
    assert torch.equal(torch.toy.get_rng_state(), state)


def test_training_gives_the_weights_that_the_cpu_does():
    def train(device):
        torch.manual_seed(0)
        layers = nn.Conv1d(3, 5, 3), nn.BatchNorm1d(5), nn.GELU(), nn.LayerNorm(9), nn.Linear(9, 2)
        model, x = nn.Sequential(*layers).to(device), torch.randn(7, 3, 11).to(device)
        optimizer = torch.optim.SGD(model.parameters(), 0.1, 0.9)
        for _ in range(3):
            optimizer.zero_grad()
            y = model(x)
            y[y > 0].square().mean().backward()
            optimizer.step()
        return [value.cpu() for value in model.state_dict().values()]

    torch.testing.assert_close(train("toy"), train("cpu"))
