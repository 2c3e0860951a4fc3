"""The points that `frontier.py` measures: their file, their tables and their picture."""

import csv
from typing import NamedTuple

from frontier_jobs import MODELS

PLAIN, GUARD, SPLIT = "plain", "guard", "guard, split="
_EXACT = 0.01  # Rounding grows from step to step, above all through ReLU and batch norm.
_STYLES = {
    GUARD: ("#1f6fb2", "o"),
    SPLIT: ("#14335c", "o"),
    PLAIN: ("#000000", "*"),
    "checkpoint, remat": ("#d9822b", "s"),
    "torch.compile": ("#a23b9c", "D"),
    "accumulation": ("#2e8b57", "^"),
    "cached loss": ("#c0392b", "v"),
}


class Point(NamedTuple):
    """Sizes are in MB."""

    framework: str
    model: str
    way: str
    malloc: str
    cap: float
    peak: float
    cache: float
    seconds: float
    time: float
    """Over that of the plain step with no cap."""
    first: float
    """The seconds of the first step, with its compiles."""
    distance: float
    """From the plain run's last weights, over the distance that those have travelled."""

    @property
    def is_ours(self):
        return self.way.startswith(GUARD)


def load(path):
    if not path.exists():
        return []
    with path.open(newline="") as file:
        return [Point(*row[:4], *map(float, row[4:])) for row in [*csv.reader(file)][1:]]


def store(path, points):
    panels = _panels(load(path)) | _panels(points)
    with path.open("w", newline="") as file:
        rows = [Point._fields, *(point for panel in panels.values() for point in panel)]
        csv.writer(file, lineterminator="\n").writerows(rows)


def _panels(points):
    panels = {}
    for point in points:
        panels.setdefault(point[:2], []).append(point)
    return panels


def _plain(panel):
    return next(point for point in panel if point.way == PLAIN and point.malloc == "capped")


def _against(panel, peers):
    """The range, over the caps, of our time over that of the quickest of `peers` that fits."""
    ratios = []
    for cap in {point.cap for point in panel if point.cap}:
        if fitting := [peer.time for peer in peers if peer.peak <= cap]:
            ratios.append(min(point.time for point in panel if point.cap == cap) / min(fitting))
    return f"{min(ratios):.2f} to {max(ratios):.2f}" if ratios else "none fits"


def _print(*rows):
    lines = [f"| {' | '.join(row)} |" for row in rows]
    print(lines[0], "|---" * len(rows[0]) + "|", *lines[1:], "", sep="\n")


def print_tables(points):
    frontier, costs = [], []
    for (framework, model), panel in _panels(points).items():
        name, plain = f"{framework} {model}", _plain(panel)
        ours = [point for point in panel if point.is_ours]
        peers = [point for point in panel if not point.is_ours and point.distance < _EXACT]
        least, theirs = (min(each, key=lambda point: point.peak) for each in (ours, peers))
        frontier.append(
            (
                name,
                f"{plain.peak:.0f}",
                _against(panel, [peer for peer in peers if peer.malloc == "capped"]),
                _against(panel, peers),
                f"{least.peak:.0f} + {least.cache:.0f}",
                f"{theirs.peak:.0f} ({theirs.way})",
                f"{max(point.distance for point in ours):.0e}",
            )
        )
        bare = [point for point in panel if point.way == GUARD]
        ample = next(point for point in bare if point.malloc == "free")
        capped = (
            f"{point.cap / plain.peak:.0%}: {point.time:.2f} ({point.time / plain.time:.2f})"
            for point in bare
            if point.cap
        )
        costs.append((name, f"{ample.time:.2f}", f"{plain.time:.2f}", ", ".join(capped)))
    against = "time against peers", "with either malloc"
    least = "least MB + page cache", "peers' least MB"
    _print(("", "plain MB", *against, *least, "distance"), *frontier)
    _print(("", "ample", "plain, capped malloc", "cap: time (against capped malloc)"), *costs)


def _family(way):
    name = way if way in _STYLES else way.partition(",")[0]
    return name if name in _STYLES else "checkpoint, remat"


def draw(points, path):
    import matplotlib.pyplot as plt

    panels = _panels(point for point in points if point.model in MODELS)
    if not (frameworks := [*dict.fromkeys(framework for framework, _ in panels)]):
        return
    size = 11, 1 + 2.7 * len(frameworks)
    figure, grid = plt.subplots(
        len(frameworks), 3, figsize=size, layout="constrained", squeeze=False
    )
    for (framework, model), panel in panels.items():
        axes = grid[frameworks.index(framework)][MODELS.index(model)]
        for point in panel:
            colour, marker = _STYLES[_family(point.way)]
            fill = colour if point.malloc == "capped" else "none"
            axes.plot(point.peak, point.time, marker, color=colour, markerfacecolor=fill, ms=5)
        for way in (GUARD, SPLIT):
            line = [(p.peak, p.time) for p in panel if p.way == way and p.malloc == "capped"]
            axes.plot(*zip(*line, strict=True), color=_STYLES[way][0], linewidth=1.5)
        axes.set(title=f"{framework}, {model}", xscale="log")
        axes.xaxis.set_major_locator(plt.LogLocator(subs=(1, 2, 5)))
        axes.xaxis.set(major_formatter="{x:g}", minor_formatter=plt.NullFormatter())
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.2)
    for axes in grid[-1]:
        axes.set_xlabel("peak memory above the imports (MB)")
    for axes in grid[:, 0]:
        axes.set_ylabel("time over the plain step's")
    keys = [plt.Line2D([], [], color=c, marker=m, ls="", label=k) for k, (c, m) in _STYLES.items()]
    title = "Filled: under a cap, which gives freed memory back at once. Hollow: with no cap."
    figure.legend(handles=keys, loc="outside upper center", ncols=4, frameon=False, title=title)
    figure.savefig(path, dpi=100)
