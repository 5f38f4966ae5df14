"""The figures of "Quality" in docs/models.md. Takes folders of prints, one a sensor, after make python."""

import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import topoprint as tp
from scipy.stats import spearmanr

DISCARDED = (0, 0.02, 0.05, 0.1, 0.2)


def measure(folder: Path, model: tp.Model) -> tuple[float, list[float]]:
    """The rank correlation, and the share of owners missed after each share of the prints is discarded."""
    files = sorted(folder.glob("*.tif"))
    fingers = [file.stem.rpartition("_")[0] for file in files]
    templates = [tp.extract(file, model=model) for file in files]
    quality = np.array([tp.quality(template, model=model).quality for template in templates])
    pairs = [(a, b) for a, b in combinations(range(len(files)), 2) if fingers[a] == fingers[b]]
    verdicts = [tp.verify(templates[a], templates[b], model=model) for a, b in pairs]
    missed = np.array([not verdict.match for verdict in verdicts])
    rank = quality.argsort(kind="stable").argsort()[pairs].min(axis=1)
    correlation = spearmanr(quality[pairs].min(axis=1), [verdict.score for verdict in verdicts]).statistic
    return correlation, [missed[rank >= round(share * len(files))].mean() for share in DISCARDED]


folders = [Path(name) for name in sys.argv[1:]]
rows = []
print("Set, rank correlation, and % of owners missed after discarding", DISCARDED)
for folder in folders:
    others = [other for other in folders if other != folder]
    correlation, misses = measure(folder, tp.train(*others, methods="vortex"))
    rows.append([correlation, *(100 * miss for miss in misses)])
    print(folder.name, *(f"{value:.2f}" for value in rows[-1]), flush=True)
print("Mean", *(f"{value:.2f}" for value in np.mean(rows, axis=0)))
