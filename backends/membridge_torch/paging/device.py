"""A storage on a device. While it is away, its pointer leads to pinned memory on the host.

Every move has three parts, which other work may come between:

1. A `WriteWatch` begins on the storage, and the copy is queued.
2. The program's streams are told to wait for the copy.
3. The pointer is exchanged, unless the watch has seen a write. Then the move starts again.

So the pointer always leads to the newest bytes, and a raw kernel can use the tensor at any time. A
watch goes on after a fetch, and for as long as it sees no write, leaving again needs no copy.
"""

import contextlib
from typing import Any

import torch

from membridge.backend import SpillError, TensorStore, Tiers, run_alone
from membridge_torch import transfers
from membridge_torch.paging.entry import StorageEntry, exclusive
from membridge_torch.paging.graphs import graphs
from membridge_torch.private import devices as private
from membridge_torch.private import pointers

WATCHED: set["DeviceEntry"] = set()


class DeviceEntry(StorageEntry):
    _host: Any = None
    """The owner of its pinned memory, which holds its bytes or a copy of them."""
    _arrival: Any = None
    """The device's memory that a queued copy is filling."""
    _transfer: transfers.Transfer | None = None
    _watch: private.WriteWatch | None = None
    _is_away = _has_moved = _is_as_fetched = False

    def __init__(self, store: TensorStore, storage: Any, resident: bool = True) -> None:
        self._device = storage.device
        super().__init__(store, storage, resident)
        if not (storage.resizable() and transfers.has_link(self._device)):
            self.fix()

    @staticmethod
    def in_the_slower_tier(store: TensorStore, device: torch.device, size: int) -> Any:
        """A new storage, whose bytes are not set."""
        storage, host = torch.UntypedStorage(0, device=device), _host_storage(store, device, size)
        pointers.swap_memory(storage, private.borrowed(private.address(host), size, storage.device))
        entry = DeviceEntry(store, storage, resident=False)
        entry._host, entry._is_away = host, True
        return storage

    def storage(self) -> Any:
        storage = super().storage()
        if self._is_away and private.address(storage) != private.address(self._host):
            self.discard()  # FSDP empties a storage, and gives it the same size again.
            self.set_resident(self.size)
        return storage

    def _movable(self) -> Any:
        """Its storage, if that may move now."""
        storage = self.storage()
        if not self.size or (self.holds and self.is_held()):
            return None
        is_own = self._is_unwritten() or private.WriteWatch.is_possible(storage)
        if not is_own or graphs.may_hold(self._device, self.epoch):
            self.fix()
        return None if self.is_fixed else storage

    def address(self) -> int | None:
        return None if (storage := self.reference()) is None else private.address(storage)

    @exclusive
    def is_clean(self) -> bool:
        return self.is_frozen or (self._is_as_fetched and self._is_unwritten())

    def _is_unwritten(self) -> bool:
        return self._watch is not None and self._watch.is_unwritten()

    def _start_copy(self, storage: Any, target: Any, source: Any) -> None:
        self._end_transfer()
        self._start_watch(storage)
        run_alone([])  # Another thread may have the address, and still have to queue its write.
        self._transfer = transfers.link(self._device).copy(target, source)

    def _start_watch(self, storage: Any) -> None:
        self._watch = private.WriteWatch(storage)
        WATCHED.add(self)

    def _end_transfer(self) -> None:
        if self._transfer is not None:
            self._transfer.wait()
            self._transfer = None

    def _finish_move(self, storage: Any, memory: Any) -> bool:
        self._end_transfer()
        if self._watch is None or not self._watch.swap_if_unwritten(storage, memory):
            return False
        self._is_away, self._has_moved, self._watch = not self._is_away, True, None
        self.is_arriving = False
        self.store.stays(self)
        return True

    @exclusive
    def start_evicting(self, tiers: Tiers) -> bool:
        if self.is_arriving or (storage := self._movable()) is None:
            return False
        if not self._is_unwritten():
            if self._host is None:
                self._host = _host_storage(self.store, self._device, self.size)
            self._start_copy(storage, self._host, storage)
        return True

    @exclusive
    def evict(self, tiers: Tiers) -> bool:
        if self.is_arriving:
            self.stop_watching()
            return True
        if not self.start_evicting(tiers):
            return False
        memory = private.borrowed(private.address(self._host), self.size, self._device)
        if not self._finish_move(self.storage(), memory):
            return False
        transfers.link(self._device).streams.join()  # The block is freed with `memory`.
        WATCHED.discard(self)
        self.set_resident(0)
        return True

    @exclusive
    def start_fetching(self) -> bool:
        if (storage := self._movable()) is None or not self._is_away:
            return False
        if self._arrival is None:
            self._arrival = torch.UntypedStorage(self.size, device=self._device)
        if not self._is_unwritten():
            self._start_copy(storage, self._arrival, self._host)
        self.set_resident(self.size)
        self.is_arriving, self.is_ready = True, False
        return True

    @exclusive
    def absent(self, used: int) -> int:
        self.storage()
        # A kernel reads a small part of it where it lies.
        return self.size - self.resident if 2 * used >= self.size else 0

    @exclusive
    def fetch(self, used: int) -> None:
        has_started = (self.is_arriving or self.absent(used)) and self.start_fetching()
        if has_started and self._finish_move(storage := self.storage(), self._arrival):
            self._arrival, self.is_ready, self._is_as_fetched = None, True, True
            self._start_watch(storage)
        elif self.is_arriving:  # The operator will use it where it lies.
            self.stop_watching()

    @exclusive
    def stop_watching(self) -> None:
        """From now on any copy of it, finished or not, is taken to be out of date."""
        self._drop_copies()

    def _drop_copies(self) -> None:
        watch, self._watch = self._watch, None
        if watch is not None and (storage := self.reference()) is not None:
            watch.end(storage)
        WATCHED.discard(self)
        self._end_transfer()
        if self.is_arriving:
            self.set_resident(0)
        self._arrival, self.is_arriving, self._is_as_fetched = None, False, False
        self.store.stays(self)

    def prepare_for_writes(self, tiers: Tiers) -> None:
        self.stop_watching()

    @exclusive
    def fix(self) -> None:
        self.stop_watching()
        super().fix()

    @exclusive
    def settle_in(self) -> None:
        if not self._is_away:
            self.stop_watching()
            self._host = None

    def discard(self) -> None:
        if self._host is None and not self._has_moved:  # No copy of it was ever begun.
            return
        self._drop_copies()
        self._host, self._is_away = None, False
        # The block may not be of the stream that the program allocated the tensor on.
        if self._has_moved and not (streams := transfers.link(self._device).streams).is_capturing():
            streams.join()


def _host_storage(store: TensorStore, device: torch.device, size: int) -> Any:
    link = transfers.link(device)
    with contextlib.suppress(SpillError):
        return link.host_storage(size)
    for entry in list(store.entries.values()):
        entry.settle_in()
    return link.host_storage(size)


def stop_following() -> None:
    """A `foreach` kernel that nobody follows would get past the watches."""
    graphs.epoch += 1
    for entry in list(WATCHED):
        entry.stop_watching()
