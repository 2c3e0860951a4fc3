"""What an operator writes, and whether it can be run again."""

import functools
import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch import Tensor

from membridge.backend import AxisRule, uncapped
from membridge_torch import generators
from membridge_torch.operators import axes, sizes
from membridge_torch.operators.arguments import (
    Args,
    Given,
    Kwargs,
    on_meta,
    tensors_among,
    tensors_in,
)
from membridge_torch.private import paging as private

_OVERWRITES = {"bernoulli_", "copy_", "exponential_", "fill_", "normal_", "uniform_", "zero_"}
# Batch norm's schemas do not say that it writes these.
_STATISTICS = ("running_mean", "running_var")
# The results of these hold bytes that nothing has set, or depend on the order of atomic adds.
_UNREPEATABLE = re.compile(
    "empty|rnn|resize|index_(add|put|reduce)|put_?$|scatter|cum(sum|prod)|ctc_loss|bincount|histc"
)
_COLLECTIVES = re.compile("c10d|_dtensor|symm_mem")
# Some of torch's pointwise operators lack the tag.
_POINTWISE = re.compile(
    r"(masked_fill|_to_copy|fill|zero|copy|floor_divide|hardswish|_prelu_kernel)_?"
    r"|(hardtanh|leaky_relu|elu|softplus|mish|hardswish|hardsigmoid)_backward"
    r"|_fused_(adamw?|sgd|adagrad)_|_amp_foreach_non_finite_check_and_unscale_"
    r"|_foreach_(?!norm|max$|powsum|mm)\w+"
)
_PRODUCTS = re.compile(r"(add)?mm|bmm|baddbmm")
_SOFTMAXES = re.compile(r"_(log_)?softmax(_backward_data)?")
_numbers = itertools.count()


class Operator:
    def __init__(self, function: Any) -> None:
        schema, tags = private.schema(function), getattr(function, "tags", ())
        arguments = schema.arguments if schema else []
        namespace, _, name = (schema.name if schema else f"::{function}").partition("::")
        self.function, self.name, self.number = function, name, next(_numbers)
        self.call = private.direct(function)
        self.overload = (schema.overload_name if schema else "") or "default"
        self.is_aten = namespace == "aten"
        self.is_collective = bool(_COLLECTIVES.search(namespace))
        self.returns = len(schema.returns) if schema else 0
        self._defaults = {argument.name: argument.default_value for argument in arguments}
        self._names = list(self._defaults)
        self._places = {name: index for index, name in enumerate(self._names)}
        self._keywords = {argument.name for argument in arguments if argument.kwarg_only}

        declared = [a.name for a in arguments if a.alias_info and a.alias_info.is_write]
        if namespace == "c10d":  # Its schemas declare no writes.
            declared = [a.name for a in arguments if "Tensor" in str(a.type)]
        self._statistics = [x for x in _STATISTICS if x in self._names and "backward" not in name]
        self._statistics *= "no_training" not in name
        self.writes = list(dict.fromkeys(declared + self._statistics))
        self._outs = [argument.name for argument in arguments if argument.is_out]
        self._signature = [(a.name, str(a.type)) for a in arguments if not a.is_out]
        self.has_out = bool(self._outs)
        self.works_in_place = bool(declared) and not self._statistics
        self.overwrites, self.clears = name in _OVERWRITES, name in ("zero_", "_foreach_zero_")
        self.leaves_unset = self.is_aten and "empty" in name
        self.is_view = bool(getattr(function, "is_view", False)) or name == "_unsafe_view"
        self.has_own_kernel = "generated" not in {tag.name for tag in tags}
        """False for an `out=` overload that makes the whole result first, and then copies it."""
        self.reshapes = torch.Tag.inplace_view in tags
        self.is_random = torch.Tag.nondeterministic_seeded in tags
        # `equal` has the tag too, though it gives one answer for all the elements.
        self.is_pointwise = self.is_aten and _is_pointwise(name, tags)
        self.is_pointwise &= (
            all("Tensor" in str(x.type) for x in schema.returns) if schema else False
        )
        self.is_product = bool(_PRODUCTS.fullmatch(name))
        self.takes_any_strides = self.is_pointwise or self.is_product
        self.takes_lists = self.is_aten and name.startswith(("_foreach", "_fused", "_amp_for"))
        self.takes_lists &= bool(arguments) and "List" in str(arguments[0].type)
        self.parts = private.composite(function) if self.is_aten else None
        """The kernel of an operator that is written in terms of others."""

        # A collective must not be repeated, and another library's kernel may write, then allocate.
        self.can_retry = self.is_aten or not (declared or self.is_collective or not schema)
        # These overwrite the reserve that the forward pass left them, and then allocate.
        self.can_retry &= name not in ("_cudnn_rnn_backward", "miopen_rnn_backward")
        self.can_replay = self.is_aten and not (self.reshapes or self.takes_lists or self.has_out)
        self.can_replay &= not _UNREPEATABLE.search(name)
        # Another library's operator may draw without saying so.
        self._may_draw = self.is_random or not (self.is_aten or namespace in ("prim", "profiler"))
        self.has_side_effects = self.can_retry and (self._may_draw or bool(self._statistics))
        self._bytes = sizes.formula(self)
        self._scratch = sizes.scratch_formula(self)

    def argument(self, name: str, args: Args, kwargs: Kwargs) -> Any:
        index = self._places.get(name, len(args))
        return args[index] if index < len(args) else kwargs.get(name, self._defaults.get(name))

    def takes(self, name: str) -> bool:
        return name in self._defaults

    def bind(self, args: Args, kwargs: Kwargs) -> Given:
        return self._defaults | dict(zip(self._names, args, strict=False)) | kwargs

    def unbind(self, given: Given) -> tuple[Args, Kwargs]:
        args = tuple(value for name, value in given.items() if name not in self._keywords)
        # A schema gives the default of a dtype or a layout as a number, which no call accepts.
        changed = (name for name in self._keywords if given[name] is not self._defaults[name])
        return args, {name: given[name] for name in changed}

    def written(self, args: Args, kwargs: Kwargs) -> list[Tensor]:
        if self._statistics and self.argument("training", args, kwargs) is False:
            return []
        values = [self.argument(name, args, kwargs) for name in self.writes]
        return all_tensors(values) if self.is_collective else tensors_in(values)

    def needs(self, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> tuple[int, int]:
        """The bytes of its results and of its scratch space, as far as shapes tell."""
        try:
            size = self._bytes(self, args, kwargs, inputs)
            return size, self._scratch(self, args, inputs, size) if self._scratch else 0
        except (RuntimeError, LookupError, TypeError, ValueError, ArithmeticError):
            return 0, 0  # The tensors are sparse, or the kernel will say what is wrong with them.

    def rules(self, given: Given) -> list[AxisRule]:
        """The axes that it keeps apart, for `tensors_in(given.values())` and for its returns."""
        return [axis.rule for axis in axes.of(self, given)]

    @functools.cached_property
    def into(self) -> "Operator | None":
        """The overload that writes its results to `out=`."""
        if self.is_aten and not self.writes:
            packet = self.function.overloadpacket
            for other in (OPERATORS[getattr(packet, name)] for name in packet.overloads()):
                if len(other._outs) == self.returns and other._signature == self._signature:
                    return other
        return None

    def with_results(self, kwargs: Kwargs, results: list[Tensor]) -> Kwargs:
        """The keywords for `into`."""
        assert self.into is not None
        return kwargs | dict(zip(self.into._outs, results, strict=True))

    def writes_straight_to(self, target: Tensor | None) -> bool:
        """Does `into` fill this tensor with no copy, and with the same bits?"""
        is_direct = self.takes_any_strides or bool(_SOFTMAXES.fullmatch(self.name))
        is_direct &= not self.takes_lists and self.into is not None
        return is_direct and target is not None and target.is_contiguous()

    def describe_results(self, args: Args, kwargs: Kwargs) -> list[Tensor]:
        """Its results on the meta device. It is slow, and raises if they depend on the data."""
        with uncapped():  # Its kernels are imported at their first use.
            options = {name: on_meta(value) for name, value in kwargs.items()}
            options |= {"device": torch.device("meta")} if self.takes("device") else {}
            made = self.function(*map(on_meta, args), **options)
        return tensors_among(made)

    def one_by_one(self, args: Args, kwargs: Kwargs) -> Iterator[tuple[Args, Kwargs]]:
        """The arguments for each tensor of its lists alone."""
        count = len(args[0])

        def part(name: str, value: Any, index: int) -> Any:
            each = name == "scalars" or (isinstance(value, list | tuple) and len(value) == count)
            return value[index : index + 1] if each else value

        for index in range(count):
            own = (part(name, x, index) for name, x in zip(self._names, args, strict=False))
            yield tuple(own), {name: part(name, x, index) for name, x in kwargs.items()}

    def save_side_effects(self, args: Args, kwargs: Kwargs, device: Any) -> Callable[[], None]:
        """What puts back the generator and the running statistics, which move before a failure."""
        rewind = self.save_generator(args, kwargs, device)
        statistics = self.written(args, kwargs) if self._statistics else []
        with private.unseen():
            copies = [(x.detach(), x.detach().clone()) for x in statistics]

        def restore() -> None:
            rewind()
            with private.unseen():
                for tensor, copy in copies:
                    tensor.data.copy_(copy)

        return restore

    def save_generator(self, args: Args, kwargs: Kwargs, device: Any) -> Callable[[], object]:
        if self._may_draw:
            generator = self.argument("generator", args, kwargs) or generators.default_of(device)
            if generator is not None:
                return generators.save(generator)
        return lambda: None


def all_tensors(values: Any) -> list[Tensor]:
    """As `tensors_in`, at any depth, as in the lists of lists that collectives take."""
    return [x for x in private.leaves(values) if isinstance(x, Tensor)]


def _is_pointwise(name: str, tags: Any) -> bool:
    if torch.Tag.pointwise in tags or _POINTWISE.fullmatch(name):
        return True
    functional = getattr(torch.ops.aten, name[:-1], None) if name.endswith("_") else None
    overloads = [getattr(functional, each) for each in functional.overloads()] if functional else []
    return any(torch.Tag.pointwise in overload.tags for overload in overloads)


class _Operators(dict[Any, Operator]):
    def __missing__(self, function: Any) -> Operator:
        operator = self[function] = BY_ID[id(function)] = Operator(function)
        return operator


OPERATORS = _Operators()
BY_ID: dict[int, Operator] = {}
"""The same, for the dispatch mode, since an operator's own hash is written in Python."""
