"""The GPU tests and benchmarks in one command, for a machine with no network.

    python benchmarks/gpu.py gather            # where there is a network; then copy the clone
    python benchmarks/gpu.py run [--out FILE]  # on the GPU's machine: under 10 minutes

That machine needs Linux on x86-64, with Python 3.12, torch and JAX. `run --device toy` tries all of
it with no GPU: torch on the tests' pretend device, and JAX on the CPU.
"""

import argparse
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GATHERED = ROOT / ".gpu-packages"
PACKAGES = GATHERED / f"{sys.version_info.major}.{sys.version_info.minor}"
# JAX brings numpy and ml-dtypes.
NEEDED = "hypothesis nvidia-ml-py optree psutil pytest pytest-timeout rich safetensors xxhash"
PLATFORMS = ("manylinux2014_x86_64", "manylinux_2_27_x86_64", "manylinux_2_28_x86_64")
STEPS = str(ROOT / "benchmarks" / "gpu_steps.py")


def gather(python):
    shutil.rmtree(folder := GATHERED / python, ignore_errors=True)
    options = ["--only-binary=:all:", f"--python-version={python}", "--no-compile", "--quiet"]
    options += [f"--platform={platform}" for platform in PLATFORMS]
    options += [f"--target={folder}", f"--constraint={ROOT / 'constraints.txt'}"]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, *NEEDED.split()], check=True)
    size = sum(path.stat().st_size for path in folder.rglob("*"))
    print(f"{folder} holds {size / 1e6:.0f} MB.")


def stages(device, managed):
    """A title, a share of the time and a command each. Time that one leaves goes to the rest."""

    def tests(framework):
        files = sorted((ROOT / "tests" / framework).glob("test_*.py"))
        files = [str(path) for path in files if "mark.gpu" in path.read_text()]
        chosen = ["-m", "gpu"] if device == "cuda" else ["-k", "gpu or toy"]
        options = [f"--frameworks={framework}", "-q", "--tb=short", "-p", "no:cacheprovider"]
        return ["-m", "pytest", *options, "--continue-on-collection-errors", *chosen, *files]

    return [
        ("Machine", 1, [STEPS, "machine", device]),
        ("PyTorch benchmark", 12, [STEPS, "torch", device]),
        ("JAX benchmark", 4, [STEPS, "jax", device]),
        ("JAX tests", 1, tests("jax")),
        ("PyTorch tests", 5, tests("torch")),
        *[("Managed memory", 2, [STEPS, "managed", device])] * managed,
    ]


def run_stage(command, seconds):
    """Its output, which a timeout or a crash does not lose, and how it ended."""
    paths = [ROOT, ROOT / "backends", PACKAGES, os.environ.get("PYTHONPATH")]
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(map(str, filter(None, paths))),
        "PYTHONUNBUFFERED": "1",
        "PYTORCH_NVML_BASED_CUDA_CHECK": "1",  # Or `is_available` starts CUDA, and spoils a fork.
        "CUBLAS_WORKSPACE_CONFIG": ":4096:8",  # Without it, cuBLAS does not repeat its results.
    }
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        streams = {"stdout": log, "stderr": subprocess.STDOUT}
        process = subprocess.Popen(
            [sys.executable, *command], cwd=ROOT, env=environment, start_new_session=True, **streams
        )
        try:
            ending = f"failed with status {process.returncode}" if process.wait(seconds) else "done"
        except subprocess.TimeoutExpired:
            ending = "ran out of time"
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        log.seek(0)
        return log.read(), ending


def run(device, out, minutes, managed):
    if device == "cuda" and not PACKAGES.is_dir():
        sys.exit(f"{PACKAGES} is missing. With a network, run `gather --python {PACKAGES.name}`.")
    waiting, deadline, endings = stages(device, managed), time.monotonic() + 60 * minutes, set()
    with open(out, "w") as results:
        print(f"# membridge on {device}", file=results)
        while waiting:
            began, shares = time.monotonic(), sum(share for _, share, _ in waiting)
            title, share, command = waiting.pop(0)
            output, ending = run_stage(command, (deadline - began) * share / shares)
            heading = f"{title}: {ending}, after {time.monotonic() - began:.0f} s"
            print(f"\n## {heading}\n\n```\n{output.strip()}\n```", file=results, flush=True)
            print(heading, flush=True)
            endings.add(ending)
    print(f"The results are in {out}.")
    sys.exit(endings != {"done"})


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("action", choices=["gather", "run"])
    parser.add_argument("--python", default="3.12", help="the version to gather packages for")
    parser.add_argument("--device", choices=["cuda", "toy"], default="cuda")
    parser.add_argument("--out", default="gpu-results.md")
    parser.add_argument("--minutes", type=float, default=9, help="the most that `run` takes")
    parser.add_argument(
        "--managed",
        action="store_true",
        help="end with oversubscribed managed memory as a baseline, which can hang a shared GPU",
    )
    options = parser.parse_args()
    if options.managed and options.device != "cuda":
        parser.error("--managed needs a real GPU")
    if options.action == "gather":
        gather(options.python)
    else:
        run(options.device, options.out, options.minutes, options.managed)


if __name__ == "__main__":
    main()
