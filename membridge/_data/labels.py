"""`one_hot`: labels to rows, with no framework op and no table of classes by classes."""

import functools
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from membridge._data.arguments import is_extended, numeric_dtype
from membridge._data.convert import to_numpy
from membridge._data.exact import is_integer
from membridge._errors import UsageError
from membridge._sizes import whole_number

_DIGITS = re.compile(r"-?[0-9]{1,30}")
_IGNORED = -1
_NUMBERS = (int, float, np.integer, np.floating)

Lookup = Callable[[Any], int]


class _BadLabel(Exception):
    """Says what is wrong with a label. The caller knows its position."""


def one_hot(
    labels: Any,
    classes: int | Iterable[Any],
    *,
    dtype: Any = "float32",
    smoothing: float = 0.0,
    ignore: Any = None,
) -> np.ndarray:
    """A numpy array of `labels`' shape plus one last axis, with a 1 at each label's class.

    `classes` is a list of names, or a count; then whole floats, digit strings and bytes are labels
    too. `smoothing` spreads that share of each row evenly over all classes. The label `ignore`
    gets a row of zeros. Unlike `tf.one_hot`, any other label is an error and not a row of zeros.

        one_hot(["cat", "dog"], ["dog", "cat"])    # [[0, 1], [1, 0]]
    """
    dtype = numeric_dtype(dtype)
    if not isinstance(smoothing, _NUMBERS) or not 0 <= smoothing <= 1:
        raise UsageError(f"smoothing must be a number from 0 to 1, not {smoothing!r}.")
    if smoothing and is_integer(dtype):
        raise UsageError(f"Smoothed rows hold fractions, so dtype cannot be {dtype}.")

    array = _label_array(labels)
    indices, count = _indices(array, _numpy_form(classes), ignore)
    rows = np.zeros((indices.size, count), dtype)
    kept = slice(None) if ignore is None else indices != _IGNORED
    if smoothing:
        rows[kept] = smoothing / count
    hot = np.arange(0, rows.size, count)
    hot += indices
    rows.reshape(-1)[hot[kept]] = 1 - smoothing + smoothing / count
    return rows.reshape(*array.shape, count)


def _numpy_form(value: Any) -> Any:
    if type(value) in (int, np.ndarray):
        return value
    if isinstance(value, Mapping | set | frozenset):
        raise UsageError(f"A {type(value).__name__} does not give an order. Pass a list.")
    if isinstance(value, list | tuple) and set(map(type, value)) <= {int, float, str, bytes}:
        return value
    return to_numpy(value)


def _label_array(labels: Any) -> np.ndarray:
    labels = _numpy_form(labels)
    if type(labels) is np.ndarray and labels.dtype.kind in "iu":
        return labels
    if isinstance(labels, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(labels), np.array(None), labels.data.astype(object))
    if isinstance(labels, Iterable) and not hasattr(labels, "__getitem__"):
        return _label_array(list(labels))
    try:
        array = np.asarray(labels)
    except ValueError as error:
        raise UsageError("The labels' rows differ in length. pad() them first.") from error
    if array.dtype.kind in "US" and not isinstance(labels, np.ndarray):
        return np.asarray(labels, dtype=object)  # numpy turned [1.0, "2"] into ["1.0", "2"].
    return array.astype(np.float32) if is_extended(array.dtype) else array


def _indices(array: np.ndarray, classes: Any, ignore: Any) -> tuple[np.ndarray, int]:
    """Each label's class in a flat array, and the number of classes."""
    flat, ignore = array.reshape(-1), None if ignore is None else _plain(ignore)
    if isinstance(classes, np.ndarray) and classes.ndim == 0:
        classes = classes.item()
    if hasattr(classes, "__iter__") and not isinstance(classes, str | bytes):
        table = _name_table(classes)
        count, lookup = len(table), functools.partial(_by_name, table, _trimmed(table, ignore))
    else:
        count = whole_number(classes, "classes, if it is not a list of names,")
        ignore = _as_number(ignore)
        if (indices := _all_in_range(flat, count, ignore)) is not None:
            return indices, count
        lookup = functools.partial(_by_number, count)
    return _look_up(array, functools.partial(lookup, ignore)), count


def _all_in_range(flat: np.ndarray, count: int, ignore: Any) -> np.ndarray | None:
    """The fast path for numbers. None leaves it to `_look_up` to name the first bad one."""
    if flat.dtype.kind not in "biuf":
        return None
    if flat.dtype.kind == "f":
        with np.errstate(invalid="ignore"):
            indices = flat.astype(np.intp)
        indices[indices != flat] = -1
    else:
        indices = flat.astype(np.intp, copy=False)
    good = indices.view(np.uintp) < count  # A negative index reads as a huge one.
    if isinstance(ignore, int | float):
        ignored = np.isnan(flat) if ignore != ignore else flat == ignore
        indices = np.where(ignored, _IGNORED, indices)
        good |= ignored
    return indices if np.count_nonzero(good) == good.size else None


def _look_up(array: np.ndarray, lookup: Lookup) -> np.ndarray:
    indices: list[int] = []
    known: dict[Any, int] = {}
    for label in array.reshape(-1).tolist():
        try:
            if type(label) not in (str, bytes, int):
                indices.append(lookup(_plain(label)))
            elif (index := known.get(label)) is not None:
                indices.append(index)
            else:
                indices.append(known.setdefault(label, lookup(_plain(label))))
        except _BadLabel as reason:
            where = tuple(int(i) for i in np.unravel_index(len(indices), array.shape))
            position = where[0] if len(where) == 1 else where
            shown = label.item() if isinstance(label, np.generic) else label
            raise UsageError(f"The label {shown!r} at position {position} {reason}") from None
    return np.array(indices, np.intp)


def _plain(label: Any) -> Any:
    if isinstance(label, np.generic | np.ndarray) and label.ndim == 0:
        label = label.item()
    return label.decode("utf-8", "surrogateescape") if isinstance(label, bytes) else label


def _as_number(label: Any) -> Any:
    if not isinstance(label, str):
        return label
    return int(text) if _DIGITS.fullmatch(text := label.strip()) else text


def _is_missing(label: Any) -> bool:
    if isinstance(label, float):
        return label != label
    return label is None or type(label).__name__ in ("NAType", "NaTType")


def _is_ignored(label: Any, ignore: Any) -> bool:
    if not _is_missing(label):
        return type(label).__hash__ is not None and not _is_missing(ignore) and label == ignore
    if ignore is None or not _is_missing(ignore):
        raise _BadLabel('is missing. Drop that example, or pass ignore=float("nan").')
    return True


def _by_number(count: int, ignore: Any, label: Any) -> int:
    label = _as_number(label)
    if _is_ignored(label, ignore):
        return _IGNORED
    if not isinstance(label, int | float):
        raise _BadLabel("is not a whole number. If labels are names, pass their list as classes.")
    if label < 0:
        raise _BadLabel(f"is negative. If it marks what has no class, pass ignore={label}.")
    if label >= count:
        raise _BadLabel(f"is out of range: {count} classes go from 0 to {count - 1}.")
    if label != int(label):
        raise _BadLabel("is fractional. A label is a whole number.")
    return int(label)


def _trimmed(table: dict[Any, int], ignore: Any) -> dict[str, int]:
    """The names without the spaces around them. Empty if only those tell two names apart."""
    names = {name: index for name, index in table.items() if isinstance(name, str)}
    names |= {ignore: _IGNORED} if isinstance(ignore, str) else {}
    trimmed = {name.strip(): index for name, index in names.items()}
    if len(trimmed) < len(names):
        return {}
    # In an alphabet, the class " " does not stand for "\n" too.
    return {name: index for name, index in trimmed.items() if name or index == _IGNORED}


def _by_name(table: dict[Any, int], trimmed: dict[str, int], ignore: Any, label: Any) -> int:
    if _is_ignored(label, ignore):
        return _IGNORED
    if isinstance(label, str) and label.strip() in trimmed:
        return trimmed[label.strip()]
    if type(label).__hash__ is None or label not in table:
        some = ", ".join(repr(name) for name, _ in zip(table, range(8), strict=False))
        raise _BadLabel(
            f"is unknown: the {len(table)} classes are {some}{', ...' if len(table) > 8 else ''}. "
            "Add it to classes, or pass it as ignore=."
        )
    return table[label]


def _name_table(classes: Iterable[Any]) -> dict[Any, int]:
    table: dict[Any, int] = {}
    for index, name in enumerate(map(_plain, classes)):
        if type(name).__hash__ is None or _is_missing(name):
            raise UsageError(f"classes[{index}] is {name!r}, which cannot name a class.")
        if table.setdefault(name, index) != index:
            raise UsageError(f"classes has {name!r} twice, at {table[name]} and {index}.")
    if not table:
        raise UsageError("classes is empty. Give the names of the classes, or their count.")
    return table
