"""The report as one HTML page that needs no other file and no network."""

import re
import shlex
from html import escape
from typing import Any

from membridge._cli import charts, report
from membridge._cli.profile import KINDS, used_in
from membridge._cli.report import Result
from membridge._growth import places
from membridge._sizes import count, format_size

_TITLES = {
    "leak": "Leak",
    "cache": "Growing cache",
    "workers": "Growing workers",
    "unexplained": "Unexplained growth",
    "ops": "Growing graph",
    "recompile": "Repeated compiles",
}
_MARK, _MOST_MODULES = charts.MARK, 8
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
p {{ margin: 0.4rem 0; white-space: pre-wrap; overflow-wrap: anywhere; }}
.verdict {{ font-size: 1.15rem; }}
p + h2, article + h2, table + h2 {{ margin-top: 1.5rem; }}
td {{ padding-right: 1rem; overflow-wrap: anywhere; }}
td + td {{ white-space: nowrap; }}
code, pre {{ font: 0.9em ui-monospace, monospace; background: #f1f2f4; padding: 0.1em 0.3em; }}
pre {{ padding: 0.5em; margin: 0.4rem 0; white-space: pre-wrap; }}
"""


def render(result: Result) -> str:
    command = escape(shlex.join(result["command"]))
    findings = [_finding(number, each) for number, each in enumerate(result["findings"], 1)]
    notes = [each["message"] for each in result["withdrawn"]] + [report.not_watched(result)]
    figures = [
        f'<figure role="img" aria-label="{label}">\n{chart}\n</figure>'
        for label, chart in charts.of_run(result)
    ]
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>membridge: {command}</title>
<style>{_STYLE}</style>
<h1>{command}</h1>
<p class="verdict">It ran for {result["seconds"]:,.1f} s, and {report.verdict(result)}.</p>
<dl>{_figures(result)}</dl>
<main>
{f"<div>{''.join(figures)}</div>" if figures else ""}
<section>
{_survival(result)}
<h2>{count(len(findings), "finding") if findings else "No findings"}</h2>
{"".join(findings) or _paragraphs([report.all_clear(result)] * (not result["out_of_memory"]))}
{_paragraphs(notes)}
{_peak(result["step_memory"])}
{_saved(result["saved"])}
</section>
</main>
</html>
"""


def _figures(result: Result) -> str:
    counted = {"step": "Steps", "batch": "Evaluation batches"}.get(result["unit"])
    figures = {
        counted or "Steps": f"{result['steps']:,}" if counted else "none seen",
        "Peak memory": report.peaks(result),
        "Traces and compiles": f"{result['compiles']:,}",
        "Exit code": "not known" if result["exit_code"] is None else result["exit_code"],
    }
    return "".join(f"<div><dt>{name}</dt><dd>{text}</dd></div>" for name, text in figures.items())


def _survival(result: Result) -> str:
    title = "Out of memory" if result["out_of_memory"] else "Kept inside its memory"
    lines = report.survival(result)
    return f"<h2>{title}</h2>{_paragraphs(lines)}" if lines else ""


def _peak(profile: dict[str, Any] | None) -> str:
    if profile is None:
        return ""
    fullest = max(profile["samples"], key=used_in)
    return f"<h2>At the step's peak</h2>{_table([(kind, fullest[kind]) for kind in KINDS])}"


def _saved(saved: dict[str, int]) -> str:
    if not any(saved.values()):
        return ""
    sizes = list(saved.items())
    rest = "the others", sum(size for _, size in sizes[_MOST_MODULES:])
    return f"<h2>Saved for the backward pass</h2>{_table([*sizes[:_MOST_MODULES], rest])}"


def _table(sizes: list[tuple[str, int]]) -> str:
    total = sum(size for _, size in sizes)
    rows = (
        f"<tr><td>{_text(name)}<td>{format_size(size)}<td><meter value={size / total:.3f}></meter>"
        for name, size in sizes
        if size
    )
    return f"<table>{''.join(rows)}</table>"


def _finding(number: int, finding: dict[str, Any]) -> str:
    unit = finding["unit"]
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


def _paragraphs(texts: list[str]) -> str:
    return "".join(f"<p>{_text(text)}</p>" for text in texts if text)


def _text(message: str) -> str:
    return re.sub(r"(?<!\w)`(.+?)`(?![\w\]])", r"<code>\1</code>", escape(message))
