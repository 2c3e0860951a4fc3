"""Copies to pinned memory and back. The device fails any test in which two uses of memory race."""

import threading

import pytest
import torch

from membridge._io import pinned
from membridge.backend import SpillError
from membridge_torch import transfers
from tests.scripts import run_code
from tests.torch import toy_device

MB, COUNT = 1 << 20, 300_007
DEVICE = torch.device("toy:0")


@pytest.fixture
def link():
    found = transfers.Link(DEVICE)
    yield found
    found.release()


def filled(value, count=COUNT):
    return torch.full((count,), float(value), device=DEVICE)


def over(storage):
    return torch.empty(0, device=storage.device).set_(storage)


def send(link, x):
    host = link.host_storage(x.nbytes)
    return host, link.copy(host, x.untyped_storage())


def test_a_round_trip_keeps_the_values_and_the_host_never_waits(link):
    with toy_device.measured() as took:
        x = filled(3)
        host, out = send(link, x)
        out.wait()
        del x
        y = filled(0)
        link.copy(y.untyped_storage(), host).wait()
        y += 1
    assert (took.waits, took.bytes_out, took.bytes_in) == (0, y.nbytes, y.nbytes)
    assert y.cpu().eq(4).all()


def test_a_kernel_can_use_a_host_storage_where_it_lies(link):
    before = toy_device.used()
    x = over(link.host_storage(4 * COUNT)).fill_(2)
    assert (x.device, toy_device.used()) == (DEVICE, before)
    assert (x + 1).cpu().eq(3).all()


def test_a_copy_back_follows_the_copy_out_with_no_wait_between(link):
    x, y = filled(3), filled(0)
    host, out = send(link, x)
    link.copy(y.untyped_storage(), host).wait()
    assert y.cpu().eq(3).all()
    del out


def test_a_transfer_that_is_dropped_still_keeps_its_block_from_the_next_tensor(link):
    host = send(link, filled(3))[0]
    filled(0)
    assert over(host).cpu().eq(3).all()


def test_host_memory_is_reused_only_after_the_work_that_was_queued_on_it(link):
    host = send(link, filled(3))[0]
    address, y, x = host.data_ptr(), filled(0), filled(5)
    back = link.copy(y.untyped_storage(), host)
    del host
    assert send(link, x)[0].data_ptr() != address
    back.wait()
    assert send(link, x)[0].data_ptr() == address
    assert y.cpu().eq(3).all()


def test_host_memory_that_another_stream_reads_is_reused_after_that(link):
    with torch.Stream(DEVICE) as side:
        y = over(link.host_storage(4 * COUNT)).fill_(2) + 1
    send(link, filled(5))
    side.synchronize()
    assert y.cpu().eq(3).all()


def test_both_directions_run_at_once_and_beside_a_kernel(link):
    with toy_device.configured(dry=True):
        x, y, w = filled(0, 4 * MB), filled(0, 4 * MB), torch.empty(5000, 5000, device=DEVICE)
        hosts = [link.host_storage(x.nbytes) for _ in range(2)]
        with toy_device.measured() as took:
            queued = [link.copy(hosts[0], x.untyped_storage())]
            queued.append(link.copy(y.untyped_storage(), hosts[1]))
            w @ w
    assert took.seconds < 0.45 * (took.in_seconds + took.out_seconds + took.kernel_seconds)


def test_many_tensors_share_a_few_buffers_which_release_gives_back(link):
    torch.accelerator.empty_host_cache()
    before = toy_device.counts.pinned
    with toy_device.measured() as took:
        hosts = [link.host_storage(MB + 1) for _ in range(60)]
    assert (took.pins, took.pinned, link.pool.pinned) == (4, 64 * MB, 64 * MB)
    hosts.clear()
    link.release()
    assert toy_device.counts.pinned == before


def test_a_full_host_is_a_clear_error(link, monkeypatch):
    monkeypatch.setattr(pinned, "host_room", lambda: MB)
    with pytest.raises(SpillError, match="needs more host memory"):
        link.host_storage(2 * MB)


def test_a_copy_within_one_tier_is_refused(link):
    with pytest.raises(ValueError, match="one is on the host"):
        link.copy(filled(0).untyped_storage(), filled(1).untyped_storage())


def test_nothing_is_unpinned_during_a_capture(link):
    link.host_storage(MB)
    with torch.Stream(DEVICE), toy_device.configured(capturing=True):
        link.release()
    assert link.pool.pinned


def test_each_device_has_one_link_and_a_cpu_has_none():
    found = []
    thread = threading.Thread(target=lambda: found.append(transfers.link(torch.device("toy"))))
    thread.start()
    thread.join()
    assert found == [transfers.link(DEVICE)]
    cpu = torch.device("cpu")
    assert not transfers.has_link(cpu)
    assert transfers.STREAMS[cpu] is None


def test_a_thread_that_pages_the_second_card_leaves_the_first_alone():
    code = """
        import threading, torch
        from membridge_torch import transfers
        from tests.torch import toy_device

        def page():
            link = transfers.link(x.device)
            host = link.host_storage(x.nbytes)
            out = link.copy(host, x.untyped_storage())
            out.wait(), link.copy(x.untyped_storage(), host).wait()
            del host
            link.release()

        torch.accelerator.set_device_index(1)
        x = torch.ones(300_007, device="toy")
        (thread := threading.Thread(target=page)).start()
        thread.join()
        print([toy_device.contexts(), toy_device.counts.bytes_in, toy_device.counts.pinned])
    """
    assert run_code(code) == [[1], 4 * COUNT, 0]
