"""The Python side of operations.cpp. Each operation gives a function, and the arguments of each call."""

import functools
import itertools

import numpy as np
import topoprint as tp

PRINTS_PER_FINGER = 8
PROBES = 8


def each(function, prepare=lambda grid: grid):
    return lambda grids: (function, [(prepare(grid),) for grid in grids])


def pairs_within(items, group):
    return [pair for at in range(0, len(items), group) for pair in itertools.combinations(items[at : at + group], 2)]


def bars_of(rows):
    return np.ascontiguousarray(rows.T, np.float64)


def distance(metric, **options):
    function = functools.partial(tp.distance, metric=metric, threads=1, **options)
    return lambda diagrams: (function, pairs_within(list(map(bars_of, diagrams)), 2))


def verify_pairs(method, group=None):
    def route(images):
        matcher = tp.Matcher(method)
        templates = list(map(matcher.extract, images))
        return lambda a, b: matcher.verify(a, b).score, pairs_within(templates, group or len(images))

    return route


def extract(method=None):
    return each(lambda image, matcher=tp.Matcher(method): len(matcher.extract(image).captures))


def search(prints):
    templates = list(map(tp.extract, prints))
    gallery = tp.Gallery((str(index), entry) for index, entry in enumerate(templates[PROBES:]))
    return lambda probe: gallery.search(probe, threads=1)[0].index, [(probe,) for probe in templates[:PROBES]]


def count_pairs(array):
    """The arrays are made too, as GUDHI makes its own."""
    return sum(map(len, tp.diagram(array, threads=1)))


OPERATIONS = {
    "persistence": each(count_pairs),
    "volume-persistence": each(count_pairs),
    "distance-transform": each(lambda mask: float(tp.distance_transform(mask)[-1, -1])),
    "bottleneck": distance("bottleneck"),
    "wasserstein-1": distance("wasserstein"),
    "wasserstein-2": distance("wasserstein", order=2),
    "wasserstein-near": distance("wasserstein", relative_error=0.01),
    "sliced": distance("sliced"),
    "silhouette": each(lambda bars: float(tp.silhouette(bars, 0, 255, 100)[50]), bars_of),
    "entropy": each(lambda bars: float(tp.entropy(bars)[0]), bars_of),
    "betti-curve": each(lambda bars: float(tp.betti_curve(bars, 0, 255, 100)[50]), bars_of),
    "landscape": each(lambda bars: float(tp.landscape(bars, 0, 255, 100, depth=5)[0, 50]), bars_of),
    "persistence-image": each(lambda bars: float(tp.persistence_image(bars, 0, 255, sigma=12)[0, 10]), bars_of),
    "rips": each(lambda points: sum(map(len, tp.rips_persistence(points))), np.float64),
    "decode": each(lambda file: tp.decode(file).size, np.ndarray.tobytes),
    "enhance": each(lambda image: tp.enhance(image).size),
    "paper-features": extract("fusion"),
    "lpot": verify_pairs("lpot"),
    "extract": extract(),
    "verify": verify_pairs(None),
    "vortex-extract": extract("vortex"),
    "vortex-compare": verify_pairs("vortex"),
    "vortex-genuine": verify_pairs("vortex", PRINTS_PER_FINGER),
    "vortex-search": search,
    "iris-features": each(lambda strip: float(tp.iris_features(strip)["vector"][0])),
}
