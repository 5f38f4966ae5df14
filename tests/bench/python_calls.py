"""What only the Python package has: its import, its transformers and its threads."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import topoprint as tp
from gudhi.representations import BettiCurve as TheirCurve
from gudhi.sklearn.cubical_persistence import CubicalPersistence as TheirPersistence
from sklearn.datasets import load_digits
from sklearn.pipeline import make_pipeline
from topoprint.sklearn import BettiCurve, CubicalPersistence

from programs import output_of
from tables import duration, times

IMPORT = """import time, numpy
start = time.process_time()
import topoprint
print(time.process_time() - start)"""


def least(work, clock=time.process_time, repeats=5):
    def once():
        start = clock()
        work()
        return clock() - start

    return min(once() for _ in range(repeats))


def python():
    imports = [float(output_of(sys.executable, "-c", IMPORT)) for _ in range(5)]
    yield {"What": "`import topoprint`, after NumPy", "Topoprint": duration(min(imports))}

    one = np.zeros((1, 1), np.uint8)
    call = least(lambda: [tp.diagram(one) for _ in range(20_000)]) / 20_000
    yield {"What": "`diagram` of one pixel", "Topoprint": duration(call)}

    digits = np.array([tp.resize(15 * digit, 28, 28) for digit in load_digits().images]).clip(0, 255).round()
    images = np.resize(digits, (60_000, 28, 28))
    ours = make_pipeline(CubicalPersistence(), BettiCurve())
    theirs = make_pipeline(TheirPersistence(homology_dimensions=1), TheirCurve(resolution=50, sample_range=[0, 255]))
    yield {
        "What": "Betti curves of 60,000 images of 28², ours of H0 and H1 and GUDHI's of H1",
        "Topoprint": duration(least(lambda: ours.fit_transform(images), repeats=2)),
        "GUDHI": duration(least(lambda: theirs.fit_transform(images), repeats=1)),
    }

    yield second_thread("counting each diagram's pairs", lambda field: sum(map(len, tp.diagram(field))))
    yield second_thread("keeping all 100 MB of diagrams", tp.diagram)


def second_thread(what, work):
    fields = list(np.random.default_rng(1).random((200, 256, 256), np.float32))
    with ThreadPoolExecutor(1) as single, ThreadPoolExecutor(2) as double:
        alone, together = (
            least(lambda pool=pool: list(pool.map(work, fields)), time.perf_counter) for pool in (single, double)
        )
    return {"What": f"The gain in wall time from a second Python thread, {what}", "Topoprint": times(alone / together)}
