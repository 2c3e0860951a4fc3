"""Tensor lists, followed item by item.

A loop keeps what its backward pass needs in lists. As one value a list could not be paged, so
while its positions are known it is never built: what is read from it is what was put there.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import tensorflow as tf

from membridge_tensorflow.reader.bodies import Op
from membridge_tensorflow.reader.builder import Builder
from membridge_tensorflow.reader.nodes import Dims, Value, constant, kernel

_ANY_SHAPE = constant(-1, tf.int32)


class _Row(NamedTuple):
    """An item that is cut from a tensor once it is needed."""

    tensor: Value
    position: int

    @property
    def dims(self) -> Dims:
        return self.tensor.dims and self.tensor.dims[1:]


class Items:
    def __init__(self, dtype: Any, shape: Value, length: int, items: dict[int, Any]) -> None:
        self.dtype, self.element_shape, self.length = dtype, shape, length
        self.items = items
        """By position. A position that is left out reads as zeros."""

    def with_items(self, length: int, items: dict[int, Any]) -> "Items":
        return Items(self.dtype, self.element_shape, length, items)


def as_value(build: Builder, value: Any) -> Value:
    """A real list for `Items`, and any other value as it is."""
    if not isinstance(value, Items):
        return value
    like, dtype, shape = Value(tf.variant, ()), value.dtype, value.element_shape
    inputs = [shape, constant(value.length, tf.int32)]
    real = build.make(
        "TensorListReserve", inputs, like, element_dtype=dtype, shape_type=shape.dtype
    )
    for position, item in value.items.items():
        inputs = [real, constant(position, tf.int32), as_value(build, _whole(build, item))]
        real = build.make("TensorListSetItem", inputs, like, element_dtype=dtype)
    return real


def _whole(build: Builder, item: Any) -> Any:
    if not isinstance(item, _Row):
        return item
    tensor = item.tensor
    inputs = [tensor, constant(item.position, tf.int32, varies=True), constant(0, tf.int32)]
    types = {"Tparams": tensor.dtype, "Tindices": tf.int32, "Taxis": tf.int32}
    like = Value(tensor.dtype, item.dims)
    return build.make("GatherV2", inputs, like, batch_dims=0, **types)


def _element_dims(items: Items, asked: Value = _ANY_SHAPE) -> Any:
    for shape in (asked.known, items.element_shape.known):
        if shape is not None and shape.ndim and (shape >= 0).all():
            return tuple(shape.tolist())
    for item in items.items.values():
        dims = getattr(item, "dims", None)
        return dims if dims is not None and None not in dims else None
    return None


def _get(build: Builder, items: Items, position: int, shape: Value) -> Any:
    if position in items.items:
        return _whole(build, items.items[position])
    dims = _element_dims(items, shape)
    if dims is None or not 0 <= position < items.length or items.dtype == tf.variant:
        return None
    return build.filled(0, items.dtype, dims)


def _stack(build: Builder, items: Items, shape: Value) -> Value | None:
    rows = [_get(build, items, position, shape) for position in range(items.length)]
    if not rows or not all(isinstance(row, Value) and row.dims == rows[0].dims for row in rows):
        return None
    like = Value(items.dtype, None if rows[0].dims is None else (len(rows), *rows[0].dims))
    return build.make("Pack", rows, like, N=len(rows), T=items.dtype, axis=0)


def _add(build: Builder, lists: Sequence[Any]) -> Items | None:
    if not all(isinstance(x, Items) and x.length == lists[0].length for x in lists):
        return None
    if lists[0].dtype == tf.variant:
        return None
    total = dict(lists[0].items)
    for position, item in (pair for other in lists[1:] for pair in other.items.items()):
        if position in total:
            pair = [_whole(build, total[position]), _whole(build, item)]
            adding = kernel("AddN", N=2, T=pair[0].dtype)
            item = build.apply(adding, pair, [pair[0].dtype], [pair[0].dims], infer=False)[0]
        total[position] = item
    return lists[0].with_items(lists[0].length, total)


def _number(value: Value) -> int | None:
    return None if value.known is None else int(value.known)


def _start(op: Op, first: Value, second: Value) -> Items | None:
    dtype = op.source.get_attr("element_dtype")
    if op.type == "EmptyTensorList":
        return Items(dtype, first, 0, {})
    if op.type == "TensorListReserve":
        return None if (length := _number(second)) is None else Items(dtype, first, length, {})
    if not first.is_sized:
        return None
    length = first.lengths[0]
    return Items(dtype, second, length, {i: _Row(first, i) for i in range(length)})


def _push(build: Builder, items: Items, item: Any) -> list[Any]:
    return [items.with_items(items.length + 1, {**items.items, items.length: item})]


def _pop(build: Builder, items: Items, shape: Value) -> list[Any]:
    rest = dict(items.items)
    rest.pop(last := items.length - 1, None)
    return [items.with_items(last, rest), _get(build, items, last, shape)]


def _set(build: Builder, items: Items, position: Value, item: Any, grows: bool) -> list[Any]:
    if (at := _number(position)) is None or at < 0 or (at >= items.length and not grows):
        return [None]
    return [items.with_items(max(items.length, at + 1), {**items.items, at: item})]


def _resize(build: Builder, items: Items, size: Value) -> list[Any]:
    if (length := _number(size)) is None or length < 0:
        return [None]
    return [items.with_items(length, {at: x for at, x in items.items.items() if at < length})]


def _shape(build: Builder, items: Items) -> list[Any]:
    dims = _element_dims(items)
    return [items.element_shape if dims is None else constant(dims, tf.int32)]


_ON_ITEMS: dict[str, Callable[..., list[Any]]] = {
    "TensorListPushBack": _push,
    "TensorListPopBack": _pop,
    "TensorListResize": _resize,
    "TensorListElementShape": _shape,
    "TensorListGetItem": lambda build, items, at, shape: [
        None if at.known is None else _get(build, items, int(at.known), shape)
    ],
    "TensorListStack": lambda build, items, shape: [_stack(build, items, shape)],
    "TensorListLength": lambda build, items: [constant(items.length, tf.int32)],
    "ZerosLike": lambda build, items: [
        None
        if _element_dims(items) is None
        else Items(items.dtype, _shape(build, items)[0], items.length, {})
    ],
    "AddN": lambda build, *lists: [_add(build, lists)],
}


def follow(build: Builder, op: Op, inputs: Sequence[Any]) -> list[Any] | None:
    """The outputs of an op on lists, or None if it has to run on real ones."""
    if op.type in ("EmptyTensorList", "TensorListReserve", "TensorListFromTensor"):
        outputs: list[Any] = [_start(op, *inputs)]
    elif op.type == "TensorListSetItem" and isinstance(inputs[0], Items):
        grows = op.kernel.definition.attr.get("resize_if_index_out_of_bounds")
        outputs = _set(build, inputs[0], inputs[1], inputs[2], bool(grows and grows.b))
    elif op.type in _ON_ITEMS and isinstance(inputs[0], Items):
        outputs = _ON_ITEMS[op.type](build, *inputs)
    else:
        return None
    for output, dtype in zip(outputs, op.dtypes, strict=True):
        if output is None or (isinstance(output, Value) and output.dtype != dtype):
            return None
    return outputs
