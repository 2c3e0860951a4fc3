"""Slicing and adding up TensorFlow's tensors: dense, ragged, sparse and per-replica."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import tensorflow as tf

from membridge.backend import Kind, Rows
from membridge_tensorflow.private import guard as private

# What a v1 session takes and returns in place of the two sparse types.
_SparseValue, _SlicesValue = tf.compat.v1.SparseTensorValue, private.SlicesValue
_SLICES = (tf.IndexedSlices, _SlicesValue)
_TYPES = (tf.Tensor, tf.RaggedTensor, tf.SparseTensor, _SparseValue, *_SLICES, private.PerReplica)


def owns(kind: type) -> bool:
    return issubclass(kind, _TYPES)


def _replicas(x: Any) -> Sequence[Any] | None:
    return x.values if isinstance(x, private.PerReplica) else None


def _each_replica(function: Any, *values: Any) -> Any:
    """Apply `function(index, *parts)` on each replica's own device."""
    results = []
    for index, parts in enumerate(zip(*(value.values for value in values), strict=True)):
        with tf.device(tf.nest.flatten(parts[0], expand_composites=True)[0].device):
            results.append(function(index, *parts))
    return private.PerReplica(results)


def _values(x: Any) -> Any:
    """The dense tensor or array that holds the numbers."""
    if isinstance(x, tf.Tensor):
        return x
    if replicas := _replicas(x):
        return _values(replicas[0])
    return x.flat_values if isinstance(x, tf.RaggedTensor) else x.values


def shape(x: Any) -> tuple[int, ...]:
    if replicas := _replicas(x):
        first = shape(replicas[0])
        return (sum(shape(part)[0] for part in replicas), *first[1:]) if first else ()
    if isinstance(x, (*_SLICES, _SparseValue)):
        return (0,) if x.dense_shape is None else tuple(map(int, x.dense_shape))
    return _lengths(x)


def _lengths(x: Any) -> tuple[int, ...]:
    """A ragged axis has no length, and a graph's placeholder may not even have a rank."""
    known = x.shape
    return () if getattr(known, "rank", 0) is None else tuple([length or 0 for length in known])


def nbytes(x: Any) -> int:
    if replicas := _replicas(x):
        return sum(map(nbytes, replicas))
    values = _values(x)
    return math.prod(_lengths(values)) * tf.as_dtype(values.dtype).size


def kind(x: Any) -> Kind:
    dtype = tf.as_dtype(_values(x).dtype)
    if dtype.is_floating or dtype.is_complex:
        return "float"
    return "integer" if dtype.is_integer or dtype.is_bool else "other"


def blocks(x: Any, axis: int) -> tuple[int, ...]:
    return tuple(shape(part)[axis] for part in _replicas(x) or [x])


def take(x: Any, axis: int, rows: Rows) -> Any:
    if _replicas(x):
        return _each_replica(
            lambda i, part: take(part, axis, Rows(rows.of_block(i), (rows.blocks[i],))), x
        )
    if isinstance(x, tf.SparseTensor | _SparseValue):
        return _take_sparse(x, axis, rows.indices())
    if isinstance(selector := rows.selector(), slice):
        return x[(*[slice(None)] * axis, selector)]
    return tf.gather(x, tf.constant(rows.indices(), tf.int64), axis=axis)


def _take_sparse(x: Any, axis: int, rows: list[int]) -> Any:
    indices, dense_shape = np.array(x.indices), np.array(x.dense_shape)
    position = np.full(dense_shape[axis], -1)
    position[rows] = np.arange(len(rows))
    indices[:, axis], dense_shape[axis] = position[indices[:, axis]], len(rows)
    kept = np.flatnonzero(indices[:, axis] >= 0)
    if isinstance(x, _SparseValue):
        return _SparseValue(indices[kept], np.asarray(x.values)[kept], dense_shape)
    return tf.sparse.reorder(tf.SparseTensor(indices[kept], tf.gather(x.values, kept), dense_shape))


def add(total: Any, x: Any, factor: float) -> Any:
    if _replicas(x):
        if total is None:
            return _each_replica(lambda _, part: add(None, part, factor), x)
        return _each_replica(lambda _, a, b: add(a, b, factor), total, x)
    if isinstance(x, _SLICES):
        return _add_slices(total, x, factor)
    if isinstance(x, tf.SparseTensor):
        x = x.with_values(x.values * factor)
        return x if total is None else tf.sparse.add(total, x)
    dense = isinstance(x, tf.Tensor) and isinstance(total, tf.Tensor)
    if dense and x.dtype.is_floating and total.dtype == x.dtype:
        # The usual case. Python's operators take several times as long to reach these.
        return tf.raw_ops.AddV2(x=total, y=x if factor == 1 else tf.raw_ops.Mul(x=x, y=factor))
    if x.dtype.is_bool:
        x = tf.cast(x, tf.int64)
    if factor != 1:
        x = (x if kind(x) == "float" else tf.cast(x, tf.float64)) * factor
    if total is None:
        return x
    total = tf.convert_to_tensor(total) if isinstance(total, _SLICES) else total
    return tf.cast(total, x.dtype) + x


def _add_slices(total: Any, x: Any, factor: float) -> Any:
    """`IndexedSlices` refuse `*` and `+`, and `add_n` would make them dense."""
    values, indices = x.values * factor, x.indices
    if isinstance(total, tf.Tensor):
        return total + tf.convert_to_tensor(tf.IndexedSlices(values, indices, x.dense_shape))
    if total is not None:
        join = np.concatenate if isinstance(x, _SlicesValue) else tf.concat
        values, indices = join([total.values, values], 0), join([total.indices, indices], 0)
    return type(x)(values, indices, x.dense_shape)


def concat(parts: Sequence[Any], axis: int, order: list[int] | None) -> Any:
    if _replicas(parts[0]):  # Each replica keeps its own rows, which are in order already.
        return _each_replica(lambda _, *own: concat(own, axis, None), *parts)
    if isinstance(parts[0], tf.SparseTensor):
        joined = tf.sparse.concat(axis, list(parts))
        return joined if order is None else _take_sparse(joined, axis, order)
    joined = tf.concat(list(parts), axis)
    return joined if order is None else tf.gather(joined, order, axis=axis)


def extreme(a: Any, b: Any, largest: bool) -> Any:
    if _replicas(a):
        return _each_replica(lambda _, x, y: extreme(x, y, largest), a, b)
    if a.dtype.is_bool:
        return a | b if largest else a & b
    return tf.maximum(a, b) if largest else tf.minimum(a, b)


def to_host(x: Any) -> np.ndarray:
    if replicas := _replicas(x):
        return np.concatenate([to_host(part).reshape(-1) for part in replicas])
    values = np.asarray(_values(x))
    if isinstance(x, _SLICES):
        rows, place = np.unique(x.indices, return_inverse=True)
        summed = np.zeros((len(rows), *values.shape[1:]), values.dtype)
        np.add.at(summed, place, values)
        return summed[summed.reshape(len(rows), -1).any(1)] if len(rows) else summed
    return values


def summary(values: Sequence[Any]) -> Any:
    parts = [_values(part) for x in values for part in _replicas(x) or [x]]
    if not all(isinstance(x, tf.Tensor) and x.dtype.is_floating for x in parts):
        return None
    if not any("GPU" in x.device for x in parts):
        return None
    all_finite = tf.reduce_all([tf.reduce_all(tf.math.is_finite(x)) for x in parts])
    return tf.where(all_finite, 0.0, np.nan)


def finite(x: Any) -> bool:
    if replicas := _replicas(x):
        return all(map(finite, replicas))
    values = _values(x)
    if isinstance(values, tf.Tensor) and values.shape.rank == 0 and values.dtype.is_floating:
        return math.isfinite(values)
    if not isinstance(values, tf.Tensor) or not values.shape.rank or values.dtype.is_complex:
        return bool(np.isfinite(np.asarray(values)).all())
    return bool(tf.reduce_all(tf.math.is_finite(values)))
