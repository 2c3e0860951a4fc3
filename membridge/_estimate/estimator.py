"""`membridge.estimate`."""

import contextlib
import dataclasses
import functools
from collections.abc import Callable, Iterator
from typing import Any

from membridge import _backends
from membridge._callers import adopt
from membridge._errors import UsageError
from membridge._estimate import objects, obstacles
from membridge._estimate.batch import Batch
from membridge._estimate.caches import Caches
from membridge._estimate.protocol import CannotEstimate, Estimator, Footprint, Job
from membridge._estimate.result import Estimate
from membridge._guard.switch import unguarded
from membridge._objects import generators, routes
from membridge._objects.survey import Survey
from membridge._own_work import own_work
from membridge._sizes import Size, parse_size


def estimate(
    build: Callable[[], Any], step: Callable[..., Any], *batch: Any, memory: Size | None = None
) -> Estimate:
    """The memory that `step(build(), *batch)` needs from its second call on, without allocating it.

    Both functions run on tensors that have shapes and no data, so a model of any size will do::

        def build():
            model = Net()
            return model, torch.optim.Adam(model.parameters())

        def step(state, x, y):
            model, optimizer = state
            optimizer.zero_grad()
            F.cross_entropy(model(x), y).backward()
            optimizer.step()

        print(membridge.estimate(build, step, x, y, memory="16GB"))

    Unlike a layer summary, it follows the real step, with its backward pass and its update. The
    result also gives the least memory in which `guard` can run it, and the slowdown at a budget.

    Args:
        build: Makes the model and its optimizer, and returns them in any container.
        step: One training step. It is given what `build` returned, and then the batch.
        batch: Tensors, numpy arrays or trees of them. Only their shapes and types matter.
        memory: What the verdict is about. By default, the memory of the step's device.
    """
    _check_functions(build, step)
    adopt(step)
    size = None if memory is None else parse_size(memory, "memory")
    data, caches = Batch(batch), Caches()
    with _tracing(caches, build, step, batch):
        backend: Estimator = _backends.part(_choose_framework(build, step, batch), "estimate")

    @functools.cache
    def trace(rows: int) -> Footprint:
        with _tracing(caches, build, step, batch):
            found = backend.trace(Job(build, step, functools.partial(data.resized, rows)))
        # The stages keep a whole graph alive, and are wanted only for the batch as it was given.
        return found if rows == data.rows else dataclasses.replace(found, stages=lambda machine: ())

    return Estimate(trace, data.rows, size)


def _check_functions(build: Any, step: Any) -> None:
    if not callable(build) or objects.framework_of(build):
        raise UsageError(
            f"build must be a function that makes the model, such as `lambda: Net()`, not a "
            f"{type(build).__name__}. That is how a model too large to make can be estimated."
        )
    if not callable(step):
        raise UsageError(f"step must be a function of (state, *batch), not {step!r}.")


def _choose_framework(build: Callable[[], Any], step: Any, batch: tuple[Any, ...]) -> str:
    able = [name for name in _backends.imported() if _backends.part(name, "estimate")]
    if len(able) == 1:
        return able[0]
    found: list[str] = []

    def look() -> None:
        for holder in (build(), batch, step):
            owners = dict.fromkeys(map(objects.framework_of, objects.reachable(holder)))
            found.extend(name for name in owners if name in able)

    if able:
        # Nothing tells whose model `build` makes until it has run, so none may allocate.
        run: Callable[[], None] = look
        for name in able:
            run = functools.partial(_backends.part(name, "estimate").dry_run, run)
        run()
    if not found:
        raise CannotEstimate(
            "Found no model or tensor of a supported framework to estimate. Import the "
            "framework before calling estimate(), and have `build` return the model."
        )
    return found[0]


@contextlib.contextmanager
def _undone(build: Any, step: Any, batch: Any) -> Iterator[None]:
    """The backends keep real tensors from being written, but the Python around them still runs.

    It switches modes, builds optimizers and stores placeholders. All inside a model goes back, and
    the user's own variables do where a model or a tensor came or went.
    """
    roots = step, {"build": build, "batch": batch}, None, None
    found = routes.Routes(roots, whole_models=True).follow(roots)
    assert found is not None
    undos = [generators.save_global_generators()]
    undos += filter(None, [backend.save_globals() for backend in _backends.parts("estimate")])
    for _, value in found.pick(found.routes.finds.generators):
        undos.append(routes.generator_saver(value, _backends.parts("steps"))(value))
    survey, links = Survey(found, set()), found.routes.links
    try:
        yield
    finally:
        for undo in undos:
            undo()
        survey.put_back(
            change
            for change in survey.all_changes()
            if links[change.place].in_state or objects.holds_tensors([change.old, change.new])
        )


@contextlib.contextmanager
def _tracing(caches: Caches, *roots: Any) -> Iterator[None]:
    with own_work(), unguarded(), caches.protected(), _undone(*roots):
        try:
            yield
        except CannotEstimate:
            raise
        except Exception as error:
            raise CannotEstimate(obstacles.explain(error)) from error
