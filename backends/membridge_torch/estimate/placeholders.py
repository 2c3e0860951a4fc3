"""Running torch code on fake tensors, with a fake twin standing in for each real one."""

import contextlib
import logging
import sys
import weakref
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NoReturn

import numpy as np
import torch
from torch.nn.parameter import UninitializedBuffer, UninitializedParameter, is_lazy
from torch.overrides import TorchFunctionMode

from membridge.backend import CannotEstimate, Patch
from membridge_torch.estimate.values import SmallValues
from membridge_torch.private import estimate as private

_FROM_HOST = (torch.as_tensor, torch.asarray, torch.tensor)
_READS = (torch.Tensor.item, torch.Tensor.__float__)
_ALARMS = {"isnan": False, "isinf": False, "isfinite": True}


class NeedsValues(Exception):
    """The code reads a value that a fake tensor does not have."""


class _Unknown(float):
    """What `loss.item()` gives. It may be logged or added up, but nothing may depend on it."""

    def _refuse(self, *other: object) -> NoReturn:
        raise NeedsValues("a number that was read from a tensor decides what runs next")

    def _same(self, *other: object) -> Any:
        return NotImplemented if any(isinstance(x, torch.Tensor) for x in other) else self

    __bool__ = __int__ = __lt__ = __le__ = __gt__ = __ge__ = __eq__ = __ne__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _same
    __truediv__ = __rtruediv__ = __neg__ = __abs__ = _same
    __hash__ = float.__hash__


class Twins(TorchFunctionMode):
    """Fake mode works below autograd, which would still give a real weight a fake `.grad`."""

    def __init__(self, mode: Any, values: SmallValues, undo: contextlib.ExitStack) -> None:
        super().__init__()
        self._mode, self._values, self._undo = mode, values, undo
        self._twins: dict[int, tuple[Any, torch.Tensor]] = {}
        self._lazy: dict[int, Any] = {}

    def knows(self, tensor: torch.Tensor) -> bool:
        """Has the traced code used this tensor, or made it?"""
        return isinstance(tensor, private.FakeTensor) or id(tensor) in self._twins

    def keep_only(self, tensors: Iterable[torch.Tensor]) -> None:
        """Any other real tensor gets a new twin if it is used again."""
        kept = {*map(id, tensors), *self._lazy}
        for key in self._twins.keys() - kept:
            self._twins.pop(key, None)

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """Inside, looking at a real tensor gives it no twin, and all that is made is fake."""
        before, self._values.is_paused = self._values.is_paused, True
        try:
            yield
        finally:
            self._values.is_paused = before

    def of(self, real: Any) -> torch.Tensor:
        if isinstance(real, private.FakeTensor) or is_lazy(real):
            return real
        if (key := id(real)) not in self._twins:
            # A twin ends with its original, such as weights that were loaded and copied in.
            original = weakref.ref(real, lambda _: self._twins.pop(key, None))
            with self.paused():
                self._twins[key] = (original, self._make(real))
        return self._twins[key][1]

    def _make(self, real: Any) -> torch.Tensor:
        if isinstance(real, np.ndarray):
            dtype = getattr(torch, real.dtype.name)
            return torch.empty(real.shape, dtype=dtype, device="cpu")
        if self._values.has_values(real) and not real.requires_grad and real.dim():
            # A batch may be a view of a whole data set, and a weight one of a whole file.
            twin = torch.empty_strided(
                real.shape, real.stride(), dtype=real.dtype, device=real.device
            )
            twin.untyped_storage().membridge_mirrors = True  # type: ignore[attr-defined,unused-ignore]
            return twin
        twin = self._mode.from_tensor(real)
        if real.requires_grad:
            self._undo.callback(real.register_hook(_refuse_gradient).remove)
        if not real.dim() and not (real.requires_grad or real.is_meta):
            with private.real_tensors():
                value = real.item()  # A real optimizer's step count has to be read.
            twin = torch.tensor(value, dtype=real.dtype, device=real.device)
            twin.untyped_storage().membridge_mirrors = True  # type: ignore[attr-defined,unused-ignore]
        return twin

    def new_lazy(self, new: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """A lazy weight cannot be fake. It is real and empty, and gets a twin with its shape."""
        with self.paused(), private.real_tensors():
            lazy = new(*args, **kwargs)
        self._lazy[id(lazy)] = lazy
        return lazy

    def materialize(self, original: Callable[..., Any], lazy: Any, shape: Any) -> None:
        if id(lazy) not in self._lazy:
            raise CannotEstimate(
                "The step would give a real lazy layer its weights. Make that model inside "
                "`build`. It was not changed."
            )
        with self.paused():
            with private.real_tensors():
                original(lazy, (1,) * len(shape))
            twin = torch.empty(shape, dtype=lazy.dtype, device=lazy.device)
            self._twins[id(lazy)] = (lazy, twin.requires_grad_(lazy.requires_grad))

    def new_parameter(self, new: Callable[..., Any], kind: type, *args: Any, **kwargs: Any) -> Any:
        """A weight is fake from the start, so that autograd never meets a real one."""
        args, kwargs = private.tree_map_only(torch.Tensor, self._fake, (args, kwargs))
        with self.paused():
            return new(kind, *args, **kwargs)

    def _fake(self, tensor: torch.Tensor) -> torch.Tensor:
        return tensor if tensor.device.type == "meta" else self.of(tensor)

    def _has_values(self, tensor: torch.Tensor) -> bool:
        """A real tensor's values are out of date once its twin has been written or trained."""
        with self.paused():
            if is_lazy(tensor) or tensor.requires_grad or not self._values.has_values(tensor):
                return False
            if (twin := self._twins.get(id(tensor), (None, None))[1]) is None:
                return True
            return hasattr(twin.untyped_storage(), "membridge_mirrors") and not twin.requires_grad

    def __torch_function__(
        self, function: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        kwargs, name = kwargs or {}, getattr(function, "__name__", "")
        if self._values.is_paused:
            return function(*args, **kwargs)
        if kwargs.get("requires_grad") and function not in _FROM_HOST:
            with self.paused():
                return self._on_twins(function, name, args, kwargs)
        tensors = [x for x in private.tree_leaves((args, kwargs)) if isinstance(x, torch.Tensor)]
        is_numpy = function in _FROM_HOST and args and isinstance(args[0], np.ndarray)
        if is_numpy and not self._values.is_script:  # It is the batch, which has only a shape.
            tensor = self.of(args[0])
            dtype, device = kwargs.get("dtype"), kwargs.get("device")
            return tensor.to(device, dtype, copy=function is torch.tensor)
        if name != "requires_grad_" and all(map(self._has_values, tensors)):
            if tensors and name.endswith("_") and name not in ("__get__", "__getitem__"):
                self._twins.pop(id(tensors[0]), None)  # An in-place call may change the shape.
            return function(*args, **kwargs)
        return self._on_twins(function, name, args, kwargs)

    def _on_twins(self, function: Callable[..., Any], name: str, args: Any, kwargs: Any) -> Any:
        args, kwargs = private.tree_map_only(torch.Tensor, self.of, (args, kwargs))
        if name in _ALARMS and isinstance(args[0], private.FakeTensor):
            # Trainers look for a loss that is not finite, and the estimate is of a healthy step.
            return torch.tensor(_ALARMS[name]).expand(args[0].shape)
        if function in _READS and args[0].is_floating_point() and not private.is_constant(args[0]):
            # An optimizer only scales its update by what it reads.
            by_optimizer = sys._getframe(2).f_globals.get("__name__", "").startswith("torch.optim")
            return _Unknown(1) if function is torch.Tensor.item and not by_optimizer else 1.0
        if function is torch.Tensor.__deepcopy__:
            return _copy(args[0])
        if function is torch.Tensor.__format__ and not args[0].dim():
            return "?"
        if function in (torch.Tensor.numpy, torch.Tensor.__array__):
            raise NeedsValues("a tensor is converted to numpy")
        return function(*args, **kwargs)


def _copy(tensor: torch.Tensor) -> torch.Tensor:
    """torch's own would copy the fake mode too, and with it each tensor that the mode has seen."""
    copy = tensor.detach().clone()
    if isinstance(tensor, torch.nn.Parameter):
        return torch.nn.Parameter(copy, tensor.requires_grad)
    return copy.requires_grad_(tensor.requires_grad)


def _refuse_gradient(gradient: Any) -> None:
    if isinstance(gradient, private.FakeTensor):
        raise CannotEstimate(
            "The step's backward pass reaches a real weight, through a custom autograd function "
            "or a reentrant checkpoint. Make that model inside `build`. It was not changed."
        )


@contextlib.contextmanager
def placeholders(*observers: Any, is_script: bool = False) -> Iterator[Twins]:
    """Inside, torch allocates little. `observers` are dispatch modes that see each operator."""
    with contextlib.ExitStack() as stack:
        # Fake mode logs a traceback for each error that it is about to raise.
        log = logging.getLogger(private.FakeTensor.__module__)
        stack.enter_context(Patch(log, "exception", lambda *args, **kwargs: None))
        stack.enter_context(torch.compiler.set_stance("force_eager"))
        stack.enter_context(private.as_with_real_tensors())
        values = SmallValues(is_script)
        twins = Twins(stack.enter_context(private.fake_mode()), values, stack)
        for mode in (values, *observers, twins):
            stack.enter_context(mode)
        if not is_script:
            stack.enter_context(Patch(torch, "from_numpy", lambda _, array: twins.of(array)))
        stack.enter_context(Patch(torch.nn.Parameter, "__new__", twins.new_parameter))
        # `torch.save` would empty the user's checkpoint file before it failed on a fake tensor.
        stack.enter_context(Patch(torch, "save", lambda *args, **kwargs: None))
        for kind in (UninitializedParameter, UninitializedBuffer):
            stack.enter_context(Patch(kind, "__new__", twins.new_lazy))
            stack.enter_context(Patch(kind, "materialize", twins.materialize))
        yield twins
