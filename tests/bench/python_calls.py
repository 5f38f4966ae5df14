"""The figures of "Python" in docs/performance.md. Run it with the toolchain's Python, after make python."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from gudhi.representations import BettiCurve as TheirCurve
from gudhi.sklearn.cubical_persistence import CubicalPersistence as TheirPersistence
from sklearn.datasets import load_digits
from sklearn.pipeline import make_pipeline

import topoprint as tp
from topoprint.sklearn import BettiCurve, CubicalPersistence


def least(work, clock=time.process_time, repeats=5):
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


one = np.zeros((1, 1), np.uint8)
call = least(lambda: [tp.diagram(one) for _ in range(20_000)]) / 20_000
print(f"diagram of one pixel, C++ included: {1e6 * call:.2f} us")

IMPORT = "import numpy, time; t = time.process_time(); import topoprint; print(time.process_time() - t)"
imports = [float(subprocess.check_output([sys.executable, "-c", IMPORT])) for _ in range(5)]
print(f"import, after NumPy: {1e3 * min(imports):.1f} ms")

digits = np.array([tp.resize(15 * digit, 28, 28) for digit in load_digits().images]).clip(0, 255).round()
images = np.resize(digits, (60_000, 28, 28))
ours = least(lambda: make_pipeline(CubicalPersistence(), BettiCurve()).fit_transform(images), repeats=2)
theirs = make_pipeline(
    TheirPersistence(homology_dimensions=1), TheirCurve(resolution=50, sample_range=[0, 255])
)
peer = least(lambda: theirs.fit_transform(images), repeats=1)
print(f"60,000 images: {ours:.2f} s for H0 and H1; GUDHI {peer:.2f} s for H1")

fields = list(np.random.default_rng(1).random((200, 256, 256), np.float32))
with ThreadPoolExecutor(1) as single, ThreadPoolExecutor(2) as double:
    alone, together = (
        least(lambda pool=pool: list(pool.map(tp.diagram, fields)), time.perf_counter)
        for pool in (single, double)
    )
print(f"two threads: {alone / together:.2f} times one")
