"""The report's charts, as SVG. One with nothing to show is left out."""

import io
from collections.abc import Iterator
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from membridge._cli.profile import KINDS, used_in
from membridge._cli.report import Result
from membridge._sizes import format_size

MARK = "#b3261e"
_STYLE: Any = {
    "svg.fonttype": "none",
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 11,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "grid.color": "#e4e6ea",
}
_COUNTERS = {
    "compiles": "Traces and compiles so far",
    "ops": "Changes to TensorFlow 1 graphs so far",
}
_COLOURS = ("#0072b2", "#56b4e9", "#009e73", "#e69f00", "#c9cdd4")  # One for each of `KINDS`.
_MOVES = {
    "paged": "activations paged",
    "offloaded": "state offloaded",
    "recomputed": "recomputed",
    "tiled": "run in tiles",
}
_AXES = {"step": "Step", "batch": "Evaluation batch", "second": "Seconds"}


def of_run(result: Result) -> Iterator[tuple[str, str]]:
    """A label and a chart for one step, and for each kind of loop."""
    if result["step_memory"]:
        with matplotlib.style.context(["default", _STYLE]):
            chart = _svg(_step(result["step_memory"]))
        yield "Memory over one step, by kind", chart
    loops = [("second" if result["unit"] == "tick" else result["unit"], result["samples"])]
    loops += [("batch", result["evaluation"]["samples"])] if result["evaluation"] else []
    for unit, samples in loops:
        findings = {n: f for n, f in enumerate(result["findings"], 1) if f["unit"] == unit}
        if len(samples) > 1:
            # The script may have set a style of its own.
            with matplotlib.style.context(["default", _STYLE]):
                chart = _svg(_figure(unit, samples, findings))
            yield f"Memory at each {unit}", chart


def _step(profile: dict[str, Any]) -> Figure:
    samples, budget, (first, last) = profile["samples"], profile["budget"], profile["steps"]
    xs = [each["seconds"] for each in samples]
    moves = {label: key for key, label in _MOVES.items() if samples[-1][key]}
    figure = Figure(figsize=(7.2, 5.2 if moves else 3.6), layout="constrained")
    heights = [2, 1] if moves else [1]
    top, *below = figure.subplots(
        len(heights), sharex=True, height_ratios=heights, squeeze=False
    ).flat
    order = [-1, *range(len(KINDS) - 1)]  # What never changes lies at the bottom.
    layers = [[each[KINDS[index]] / 1e6 for each in samples] for index in order]
    top.stackplot(xs, layers, labels=[KINDS[i] for i in order], colors=[_COLOURS[i] for i in order])
    peak, note = max(map(used_in, samples)), f"budget: {format_size(budget)}"
    is_near = budget < 3 * peak  # A line far above would flatten the chart.
    top.plot([0, xs[-1]], [budget / 1e6] * 2, color=MARK, linestyle="--", label=note)
    steps = f"step {first}" if first == last else f"steps {first} to {last}"
    height = 1.08 * max(peak, budget * is_near) / 1e6
    top.set(
        title=f"Memory on {profile['pool']} in {steps} (MB)", xlim=(0, xs[-1]), ylim=(0, height)
    )
    top.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1), reverse=True)
    for panel in below:
        for label, key in moves.items():
            panel.plot(xs, [each[key] / 1e6 for each in samples], label=label)
        panel.set(title="What moved in that time (MB)", ylim=(0, None))
        panel.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    figure.axes[-1].set_xlabel("Seconds")
    return figure


def _figure(unit: str, samples: list[dict[str, Any]], findings: dict[int, Any]) -> Figure:
    xs = [each["seconds" if unit == "second" else "step"] for each in samples]
    lines: dict[str, dict[str, Any]] = {
        "Memory in use (MB)": {
            pool: [
                (x, s["memory"][pool] / 1e6)
                for x, s in zip(xs, samples, strict=True)
                if pool in s["memory"]
            ]
            for pool in dict.fromkeys(pool for sample in samples for pool in sample["memory"])
        },
        # A slow leak is too small to see beside the whole process.
        "Growth of each finding (MB)": {
            f"finding {number}": [(x, (size - curve[0][1]) / 1e6) for x, size in curve]
            for number, finding in findings.items()
            if len(curve := finding.get("curve", ())) > 1
        },
    }
    for key, title in _COUNTERS.items():
        if samples[-1][key] > samples[0][key]:
            lines[title] = {key: [(x, each[key]) for x, each in zip(xs, samples, strict=True)]}
    lines = {title: curves for title, curves in lines.items() if curves}
    figure = Figure(figsize=(7.2, 0.9 + 2 * len(lines)), layout="constrained")
    heights = [3, *[2] * (len(lines) - 1)]
    panels = figure.subplots(len(lines), sharex=True, height_ratios=heights, squeeze=False)[:, 0]
    for panel, (title, curves) in zip(panels, lines.items(), strict=True):
        for label, points in curves.items():
            panel.plot(*zip(*points, strict=True), label=label)
        panel.set(title=title, ylim=(0, max(0.01, panel.get_ylim()[1]) * 1.08))
        panel.yaxis.set_major_locator(MaxNLocator(4, integer=title in _COUNTERS.values()))
        if len(curves) > 1:
            panel.legend(frameon=False)
    panels[-1].set_xlabel(_AXES[unit])
    panels[-1].xaxis.set_major_locator(MaxNLocator(integer=unit != "second"))
    if unit != "second":
        _mark_findings(panels, findings, xs[-1])
    return figure


def _mark_findings(panels: Any, findings: dict[int, Any], steps: int) -> None:
    """A line at each finding. Lines that are close together share one label, on their left."""
    labels: dict[int, list[str]] = {}
    for step, number in sorted((each["step"], number) for number, each in findings.items()):
        for panel in panels:
            panel.axvline(step, color=MARK, linewidth=1, linestyle=":")
        near = next((earlier for earlier in labels if step - earlier < steps / 20), step)
        labels.setdefault(near, []).append(str(number))
    place = {"transform": panels[0].get_xaxis_transform(), "ha": "right", "va": "bottom"}
    for step, numbers in labels.items():
        panels[0].text(step, 0.02, f"{', '.join(numbers)} ", color=MARK, weight="bold", **place)


def _svg(figure: Figure) -> str:
    out = io.StringIO()
    figure.savefig(out, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return out.getvalue()[out.getvalue().index("<svg") :]
