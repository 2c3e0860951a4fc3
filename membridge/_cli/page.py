"""The report as one HTML page that needs no other file and no network."""

import io
import re
import shlex
from html import escape
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from membridge._cli.report import Result, count
from membridge._growth import places
from membridge._sizes import format_size

_TITLES = {
    "leak": "Leak",
    "unexplained": "Unexplained growth",
    "ops": "Growing graph",
    "recompile": "Repeated compiles",
}
_MARK = "#b3261e"
_PLOT_STYLE: Any = {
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
_STYLE = f"""
body {{ font: 15px/1.5 system-ui, sans-serif; color: #1d2127; background: #fff;
       max-width: 76rem; margin: 0 auto; padding: 1.5rem; }}
h1 {{ font: 600 1.25rem ui-monospace, monospace; margin: 0; overflow-wrap: anywhere; }}
h2 {{ font-size: 1.05rem; margin: 0.3rem 0 0.8rem; }}
h3 {{ font-size: 0.95rem; margin: 0; color: {_MARK}; }}
dl {{ display: flex; flex-wrap: wrap; gap: 0.5rem 2.5rem; margin: 1rem 0 1.5rem;
     padding-bottom: 1rem; border-bottom: 1px solid #d8dbe0; }}
dt {{ color: #59606b; font-size: 0.85rem; }}
dd {{ margin: 0; font-size: 1.15rem; }}
main {{ display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: 2rem; }}
@media (max-width: 52rem) {{ main {{ grid-template-columns: minmax(0, 1fr); }} }}
figure {{ margin: 0; }}
svg {{ width: 100%; height: auto; }}
article {{ border-left: 3px solid {_MARK}; padding-left: 1rem; margin-bottom: 1.5rem;
          overflow-wrap: anywhere; }}
p {{ margin: 0.4rem 0; }}
code, pre {{ font: 0.9em ui-monospace, monospace; background: #f1f2f4; padding: 0.1em 0.3em; }}
pre {{ padding: 0.5em; margin: 0.4rem 0; white-space: pre-wrap; }}
"""


def render(result: Result) -> str:
    command = escape(shlex.join(result["command"]))
    findings = [_finding(n, each, result["unit"]) for n, each in enumerate(result["findings"], 1)]
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>membridge: {command}</title>
<style>{_STYLE}</style>
<h1>{command}</h1>
<dl>{_figures(result)}</dl>
<main>
<figure role="img" aria-label="Memory and compiles at each {result["unit"]}">
{_plots(result)}
</figure>
<section>
<h2>{count(len(findings), "finding") if findings else "No findings"}</h2>
{"".join(findings) or "<p>Nothing grew steadily.</p>"}
</section>
</main>
</html>
"""


def _figures(result: Result) -> str:
    figures = {
        "Steps" if result["unit"] == "step" else "Clock ticks": f"{result['steps']:,}",
        "Time": f"{result['seconds']:,.1f} s",
        "Peak memory": format_size(result["peak_bytes"]),
        "Traces and compiles": f"{result['compiles']:,}",
        "Exit code": result["exit_code"],
    }
    return "".join(f"<div><dt>{name}</dt><dd>{text}</dd></div>" for name, text in figures.items())


def _finding(number: int, finding: dict[str, Any], unit: str) -> str:
    parts = [
        f"<h3>{number}. {_TITLES[finding['kind']]}, found at {unit} {finding['step']:,}</h3>",
        f"<p>{_text(finding['summary'])}.</p>",
    ]
    if source := places.quote(finding["location"]).strip():
        parts.append(f"<pre>{escape(source)}</pre>")
    parts.append(f"<p><b>Fix:</b> {_text(finding['fix'])}.</p>")
    if finding["steps_left"] is not None:
        parts.append(f"<p>Memory was left for about {count(finding['steps_left'], unit)}.</p>")
    return f"<article>{''.join(parts)}</article>\n"


def _text(message: str) -> str:
    return re.sub(r"(?<!\w)`(.+?)`(?![\w\]])", r"<code>\1</code>", escape(message))


def _plots(result: Result) -> str:
    samples = result["samples"]
    counters = {"compiles": "Traces and compiles so far"}
    if result["ops"]:
        counters["ops"] = "Changes to TensorFlow 1 graphs so far"
    # The script may have set a style of its own.
    with matplotlib.style.context(["default", _PLOT_STYLE]):
        figure = Figure(figsize=(7.2, 2.9 + 2 * len(counters)), layout="constrained")
        heights = [3, *[2] * len(counters)]
        panels = figure.subplots(len(heights), sharex=True, height_ratios=heights)
        _plot_memory(panels[0], samples)
        for panel, (key, title) in zip(panels[1:], counters.items(), strict=True):
            panel.plot([each["step"] for each in samples], [each[key] for each in samples])
            panel.set(title=title, ylim=(0, max(1, result[key]) * 1.08))
            panel.yaxis.set_major_locator(MaxNLocator(4, integer=True))
        panels[-1].set_xlabel("Step" if result["unit"] == "step" else "Clock tick")
        last = max(1, result["steps"])
        panels[-1].set_xlim(-0.02 * last, 1.02 * last)
        panels[-1].xaxis.set_major_locator(MaxNLocator(integer=True))
        _mark_findings(panels, result["findings"], last)
        out = io.StringIO()
        blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(out, format="svg", metadata=blank)
    return out.getvalue()[out.getvalue().index("<svg") :]


def _plot_memory(panel: Any, samples: list[dict[str, Any]]) -> None:
    pools = dict.fromkeys(pool for sample in samples for pool in sample["memory"])
    for pool in pools:
        points = [(s["step"], s["memory"][pool] / 1e6) for s in samples if pool in s["memory"]]
        panel.plot(*zip(*points, strict=True), label=pool, marker="o" if len(points) == 1 else "")
    panel.set(title="Memory in use (MB)", ylim=(0, panel.get_ylim()[1] * 1.08))
    if len(pools) > 1:
        panel.legend(frameon=False)


def _mark_findings(panels: Any, findings: list[dict[str, Any]], steps: int) -> None:
    """A line at each finding. Lines that are close together share one label, on their left."""
    labels: dict[int, list[str]] = {}
    for step, number in sorted((each["step"], n) for n, each in enumerate(findings, 1)):
        for panel in panels:
            panel.axvline(step, color=_MARK, linewidth=1, linestyle=":")
        near = next((earlier for earlier in labels if step - earlier < steps / 20), step)
        labels.setdefault(near, []).append(str(number))
    place = {"transform": panels[0].get_xaxis_transform(), "ha": "right", "va": "bottom"}
    for step, numbers in labels.items():
        panels[0].text(step, 0.02, f"{', '.join(numbers)} ", color=_MARK, weight="bold", **place)
