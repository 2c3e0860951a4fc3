"""`pad`: sequences of different lengths in one array."""

import bisect
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

import numpy as np

from membridge._data import exact, tables
from membridge._data.arguments import is_numeric, numeric_dtype
from membridge._data.convert import as_array
from membridge._data.protocol import owner
from membridge._errors import UsageError
from membridge._sizes import whole_number

Buckets = Iterable[int] | Literal["pow2"] | None


def pad(
    sequences: Iterable[Any],
    *,
    buckets: Buckets = None,
    value: Any = 0,
    side: Literal["right", "left"] = "right",
    dtype: Any = None,
) -> tuple[np.ndarray, np.ndarray]:
    """`(array, mask)`: the sequences padded with `value` to one length, and True where they are.

    The length is the longest sequence's, rounded up to one of `buckets` (a list of lengths, or
    "pow2"), so that a compiled step sees few shapes. Nothing is ever cut off.

        array, mask = pad([[1, 2, 3], [4]], buckets=[4, 8])    # both of shape (2, 4)
    """
    if side not in ("right", "left"):
        raise UsageError(f'side must be "right" or "left", not {side!r}.')
    round_up = length_rule(buckets)
    dtype = None if dtype is None else numeric_dtype(dtype)
    arrays = _sequences(sequences, dtype)
    # An empty list has no dtype or frame shape of its own; numpy's guess must not count.
    telling = {i: a for i, a in enumerate(arrays) if a.shape != (0,)} or {0: arrays[0]}
    frame = _frame_shape(telling)
    if dtype is None:
        dtype = _common_dtype(telling.values())
    arrays = [_cast(array, dtype, f"sequence {i}'s value") for i, array in enumerate(arrays)]

    lengths = np.array([len(array) for array in arrays])
    length = round_up(int(lengths.max()), f"Sequence {lengths.argmax()}")
    padded = np.full((len(arrays), length, *frame), _fill(value, dtype), dtype)
    mask = np.arange(length) < lengths[:, None]
    for row, array in zip(padded, arrays, strict=True):
        if len(array):
            row[slice(len(array)) if side == "right" else slice(-len(array), None)] = array
    return padded, mask if side == "right" else mask[:, ::-1].copy()


def length_rule(buckets: Buckets) -> Callable[[int, str], int]:
    """`rule(length, who)` gives the padded length, or raises about `who` if there is none."""
    if buckets is None:
        return lambda length, who: length
    if isinstance(buckets, str) and buckets == "pow2":
        return lambda length, who: 1 << max(length - 1, 0).bit_length()
    is_list = isinstance(buckets, Iterable) and not isinstance(buckets, str)
    edges = sorted(whole_number(edge, "Each bucket") for edge in buckets) if is_list else []
    if not edges:
        raise UsageError(
            f'buckets must be a list of lengths such as [32, 64, 128], or "pow2", not {buckets!r}.'
        )

    def rule(length: int, who: str) -> int:
        if length > edges[-1]:
            raise UsageError(
                f"{who} has length {length}, and the largest bucket is {edges[-1]}. "
                "Add a larger bucket, or shorten it."
            )
        return edges[bisect.bisect_left(edges, length)]

    return rule


def _sequences(sequences: Iterable[Any], dtype: np.dtype | None) -> list[np.ndarray]:
    if (convert := owner(sequences)) is not None:
        sequences = convert.to_numpy(sequences)
    if isinstance(sequences, Mapping | str | bytes) or not isinstance(sequences, Iterable):
        raise UsageError(f"pad() takes a list of sequences, not a {type(sequences).__name__}.")
    arrays, columns = [], None
    for index, sequence in enumerate(sequences):
        if names := tables.names_of(sequence):
            sequence = tables.in_order(sequence, columns := columns or names, f"Sequence {index}")
        try:
            array = as_array(sequence)
            # Integers among floats in a list are known as such only here.
            if dtype is not None and not exact.is_integer(array.dtype):
                as_array(sequence, dtype)
        except UsageError as error:
            raise UsageError(f"Cannot pad sequence {index}. {error}") from error
        if array.ndim == 0 or not is_numeric(array.dtype):
            raise UsageError(
                f"Cannot pad sequence {index}: it must be an array or list of numbers, "
                f"and has shape {array.shape} and dtype {array.dtype}."
            )
        arrays.append(array)
    if not arrays:
        raise UsageError("pad() got no sequences, so it cannot tell their shape.")
    return arrays


def _frame_shape(arrays: dict[int, np.ndarray]) -> tuple[int, ...]:
    first, model = next(iter(arrays.items()))
    for index, array in arrays.items():
        if array.shape[1:] != model.shape[1:]:
            raise UsageError(
                f"Sequence {index} has shape {array.shape} and sequence {first} has "
                f"{model.shape}. Only the first axis may differ."
            )
    return model.shape[1:]


def _common_dtype(arrays: Iterable[np.ndarray]) -> np.dtype:
    dtypes = {array.dtype for array in arrays}
    try:
        return np.result_type(*dtypes)
    except TypeError as error:
        names = " and ".join(sorted(map(str, dtypes)))
        raise UsageError(f"The sequences mix {names}. Choose one with dtype=.") from error


def _fill(value: Any, dtype: np.dtype) -> np.ndarray:
    fill = as_array(value)
    if fill.ndim or not is_numeric(fill.dtype):
        raise UsageError(f"The padding value must be one number, not {value!r}.")
    return _cast(fill, dtype, "the padding value")


def _cast(values: np.ndarray, dtype: np.dtype, what: str) -> np.ndarray:
    """Floats may round. No integer may, and nothing may wrap, overflow or lose a part."""
    if values.dtype == dtype:
        return values
    real = values.real if values.dtype.kind == "c" and dtype.kind != "c" else values
    with np.errstate(all="ignore"):
        cast = real.astype(dtype)
    lost = cast != real if exact.is_integer(dtype) else np.isfinite(cast) != np.isfinite(real)
    lost = lost if real is values else lost | (values.imag != 0)
    if lost.any():
        raise UsageError(f"{dtype} cannot hold {what} {values[lost][0]}. Change it, or dtype=.")
    if rounded := exact.rounded_integer(values, dtype):
        raise UsageError(f"{dtype} cannot hold {what}: {rounded}. Change it, or dtype=.")
    return cast
