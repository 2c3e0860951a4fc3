"""Memory that no operator shows: what loaders allocate, and what raw kernels are given."""

import contextlib
import functools
import threading
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch
from torch import Tensor

from membridge.backend import CHUNK_SIZE, Patch, is_oom, uncapped
from membridge_torch.paging import storages, updates
from membridge_torch.paging.device import WATCHED
from membridge_torch.paging.dispatch import Dispatcher
from membridge_torch.paging.entry import ENTRIES
from membridge_torch.paging.tensors import bytes_of, is_dense, memory_of
from membridge_torch.private import devices, recomputing
from membridge_torch.private import paging as private
from membridge_torch.private.guard import hide_from_dynamo

_CPU = torch.device("cpu")
_watchers: list[int] = []
"""The threads that are in `watching`, and so may move tensors."""


def _current() -> Dispatcher | None:
    """The dispatcher that follows this thread's operators now, on autograd's threads too."""
    return next((x for x in private.handlers() if isinstance(x, Dispatcher)), None)


def _read_into_the_slower_tier(dispatcher: Dispatcher, source: Any, size: int) -> Tensor:
    flat = bytes_of(storages.in_the_slower_tier(dispatcher.runner.tiers, _CPU, size))
    entry: Any = storages.entry_of(flat)
    dispatcher.runner.count(offloaded=size)
    for part in flat.split(CHUNK_SIZE):
        if source.readinto(memory_of(part)) != len(part):
            raise EOFError("The checkpoint ends in the middle of a tensor.")
        entry.sweep()
    return flat


def _map_file(
    original: Callable[..., Any], filename: Any, shared: bool = False, nbytes: int = 0
) -> Any:
    """A private mapping counts in full against `ulimit -d` and overcommit, and a copy does not."""
    try:
        with uncapped():
            return original(filename, shared, nbytes)
    except RuntimeError as error:
        if shared or not is_oom(error) or (dispatcher := _current()) is None:
            raise
    with open(filename, "rb") as source, private.unseen():
        return _read_into_the_slower_tier(dispatcher, source, nbytes).untyped_storage()


class _Checkpoint:
    """The reader of `torch.load`, with room made for each storage."""

    def __init__(self, reader: Any, source: Any) -> None:
        self._reader, self._source = reader, source

    def __getattr__(self, name: str) -> Any:
        return getattr(self._reader, name)

    def get_storage_from_record(self, name: str, size: int, kind: Any) -> Any:
        read = functools.partial(self._reader.get_storage_from_record, name, size, kind)
        if (dispatcher := _current()) is None:
            return read()
        runner, count = dispatcher.runner, size * getattr(kind, "itemsize", 1)
        with private.unseen():
            if dispatcher.announce(_CPU, count) or not self._can_read_in_parts(runner.tiers):
                storages.entry_of(tensor := runner.retry(read, "host"))
                return tensor
            self._source.seek(self._reader.get_record_offset(name))
            return _read_into_the_slower_tier(dispatcher, self._source, count)

    def _can_read_in_parts(self, tiers: Any) -> bool:
        can_move = tiers.is_allowed and storages.has_slower_tier(_CPU)
        return can_move and hasattr(self._source, "readinto") and self._is_uncompressed

    @functools.cached_property
    def _is_uncompressed(self) -> bool:
        with zipfile.ZipFile(self._source) as archive:
            records = archive.infolist()
        is_at_the_start = not min(record.header_offset for record in records)
        return is_at_the_start and all(x.compress_type == zipfile.ZIP_STORED for x in records)


def _open_checkpoint(original: Callable[..., None], opener: Any, source: Any) -> None:
    original(opener, source)
    opener.file_like = _Checkpoint(opener.file_like, source)


def _clone_storage(original: Callable[..., Any], storage: Any) -> Any:
    """`copy.deepcopy` clones a storage, which torch allocates with no operator."""
    if _current() is None or storage.device.type == "meta":
        return original(storage)
    return bytes_of(storage).clone().untyped_storage()


def _move_storage(original: Callable[..., Any], storage: Any, **options: Any) -> Any:
    """`torch.load` moves each storage to its device, which torch allocates with no operator."""
    device = torch.device(options["device"])
    if _current() is None or storage.device.type != "cpu" or device.type in ("cpu", "meta"):
        return original(storage, **options)
    return bytes_of(storage).to(device).untyped_storage()


def _submit(
    original: Callable[..., Any], pool: Any, task: Any, /, *args: Any, **kwargs: Any
) -> Any:
    """Libraries load weights on a pool's threads, and a dispatch mode serves only its own."""
    if (dispatcher := _current()) is None:
        return original(pool, task, *args, **kwargs)
    return original(pool, _followed, dispatcher.runner.contexts[-1], task, args, kwargs)


def _followed(context: Any, task: Any, args: Any, kwargs: Any) -> Any:
    if _current() is not None:
        return task(*args, **kwargs)
    dispatcher = Dispatcher(context)
    with contextlib.closing(dispatcher.runner), private.Mode(dispatcher):
        return task(*args, **kwargs)


@hide_from_dynamo
def _save_for_backward(original: Callable[..., None], context: Any, *tensors: Any) -> None:
    """Compiled code and raw kernels have made these, and their next call may take as much again."""
    if (dispatcher := _current()) is not None:
        with private.unseen(), private.no_torch_function():
            dense = [x for x in tensors if isinstance(x, Tensor) and is_dense(x)]
            dense = [x for x in dense if not isinstance(x, torch.nn.Parameter)]
            new = [x for x in dense if not storages.is_known(x)]
            for entry in filter(None, map(storages.entry_of, dense)):
                entry.is_activation |= not entry.is_weight
            if new:
                dispatcher.announce(new[-1].device, sum(x.nbytes for x in new), may_refuse=False)
    original(context, *tensors)


def expose(tensor: Any) -> None:
    """Code that is no operator has been given this tensor's memory, and may write to it."""
    dispatcher = _current()
    if dispatcher is None or dispatcher.saved.tape is None or not isinstance(tensor, Tensor):
        return
    # A copy of each weight would take more than recomputing saves. The checksum guards those.
    with private.no_torch_function():
        if is_dense(tensor) and not (tensor.is_leaf and tensor.requires_grad):
            dispatcher.saved.tape.exposed(tensor.untyped_storage())


@hide_from_dynamo
def _exposing(original: Callable[..., Any], tensor: Any, *args: Any, **kwargs: Any) -> Any:
    expose(tensor)
    return original(tensor, *args, **kwargs)


@hide_from_dynamo
def _custom_function(original: Callable[..., Any], args: Any) -> Any:
    for value in args:
        expose(value)
    return original(args)


def _resize_storage(original: Callable[..., Any], storage: Any, size: int) -> Any:
    if (dispatcher := _current()) is not None and dispatcher.saved.tape is not None:
        dispatcher.saved.tape.exposed(storage)
    # torch replaces the memory without ending a watch, and would then fail at the next write.
    if (entry := ENTRIES.get(private.address_of(storage))) in WATCHED:
        entry.stop_watching()
    return original(storage, size)


@hide_from_dynamo
def _exporting(original: Callable[..., Any], tensor: Any, *args: Any, **kwargs: Any) -> Any:
    """Another library keeps this address, which on a device would change with a move."""
    if isinstance(tensor, Tensor) and not tensor.is_cpu:
        with private.no_torch_function():
            if (entry := storages.entry_of(tensor, may_be_a_small_view=True)) is not None:
                entry.fix()
    return original(tensor, *args, **kwargs)


class _ArrayInterface:
    """A patch of `Tensor.__cuda_array_interface__`, which `Patch` cannot make of a property."""

    original = vars(Tensor)["__cuda_array_interface__"]
    entered = 0

    def __enter__(self) -> None:
        self.entered += 1
        exporting = functools.partial(_exporting, vars(_ArrayInterface)["original"].fget)
        Tensor.__cuda_array_interface__ = property(exporting)  # type: ignore[method-assign,assignment,unused-ignore]

    def __exit__(self, *error: object) -> None:
        self.entered -= 1
        if not self.entered:
            Tensor.__cuda_array_interface__ = vars(_ArrayInterface)["original"]  # type: ignore[method-assign,unused-ignore]


def _group_update(original: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    groups = original(*args, **kwargs)
    with private.no_torch_function():
        if (dispatcher := _current()) is not None:
            return updates.in_groups_that_fit(dispatcher.runner, groups)
        is_alone = {*_watchers} <= {threading.get_ident()}
        return groups if is_alone else updates.held_in_place(groups)


_LOADING = [
    Patch(ThreadPoolExecutor, "submit", _submit),
    Patch(torch.UntypedStorage, "from_file", _map_file),
    Patch(torch.UntypedStorage, "clone", _clone_storage),
    Patch(torch.UntypedStorage, "to", _move_storage),
    Patch(torch.autograd.function.FunctionCtx, "save_for_backward", _save_for_backward),
    *private.patch_checkpoint_reader(_open_checkpoint),
]
_MOVING: list[Any] = [
    Patch(torch.UntypedStorage, "resize_", _resize_storage, every_thread=True),
    Patch(Tensor, "__dlpack__", _exporting, every_thread=True),
    Patch(torch.utils.dlpack, "to_dlpack", _exporting, every_thread=True),
    _ArrayInterface(),
    *devices.patch_optimizer_groups(_group_update),
]
_RAW_ACCESS = [
    *(Patch(Tensor, name, _exposing) for name in ("data_ptr", "numpy", "__dlpack__")),
    *recomputing.patch_custom_functions(_custom_function),
]


@contextlib.contextmanager
def watching(records_a_tape: bool) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        _watchers.append(thread := threading.get_ident())
        stack.callback(_watchers.remove, thread)
        for patch in _LOADING + _MOVING + _RAW_ACCESS * records_a_tape:
            stack.enter_context(patch)
        if records_a_tape:
            stack.enter_context(recomputing.noticing_user_hooks())
        yield
