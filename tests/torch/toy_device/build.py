"""Compiles the pretend device once for all test processes, and again only what has changed."""

import fcntl
import hashlib
import os
import subprocess
import tempfile
from pathlib import Path

import torch

HERE, TORCH = Path(__file__).parent, Path(torch.__file__).parent
CACHE = Path(tempfile.gettempdir(), f"membridge-toy-{os.getuid()}")
COMPILER = ["g++", "-std=c++20", "-w", "-fPIC", "-DAT_PER_OPERATOR_HEADERS"]


def library():
    CACHE.mkdir(exist_ok=True)
    sources = sorted(HERE.glob("*.cpp"))
    objects = [cached(".o", [source]) for source in sources]
    built = cached(".so", sources)
    if not built.exists():
        with (CACHE / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            for source, target in zip(sources, objects, strict=True):
                # Optimizing the files that include torch's headers would double the build's time.
                level = "-O0" if "<ATen/" in source.read_text() else "-O1"
                make(target, level, f"-I{TORCH}/include", "-c", source)
            make(built, "-shared", *objects, f"-L{TORCH}/lib", "-lc10", "-ltorch_cpu")
    return built


def cached(suffix, sources):
    content = b"".join(path.read_bytes() for path in [*sources, HERE / "toy.h", Path(__file__)])
    return CACHE / (hashlib.sha256(content + torch.__version__.encode()).hexdigest()[:16] + suffix)


def make(target, *arguments):
    if not target.exists():
        draft = target.with_suffix(".draft")
        subprocess.run([*COMPILER, *arguments, "-o", draft], check=True)
        draft.replace(target)
