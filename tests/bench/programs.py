"""Where the programs are, and how each side is timed."""

import ctypes
import json
import multiprocessing
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
CLI = ROOT / "build/native/topoprint"
BENCH = ROOT / "build/native/topoprint_bench"
SIMD_CAP = ROOT / "build/native/tests/bench/libsimd_cap.so"
_scratch = tempfile.TemporaryDirectory(prefix="topoprint-bench-")
SCRATCH = Path(_scratch.name)

ctypes.CDLL(str(SIMD_CAP))  # Our Python package is timed in this process.

# On every side, a time is the best of this many repetitions, each of whole passes over the inputs.
REPETITIONS = 3
MIN_SECONDS = 0.1
SLOW_SECONDS = 1  # A peer that takes this long is run once.

# A child inherits its parent's peak memory, so commands are started from a small process.
_LAUNCHER = """
import os, resource, subprocess, sys, time
os.environ["LD_PRELOAD"] = sys.argv[1]
start = time.perf_counter()
status = subprocess.run(sys.argv[2:], stdout=subprocess.DEVNULL).returncode
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, memory)
sys.exit(status if status > 1 or status < 0 else 0)
"""


@dataclass
class Timing:
    seconds: float  # Of CPU, for one call.
    result: float  # The mean over the calls.
    heap: float = 0  # The most bytes that a call held.


@dataclass
class Process:
    cpu: float
    wall: float
    memory: float  # Peak resident bytes.


def output_of(*command):
    finished = subprocess.run([str(word) for word in command], cwd=ROOT, capture_output=True, text=True, check=False)
    if finished.returncode != 0:
        sys.exit(f"{command[0]} failed: {finished.stderr}")
    return finished.stdout


def time_native(operation, pack, clock="cpu_time"):
    flags = f"--benchmark_format=json --benchmark_repetitions={REPETITIONS} --benchmark_min_time={MIN_SECONDS}s"
    runs = json.loads(output_of(BENCH, operation, pack, *flags.split()))["benchmarks"]
    best = min((run for run in runs if run["run_type"] == "iteration"), key=lambda run: run[clock])
    return Timing(best[clock] / 1e9, best["result"], best["heap"])


def time_js(operation, pack):
    return Timing(**json.loads(output_of("node", HERE / "operations.mjs", operation, pack, REPETITIONS, MIN_SECONDS)))


def time_peer(routes):
    """The fastest of a peer's routes."""

    def time_passes(function, calls):
        start, total, count = time.process_time(), 0, 0
        while time.process_time() - start < MIN_SECONDS:
            total += sum(function(*arguments) for arguments in calls)
            count += len(calls)
        return Timing((time.process_time() - start) / count, total / count)

    def best_of(route):
        first = time_passes(*route)
        rest = [time_passes(*route) for _ in range(REPETITIONS - 1) if first.seconds < SLOW_SECONDS]
        return min([first, *rest], key=lambda each: each.seconds)

    return min(map(best_of, routes), key=lambda each: each.seconds)


def time_peer_within(routes, limit):
    """None if it needs more than this many seconds of CPU."""
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def run():
        resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))
        sender.send(time_peer(routes))

    child = multiprocessing.get_context("fork").Process(target=run)
    child.start()
    child.join()
    if child.exitcode > 0:
        sys.exit("a peer failed")
    return receiver.recv() if child.exitcode == 0 else None


def time_cli(*arguments, repetitions=REPETITIONS):
    """One whole process: start, read, compute and print. "No match" is not a failure."""
    runs = (output_of(sys.executable, "-ISc", _LAUNCHER, SIMD_CAP, CLI, *arguments) for _ in range(repetitions))
    return min((Process(*map(float, run.split())) for run in runs), key=lambda run: run.cpu)
