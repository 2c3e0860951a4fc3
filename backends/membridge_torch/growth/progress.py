"""Finding the steps of a script, its optimizers' updates, and the batches of its evaluations."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch.nn.modules.module import register_module_forward_pre_hook
from torch.optim.optimizer import register_optimizer_step_post_hook

from membridge.backend import Hook, Patch, followed_by, is_oom
from membridge_torch.backward import listen
from membridge_torch.private import growth as private


def hooks(tick: Callable[..., None]) -> list[Hook]:
    def report(source: Any, event: str) -> None:
        if not torch.compiler.is_compiling():
            tick(source, event)

    evaluations = _Evaluations(report)

    def backward(original: Any, *args: Any, **kwargs: Any) -> Any:
        evaluations.end()
        report(None, "backward")
        try:
            return original(*args, **kwargs)
        except Exception as error:
            if is_oom(error):
                report(None, "failure")
            raise

    next_batch = followed_by(lambda batches: report(type(batches), "batch"))
    return [
        _after_updates(report),
        listen(backward, every_thread=True),
        Patch(private.loader_iterator(), "__next__", next_batch, every_thread=True),
        evaluations.watched(),
    ]


@contextlib.contextmanager
def _after_updates(report: Callable[..., None]) -> Iterator[None]:
    with register_optimizer_step_post_hook(lambda optimizer, *_: report(id(optimizer), "step")):
        yield


class _Evaluations:
    """Reports the calls of a model from `eval()` on, until the next backward pass.

    A hook on every module slows each layer's call, and makes `torch.compile` compile again. So it
    is there only during an evaluation, and never in a script that compiles.
    """

    def __init__(self, report: Callable[..., None]) -> None:
        self._report = report
        self._hook = contextlib.ExitStack()
        self._compiles = private.has_compiled()

    @contextlib.contextmanager
    def watched(self) -> Iterator[None]:
        with (
            Patch(torch.nn.Module, "eval", self._eval, every_thread=True),
            Patch(torch, "compile", self._compile, every_thread=True),
            self._hook,
        ):
            yield

    def end(self) -> None:
        self._hook.close()

    def _eval(self, original: Any, module: Any) -> Any:
        if not self._compiles:
            self._hook.close()
            self._hook.enter_context(register_module_forward_pre_hook(self._called))
        return original(module)

    def _compile(self, original: Any, *args: Any, **kwargs: Any) -> Any:
        self._compiles = True
        self._hook.close()
        return original(*args, **kwargs)

    def _called(self, module: Any, args: Any) -> None:
        if torch.compiler.is_compiling() or private.is_inside_a_module(sys._getframe()):
            return
        if not (module.training and torch.is_grad_enabled()):
            self._report(id(module), "batch")
