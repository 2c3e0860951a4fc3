"""What each of JAX's primitives does with each axis. One that is not here keeps no axis apart.

tests/jax/test_tiles.py holds every rule against the whole primitive.
"""

import math
import numbers
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import jax.numpy as jnp

from membridge.backend import AxisRule, Reduction
from membridge_jax.reader import draws

SUM = Reduction.SUM
Shape = tuple[int, ...]

_ELEMENTWISE = """abs acos acosh add add_any and asin asinh atan atan2 atanh bessel_i0e bessel_i1e
    bitcast_convert_type cbrt ceil clamp clz complex conj convert_element_type copy cos cosh digamma
    div eq erf erf_inv erfc exp exp2 expm1 floor ge gt igamma igammac imag integer_pow is_finite le
    lgamma log log1p logistic lt max min mul name ne neg nextafter not one_minus_square or polygamma
    population_count pow pvary real reduce_precision rem round rsqrt select_n sharding_constraint
    shift_left shift_right_arithmetic shift_right_logical sign sin sinh sqrt square stop_gradient
    sub tan tanh threefry2x32 xor"""
_LINEAR = frozenset(
    """add add_any broadcast_in_dim concatenate convert_element_type copy name neg pad psum psum2
    psum_invariant pvary reduce_sum reshape rev sharding_constraint slice squeeze stack sub
    transpose""".split()  # noqa: SIM905
)
_REDUCTIONS = {"sum": SUM, "add": SUM, "max": Reduction.MAX, "min": Reduction.MIN}
_LOGICAL = {"or": Reduction.MAX, "and": Reduction.MIN}

_Finder = Callable[..., Iterable[AxisRule]]
"""Takes the equation, the shapes of its operands and of its first result, and its parameters."""
_FINDERS: dict[str, _Finder] = {}


def rules(equation: Any) -> list[AxisRule]:
    """A loop has none here. Its rules come from its body: see `tiles.Rules`."""
    name, found = equation.primitive.name, list[AxisRule]()
    if name in _FINDERS:
        shapes = [atom.aval.shape for atom in equation.invars]
        found += _FINDERS[name](equation, shapes, equation.outvars[0].aval.shape, **equation.params)
    if name in (*_LINEAR, "mul", "div") and len(equation.outvars) == 1:
        forms: dict[str, Any] = {"mul": [(SUM, None), (None, SUM)], "div": [(SUM, None)]}
        atoms = (*equation.invars, *equation.outvars)
        if all(jnp.issubdtype(atom.aval.dtype, jnp.floating) for atom in atoms):
            every = [(SUM,) * len(equation.invars)]
            found += [AxisRule(inputs, (SUM,)) for inputs in forms.get(name, every)]
    return [AxisRule(_plain(rule.inputs), _plain(rule.outputs)) for rule in found]


def rules_if_known(equation: Any) -> list[AxisRule] | None:
    """An empty list says that the primitive mixes every axis, and None that it is not listed."""
    return rules(equation) if equation.primitive.name in _FINDERS else None


def _plain(forms: Iterable[Any]) -> tuple[Any, ...]:
    """Parameters may hold numpy's integers, which the core would not take for axes."""
    return tuple(int(form) if isinstance(form, numbers.Integral) else form for form in forms)


def changes(equation: Any, rule: AxisRule, shrunk: Callable[[int], int]) -> dict[str, Any]:
    """The parameters that differ in a tile. `shrunk` gives a tile's share of a length."""
    name, params = equation.primitive.name, equation.params
    axis: Any
    if name in ("broadcast_in_dim", "reshape"):
        key, axis = "new_sizes" if name == "reshape" else "shape", rule.outputs[0]
    elif name in ("slice", "dynamic_slice", "gather"):
        key, axis = "limit_indices" if name == "slice" else "slice_sizes", rule.inputs[0]
        if name == "gather" and rule.inputs[1] is not None:
            return {}
    else:
        return {}
    return {key: tuple(shrunk(n) if at == axis else n for at, n in enumerate(params[key]))}


def _for(names: str) -> Callable[[_Finder], _Finder]:
    def register(finder: _Finder) -> _Finder:
        _FINDERS.update(dict.fromkeys(names.split(), finder))
        return finder

    return register


def _alike(equation: Any, axes: Iterable[int]) -> Iterator[AxisRule]:
    """Axes that have one place in all the operands and results. A scalar is read whole."""
    for axis in axes:
        inputs = tuple(axis if atom.aval.shape else None for atom in equation.invars)
        yield AxisRule(inputs, (axis,) * len(equation.outvars))


def _but(shape: Shape, *axes: int) -> list[int]:
    return [axis for axis in range(len(shape)) if axis not in axes]


@_for(_ELEMENTWISE)
def _elementwise(equation: Any, ins: list[Shape], out: Shape, **_: Any) -> Iterator[AxisRule]:
    """An operand may be broadcast from a length of 1, and a bitcast may add a last axis."""
    for axis, length in enumerate(out):
        inputs = tuple(axis if shape[axis : axis + 1] == (length,) else None for shape in ins)
        if axis in inputs:
            yield AxisRule(inputs, (axis,) * len(equation.outvars))


@_for("random_wrap random_unwrap random_split random_fold_in random_seed random_bits")
def _keys(equation: Any, ins: list[Shape], out: Shape, **_: Any) -> Iterator[AxisRule]:
    """Other generators than threefry draw the numbers of a batch of keys from its first key."""
    if draws.uses_threefry(equation):
        yield from _elementwise(equation, ins, out)
    if equation.primitive.name == "random_bits" and draws.can_cut(equation):
        yield from (AxisRule((None,), (axis,)) for axis in range(len(out)))


@_for("iota")
def _iota(equation: Any, ins: list[Shape], out: Shape, **_: Any) -> Iterator[AxisRule]:
    return _alike(equation, range(len(out)))


@_for("broadcast_in_dim")
def _broadcast(
    equation: Any, ins: list[Shape], out: Shape, broadcast_dimensions: Shape, **_: Any
) -> Iterator[AxisRule]:
    sources = {to: at for at, to in enumerate(broadcast_dimensions) if ins[0][at] == out[to]}
    return (AxisRule((sources.get(axis),), (axis,)) for axis in range(len(out)))


@_for("reshape squeeze")
def _reshape(equation: Any, ins: list[Shape], out: Shape, **params: Any) -> Iterator[AxisRule]:
    """Two axes with equally many elements before them run through the same blocks of memory."""
    [shape] = ins
    order = equation.primitive.name == "reshape" and params["dimensions"]
    starts = {math.prod(out[:axis]): axis for axis in range(len(out)) if out[axis] > 1}
    before = 1
    for axis in order or range(len(shape)):
        if shape[axis] > 1 and before in starts:
            yield AxisRule((axis,), (starts[before],))
        before *= shape[axis]


@_for("transpose")
def _transpose(_: Any, ins: list[Shape], out: Shape, permutation: Shape) -> Iterator[AxisRule]:
    return (AxisRule((source,), (axis,)) for axis, source in enumerate(permutation))


@_for("reduce_sum reduce_max reduce_min reduce_or reduce_and reduce_prod argmax argmin")
def _reduce(
    equation: Any, ins: list[Shape], _: Shape, axes: Shape, **__: Any
) -> Iterator[AxisRule]:
    yield from (AxisRule((axis,), (at,)) for at, axis in enumerate(_but(ins[0], *axes)))
    kinds = _LOGICAL if equation.invars[0].aval.dtype == bool else _REDUCTIONS
    if how := kinds.get(equation.primitive.name.removeprefix("reduce_")):
        yield from (AxisRule((axis,), (how,)) for axis in axes)


@_for("dot_general")
def _product(
    equation: Any, ins: list[Shape], _: Shape, dimension_numbers: Any, **__: Any
) -> Iterator[AxisRule]:
    summed, batch = dimension_numbers
    kept: list[tuple[int | None, int | None]] = list(zip(*batch, strict=True))
    kept += [(axis, None) for axis in _but(ins[0], *summed[0], *batch[0])]
    kept += [(None, axis) for axis in _but(ins[1], *summed[1], *batch[1])]
    yield from (AxisRule(pair, (axis,)) for axis, pair in enumerate(kept))
    if equation.outvars[0].aval.dtype != bool:
        yield from (AxisRule(pair, (SUM,)) for pair in zip(*summed, strict=True))


@_for("conv_general_dilated")
def _convolution(*_: Any, **params: Any) -> Iterator[AxisRule]:
    """In the gradient of a kernel, the rows of the batch are the input's features."""
    image, kernel, out = params["dimension_numbers"]
    one_batch, one_feature = (params[f"{kind}_group_count"] == 1 for kind in ("batch", "feature"))
    if one_batch:
        yield AxisRule((image[0], None), (out[0],))
    if one_feature:
        yield AxisRule((image[1], kernel[1]), (SUM,))
    if one_batch and one_feature:
        yield AxisRule((None, kernel[0]), (out[1],))


@_for(
    "reduce_window_sum reduce_window_max reduce_window_min select_and_scatter_add "
    "select_and_gather_add"
)
def _window(equation: Any, ins: list[Shape], out: Shape, **params: Any) -> Iterator[AxisRule]:
    ones = (1,) * len(out)
    spans = params["window_dimensions"], params["window_strides"], params.get("base_dilation", ones)
    axes = (n for n in range(len(out)) if all(span[n] == 1 for span in spans))
    return _alike(equation, (axis for axis in axes if not any(params["padding"][axis])))


@_for("cumsum cumprod cummax cummin cumlogsumexp sort top_k concatenate split")
def _along_one(equation: Any, ins: list[Shape], out: Shape, **params: Any) -> Iterator[AxisRule]:
    return _alike(equation, _but(out, params.get("axis", params.get("dimension", -1)) % len(out)))


@_for("rev")
def _reverse(equation: Any, ins: list[Shape], out: Shape, dimensions: Shape) -> Iterator[AxisRule]:
    return _alike(equation, _but(out, *dimensions))


@_for("pad")
def _pad(equation: Any, ins: list[Shape], out: Shape, padding_config: Any) -> Iterator[AxisRule]:
    return _alike(equation, (axis for axis, pads in enumerate(padding_config) if not any(pads)))


@_for("slice dynamic_slice dynamic_update_slice tile")
def _same_length(equation: Any, ins: list[Shape], out: Shape, **_: Any) -> Iterator[AxisRule]:
    """A slice that has all of an axis starts at 0, whatever start it is given."""
    arrays = [shape for shape in ins if shape]
    return _alike(equation, (n for n in range(len(out)) if all(s[n] == out[n] for s in arrays)))


@_for("fft")
def _fft(equation: Any, ins: list[Shape], out: Shape, **params: Any) -> Iterator[AxisRule]:
    return _alike(equation, range(len(out) - len(params["fft_lengths"])))


@_for("cholesky triangular_solve eigh lu qr svd")
def _matrices(equation: Any, ins: list[Shape], out: Shape, **_: Any) -> Iterator[AxisRule]:
    return _alike(equation, range(len(ins[0]) - 2))


@_for("stack")
def _stack(_: Any, ins: list[Shape], out: Shape, axis: int) -> Iterator[AxisRule]:
    return (AxisRule((at,) * len(ins), (to,)) for at, to in enumerate(_but(out, axis)))


@_for("unstack")
def _unstack(equation: Any, ins: list[Shape], _: Shape, axis: int) -> Iterator[AxisRule]:
    count = len(equation.outvars)
    return (AxisRule((at,), (to,) * count) for to, at in enumerate(_but(ins[0], axis)))


@_for("gather")
def _gather(
    _: Any, ins: list[Shape], out: Shape, dimension_numbers: Any, **__: Any
) -> Iterator[AxisRule]:
    if len(ins) == 2:
        windows, dropped, indexed, *batching = dimension_numbers
        for operand, index, at in _indexing(ins[0], out, windows, dropped, indexed, batching):
            yield AxisRule((operand, index), (at,))


@_for("scatter scatter-add scatter-sub scatter-mul scatter-max scatter-min")
def _scatter(
    equation: Any, ins: list[Shape], _: Shape, dimension_numbers: Any, **__: Any
) -> Iterator[AxisRule]:
    windows, dropped, indexed, *batching = dimension_numbers
    how = _REDUCTIONS.get(equation.primitive.name.removeprefix("scatter-"))
    for operand, index, at in _indexing(ins[0], ins[2], windows, dropped, indexed, batching):
        if operand is not None:
            yield AxisRule((operand, index, at), (operand,))
        elif how is not None and equation.outvars[0].aval.dtype != bool:
            yield AxisRule((SUM if how is SUM else None, index, at), (how,))


def _indexing(
    operand: Shape, slices: Shape, windows: Shape, dropped: Shape, indexed: Shape, batching: Any
) -> Iterator[tuple[int | None, int | None, int]]:
    """For each axis of the `slices` that can be cut: that of the operand, and of the indices."""
    paired = dict(zip(batching[1], batching[0], strict=True))
    for index, at in enumerate(_but(slices, *windows)):
        yield paired.get(index), index, at
    for axis, at in zip(_but(operand, *dropped, *batching[0]), windows, strict=True):
        if axis not in indexed and slices[at] == operand[axis]:
            yield axis, None, at
