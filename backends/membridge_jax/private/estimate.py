"""JAX's private names for running a script on placeholders. tests/conformance uses each."""

from collections.abc import Callable, Sequence
from typing import Any

import jax
import numpy as np

from membridge.backend import CannotEstimate

try:
    from jax._src import core, source_info_util

    _Tracer: Any = core.Tracer
    _EvalTrace: Any = core.EvalTrace
except (ImportError, AttributeError) as error:
    raise CannotEstimate(f"A script cannot be estimated with JAX {jax.__version__}.") from error


class Placeholder(_Tracer):
    """An array with no data. A scalar reads as 1, so that a script can log its loss."""

    __slots__ = ["var"]

    def __init__(self, trace: Any, var: Any) -> None:
        self._trace, self.aval, self.var = trace, var.aval, var  # type: ignore[misc]

    def __array__(self, *args: Any, **kwargs: Any) -> Any:
        return super().__array__() if self.shape else np.ones((), self.dtype)

    def __float__(self) -> float:
        return float(self.__array__())

    def __format__(self, spec: str) -> str:
        return "?"

    def item(self) -> Any:
        return self.__array__().item()

    def block_until_ready(self) -> Any:
        return self

    @property
    def sharding(self) -> Any:
        return jax.sharding.SingleDeviceSharding(jax.local_devices()[0])


class DryTrace(_EvalTrace):
    """It stands where evaluation does. `take(equation, operands)` says whether to run each one."""

    def __init__(
        self, take: Callable[[Any, Sequence[Any]], bool], note: Callable[[Placeholder], None]
    ) -> None:
        super().__init__()
        self._take, self._note = take, note
        self._constants: dict[int, tuple[Any, Any]] = {}

    def _var(self, value: Any) -> Any:
        if isinstance(value, Placeholder):
            return value.var
        if not isinstance(value, jax.Array):
            return core.Var(core.typeof(value))
        return self._constants.setdefault(id(value), (value, core.Var(core.typeof(value))))[1]

    def process_primitive(self, primitive: Any, args: Any, params: Any, /) -> Any:
        operands = list(map(self._var, args))
        avals, effects = primitive.abstract_eval(*(var.aval for var in operands), **params)
        results = [core.Var(aval) for aval in (avals if primitive.multiple_results else [avals])]
        source = source_info_util.current()
        equation = core.new_jaxpr_eqn(operands, results, primitive, params, effects, source)
        if self._take(equation, args):
            return super().process_primitive(primitive, args, params)
        made = [Placeholder(self, var) for var in results]
        for placeholder in made:
            self._note(placeholder)
        return made if primitive.multiple_results else made[0]

    def process_call(self, primitive: Any, function: Any, *rest: Any, **_: Any) -> Any:
        return self._call(function, rest[0])

    def process_custom_jvp_call(self, primitive: Any, function: Any, *rest: Any, **_: Any) -> Any:
        return self._call(function, rest[-1])

    process_custom_vjp_call = process_custom_jvp_call

    def _call(self, function: Any, args: Any) -> Any:
        with core.set_current_trace(self):
            return function.call_wrapped(*args)


set_current_trace = core.set_current_trace
