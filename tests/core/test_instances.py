"""Finding the live instances of a class."""

import gc
import sys
import threading

from membridge._instances import live_instances


class Wanted:
    pass


class Child(Wanted):
    pass


class Proxy:
    @property
    def __class__(self):
        raise AssertionError("a lazy proxy would load its object here")


def test_it_finds_subclasses_and_asks_no_proxy():
    kept = [Wanted(), Child(), Proxy()]
    assert {*live_instances(Wanted)} == {*kept[:2]}


def test_a_thread_that_is_filling_a_tuple_is_not_disturbed():
    began, may_go_on, made = threading.Event(), threading.Event(), []

    def items():
        yield 0
        began.set()
        may_go_on.wait()

    def let_it_go_on(frame, event, value):
        """Python may switch threads wherever it would call this."""
        if event == "c_return" and value is gc.get_objects:
            may_go_on.set(), thread.join()

    (thread := threading.Thread(target=lambda: made.append(tuple(items())))).start()
    began.wait()
    sys.setprofile(let_it_go_on)
    try:
        live_instances(Wanted)
    finally:
        sys.setprofile(None)
        may_go_on.set(), thread.join()
    assert made == [(0,)]
