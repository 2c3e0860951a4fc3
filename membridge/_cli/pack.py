"""`membridge pack SOURCE STORE`."""

import argparse
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from membridge._sizes import count, format_size

_SECONDS_BETWEEN_UPDATES = 0.1


def add_parser(commands: Any) -> None:
    parser = commands.add_parser(
        "pack",
        help="turn a big pickle, torch.save file, npz or folder of them into a Store",
        description="Copy a dict of arrays, tensors or lists of frames into a memory-mapped Store. "
        "The source may be far larger than memory, and no pickled code is run.",
    )
    parser.add_argument(
        "source",
        metavar="SOURCE",
        help="a pickle, torch.save, npz or npy file, or a folder of such files",
    )
    parser.add_argument(
        "store", metavar="STORE", help="the file to write; a store that is there is replaced"
    )
    parser.set_defaults(command=_pack)


def _pack(arguments: argparse.Namespace) -> int:
    from membridge._data import Store
    from membridge._pack import pack

    left_out: dict[str, str] = {}
    try:
        with _progress_bar() as progress:
            pack(arguments.source, arguments.store, progress, left_out.__setitem__)
    except KeyboardInterrupt:
        print(f"membridge: interrupted. {arguments.store} has not changed.", file=sys.stderr)
        return 130
    finally:
        for name, reason in sorted(left_out.items()):
            print(f"membridge: left out {name!r}: {reason}", file=sys.stderr)
    arrays, size = count(len(Store(arguments.store)), "array"), os.path.getsize(arguments.store)
    rest = f", and left out {len(left_out):,} of the folder's files" if left_out else ""
    print(f"Packed {arrays} ({format_size(size)}) into {arguments.store}{rest}")
    return 0


@contextmanager
def _progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    from rich import console, progress

    terminal = console.Console(stderr=True)
    bar = progress.Progress(
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.DownloadColumn(),
        progress.TransferSpeedColumn(),
        progress.TimeRemainingColumn(),
        console=terminal,
        auto_refresh=False,  # Its thread's stack would count against a memory limit.
        transient=True,
        disable=not terminal.is_terminal,
    )
    task, shown, due = bar.add_task("Reading", total=None), "Reading", 0.0

    def update(stage: str, done: int, total: int) -> None:
        nonlocal shown, due
        if stage != shown:
            bar.reset(task, description=stage, total=total)
        if stage != shown or time.monotonic() >= due:
            bar.update(task, completed=done, total=total, refresh=True)
            shown, due = stage, time.monotonic() + _SECONDS_BETWEEN_UPDATES

    with bar:
        yield update
