"""Paging on a device: exact, beside the kernels, and with the host never waiting for a move."""

import contextlib
import functools
import itertools
import threading
import traceback

import pytest
import torch
from torch import nn

import membridge
from membridge._io import pinned
from membridge._paging.policy import budget
from membridge.backend import SpillError
from membridge_torch import transfers
from membridge_torch.paging import storages
from membridge_torch.private.paging import unseen
from tests.torch import toy_device

MB, WIDTH = 1 << 20, 256
LAYER = 4 * WIDTH * WIDTH
SPEEDS = {"flops": 1e11, "memory_rate": 1e11, "launch_seconds": 1e-7}


def job(layers=24, rows=WIDTH, frozen=False, optimizer=torch.optim.AdamW, **options):
    """Each tensor has one size, so that the allocator's cache does not fragment."""
    torch.manual_seed(0)
    linear = functools.partial(nn.Linear, WIDTH, WIDTH, bias=False, device="toy")
    model = nn.Sequential(*(each for _ in range(layers) for each in (linear(), nn.SELU())))
    model[2:].requires_grad_(not frozen)
    x = torch.randn(rows, WIDTH, device="toy")
    update = optimizer([x for x in model.parameters() if x.requires_grad], 1e-3, **options)

    def step():
        model(x).square().mean().backward()
        update.step()
        update.zero_grad()

    return model, step


def weights(model):
    return torch.cat([weight.detach().cpu().flatten() for weight in model.parameters()])


def train(make, room=None, steps=4, **options):
    """The weights, and what the device did in each step."""
    with contextlib.ExitStack() as stack:
        if room is not None:
            stack.enter_context(toy_device.capped(room))
            stack.enter_context(membridge.protect(**options))
        (model, step), took = make(), []
        for _ in range(steps):
            with toy_device.measured(from_idle=not took) as each:
                step()
            took.append(each)
    return weights(model), took


def entry(tensor):
    return storages.entry_of(tensor)


def is_away(tensor):
    return not entry(tensor).resident


def push_out():
    """Makes all other tensors leave a device that has 8 MB."""
    held = [torch.zeros(MB // 8, device="toy") for _ in range(24)]
    for _ in range(2):
        for each in held:
            each.add_(1)


@pytest.fixture
def short():
    with toy_device.capped(8 * MB), membridge.protect():
        yield


@pytest.fixture(autouse=True)
def one_stream():
    """A stream that an earlier test has used would order more than the test at hand does."""
    transfers.STREAMS[torch.device("toy:0")]._known.clear()


@pytest.mark.parametrize("options", [{"foreach": False}, {"foreach": True}, {"fused": True}])
def test_training_is_exact_and_the_host_neither_waits_nor_keeps_reading(options):
    make = functools.partial(job, **options)
    (plain, _), (paged, took) = train(make), train(make, 9 * MB)
    assert torch.equal(plain, paged)
    assert min(each.bytes_in for each in took) > 24 * LAYER
    assert [each.waits for each in took[1:]] == [0, 0, 0]
    assert max(each.readings for each in took) <= 6


@pytest.mark.parametrize(
    ("link_rate", "most"),
    # Where both take as long, the link idles as backward begins and the kernels wait as it ends.
    [(2e9, 1.15), (1e9, 1.2), (2.5e8, 1.15)],
    ids=["kernels take longer", "both take as long", "copies take longer"],
)
def test_both_directions_run_beside_the_kernels(link_rate, most):
    with toy_device.configured(dry=True, **SPEEDS, link_rate=link_rate):
        _, (first, *_, last) = train(functools.partial(job, 96, frozen=True), 16 * MB)
    assert first.seconds < (0.6 if link_rate == 1e9 else 0.8) * (
        first.kernel_seconds + first.in_seconds + first.out_seconds
    )
    assert last.seconds < most * max(last.kernel_seconds, last.in_seconds, last.out_seconds)


def test_a_forward_pass_does_not_fetch_back_what_it_has_just_sent_away():
    weight = torch.ones(MB // 4, device="toy", requires_grad=True)
    with toy_device.capped(24 * MB), membridge.protect():
        for _ in range(3):
            with toy_device.measured() as forward:
                x = weight
                for _ in range(40):
                    x = torch.cat([x, x, x])[: len(x)].tanh()  # Room comes free after each layer.
            x.sum().backward()
    assert forward.bytes_out > 16 * MB
    assert forward.bytes_in <= weight.nbytes


def test_a_forward_pass_drops_frozen_weights_before_it_copies_activations_out():
    with toy_device.configured(dry=True):
        _, took = train(functools.partial(job, 48, frozen=True), 22 * MB)
    assert took[-1].bytes_in > 16 * LAYER
    assert took[-1].bytes_out < took[-1].bytes_in / 2


def test_what_left_in_the_last_step_is_copied_out_before_the_memory_is_full():
    weight = torch.ones(MB // 4, device="toy", requires_grad=True)
    with toy_device.capped(24 * MB), membridge.protect():
        for _ in range(2):
            with toy_device.measured() as beginning:
                x = functools.reduce(lambda x, _: x.tanh(), range(8), weight)
            functools.reduce(lambda x, _: x.tanh(), range(32), x).sum().backward()
            del x
    assert beginning.bytes_out >= 6 * MB


def test_a_backward_pass_fetches_as_far_ahead_as_there_is_room():
    weight, left = torch.ones(MB // 4, device="toy", requires_grad=True), []
    with toy_device.capped(24 * MB), membridge.protect():
        for _ in range(2):
            chain = list(itertools.accumulate(range(32), lambda x, _: x.tanh(), initial=weight))
            first = [entry(x) for x in chain[1:5]]
            chain[12].register_hook(lambda _, first=first: left.append([x.away for x in first]))
            loss = chain[-1].sum()
            del chain
            assert all(x.away for x in first)
            loss.backward()
    assert left[-1] == [0, 0, 0, 0]


def test_a_result_larger_than_the_others_finds_a_block_with_no_wait():
    def make():
        model, _ = job(48)
        x = torch.randn(WIDTH, WIDTH, device="toy")
        return model, lambda: model(x).repeat(8, 1).tanh().mean().backward()

    with toy_device.configured(dry=True):
        _, took = train(make, 16 * MB, steps=5)
    assert took[-1].bytes_out
    assert [each.waits for each in took[3:]] == [0, 0]


@pytest.mark.parametrize("scale", [None, 2.0])
def test_fused_adam_spoils_the_copy_of_a_gradient_only_if_it_unscales_it(short, scale):
    weight = nn.Parameter(torch.ones(MB // 4, device="toy"))
    weight.grad, update = torch.ones_like(weight), torch.optim.Adam([weight], fused=True)
    update.grad_scale = scale and torch.tensor(scale, device="toy")
    push_out()
    update.step()
    assert entry(weight.grad).is_clean() == (scale is None)
    push_out()
    assert is_away(weight.grad)
    assert weight.grad.cpu().eq(1 / (scale or 1)).all()


def test_frozen_weights_go_out_once():
    _, took = train(functools.partial(job, 96, rows=3, frozen=True), 9 * MB)
    assert took[-1].bytes_in > 96 * LAYER
    assert took[-1].bytes_out <= 4 * LAYER  # The first layer, with its gradient and state.


@pytest.mark.parametrize(
    "optimizer",
    [torch.optim.AdamW, torch.optim.RMSprop, functools.partial(torch.optim.SGD, momentum=0.9)],
)
def test_a_foreach_update_fetches_each_tensor_once(optimizer):
    make = functools.partial(job, 48, rows=3, optimizer=optimizer, foreach=True)
    (plain, _), (paged, took) = train(make, steps=3), train(make, 9 * MB, steps=3)
    assert torch.equal(plain, paged)
    assert took[-1].bytes_in <= (2 + 4) * 48 * LAYER  # Forward, backward and the update.


def raw_write(tensor):
    with unseen():
        tensor.add_(1)


WRITES = {
    "an operator": lambda x: x.data.add_(1),
    "foreach": lambda x: torch._foreach_add_([x], 1),
    "a raw kernel": raw_write,
    "another thread": lambda x: (
        (t := threading.Thread(target=raw_write, args=[x])).start(),
        t.join(),
    ),
}


@pytest.mark.parametrize("write", WRITES)
def test_a_write_after_a_fetch_is_not_lost_to_the_clean_copy(short, write):
    x = torch.ones(MB // 4, device="toy")
    push_out()
    assert is_away(x)
    x.sum()
    WRITES[write](x)
    push_out()
    assert is_away(x)
    assert x.cpu().eq(2).all()


def test_the_update_of_a_thread_that_nobody_follows_is_not_lost():
    x = nn.Parameter(torch.ones(MB // 4, device="toy"))
    x.grad = torch.ones_like(x)
    optimizer = torch.optim.SGD([x], lr=0.25, foreach=True)
    may_step = threading.Event()
    # A thread that starts before `protect` is not followed.
    (thread := threading.Thread(target=lambda: may_step.wait(60) and optimizer.step())).start()
    with toy_device.capped(8 * MB), membridge.protect():
        x.sum(), push_out(), x.sum()
        may_step.set(), thread.join()
        push_out()
        assert is_away(x)
    assert x.cpu().eq(0.75).all()


def test_a_foreach_write_between_protected_blocks_is_not_lost():
    x = torch.ones(MB // 4, device="toy")
    for _ in range(2):
        with toy_device.capped(7 * MB), membridge.protect():
            x.sum(), push_out(), x.sum()
        torch._foreach_add_([x], 1)
    assert x.cpu().eq(3).all()


@pytest.mark.parametrize("direction", ["out", "back"])
def test_a_raw_write_during_a_copy_starts_the_move_again(short, direction):
    x = torch.ones(MB // 4, device="toy")
    if direction == "back":
        push_out()
    assert entry(x).start_fetching() if direction == "back" else entry(x).start_evicting(None)
    raw_write(x)
    toy_device.races()  # The copy that the write has spoilt is not used.
    x.sum() if direction == "back" else push_out()
    assert x.cpu().eq(2).all()


def test_a_storage_can_be_emptied_and_refilled_in_either_tier_as_fsdp_does(short):
    x = torch.ones(MB // 4, device="toy")
    for value, is_fetched in (2, False), (3, True):
        push_out()
        if is_fetched:
            x.sum()
        x.untyped_storage().resize_(0)
        x.untyped_storage().resize_(MB)
        x.fill_(value)
        push_out()
        assert x.cpu().eq(value).all()


def two_streams():
    """Every other layer runs on a second stream, with the waits that the plain run needs."""
    (model, _), main, side = job(), torch.toy.current_stream(), torch.toy.Stream("toy")
    x, update = torch.randn(WIDTH, WIDTH, device="toy"), torch.optim.SGD(model.parameters(), 0.1)

    def step():
        y = x
        for index in range(0, len(model), 4):
            side.wait_stream(main)
            y.record_stream(side)
            with side:
                branch = model[index : index + 2](y)
            y = model[index + 2 : index + 4](y)
            main.wait_stream(side)
            branch.record_stream(main)
            y = y + branch
        y.square().mean().backward()
        update.step()
        update.zero_grad()

    return model, step


def test_a_model_that_computes_on_two_streams_has_no_race():
    (plain, _), (paged, took) = train(two_streams), train(two_streams, 9 * MB)
    assert took[-1].bytes_out
    assert torch.equal(plain, paged)


def test_a_stream_that_was_busy_before_the_block_is_waited_for():
    x, side = torch.ones(MB // 4, device="toy"), torch.toy.Stream("toy")
    transfers.STREAMS[x.device]._most_references = 0
    side.wait_stream(torch.toy.current_stream())
    with side:
        y = x + 1
    with toy_device.capped(7 * MB), membridge.protect():
        x.sum(), push_out()
    side.synchronize()
    assert is_away(x)
    assert y.cpu().eq(2).all()


def test_what_a_graph_has_captured_stays_where_it_is(short):
    x, y = torch.ones(MB // 4, device="toy"), torch.ones(MB // 4, device="toy")
    torch.accelerator.synchronize()
    with torch.Stream("toy"), toy_device.configured(capturing=True):
        x.add_(1)
    torch.accelerator.synchronize()
    address = x.data_ptr()
    push_out()
    assert (x.data_ptr(), is_away(y)) == (address, True)


def test_what_a_graph_may_have_captured_unseen_stays_where_it_is():
    x, graph = torch.ones(MB // 4, device="toy"), torch.toy.CUDAGraph()
    with toy_device.capped(7 * MB), membridge.protect():
        y = x + 1
        push_out()
    assert (is_away(x), is_away(y)) == (False, True)
    del graph


@pytest.mark.parametrize(
    "export", [lambda x: torch.utils.dlpack.to_dlpack(x), lambda x: x.__cuda_array_interface__]
)
def test_memory_that_another_library_was_given_stays_where_it_is(short, export):
    x = torch.ones(MB // 4, device="toy")
    with contextlib.suppress(AttributeError, BufferError, RuntimeError):  # This is not CUDA.
        export(x)
    push_out()
    assert not is_away(x)


def test_the_driver_keeps_some_memory_while_the_cache_is_full(monkeypatch):
    monkeypatch.setattr(toy_device.usage[0], "outside", 0)
    with toy_device.capped(40 * MB), membridge.protect():
        held = [torch.zeros(100_000 + 2_003 * index, device="toy") for index in range(120)]
        least = []
        for each in held * 2:
            each.add_(1)
            least.append(torch.toy.mem_get_info()[0])
        assert min(least) >= budget.left_to_the_driver(budget.usable("toy:0", 39 * MB))
        assert membridge.usage().devices["toy:0"].limit is None
    assert torch.toy.get_per_process_memory_fraction() == 1


def test_a_convolution_always_finds_its_workspace():
    def make():
        model = nn.Sequential(*(nn.Conv2d(4, 4, 3, padding=1, device="toy") for _ in range(80)))
        x = torch.randn(7, 4, 47, 47, device="toy")
        return model, lambda: model(x).mean().backward()

    with toy_device.configured(workspace=2.5 * MB):
        _, took = train(make, 14 * MB, steps=3)
    assert took[-1].bytes_out
    assert [each.other_algorithms for each in took] == [0, 0, 0]


@pytest.fixture
def small_host(monkeypatch):
    link = transfers.link(torch.device("toy:0"))
    link.release()
    most = link.pool.pinned + 16 * MB
    monkeypatch.setattr(pinned, "host_room", lambda: most - link.pool.pinned)


def test_when_the_host_is_full_activations_wait_in_the_file(small_host):
    make = functools.partial(job, 32, rows=1021, optimizer=torch.optim.SGD)
    assert torch.equal(train(make, steps=2)[0], train(make, 12 * MB, steps=2)[0])


def test_weights_that_fit_neither_the_device_nor_the_host_are_a_clear_error(small_host):
    with pytest.raises((SpillError, membridge.OutOfMemory), match="more host memory") as caught:
        train(functools.partial(job, 200), 9 * MB)
    assert "spill folder" not in "".join(traceback.format_exception(caught.value))
