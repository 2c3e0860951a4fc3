"""An allocator that waits before each failure, as the GPU allocator of TensorFlow and JAX does."""

import numpy as np
import pytest

import membridge
from membridge._guard.recovery import stalls
from membridge._memory import Reading, host


class Card:
    """It holds one row for each unit that is free."""

    membridge_holds = ()

    def __init__(self):
        self.free, self.failed = 9, []

    def mean(self, x):
        if len(x) > self.free:
            self.failed.append(len(x))
            raise RuntimeError("RESOURCE_EXHAUSTED: Out of memory while trying to allocate")
        return x.mean()


@pytest.fixture
def card(monkeypatch):
    card = Card()
    monkeypatch.setattr(stalls, "STALL_SECONDS", 0)
    monkeypatch.setattr(host, "reading", lambda: Reading(0, 0, card.free * 10**9, None))
    return card


def test_a_size_fails_once_until_the_readings_show_more_room(card):
    step, x = membridge.guard(split="x")(card.mean), np.arange(37.0)
    for _ in range(100):
        assert step(x) == pytest.approx(18)
    assert card.failed == [37, 10]  # The check of 16 rows begins with 10.
    card.free = 50
    for _ in range(90):
        step(x)
    assert (step.last.slices, card.failed) == ([37], [37, 10])


def test_waiting_for_memory_does_not_try_again_while_nothing_changes(card):
    step, x = membridge.guard(wait=0.8)(card.mean), np.arange(37.0)
    with pytest.raises(membridge.OutOfMemory):
        step(x)
    assert card.failed == [37, 37]
    card.free = 50
    assert step(x) == 18
