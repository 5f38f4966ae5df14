"""The figures of "Quality" in docs/models.md. Takes folders of prints, one a sensor, after make python.

The last folder is only judged, and never trained on. Put the largest there, which saves most of the time.
"""

import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import topoprint as tp
from scipy.stats import spearmanr

DISCARDED = (0, 0.02, 0.05, 0.1, 0.2, 0.3)
# The default rate misses too few owners to draw a curve, so a second threshold misses this share.
STRICT_MISSES = 0.05


def measure(folder: Path, model: tp.Model) -> tuple[list[int], list[tuple[int, float, bool]]]:
    """Each print's quality; and each genuine pair's lower quality, its score, and whether it was missed."""
    files = sorted(folder.glob("*.tif"))
    fingers = [file.stem.rpartition("_")[0] for file in files]
    templates = [tp.extract(file, method="vortex", model=model) for file in files]
    qualities = [tp.quality(template, model=model).quality for template in templates]
    pairs = []
    for a, b in combinations(range(len(files)), 2):
        if fingers[a] == fingers[b]:
            verdict = tp.verify(templates[a], templates[b], model=model)
            pairs.append((min(qualities[a], qualities[b]), verdict.score, not verdict.match))
    return qualities, pairs


folders = [Path(name) for name in sys.argv[1:]]
all_qualities, all_pairs, correlations = [], [], []
for folder in folders:
    others = [other for other in folders[:-1] if other != folder]
    qualities, pairs = measure(folder, tp.train(*others, methods="vortex"))
    all_qualities += qualities
    all_pairs += pairs
    correlations.append(spearmanr([pair[:2] for pair in pairs]).statistic)
    print(f"{folder.name}: rank correlation {correlations[-1]:.2f}", flush=True)
print(f"Mean: {np.mean(correlations):.2f}")

lower, scores, missed = np.array(all_pairs).T
missed_strictly = scores < np.quantile(scores, STRICT_MISSES)
print("Prints discarded, lowest quality kept, pairs kept, missed by default, missed at the strict threshold")
for share in DISCARDED:
    least = np.quantile(all_qualities, share, method="lower")
    kept = lower >= least
    print(f"{share:.0%} {least} {kept.sum()} {missed[kept].sum():.0f} {missed_strictly[kept].mean():.1%}")
