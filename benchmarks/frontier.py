"""Time against peak memory: membridge with one added line, beside tuning by hand. Linux only.

    taskset -c 0 python benchmarks/frontier.py [--only torch jax/conv] [--report]

Each way of training has a process of its own, and they take their steps in turn. A time is the
quickest of the rounds, over that of the plain step with no cap. What is measured replaces its rows
in frontier.csv, and the tables and the picture are made from that file.

Memory is all that a process holds above its imports at the peak of a later step: weights, optimizer
state and compiled code too.

A cap changes malloc's settings, which lowers a peak and costs page faults. So each peer is measured
twice: under a cap that it never meets, and with none.
"""

import argparse
import contextlib
import functools
import gc
import importlib
import multiprocessing
import sys
import time
from pathlib import Path

import frontier_report as report
import numpy as np
from frontier_report import GUARD, PLAIN, SPLIT, Point
from frontier_worker import VAST, Failed, Worker

FRAMEWORKS = ("torch", "jax", "tensorflow")
SHARES = (0.75, 0.5, 0.33, 0.22, 0.15, 0.1)
"""The caps, as shares of the plain step's peak. The descent ends at the first that fails."""
_FIRST_STEPS = 2


class Run:
    def __init__(self, way, worker, cap):
        self.way, self.worker, self.cap, self.readings = way, worker, cap, []

    def step(self, headroom=None):
        """Whether it is still going."""
        try:
            self.readings.append(self.worker.step(self.cap or headroom))
        except Failed as error:
            under = f" under {self.cap / 1e6:.0f} MB" if self.cap else ""
            where = f"{self.way}{under}, step {len(self.readings) + 1}"
            print(f"  {where}: {str(error).splitlines()[0]}", file=sys.stderr)
            if not self.cap:
                raise
            self.worker.close()
            return False
        return True


def guarded_ways(model):
    """Each with the guard's options, the job's, and the caps."""
    ways = [(GUARD, {}, {}, SHARES)]
    if model == "transformer":
        ways.append((SPLIT, {"split": ("x", "y")}, {"split": True}, SHARES[::2]))
    return ways


def measure(framework, module, model, options):
    with contextlib.ExitStack() as workers:

        def start(way, guard=None, cap=None, **job):
            build = functools.partial(module.build, model, **job)
            worker = Worker(module.warm_up, build, guard, options.clock)
            workers.callback(worker.close)
            return Run(way, worker, cap)

        ways = [(PLAIN, None, {}), (GUARD, {}, {})]
        ways += [(way, None, job) for way, job in module.peers(model).items()]
        reference = start(PLAIN)
        initial = reference.worker.weights()
        free = [start(way, guard, **job) for way, guard, job in ways]
        for _ in range(_FIRST_STEPS):
            reference.step()
            for run in free:
                run.step(VAST)
        peak, capped = free[0].readings[-1].peak, []
        for way, guard, job, shares in guarded_ways(model):
            for share in shares:
                # The first steps react, record and plan. All runs take as many steps in the end.
                run = start(way, guard, int(share * peak), **job)
                if not all(run.step() for _ in range(_FIRST_STEPS + options.rounds)):
                    break
                capped.append(run)

        measured = []
        for malloc, runs, headroom in (("capped", free + capped, VAST), ("free", free, None)):
            for _ in range(options.rounds):
                reference.step()
                runs = [run for run in runs if run.step(headroom)]
            unit = min(reading.seconds for reading in reference.readings[-options.rounds :])
            measured += [(run, malloc, run.readings[-options.rounds :], unit) for run in runs]

        final = reference.worker.weights()
        for run, malloc, readings, unit in measured:
            seconds, peaks, caches = zip(*readings, strict=True)
            distance = np.linalg.norm(run.worker.weights() - final)
            yield Point(
                framework,
                model,
                run.way,
                malloc,
                cap=round((run.cap or 0) / 1e6, 1),
                peak=round(max(peaks) / 1e6, 1),
                cache=round(max(caches) / 1e6, 1),
                seconds=round(min(seconds), 3),
                time=round(min(seconds) / unit, 3),
                first=round(run.readings[0].seconds, 1),
                distance=float(f"{distance / np.linalg.norm(final - initial):.1g}"),
            )


def measure_all(framework, models, options):
    module = importlib.import_module(f"frontier_{framework}")
    gc.freeze()
    for model in models or module.MODELS:
        print(f"{framework}/{model}", file=sys.stderr)
        report.store(options.results, [*measure(framework, module, model, options)])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", default=FRAMEWORKS, metavar="FRAMEWORK[/MODEL]")
    parser.add_argument("--report", action="store_true", help="measure nothing")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--cpu-time", action="store_true", help="for a machine that is busy")
    parser.add_argument("--results", type=Path, default=Path("frontier.csv"))
    options = parser.parse_args()
    if sys.platform != "linux":
        parser.error("it caps the process's memory, which needs Linux")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    options.clock = time.process_time if options.cpu_time else time.perf_counter
    for name in () if options.report else options.only:
        framework, *models = name.split("/")
        if framework not in FRAMEWORKS:
            parser.error(f"{framework} is none of {', '.join(FRAMEWORKS)}")
        # The workers are forked, so each framework is imported in a process that runs nothing.
        context = multiprocessing.get_context("fork")
        (process := context.Process(target=measure_all, args=(framework, models, options))).start()
        process.join()
        if process.exitcode:
            sys.exit(f"{name} failed")
    points = report.load(options.results)
    report.print_tables(points)
    report.draw(points, options.results.with_suffix(".png"))


if __name__ == "__main__":
    main()
