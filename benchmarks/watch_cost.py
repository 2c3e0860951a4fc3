"""What watching costs a 50 ms training step, and what a guard's watch and lock cost a call.

A loaded machine moves a step's time by more than the watch does. So the time between steps, which
is all that the watch adds, is measured apart from the time within them, in one run.
"""

import time

import torch

import membridge
from membridge._growth.monitor import StepMonitor

STEP_SECONDS, STEPS, CALLS = 0.05, 1000, 100_000


def training_step():
    """A step of a six-layer transformer with Adam, on a batch that makes it last about 50 ms."""
    layer = torch.nn.TransformerEncoderLayer(64, 4, 128, batch_first=True)
    model = torch.nn.TransformerEncoder(layer, 6)
    optimizer = torch.optim.Adam(model.parameters())

    def step():
        optimizer.zero_grad()
        loss = model(torch.randn(rows, 16, 64)).square().mean()
        loss.backward()
        optimizer.step()
        return loss

    for rows in range(2, 200, 2):  # noqa: B007
        if min(seconds(step) for _ in range(3)) > STEP_SECONDS:
            break
    return step


def seconds(function):
    start = time.perf_counter()
    function()
    return time.perf_counter() - start


def watch_a_loop():
    step, losses, within = training_step(), [], 0.0
    start = time.perf_counter()
    for _ in (watched := membridge.watch(range(STEPS))):
        begun = time.perf_counter()
        loss = step()
        losses.append(loss.item())
        within += time.perf_counter() - begun
    added = (time.perf_counter() - start - within) / STEPS
    assert not watched.findings
    print(
        f"watch(): {1000 * added:.2f} ms a step over {STEPS} steps of {1000 * within / STEPS:.0f} "
        f"ms, which is {added * STEPS / within:.2%} ({added / STEP_SECONDS:.2%} of 50 ms)"
    )


def watch_calls():
    for label, finalize_after in (("a guard's watch", None), ("with finalize_after", 1)):
        monitor = StepMonitor("step", watch=True, finalize_after=finalize_after)
        start = time.process_time()
        for _ in range(CALLS):
            with monitor:
                pass
        print(f"{label}: {1e6 * (time.process_time() - start) / CALLS:.1f} µs a call")


if __name__ == "__main__":
    torch.set_num_threads(1)
    watch_a_loop()
    watch_calls()
