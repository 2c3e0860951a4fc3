"""Running one operator within the memory that there is."""

import functools
import sys
from collections import Counter
from collections.abc import Callable
from operator import attrgetter
from typing import Any

import torch
from torch import Tensor
from torch.nn import Parameter

from membridge.backend import (
    EagerRunner,
    PagingContext,
    RoomMeter,
    TensorStore,
    Undo,
    format_size,
    is_oom,
    is_user_file,
    requested_bytes,
)
from membridge_torch import memory, transfers
from membridge_torch.operators import (
    BY_ID,
    OPERATORS,
    Args,
    Kwargs,
    Operator,
    all_tensors,
    tensors_among,
    tensors_in,
)
from membridge_torch.paging import collectives, convolutions, oversized, storages
from membridge_torch.paging.calls import Call
from membridge_torch.paging.device import WATCHED, stop_following
from membridge_torch.paging.entry import ENTRIES, StorageEntry
from membridge_torch.paging.graphs import graphs
from membridge_torch.paging.saved import SavedTensors
from membridge_torch.paging.tensors import is_dense, pool_of, span
from membridge_torch.private import paging as private

_CPU = torch.device("cpu")
_MOST_SHOWN, _MOST_FRAMES = 4, 8
_IN_BACKWARD = 1 << 20
_requires_grad = attrgetter("requires_grad")
_FUSED_ADAM = "_fused_adam_", "_fused_adamw_"


class Dispatcher:
    """It serves one thread, and autograd's threads while that one waits for them."""

    def __init__(self, context: PagingContext) -> None:
        self.runner = EagerRunner(context, self)
        self.saved = SavedTensors(self)
        self.watchers: list[Callable[[Operator, Tensor], None]] = []
        """Each is called before an operator writes to a tensor."""
        self.births: dict[int, int] = {}
        """While there are watchers: by each storage's address, the operator that made it."""
        self.operators = self.host_bytes = 0
        self.failed_on_a_sum = False
        self._places: dict[torch.device, tuple[RoomMeter | None, transfers.Streams | None]] = {}

    # What the runner asks of its backend.

    def store(self, pool: str) -> TensorStore:
        return storages.store(pool)

    def search(self) -> bool:
        return storages.search()

    def release_saved(self, pool: str, size: int) -> int:
        return self.saved.release(pool, size)

    def hold_back(self, pool: str, size: int) -> Undo:
        return memory.hold_back(pool, size)

    def segments(self, pool: str) -> list[list[tuple[int, int, bool]]]:
        return memory.segments(pool)

    def empty_cache(self, pool: str) -> None:
        memory.empty_caches()

    def stop_following(self) -> None:
        stop_following()

    def repair(self, error: Exception) -> None:
        memory.repair(str(error))

    # Operators.

    def __call__(self, function: Any, args: Args, kwargs: Kwargs) -> Any:
        """The dispatch mode's handler."""
        operator = BY_ID.get(id(function)) or OPERATORS[function]
        if operator.parts is not None:  # Autograd would have done this, but it is turned off.
            with private.Mode(self):
                return operator.parts(*args, **kwargs)
        if operator.is_view:
            if type(args[0]) is Parameter and (entry := storages.entry_of(args[0])) is not None:
                entry.is_weight, entry.is_frozen = True, not args[0].requires_grad
            try:
                return operator.call(*args, **kwargs)
            except (RuntimeError, MemoryError):
                pass  # It changed nothing, so it can fail again where that is dealt with.
        if operator.writes and self.watchers:
            for tensor in operator.written(args, kwargs):
                for watcher in self.watchers:
                    watcher(operator, tensor)
        self.operators += 1
        if (tape := self.saved.tape) is None:
            results = self.run(operator, args, kwargs)
        else:
            results = tape.record(self.run, operator, args, kwargs)
        if operator.takes_lists and operator.name.startswith("_foreach") and operator.writes:
            # Under a dispatch mode, these operators do not count their changes themselves.
            torch.autograd.graph.increment_version(operator.written(args, kwargs))
        if self.watchers and not (operator.is_view or operator.works_in_place):
            for tensor in filter(private.has_storage, tensors_among(results)):
                self.births[private.address(tensor)] = self.operators
        return results

    def call(self, function: Any, *args: Any, **kwargs: Any) -> Any:
        """Run an operator for our own ends, with room made for it."""
        return self.run(OPERATORS[function], args, kwargs)

    def run(self, operator: Operator, args: Args, kwargs: Kwargs) -> Any:
        inputs = tensors_in((*args, *kwargs.values()) if kwargs else args)
        entries: list[StorageEntry] = []
        device, is_ready = _CPU, True
        for tensor in inputs:
            if not tensor.is_cpu:
                device = tensor.device
            if (entry := storages.entry_of(tensor)) is not None:
                entries.append(entry)
                is_ready &= entry.is_ready
                if type(tensor) is Parameter:
                    entry.is_weight, entry.is_frozen = True, not tensor.requires_grad
        if kwargs:
            device = kwargs.get("device") or device
        meter, streams = self._places.get(device) or self._place(device)
        if streams is not None and streams.is_capturing():
            graphs.epoch += 1
            for entry in entries:  # The graph keeps their addresses.
                entry.fix()
            meter = None
        if meter is None:
            return operator.call(*args, **kwargs)
        if operator.takes_lists and operator.writes and meter.pool == "host" and len(args[0]) > 1:
            # On the host it is a loop anyway, and one that fails half way cannot be run again.
            for part in operator.one_by_one(args, kwargs):
                self.run(operator, *part)
            return None
        size, scratch = operator.needs(args, kwargs, inputs)
        meter.slack -= size + scratch
        # A named tuple's own constructor is written in Python, and takes three times as long.
        call = tuple.__new__(Call, (operator, args, kwargs, inputs, device, size, scratch))
        if not ((meter.slack >= 0 and is_ready) or self._make_room(call, meter, entries)):
            results = self._run_oversized(call)
        elif operator.is_collective:
            results = self._run_collective(call, meter, entries)
        else:
            results = self._run_whole(call, meter, entries)
        self._note(call, meter, entries, results)
        return results

    def _place(self, device: torch.device) -> tuple[RoomMeter | None, transfers.Streams | None]:
        streams, pool = transfers.STREAMS[device], pool_of(device)
        if streams is not None and streams.is_capturing():  # A new meter would ask the driver.
            return None, streams
        place = None if pool == "meta" else self.runner.meter(pool), streams
        if streams is None or device.index is not None:  # Otherwise it is the current one.
            self._places[device] = place
        return place

    def _make_room(self, call: Call, meter: RoomMeter, entries: list[Any]) -> bool:
        """Make room for the whole operator, and fetch its operands. False if it is too large."""
        runner, used = self.runner, Counter[StorageEntry]()
        for tensor in call.inputs:
            if (entry := storages.entry_of(tensor)) is not None and not entry.is_ready:
                used[entry] += span(tensor)
        needs = Counter({meter: call.size + call.scratch})
        for entry, size in list(used.items()):
            if entry.store is meter.store or entry.store.pool == "host":
                needs[runner.meter(entry.store.pool)] += entry.absent(size)
            else:  # A copy from another device reads it where it lies.
                del used[entry]
        if meter.slack >= 0 and len(needs) == 1 and meter.slack >= needs[meter]:
            meter.slack -= needs[meter] - call.size - call.scratch
            needs.clear()
        with runner.pinning(entries):
            is_paging = meter.is_short and meter.pool != "host"
            has_cleared = is_paging and runner.clear_a_block(meter, call.size)
            for each, size in needs.items():
                pinned = sum(entry.resident for entry in set(entries) if entry.store is each.store)
                self.saved.inputs = call.inputs
                try:
                    fits = runner.make_room(each, size, pinned if call.can_be_cut else None)
                finally:
                    self.saved.inputs = []
                if not fits and call.can_be_cut and runner.tiers.is_allowed:
                    return False
            unforeseen = next((entry for entry in used if entry.due <= entry.used_at), None)
            for entry, size in used.items():
                try:
                    with runner.lock:
                        runner.retry(functools.partial(entry.fetch, size), entry.store.pool)
                except Exception as error:
                    if not is_oom(error):
                        raise
                    return not call.can_be_cut  # Either way, it is used where it lies.
            # A fetch ahead could take the block that was cleared.
            if meter.is_short and meter.pool != "host" and not has_cleared:
                size = call.size + call.scratch
                runner.look_ahead(meter, size, unforeseen, private.is_in_backward())
        return True

    def _run_whole(self, call: Call, meter: RoomMeter, entries: list[Any]) -> Any:
        operator, args, kwargs = call.operator, call.args, call.kwargs
        undo: Callable[[], object] = int
        if operator.has_side_effects:
            undo = operator.save_side_effects(args, kwargs, call.device)
        if entries:
            with self.runner.lock:  # `runner.pinning` is too slow for every operator.
                for entry in entries:
                    entry.pins += 1
        try:
            if WATCHED and (operator.writes or not operator.is_aten):
                self._prepare_for_writes(call)
            try:
                if operator.name in convolutions.NAMES and meter.pool != "host":
                    with convolutions.with_workspace(self.runner, meter, call):
                        return operator.call(*args, **kwargs)
                return operator.call(*args, **kwargs)
            except Exception as error:
                if not (is_oom(error) and call.can_retry):
                    raise
                self.saved.inputs = call.inputs
                work = functools.partial(operator.call, *args, **kwargs)
                return self.runner.retry(work, meter.pool, undo, first=error)
        except Exception as error:
            if not is_oom(error):
                raise
            if not (call.can_retry and call.can_be_cut and self.runner.may_tile()):
                self.blame(call, error)
                raise
            size = max(call.size + call.scratch, requested_bytes(str(error)) or 0)
        finally:
            self.saved.inputs = []
            for entry in entries:
                entry.pins -= 1
        return self._run_oversized(call._replace(scratch=size))

    def _run_collective(self, call: Call, meter: RoomMeter, entries: list[Any]) -> Any:
        """Its own threads go on using the operands, so no move may come before they are held."""
        operands = filter(None, map(storages.entry_of, all_tensors(call.args)))
        with self.runner.pinning(operands):
            results = self._run_whole(call, meter, entries)
            with self.runner.lock:
                collectives.hold(call.operator, call.args, results)
        return results

    def _prepare_for_writes(self, call: Call) -> None:
        """Another library's schema may not declare all that its operator writes."""
        operator, args, kwargs = call[:3]
        if operator.name in _FUSED_ADAM and kwargs.get("grad_scale") is None:
            args = args[0], [], *args[2:]  # It writes the gradients only in order to unscale them.
        for tensor in operator.written(args, kwargs) if operator.is_aten else call.inputs:
            if (entry := storages.entry_of(tensor)) in WATCHED:
                entry.prepare_for_writes(self.runner.tiers)

    def _run_oversized(self, call: Call) -> Any:
        """Tiles write to tensors that are not pinned, so no other thread may move any meanwhile."""
        try:
            with self.runner.lock, private.no_torch_function():
                return oversized.run(self, call)
        except Exception as error:
            if is_oom(error):
                self.blame(call, error)
            raise

    def _note(self, call: Call, meter: RoomMeter, used: list[Any], results: Any) -> None:
        """Put the results in the store, and tell it what was used."""
        operator = call.operator
        for tensor in (results,) if type(results) is Tensor else tensors_among(results):
            if (entry := storages.entry_of(tensor)) is None or entry in used:
                continue
            used.append(entry)
            entry.epoch = graphs.epoch
            if operator.leaves_unset and entry.resident and tensor.is_cpu:
                entry.is_untouched, entry.is_ready = True, False
            if torch.is_grad_enabled() and (
                private.Mode.wrapper_requires_grad or any(map(_requires_grad, call.inputs))
            ):
                entry.is_activation, entry.module = True, _running_module()
            if entry.was_made_away:
                entry.was_made_away = False
                self.runner.count_moved(entry, entry.size)
        if used:
            store = meter.store
            # Backward, and a checkpoint's second forward, run the same operators on each weight.
            number = operator.number + _IN_BACKWARD if private.is_in_backward() else operator.number
            store.used(number, [entry for entry in used if entry.store is store])
            if meter.pool == "host":
                self.host_bytes += sum([entry.size for entry in used])

    def announce(self, device: torch.device, size: int, may_refuse: bool = True) -> bool:
        """Make room for memory that no operator allocates. False if it cannot be had."""
        meter = self.runner.meter(pool_of(device))
        meter.slack -= size
        return meter.slack >= 0 or self.runner.make_room(meter, size, 0 if may_refuse else None)

    def blame(self, call: Call, error: Exception) -> None:
        """Name the operator that did not fit, and what the forward pass had saved by then."""
        dense = [x for x in call.inputs if is_dense(x)]
        shown = [f"{tuple(x.shape)} ({format_size(x.nbytes)})" for x in dense[:_MOST_SHOWN]]
        words = [f"the operator {call.operator.name}"]
        words += [f"on tensors of shape {', '.join(shown)}"] * bool(shown)
        if (node := private.current_node()) is not None:
            words.append(f"in {node.name()}")
            self.failed_on_a_sum = call.operator.name == "add"
        frame: Any = sys._getframe()
        while frame is not None and not is_user_file(frame.f_code.co_filename):
            frame = frame.f_back
        if frame is not None:
            words.append(f"at {frame.f_code.co_filename}:{frame.f_lineno}")
        for context in self.runner.contexts:
            if context.may_page:
                context.too_large(", ".join(words), requested_bytes(str(error)))
        self.count_activations()

    def count_activations(self) -> None:
        by_module = Counter[str]()
        for entry in list(ENTRIES.values()):
            if entry.is_activation and not entry.is_weight:
                by_module[entry.module] += entry.size
        for context in self.runner.contexts:
            if by_module.total() > sum(context.tally.saved.values()):
                context.tally.saved = by_module


def _running_module() -> str:
    """The class of the innermost module, found without the cost of reading a frame's variables."""
    frame: Any = sys._getframe(4)
    for _ in range(_MOST_FRAMES):
        if frame is None:
            break
        if frame.f_code.co_name == "forward":
            return str(frame.f_code.co_qualname.removesuffix(".forward").rpartition(".")[2])
        frame = frame.f_back
    return "no module"
