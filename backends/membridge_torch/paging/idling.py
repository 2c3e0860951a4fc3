"""Following few operators while memory is ample, for a pager that is never left.

A guard chooses between its fast path and the pager at each call. `protect` has no calls, so after a
step that showed room to spare it becomes idle. Calls of modules, backward passes and updates then
run unfollowed, with a look at the room as modules are called. The code between them is still
followed, since nothing tells what it will allocate. Building or moving a model, a new optimizer and
a shortage all end the idling.
"""

import contextlib
import functools
import threading
import weakref
from collections.abc import Callable, Iterator
from typing import Any

import torch

from membridge.backend import PagingContext, Patch, ScriptNeeds
from membridge_torch import backward
from membridge_torch.operators import tensors_in
from membridge_torch.paging import storages
from membridge_torch.paging.dispatch import Dispatcher
from membridge_torch.private import paging as private
from membridge_torch.private import switching
from membridge_torch.private.guard import hide_from_dynamo


class Idling:
    def __init__(
        self, dispatcher: Dispatcher, context: PagingContext, mode: Callable[[], Any]
    ) -> None:
        self._dispatcher, self._needs, self._new_mode = dispatcher, ScriptNeeds(context), mode
        self._mode: Any = None
        self._is_set_aside = self._is_idle = self._is_in_a_call = False
        self._thread = threading.get_ident()
        self._optimizers: weakref.WeakSet[Any] = weakref.WeakSet()

    @contextlib.contextmanager
    def in_force(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            for owner, name, handler in (
                (torch.nn.Module, "__init__", self._following),
                (torch.nn.Module, "to", self._following),
                (torch.nn.Module, "cuda", self._following),
                (torch, "load", self._following),
            ):
                stack.enter_context(Patch(owner, name, handler))
            stack.enter_context(backward.listen(self._backward))
            stack.enter_context(switching.on_module_calls(self._module_is_called))
            stack.enter_context(switching.modes_outlasting_inference_mode())
            stack.callback(self._close)
            self._follow()
            yield

    def _close(self) -> None:
        self._is_idle = False
        self._stop()

    @contextlib.contextmanager
    def set_aside(self) -> Iterator[None]:
        was_following, self._is_set_aside = self._mode is not None, True
        self._stop()
        try:
            yield
        finally:
            self._is_set_aside = False
            if self._is_idle:
                self.resume()
            elif was_following:
                self._follow()

    def before_update(self, optimizer: Any) -> bool:
        """Will the update be followed?"""
        if optimizer not in self._optimizers:  # Its state is still to be allocated.
            self._optimizers.add(optimizer)
            self._follow()
        self._pause()
        return self._mode is not None

    def _following(self, original: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        if not torch.compiler.is_dynamo_compiling():
            self._follow()
        return original(*args, **kwargs)

    @functools.partial(hide_from_dynamo, and_its_calls=False)
    def _backward(self, original: Callable[..., None], *args: Any, **kwargs: Any) -> None:
        self._pause()
        original(*args, **kwargs)
        self.resume() if self._is_idle else self._end_step()

    @hide_from_dynamo
    def _module_is_called(self, call: switching.ModuleCall) -> float:
        """It returns the time until which it need not be called again."""
        needs = self._needs
        if not self._may_switch():
            return 0.0
        with private.no_torch_function():
            size = max((x.numel() * x.itemsize for x in tensors_in(call.inputs())), default=0)
        if not self._is_idle:
            needs.saw_input(size)
            if needs.has_run_long(self._dispatcher.operators):
                self._end_step(after_backward=False)
        elif not needs.is_ample(size):
            self._follow()
        self._pause()
        if self._is_idle and not self._is_in_a_call:
            self._is_in_a_call = True
            call.when_it_ends(self._call_has_ended)
        return needs.next_check if self._is_idle else 0.0

    @hide_from_dynamo
    def _call_has_ended(self) -> None:
        self._is_in_a_call = False
        self.resume()

    @hide_from_dynamo
    def _pause(self) -> None:
        if self._is_idle and self._mode is not None and self._may_switch():
            self._is_idle = not self._dispatcher.runner.was_short
            if self._is_idle:
                self._stop()

    @hide_from_dynamo
    def resume(self) -> None:
        if self._is_idle and self._needs.may_follow_between(self._dispatcher.operators):
            self._enter()

    @hide_from_dynamo
    def _end_step(self, after_backward: bool = True) -> None:
        dispatcher = self._dispatcher
        if self._mode is None or not self._may_switch():
            return
        if after_backward:
            storages.restart_uses()
        peaks, was_short = dispatcher.runner.end_step()
        may_stop = self._needs.may_stop(peaks, dispatcher.operators, dispatcher.host_bytes)
        self._is_idle = may_stop and not was_short

    def _stop(self) -> None:
        if self._mode is not None and private.top_mode() is self._mode:
            self._mode.__exit__(None, None, None)
            self._mode = None
            self._dispatcher.runner.close()
            if (tape := self._dispatcher.saved.tape) is not None:
                tape.clear()

    @hide_from_dynamo
    def _follow(self) -> None:
        if self._may_switch() and (self._mode is not None or self._enter()):
            self._is_idle = False

    def _enter(self) -> bool:
        # A mode that the user has entered must be the next to be left.
        is_free = self._mode is None and not private.other_modes() and self._may_switch()
        if is_free and (mode := self._new_mode()) is not None:
            self._dispatcher.runner.end_step()
            self._mode = mode.__enter__()
            switching.hear_the_next_call()
        return self._mode is not None

    def _may_switch(self) -> bool:
        """Autograd's engine puts the modes back as they were when a backward pass ends."""
        is_ours = threading.get_ident() == self._thread and not self._is_set_aside
        return is_ours and not private.is_in_backward() and not switching.is_tracing()
