"""Operators with no axis rule, written in terms of operators that have one, with the same bits."""

import functools
import math
import re
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch import Tensor

from membridge.backend import eager_policy
from membridge_torch.operators import Given, on_meta
from membridge_torch.operators.arguments import LOSS_MEAN, LOSS_NONE
from membridge_torch.paging.calls import Call
from membridge_torch.paging.tensors import dense_strides, outermost_first, span
from membridge_torch.paging.workspace import Workspace

aten: Any = torch.ops.aten
_Way = Callable[[Workspace, Call, Given], Any]
_DRAW_UNIT = 1024  # torch turns uniform numbers into normal ones 16 at a time.


def run(work: Workspace, call: Call) -> Any:
    operator = call.operator
    if not operator.is_aten or operator.has_out or (way := _way(operator.name)) is None:
        return NotImplemented
    return way(work, call, operator.bind(call.args, call.kwargs))


def _like(work: Workspace, x: Tensor, shape: Any = None, dtype: Any = None) -> Tensor:
    shape = x.shape if shape is None else shape
    return work.empty(shape, dense_strides(shape, outermost_first(x)), dtype or x.dtype)


def _filled(work: Workspace, tensor: Tensor, value: Any) -> Tensor:
    work.call(aten.fill_.Scalar, tensor, value)
    return tensor


def _copied(work: Workspace, target: Tensor, source: Tensor) -> Tensor:
    work.call(aten.copy_.default, target, source)
    return target


def _unset(work: Workspace, call: Call, given: Given) -> Any:
    """A tensor with the shape, strides and type of a factory's or a copy's result."""
    if given.get("pin_memory") or given.get("layout") not in (None, torch.strided):
        return NotImplemented
    options: dict[str, Any] = {"dtype": given.get("dtype"), "device": torch.device("meta")}
    if "size" not in given:
        form = given.get("memory_format") or torch.preserve_format
        like = torch.empty_like(on_meta(given["self"]), memory_format=form, **options)
    elif "stride" in given:
        like = torch.empty_strided(given["size"], given["stride"], **options)
    else:
        example = given["self"] if "self" in given else torch.tensor(given.get("fill_value", 0.0))
        options["dtype"] = options["dtype"] or example.dtype
        like = torch.empty(given["size"], memory_format=given.get("memory_format"), **options)
    return work.empty(like.shape, like.stride(), like.dtype)


def _factory(work: Workspace, call: Call, given: Given) -> Any:
    name = call.operator.name.removeprefix("new_").partition("_")[0]
    if (made := _unset(work, call, given)) is NotImplemented:
        return NotImplemented
    if name in ("rand", "randn"):
        draw = aten.uniform_.default if name == "rand" else aten.normal_.default
        work.call(draw, made, 0.0, 1.0, generator=given.get("generator"))
    elif name != "empty":
        _filled(work, made, given.get("fill_value", int(name == "ones")))
    return made


def _copy(work: Workspace, call: Call, given: Given) -> Any:
    made = _unset(work, call, given)
    return made if made is NotImplemented else _copied(work, made, given["self"])


def _copy_into(work: Workspace, call: Call, given: Given) -> Any:
    target, source = given["self"], given["src"]
    if target.untyped_storage() is source.untyped_storage() or target.nbytes > span(target):
        return NotImplemented
    work.make_room(work.budget)
    work.settle([target, source], [target])
    work.count_tiled(target.nbytes)
    if target.is_cpu and source.is_cpu:
        work.copy(target, source.expand(target.shape))
        return target
    return NotImplemented  # A copy between devices may stage each tile, so it needs their budget.


def _concatenation(work: Workspace, call: Call, given: Given) -> Any:
    parts = [x for x in given["tensors"] if x.shape != (0,)]
    if call.operator.name == "stack":
        parts = [x.unsqueeze(given["dim"]) for x in parts]
    # The smallest concatenation shows the result's type and memory format, and any error.
    axis, first = given["dim"] % parts[0].dim(), parts[0]
    others = [at for at in range(first.dim()) if at != axis]
    if len({(x.dim(), *(x.shape[at] for at in others if at < x.dim())) for x in parts}) > 1:
        return NotImplemented
    sample = torch.cat([x[(slice(2),) * x.dim()] for x in parts], axis)
    shape = [*first.shape[:axis], sum(x.shape[axis] for x in parts), *first.shape[axis + 1 :]]
    made = _like(work, sample, shape)
    for target, part in zip(made.split([x.shape[axis] for x in parts], axis), parts, strict=True):
        _copied(work, target, part)
    return made


def _padding(work: Workspace, call: Call, given: Given) -> Any:
    x, pad = given["self"], given["pad"]
    shape, inner = [*x.shape], []
    for axis, before, after in zip(range(x.dim() - 1, -1, -1), pad[::2], pad[1::2], strict=False):
        shape[axis] += before + after
        x = x.narrow(axis, max(0, -before), x.shape[axis] + min(0, before) + min(0, after))
        inner.append((axis, max(0, before), x.shape[axis]))
    sample = aten.constant_pad_nd(x[(slice(2),) * x.dim()], [1, 1])
    made = _filled(work, _like(work, sample, shape), given["value"])
    _copied(work, functools.reduce(lambda y, cut: y.narrow(*cut), inner, made), x)
    return made


def _view_gradient(work: Workspace, call: Call, given: Given) -> Any:
    gradient, sizes, *where = call.args
    made = _filled(work, work.empty(sizes, None, gradient.dtype), 0)
    take = aten.slice.Tensor if call.operator.name == "slice_backward" else aten.select.int
    _copied(work, take(made, *where), gradient)
    return made


def _copy_then_change(work: Workspace, call: Call, given: Given) -> Any:
    packet = getattr(aten, f"{call.operator.name}_")
    change = getattr(packet, call.operator.overload, None)
    if change is None:
        return NotImplemented
    made = _copied(work, _like(work, call.args[0]), call.args[0])
    work.call(change, made, *call.args[1:], **call.kwargs)
    return made


def _blocks(work: Workspace, rows: Tensor) -> Iterator[tuple[int, int]]:
    """Stretches of the first axis, each of which fits a tile's budget several times."""
    step = max(1, work.budget // 4 // max(1, rows.nbytes // len(rows)))
    return ((start, min(start + step, len(rows))) for start in range(0, len(rows), step))


def _lookup(work: Workspace, call: Call, given: Given) -> Any:
    """Rows that are picked at random would bring in all of a table, so it is read in blocks."""
    table, indices = given["weight"], given["indices"].reshape(-1)
    if not (table.is_cpu and work.may_stay(call.size) and len(indices)):
        return NotImplemented
    if table.dim() != 2 or indices.min() < 0 or indices.max() >= len(table):
        return NotImplemented
    made = work.empty([len(indices), table.shape[1]], None, table.dtype)
    work.make_room(work.budget)
    away = work.settle([table], [])
    work.count_tiled(table.nbytes)
    for start, end in _blocks(work, table):
        places = ((indices >= start) & (indices < end)).nonzero().view(-1)
        made.index_copy_(0, places, table.index_select(0, indices[places]))
        for entry in away:
            entry.sweep()
    return made.view(*given["indices"].shape, table.shape[1])


def _table_gradient(work: Workspace, call: Call, given: Given) -> Any:
    """Each block of the table gets the rows that belong to it, in their order."""
    gradient, indices, count, padding, by_frequency = call.args
    rows = gradient.reshape(-1, gradient.shape[-1]) if gradient.is_contiguous() else None
    if rows is None:
        rows = work.call(aten.clone.default, gradient, memory_format=torch.contiguous_format)
    rows, indices = rows.view(-1, gradient.shape[-1]), indices.reshape(-1)
    made = work.empty([count, rows.shape[1]], None, gradient.dtype)
    work.count_tiled(made.nbytes)
    for start, end in _blocks(work, made):
        places = ((indices >= start) & (indices < end)).nonzero().view(-1)
        own = work.call(aten.index_select.default, rows, 0, places), indices[places] - start
        skipped = padding - start if start <= padding < end else -1
        work.make_room(work.budget)
        block = work.attempt(call.operator, (*own, end - start, skipped, by_frequency), {})
        work.settle([made], [made])
        work.copy(made[start:end], block)
    return made


def _label_loss(work: Workspace, call: Call, given: Given) -> Any:
    """The loss reads one score of each row, so it is given those, as a problem of one class."""
    scores, labels, ignored = given["self"], given["target"], given["ignore_index"]
    if given["reduction"] == LOSS_NONE or given["weight"] is not None or scores.dim() != 2:
        return NotImplemented
    options = None, LOSS_NONE, ignored
    picked = work.call(call.operator.function, scores, labels, *options)[0].neg_().unsqueeze(1)
    return call.operator.function(picked, -(labels == ignored).long(), None, given["reduction"], -1)


def _reduced_loss(work: Workspace, call: Call, given: Given) -> Any:
    """These kernels make the loss of each element, and then add those up."""
    if given["reduction"] == LOSS_NONE:
        return NotImplemented
    args, kwargs = call.operator.unbind(given | {"reduction": LOSS_NONE})
    total = aten.mean.default if given["reduction"] == LOSS_MEAN else aten.sum.default
    return work.call(total, work.call(call.operator.function, *args, **kwargs))


def _masked(work: Workspace, call: Call, given: Given) -> Any:
    """The size of the result is known only once a mask has been turned into indices."""
    x, indices = given["self"], given.get("indices")
    if indices is None:
        x, *indices = torch.broadcast_tensors(x, given["mask"])
    if not any(index is not None and index.dtype == torch.bool for index in indices):
        return NotImplemented
    picks: list[Any] = []
    for index in indices:
        if index is None or index.dtype != torch.bool:
            picks.append(index)
        elif index.dim() and index.shape == x.shape[len(picks) :][: index.dim()]:
            picks += work.call(aten.nonzero.default, index).unbind(1)
        else:
            return NotImplemented
    return work.call(aten.index.Tensor, x, picks)


def _draws(work: Workspace, call: Call, given: Given) -> Any:
    """The host's generator gives the same numbers in parts as at once. A device's does not."""
    target, rest = call.args[0], call.args[1:]
    in_order = target.permute(outermost_first(target))
    if len(call.inputs) > 1 or not target.is_cpu or not in_order.is_contiguous():
        return NotImplemented
    name, flat = call.operator.name, in_order.view(-1)
    if not (target.is_contiguous() or name == "bernoulli_"):
        return NotImplemented
    if not _draws_alike_in_parts(call.operator.function, target.dtype):
        if name != "bernoulli_":
            return NotImplemented
        # MKL draws a mask from one seed, into integers that it would otherwise allocate itself.
        if target.dtype != torch.int32:
            integers = _like(work, target, dtype=torch.int32)
            work.call(call.operator.function, integers, *rest, **call.kwargs)
            return _copied(work, target, integers)
        return NotImplemented
    work.make_room(work.budget)
    away = work.settle([target], [target])
    work.count_tiled(target.nbytes)
    step = max(1, work.budget // 2 // target.element_size() // _DRAW_UNIT) * _DRAW_UNIT
    for start, count in eager_policy.spans(len(flat), step):
        work.attempt(call.operator, (flat[start : start + count], *rest), call.kwargs)
        for entry in away:
            entry.sweep()
    return target


@functools.cache
def _draws_alike_in_parts(function: Any, dtype: torch.dtype) -> bool:
    def draw(*lengths: int) -> tuple[Tensor, Tensor]:
        generator = torch.Generator().manual_seed(0)
        numbers = torch.empty(sum(lengths), dtype=dtype, device="cpu")
        for part in numbers.split(lengths):
            function(part, generator=generator)
        return numbers, generator.get_state()

    try:
        at_once, in_parts = draw(3 * _DRAW_UNIT + 37), draw(_DRAW_UNIT, 2 * _DRAW_UNIT + 37)
    except RuntimeError:
        return False
    return all(map(torch.equal, at_once, in_parts))


def _convolution_by_rows(work: Workspace, call: Call, given: Given) -> Any:
    """One example that is too large runs in bands, each with the rows around it that it reads."""
    x, weight = given["input"], given["weight"]
    whole = (x.nbytes + call.size + call.scratch) // len(x)
    if given["transposed"] or given["groups"] > 1 or whole <= work.budget:
        return NotImplemented
    stride, pad, gap = (given[name][0] for name in ("stride", "padding", "dilation"))
    reach = gap * (weight.shape[2] - 1) + 1
    rows = (x.shape[2] + 2 * pad - reach) // stride + 1
    step, made = max(1, rows // math.ceil(2 * len(x) * whole / work.budget)), None
    if step >= rows or rows <= 4 * reach:
        return NotImplemented
    work.count_tiled(whole * len(x))
    margin = -(-pad // stride)  # So many of a band's first rows see padding that is not there.
    for start in range(0, rows, step):
        end, first = min(start + step, rows), max(0, start - margin)
        band = x[:, :, first * stride : min(x.shape[2], (end - 1) * stride + reach)]
        work.make_room(work.budget)
        work.settle([x], [])
        tile = work.attempt(call.operator, (work.gathered(band), *call.args[1:]), {})
        if made is None:
            made = _like(work, tile, [*tile.shape[:2], rows, *tile.shape[3:]])
        work.settle([made], [made])
        work.copy(made[:, :, start:end], tile[:, :, start - first : end - first])
    return made


_WAYS: dict[str, _Way] = {
    r"(new_)?(empty(_strided)?|zeros|ones|full|randn?)(_like)?": _factory,
    r"clone|_to_copy": _copy,
    r"copy_": _copy_into,
    r"cat|stack": _concatenation,
    r"constant_pad_nd": _padding,
    r"(slice|select)_backward": _view_gradient,
    r"index_(put|add|copy|fill)|masked_scatter|tri[lu]|scatter(_add|_reduce)?": _copy_then_change,
    r"embedding": _lookup,
    r"embedding_dense_backward": _table_gradient,
    r"(mse|smooth_l1)_loss": _reduced_loss,
    r"index|masked_select": _masked,
    r"nll_loss_forward": _label_loss,
    r"(uniform|normal|bernoulli|exponential|log_normal|cauchy)_": _draws,
    r"convolution": _convolution_by_rows,
}


@functools.cache
def _way(name: str) -> _Way | None:
    return next((way for names, way in _WAYS.items() if re.fullmatch(names, name)), None)
