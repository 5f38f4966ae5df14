"""Vectors of diagrams, and distances between them."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core

# A whole diagram, the (n, 2) array of one dimension, or a list of those by dimension.
Pairs: TypeAlias = _core.Diagram | ArrayLike | Sequence[ArrayLike]
Vector: TypeAlias = NDArray[np.float32]
Metric: TypeAlias = Literal["bottleneck", "wasserstein", "sliced"]


def _vector(
    pairs: Pairs, low: float | None, high: float | None, samples: int, options: _core.VectorOptions
) -> Vector:
    if low is None or high is None:
        low, high = _core.covering_range([pairs], low, high)
    return _core.vectors([pairs], _core.Levels(low, high, samples), options, 1).reshape(-1)


def betti_curve(
    pairs: Pairs, low: float | None = None, high: float | None = None, samples: int = _core.SAMPLES
) -> Vector:
    """How many pairs are alive at each level. Of several dimensions, each one's curve in turn."""
    return _vector(pairs, low, high, samples, _core.VectorOptions("betti"))


def euler_curve(
    pairs: Pairs, low: float | None = None, high: float | None = None, samples: int = _core.SAMPLES
) -> Vector:
    """Components minus loops plus voids at each level."""
    return _vector(pairs, low, high, samples, _core.VectorOptions("euler"))


def landscape(
    pairs: Pairs,
    low: float | None = None,
    high: float | None = None,
    samples: int = _core.SAMPLES,
    *,
    depth: int = _core.DEPTH,
) -> Vector:
    """Row k is the (k + 1)-th highest tent over the pairs."""
    return _vector(pairs, low, high, samples, _core.VectorOptions("landscape", depth=depth)).reshape(
        -1, samples
    )


def silhouette(
    pairs: Pairs,
    low: float | None = None,
    high: float | None = None,
    samples: int = _core.SAMPLES,
    *,
    power: float = 1,
) -> Vector:
    """The mean of the tents, each weighted by its persistence to this power."""
    return _vector(pairs, low, high, samples, _core.VectorOptions("silhouette", power=power))


def persistence_image(
    pairs: Pairs,
    low: float | None = None,
    high: float | None = None,
    *,
    bins: int = _core.BINS,
    sigma: float | None = None,
) -> Vector:
    """Birth runs along each row, and persistence down the rows. The default sigma is half a bin."""
    options = _core.VectorOptions("image", bins=bins, sigma=sigma)
    return _vector(pairs, low, high, _core.SAMPLES, options).reshape(-1, bins)


def entropy(pairs: Pairs) -> Vector:
    """The persistence entropy of each dimension."""
    return _vector(pairs, 0, 1, _core.SAMPLES, _core.VectorOptions("entropy"))


def distance_matrix(
    diagrams: Iterable[Pairs],
    metric: Metric = "bottleneck",
    *,
    dimension: int | None = None,
    threads: int = 0,
    **options: Any,
) -> NDArray[np.float64]:
    """Between all of these, on all cores. The options are ground, order, relative_error and directions."""
    return _core.distances(diagrams, dimension, _core.DistanceOptions(metric, **options), threads)


def distance(a: Pairs, b: Pairs, metric: Metric = "bottleneck", **options: Any) -> float:
    """Between two diagrams, with the options of `distance_matrix`."""
    return float(distance_matrix([a, b], metric, **options)[0, 1])


def matching(a: ArrayLike, b: ArrayLike, metric: Metric = "bottleneck", **options: Any) -> dict[str, Any]:
    """The `distance`, its `steps` as rows of indices with -1 for the diagonal, and their `lengths`."""
    return _core.matching(a, b, _core.DistanceOptions(metric, **options))
