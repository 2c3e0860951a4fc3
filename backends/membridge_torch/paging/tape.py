"""The operators of a forward pass, recorded so that a dropped tensor can be made again.

A `Value` is what one storage holds between two writes, so views and in-place operators need no
special care. A value with no recipe is a root, which the recipes that read it keep. Only what is
known to be safe gets a recipe: torch's own operators, on memory that nothing else has written.
"""

import itertools
import weakref
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor

from membridge.backend import eager_policy
from membridge_torch.operators import Args, Kwargs, Operator, tensors_among, tensors_in
from membridge_torch.paging.blocks import Block
from membridge_torch.paging.calls import Runs
from membridge_torch.paging.tensors import Layout, bytes_of, is_dense, layout_of
from membridge_torch.private import paging as private
from membridge_torch.private import recomputing


def _nothing() -> Any:
    return None


class Value:
    recipe: "Recipe | None" = None
    is_foreign = False
    """Another library has written its storage, and may again in ways that no operator shows."""
    storage: Callable[[], Any] = staticmethod(_nothing)
    block: Callable[[], Block | None] = staticmethod(_nothing)
    root: Callable[[], "Root | None"] = staticmethod(_nothing)


class Root:
    def __init__(self, storage: Any) -> None:
        self.flat = bytes_of(storage)
        if len(self.flat) < eager_policy.LEAST_TENSOR:
            # A statistic may be updated after the guard has returned, where no operator is seen.
            self.flat = self.flat.clone()


class Input(NamedTuple):
    """A tensor among a recipe's arguments."""

    value: Value | None
    """None if the operator sets all of its bytes, and reads none."""
    root: Root | None
    layout: Layout
    device: torch.device
    size: int
    is_written: bool


class Recipe(NamedTuple):
    number: int
    depth: int
    operator: Operator
    args: Args
    kwargs: Kwargs
    inputs: list[Input]
    outputs: list[Callable[[], Value | None]]
    """For each written input, and then for each result."""
    device: torch.device
    rewind: Callable[[], object]
    """Puts the random generator where it was."""
    flags: tuple[Any, ...]
    """The settings that choose kernels."""


class Tape:
    def __init__(self, dispatcher: Runs) -> None:
        self._dispatcher, self._numbers = dispatcher, itertools.count()
        self._values: dict[int, Value] = {}
        self._results: list[weakref.ref[Tensor]] = []
        self._has_seen_backward = False

    def value(self, storage: Any) -> Value:
        return self._values.get(private.address_of(storage)) or self.place(Value(), storage)

    def place(self, value: Value, storage: Any) -> Value:
        at, values = private.address_of(storage), self._values
        values[at], value.storage = value, weakref.ref(storage, lambda _: values.pop(at, None))
        return value

    def clear(self) -> None:
        """Forget how the live tensors were made. A dropped one keeps its own recipes."""
        self._values.clear()
        self._results.clear()

    def take_results(self) -> list[Tensor]:
        """The results since the last call that are still alive."""
        results, self._results = self._results, []
        return [x for each in results if (x := private.revived(each)) is not None]

    def exposed(self, storage: Any) -> None:
        """Code that is no operator has been given this memory, and may write to it."""
        if private.address_of(storage) in self._values:
            with private.unseen():
                self._before_write(storage)
            self.place(Value(), storage).is_foreign = True

    def record(
        self, run: Callable[..., Any], operator: Operator, args: Args, kwargs: Kwargs
    ) -> Any:
        is_forward = torch.is_grad_enabled()
        if private.is_in_backward():
            self._has_seen_backward = True
        elif self._has_seen_backward:
            self._has_seen_backward = False
            self.clear()
        if not (operator.writes or is_forward):
            return run(operator, args, kwargs)
        inputs = tensors_in((*args, *kwargs.values()))
        written = [x for x in operator.written(args, kwargs) if is_dense(x)]
        recipe, storages = None, [x.untyped_storage() for x in written]
        with private.unseen():
            # With gradients off it may be part of a custom function, whose kernels nobody sees.
            if operator.can_replay and is_forward and all(map(is_dense, inputs)):
                recipe = self._recipe(operator, args, kwargs, inputs, written)
            for storage in storages:
                self._before_write(storage)
        try:
            results = run(operator, args, kwargs)
        except BaseException:
            self._after(storages, [], None, False)
            raise
        made = tensors_among(results)
        self._after(storages, made, recipe, operator.has_out or not operator.is_aten)
        if is_forward:
            self._results += map(weakref.ref, made)
            if len(self._results) > 2 * eager_policy.MOST_RESULTS:
                del self._results[: eager_policy.MOST_RESULTS]
        return results

    def _before_write(self, storage: Any) -> None:
        if (old := self._values.get(private.address_of(storage))) is not None:
            root = old.root()
            if root is not None and private.address(root.flat) == private.address_of(storage):
                root.flat = self._dispatcher.call(torch.ops.aten.clone.default, root.flat)
            old.storage = old.block = _nothing

    def _after(
        self, written: list[Any], results: list[Tensor], recipe: Recipe | None, is_foreign: bool
    ) -> None:
        storages = [x.untyped_storage() if is_dense(x) else None for x in results]
        for index, storage in enumerate(written + storages):
            known = storage is None or private.address_of(storage) in self._values
            value = None  # A result may be one of the inputs, or a view of one.
            if index < len(written) or not known:
                value = self.place(Value(), storage)
                value.recipe, value.is_foreign = recipe, is_foreign and index < len(written)
            if recipe is not None:
                recipe.outputs.append(_nothing if value is None else weakref.ref(value))

    def _recipe(
        self, operator: Operator, args: Args, kwargs: Kwargs, read: list[Tensor], written: list[Any]
    ) -> Recipe | None:
        values = [self.value(x.untyped_storage()) for x in read]
        depth = 1 + max((x.recipe.depth for x in values if x.recipe is not None), default=0)
        if depth > eager_policy.LONGEST_CHAIN or any(x.is_foreign for x in values):
            return None
        if any(map(_may_change_unseen, read)):
            return None
        inputs: list[Input] = []
        order = {id(tensor): index for index, tensor in enumerate(written)}
        changed: list[Any] = [None] * len(written)

        def note(x: Any) -> Any:
            if type(x) in (list, tuple):
                return [note(item) for item in x]
            if not isinstance(x, Tensor):
                return x
            storage, index = x.untyped_storage(), order.pop(id(x), None)
            value, size = self.value(storage), storage.nbytes()
            is_set = index is not None and operator.overwrites and x.nbytes == size
            root = None if is_set or value.recipe is not None else _root(value, storage)
            entry = Input(
                None if is_set else value, root, layout_of(x), x.device, size, index is not None
            )
            if index is None:
                inputs.append(entry)
            else:
                changed[index] = entry
            return entry

        noted = tuple(map(note, args)), {name: note(x) for name, x in kwargs.items()}
        devices = (x.device for x in read if not x.is_cpu)
        device = kwargs.get("device") or next(devices, torch.device("cpu"))
        rewind, number = operator.save_generator(args, kwargs, device), next(self._numbers)
        flags = recomputing.kernel_flags()
        return Recipe(number, depth, operator, *noted, changed + inputs, [], device, rewind, flags)


def _root(value: Value, storage: Any) -> Root:
    if (root := value.root()) is None:
        value.root = weakref.ref(root := Root(storage))
    return root


def _may_change_unseen(tensor: Tensor) -> bool:
    """numpy shares it, and a loader may fill it again at any time. A mapped weight is let pass."""
    is_weight = any(isinstance(x, torch.nn.Parameter) for x in (tensor, private.base_of(tensor)))
    return not (is_weight or tensor.untyped_storage().resizable())
