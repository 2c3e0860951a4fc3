import gc
import sys
import threading
import warnings

import numpy as np
import pytest

import membridge
from membridge._growth import after_reset, before_reset
from membridge._growth.monitor import StepMonitor
from membridge._own_work import own_work


class Compiler:
    """Makes functions that double a row of ones, and are compiled once for each length."""

    def __init__(self, framework):
        self.framework, self.module = framework, __import__(framework)

    def new_function(self):
        def double(x):
            return x * 2

        if self.framework == "torch":
            # Dynamo caches by code, so a function made anew needs code made anew.
            double.__code__ = double.__code__.replace()
            compiled = self.module.compile(double, backend="eager", dynamic=False)
            return lambda length: compiled(self.module.ones(length)).tolist()
        compiled = (self.module.jit if self.framework == "jax" else self.module.function)(double)
        return lambda length: np.asarray(compiled(np.ones(length, np.float32))).tolist()

    def clear(self):
        if self.framework == "torch":
            self.module.compiler.reset()
        elif self.framework == "jax":
            self.module.clear_caches()


@pytest.fixture
def compiler(framework):
    compiler = Compiler(framework)
    yield compiler
    if framework == "torch":
        compiler.clear()


def test_the_lock_names_the_line_the_change_and_the_fix_and_then_lifts(compiler):
    double = compiler.new_function()
    double(4)
    with membridge.finalize():
        assert double(4) == [2] * 4
        for _ in range(2):
            with pytest.raises(membridge.GraphGrowthError) as caught:
                double(5)
            assert caught.match(r"test_growth_locks.py:\d+: `double` was (traced|compiled) after")
            assert caught.match(r"`x` changed from (float32\[4\] to float32\[5\]|4 to 5)")
            assert caught.match("membridge.pad")
    assert double(5) == [2] * 5


def test_a_function_made_anew_is_refused_until_the_lock_is_lifted(compiler):
    compiler.new_function()(4)
    lock = membridge.finalize()
    try:
        with pytest.raises(membridge.GraphGrowthError, match="made anew"):
            compiler.new_function()(4)
    finally:
        lock.lift()
    lock.lift()
    assert compiler.new_function()(2) == [2, 2]


def in_another_thread(function):
    outcomes = []

    def run():
        try:
            outcomes.append(function())
        except membridge.Error as error:
            outcomes.append(error)

    thread = threading.Thread(target=run)
    thread.start()
    thread.join()
    return outcomes[0]


def test_finalize_covers_every_thread_and_a_steps_lock_only_its_own(compiler):
    double = compiler.new_function()
    with membridge.finalize():
        assert isinstance(in_another_thread(lambda: double(2)), membridge.GraphGrowthError)
    with StepMonitor("step", watch=False, finalize_after=0):
        assert in_another_thread(lambda: double(2)) == [2, 2]


def test_a_step_is_locked_after_its_calls_and_only_within_them(compiler):
    double, monitor = compiler.new_function(), StepMonitor("step", watch=True, finalize_after=2)
    for length in (2, 3, 3):
        with monitor:
            double(length)
    double(4)
    with pytest.raises(membridge.GraphGrowthError, match="finalize_after=2"), monitor:
        double(5)


def test_membridges_own_compiles_are_not_growth(compiler):
    double = compiler.new_function()
    with (
        membridge.finalize(),
        warnings.catch_warnings(action="error", category=membridge.GraphGrowthWarning),
    ):
        for length in membridge.watch(range(2, 14)):
            with own_work():
                assert len(double(length)) == length


def test_after_a_reset_as_many_shapes_may_compile_as_before_and_no_more(compiler):
    compiler.clear()
    gc.collect()
    double = compiler.new_function()
    double(4), double(3)
    with membridge.finalize():
        for _ in range(2):
            before_reset()
            compiler.clear()
            double = compiler.new_function()
            gc.collect()
            after_reset()
            assert (len(double(4)), len(double(3))) == (4, 3)
        with pytest.raises(membridge.GraphGrowthError):
            double(5)


def test_after_a_reset_a_steps_lock_allows_one_first_compile(compiler):
    monitor = StepMonitor("step", watch=False, finalize_after=0)
    double = compiler.new_function()
    after_reset()
    with monitor:
        double(4)
    with pytest.raises(membridge.GraphGrowthError), monitor:
        double(5)


def hooked(framework):
    if framework == "torch":
        return sys.modules["torch._dynamo.convert_frame"]._compile
    if framework == "jax":
        return sys.modules["jax._src.monitoring"].get_scalar_listeners()
    return sys.modules["tensorflow"].Graph._check_not_finalized


def test_nothing_stays_patched(compiler):
    compiler.new_function()(2)
    before, finders = hooked(compiler.framework), list(sys.meta_path)
    with StepMonitor("step", watch=True, finalize_after=None):
        assert hooked(compiler.framework) != before
    for _ in membridge.watch(range(3)):
        break
    with pytest.raises(KeyError), membridge.finalize():
        raise KeyError
    assert (hooked(compiler.framework), sys.meta_path) == (before, finders)
