"""An estimate's table, for a terminal and for a notebook."""

import html
import io
import textwrap
from typing import NamedTuple

_WIDTH = 80


class Report(NamedTuple):
    totals: list[tuple[str, str]]
    guarded: list[tuple[str, str]]
    layers: list[tuple[str, str]]
    verdict: str
    notes: list[str]

    def sections(self) -> list[tuple[str, list[tuple[str, str]]]]:
        every = {
            "Memory for one step": self.totals,
            "Under the guard": self.guarded,
            "Largest layers": self.layers,
        }
        return [(title, lines) for title, lines in every.items() if lines]


def as_text(report: Report) -> str:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table.grid(Column(overflow="fold"), Column(justify="right"), padding=(0, 3))
    for title, lines in report.sections():
        table.add_row(title)
        for name, value in lines:
            table.add_row(Text(f"  {_printable(name)}"), value)
    page = io.StringIO()
    Console(file=page, width=_WIDTH, color_system=None, force_jupyter=False).print(table)
    paragraphs = [
        textwrap.fill(_printable(text), _WIDTH, break_long_words=False, break_on_hyphens=False)
        for text in (report.verdict, *report.notes)
    ]
    return "\n".join([*map(str.rstrip, page.getvalue().splitlines()), *paragraphs])


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def as_html(report: Report) -> str:
    cell = "padding:2px 12px;text-align:"
    lines = []
    for title, section in report.sections():
        lines.append(f'<tr><th colspan="2" style="{cell}left;padding-left:0">{title}</th></tr>')
        lines += [
            f'<tr><td style="{cell}left;overflow-wrap:anywhere">{html.escape(name)}</td>'
            f'<td style="{cell}right;white-space:nowrap">{html.escape(value)}</td></tr>'
            for name, value in section
        ]
    notes = "".join(f"<p>{html.escape(note)}</p>" for note in report.notes)
    # The classes keep a notebook from reading dollar signs in a name as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="max-width:40em">'
        f"<table>{''.join(lines)}</table><p><b>{html.escape(report.verdict)}</b></p>{notes}</div>"
    )
