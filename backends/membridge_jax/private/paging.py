"""JAX's private API for paging. tests/jax/test_private.py fails when it moves."""

import functools
import weakref
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from dataclasses import replace as replaced
from typing import Any, NamedTuple

import jax
import numpy as np
from jax._src import array, config, core, pjit, stages, tree_util
from jax._src.interpreters import pxla
from jax._src.lib import _jax

from membridge.backend import Handler, Patch
from membridge_jax.private import versions

fast_path_key = versions.jit_key("membridge")
"""Part of the key of `jit`'s dispatch cache alone. Under a new value, even a function that has run
before comes through Python once more, and is neither traced nor compiled again."""

release_host_buffers = _jax.collect_garbage
"""JAX puts off letting go of the numpy arrays that its own arrays were made from."""

ArrayImpl = array.ArrayImpl

_IS_SHARD = "_membridge_shard"
_lower = pjit._resolve_and_lower
_argument_type = getattr(pjit, "convert_to_metaty", lambda argument: argument)
_LOWERING: dict[str, Any] = {
    "lowering_platforms": None,
    "lowering_parameters": pjit.mlir.LoweringParameters(),
    "pgle_profiler": None,
}


@dataclass(slots=True)
class Call:
    """One call of a jitted function on real arrays."""

    original: Callable[..., Any]
    arguments: Sequence[Any]
    params: dict[str, Any]

    @property
    def jaxpr(self) -> Any:
        return self.params["jaxpr"]

    @property
    def name(self) -> str:
        return self.params["name"]

    def on(self, arguments: Iterable[Any]) -> "Call":
        return replaced(self, arguments=list(arguments))

    def _lowered(self) -> Any:
        return _lower(list(map(_argument_type, self.arguments)), **self.params, **_LOWERING)

    def executable(self) -> Any:
        """The one that JAX itself would run, from the same cache."""
        return self._lowered().compile()

    def placement(self) -> "Placement":
        """As far as it is known before compiling. The other shardings are None."""
        lowered = self._lowered()
        known = lowered.compile_args
        inputs, outputs = (
            [s if isinstance(s, jax.sharding.Sharding) else None for s in known[name]]
            for name in ("in_shardings", "out_shardings")
        )
        inputs = _by_position(self, known["all_args_info"], known["kept_var_idx"], inputs)
        return Placement(inputs, outputs, known["committed"], tuple(lowered._device_list))

    def run(self) -> "Result":
        return Result(*self.original(*self.arguments, **self.params))

    def dispatch(self) -> "Result":
        """Run it by a fast path of its own, so that the next call comes through Python again."""
        return Result(pjit.jit_p.impl(*self.arguments, **self.params))

    def signature(self) -> Hashable:
        """With the jaxpr, this tells which executable runs."""
        options = tuple(value for name, value in self.params.items() if name != "jaxpr")
        options += (config.default_device.value,)
        return options, *map(_committed_to, self.arguments)


def _committed_to(argument: Any) -> Any:
    is_committed = getattr(argument, "_committed", isinstance(argument, jax.ShapeDtypeStruct))
    return argument.sharding if is_committed else None


class Result(NamedTuple):
    outputs: Sequence[Any]
    executable: Any = None
    """If there is one, later calls go straight to it for as long as `fast_path_key` is the same."""
    profiler: Any = None
    constants: Sequence[Any] = ()


def patch_calls(handler: Callable[[Call], Result]) -> Patch:
    def handle(original: Callable[..., Any], /, *arguments: Any, **params: Any) -> Result:
        return handler(Call(original, arguments, params))

    return Patch(pjit, "_pjit_call_impl_python", handle)


@dataclass(slots=True)
class _AheadOfTime(Call):
    """A call of what `jit(f).lower(...).compile()` gave."""

    compiled: Any

    def executable(self) -> Any:
        return self.compiled._executable

    def placement(self) -> "Placement":
        return placement(self.executable(), self)

    def run(self) -> Result:
        args, kwargs = self.compiled._params.in_tree.unflatten(self.arguments)
        results = self.original(self.compiled, *args, **kwargs)
        return Result(tree_util.tracing_registry.flatten(results)[0])

    dispatch = run


def patch_compiled_calls(
    handler: Callable[[Call], Result], is_watching: Callable[[], bool]
) -> Patch:
    def handle(original: Callable[..., Any], compiled: Any, /, *args: Any, **kwargs: Any) -> Any:
        run = functools.partial(original, compiled, *args, **kwargs)
        if not is_watching() or compiled._params.is_high or not core.trace_state_clean():
            return run()
        if compiled not in _origins:
            _origins[compiled] = _origin(compiled._executable)
        arguments, tree = tree_util.tracing_registry.flatten((args, kwargs))
        if (params := _origins[compiled]) is None or tree != compiled._params.in_tree:
            return run()
        pairs = zip(arguments, params["jaxpr"].in_avals, strict=False)
        if len(arguments) != len(params["jaxpr"].in_avals) or not all(_is_a(*x) for x in pairs):
            return run()  # JAX says what is wrong.
        outputs = handler(_AheadOfTime(original, arguments, params, compiled)).outputs
        return compiled.out_tree.unflatten(outputs)

    return Patch(stages.Compiled, "__call__", handle)


def _is_a(argument: Any, aval: Any) -> bool:
    if not core.valid_jaxtype(argument):
        return False
    own = core.typeof(argument)
    return (own.shape, own.dtype) == (aval.shape, aval.dtype)


_PARAMS = (
    *("jaxpr", "in_shardings", "out_shardings", "in_layouts", "out_layouts", "donated_invars"),
    *("ctx_mesh", "name", "keep_unused", "inline", "compiler_options_kvs"),
)
_origins = weakref.WeakKeyDictionary[Any, dict[str, Any] | None]()


def _origin(executable: Any) -> dict[str, Any] | None:
    """An executable does not keep its jaxpr, but JAX's cache of lowerings leads from one to it."""
    for reference, _, args, kwargs in pjit._pjit_lower.cache_keys():
        jaxpr = reference()
        if jaxpr and pjit._pjit_lower(jaxpr, *args, **kwargs)._executable is executable:
            if "kept_var_idx" in kwargs:
                return _with_every_argument(jaxpr, args, **kwargs)
            return dict(zip(_PARAMS, (jaxpr, *args), strict=True))
    return None


def _with_every_argument(
    jaxpr: Any, args: Any, *, all_args_info: Any, kept_var_idx: Any, mut: Any, **_: Any
) -> dict[str, Any] | None:
    """JAX 0.12 caches a jaxpr once it has taken out the unused arguments and the refs."""
    if mut is not None:
        return None
    names = [name for name in _PARAMS if name not in ("jaxpr", "keep_unused")]
    params = dict(zip(names, args, strict=True))
    inputs = [(core.Var(aval), False) for aval in all_args_info.in_avals]
    kept = zip(jaxpr.invars, params["donated_invars"], strict=True)
    for position, pair in zip(sorted(kept_var_idx), kept, strict=True):
        inputs[position] = pair
    whole = jaxpr.replace(invars=[var for var, _ in inputs])
    return params | {"jaxpr": whole, "donated_invars": tuple(donated for _, donated in inputs)}


class Placement(NamedTuple):
    """Where a compiled program takes its arguments and leaves its results."""

    inputs: dict[int, Any]
    """The sharding of each argument that it reads, by position."""
    outputs: Sequence[Any]
    committed: bool
    devices: Sequence[Any]


def placement(executable: Any, call: Call) -> Placement:
    every, kept = executable._all_args_info, executable._kept_var_idx
    return Placement(
        _by_position(call, every, kept, executable._in_shardings),
        executable._out_shardings,
        executable._unloaded_executable.committed,
        tuple(executable._unloaded_executable.device_list),
    )


def _by_position(call: Call, every: Any, kept: Any, shardings: Sequence[Any]) -> Any:
    # Constants that JAX has turned into arguments come first.
    constants = len(every.in_avals) - len(call.jaxpr.in_avals)
    pairs = zip(sorted(kept), shardings, strict=False)
    return {index - constants: sharding for index, sharding in pairs if index >= constants}


def patch_transfers(handler: Handler) -> Patch:
    """`device_put` comes here for each array, with its type and its sharding first."""
    return Patch(pxla, "batched_device_put", handler)


def patch_types(handler: Handler) -> Patch:
    """JAX comes here for an array's type, with the one that it was made with and its sharding."""
    return Patch(core, "update_aval_with_sharding", handler)


class Pure(NamedTuple):
    """A program that takes and returns the values of the `jax.Ref`s that the original changes."""

    jaxpr: Any
    captured: Sequence[Any]
    """The refs that it has closed over, which are its last arguments."""
    changes: Sequence[int | None]
    """For each result, the position of the ref whose new value it is."""


def without_refs(closed: Any) -> Pure:
    kinds = pxla.RefEffect, core.InternalMutableArrayEffect
    if not any(isinstance(effect, kinds) for effect in closed.effects) and not any(
        isinstance(aval, pxla.AbstractRef) for aval in closed.in_avals
    ):
        return Pure(closed, (), [None] * len(closed.out_avals))
    closed, _, changes = pxla._discharge_refs(closed)
    return Pure(closed, changes.in_mut, changes.out_mut)


def value_of(argument: Any) -> Any:
    """A ref's own array, not a copy. Anything else as it is."""
    return argument._refs._buf if isinstance(argument, core.Ref) else argument


def replace(array: Any, other: Any) -> None:
    """Give an array the buffers of another, which must not be used again."""
    array._replace_with(other)
    vars(array).pop("addressable_shards", None)


@functools.cache
def can_change_memory_kind() -> bool:
    """Since JAX 0.11, `replace` insists on the same sharding, and the memory kind is part of it."""
    here = jax.device_put(np.zeros(1, np.float32), jax.local_devices()[0])
    try:
        replace(here, jax.device_put(here, here.sharding.with_memory_kind("pinned_host")))
    except (RuntimeError, ValueError):
        return False
    return True


def shards(array: Any) -> dict[Any, Any]:
    """Each device's part. The public way leaves them cached on the array."""
    return {next(iter(part.sharding.device_set)): part for part in array._arrays}


def address(array: Any) -> int:
    return (
        array._arrays[0] if len(array.sharding.device_set) > 1 else array
    ).unsafe_buffer_pointer()


def whole_arrays(is_wanted: Callable[[Any], bool]) -> list[Any]:
    """The live arrays, oldest first, without those that JAX keeps as the shards of others.

    Asking an array for its shards makes them, so a shard is marked and is not asked in turn.
    """
    found = [x for x in reversed(jax.live_arrays()) if is_wanted(x) and not x.is_deleted()]
    for whole in found:
        for part in () if _IS_SHARD in vars(whole) else whole._arrays:
            if part is not whole:
                vars(part)[_IS_SHARD] = True
    return [x for x in found if _IS_SHARD not in vars(x)]


def assemble(aval: Any, sharding: Any, shards: dict[Any, Any], committed: bool) -> Any:
    """An array from each device's part. A CPU takes over numpy's memory without a copy.

    The public way would commit the array to its devices, forget a weak type, and on the copier
    thread cut float64 down.
    """
    parts, devices = list(shards.values()), list(shards)
    return pxla.batched_device_put(aval, sharding, parts, devices, committed, enable_x64=True)
