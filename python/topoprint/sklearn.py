"""scikit-learn transformers: images to diagrams, and diagrams to vectors."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from . import _core
from ._errors import TopoprintError
from ._summaries import Pairs, Vector

__all__ = [
    "BettiCurve",
    "CubicalPersistence",
    "Entropy",
    "EulerCurve",
    "Landscape",
    "PersistenceImage",
    "Silhouette",
]


def _threads(n_jobs: int | None) -> int:
    return 1 if n_jobs is None else max(n_jobs, 0)


class CubicalPersistence(TransformerMixin, BaseEstimator):
    """One diagram for each image or volume. `shape` is that of each, if they come as flat rows."""

    def __init__(
        self,
        shape: tuple[int, ...] | None = None,
        *,
        complex: str = "cubical",
        superlevel: bool = False,
        min_persistence: float = 0,
        filtration: str = "gray",
        threshold: float | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.shape = shape
        self.complex = complex
        self.superlevel = superlevel
        self.min_persistence = min_persistence
        self.filtration = filtration
        self.threshold = threshold
        self.n_jobs = n_jobs

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def fit(self, X: object, y: object = None) -> Self:
        return self

    def transform(self, X: Iterable[Any]) -> list[_core.Diagram]:
        # Iterating over a data frame would give the names of its columns.
        images: Any = np.asarray(X) if hasattr(X, "__array__") or self.shape is not None else X
        if self.shape is not None:
            images = images.reshape(len(images), *self.shape)
        return _core.diagrams(
            images,
            complex=self.complex,
            superlevel=self.superlevel,
            min_persistence=self.min_persistence,
            filtration=self.filtration,
            threshold=self.threshold,
            threads=_threads(self.n_jobs),
        )


class _Vectoriser(TransformerMixin, BaseEstimator):
    """`fit` learns the range of the levels, as `low_` and `high_`, except at an end that is given."""

    def __init__(
        self,
        samples: int = _core.SAMPLES,
        *,
        low: float | None = None,
        high: float | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.samples = samples
        self.low = low
        self.high = high
        self.n_jobs = n_jobs

    def _options(self) -> _core.VectorOptions:
        raise NotImplementedError

    def _levels(self) -> _core.Levels:
        check_is_fitted(self)
        return _core.Levels(self.low_, self.high_, self.samples)

    def fit(self, X: Sequence[Pairs], y: object = None) -> Self:
        self.low_, self.high_ = _core.covering_range(X, self.low, self.high)
        self.dimensions_ = _core.dimensions_of(X[0])
        return self

    def transform(self, X: Sequence[Pairs]) -> Vector:
        levels = self._levels()
        if _core.dimensions_of(X[0]) != self.dimensions_:
            raise TopoprintError("invalid_argument", "the diagrams have other dimensions than those of fit")
        return _core.vectors(X, levels, self._options(), _threads(self.n_jobs))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        levels = self._levels()
        return np.array(_core.vector_names(self.dimensions_, levels, self._options()), dtype=object)


class BettiCurve(_Vectoriser):
    """The Betti curve of each dimension in turn."""

    def _options(self) -> _core.VectorOptions:
        return _core.VectorOptions("betti")


class EulerCurve(_Vectoriser):
    """Components minus loops plus voids at each level."""

    def _options(self) -> _core.VectorOptions:
        return _core.VectorOptions("euler")


class Entropy(_Vectoriser):
    """The persistence entropy of each dimension."""

    def __init__(self, *, n_jobs: int | None = None) -> None:
        super().__init__(n_jobs=n_jobs)

    def _options(self) -> _core.VectorOptions:
        return _core.VectorOptions("entropy")


class Landscape(_Vectoriser):
    """The `depth` highest tents of each dimension in turn."""

    def __init__(
        self,
        samples: int = _core.SAMPLES,
        depth: int = _core.DEPTH,
        *,
        low: float | None = None,
        high: float | None = None,
        n_jobs: int | None = None,
    ) -> None:
        super().__init__(samples, low=low, high=high, n_jobs=n_jobs)
        self.depth = depth

    def _options(self) -> _core.VectorOptions:
        return _core.VectorOptions("landscape", depth=self.depth)


class Silhouette(_Vectoriser):
    """The mean tent of each dimension in turn, with each pair weighted by its persistence to `power`."""

    def __init__(
        self,
        samples: int = _core.SAMPLES,
        power: float = 1,
        *,
        low: float | None = None,
        high: float | None = None,
        n_jobs: int | None = None,
    ) -> None:
        super().__init__(samples, low=low, high=high, n_jobs=n_jobs)
        self.power = power

    def _options(self) -> _core.VectorOptions:
        return _core.VectorOptions("silhouette", power=self.power)


class PersistenceImage(_Vectoriser):
    """The persistence image of each dimension in turn. The default `sigma` is half a bin."""

    def __init__(
        self,
        bins: int = _core.BINS,
        sigma: float | None = None,
        *,
        low: float | None = None,
        high: float | None = None,
        n_jobs: int | None = None,
    ) -> None:
        super().__init__(low=low, high=high, n_jobs=n_jobs)
        self.bins = bins
        self.sigma = sigma

    def _options(self) -> _core.VectorOptions:
        return _core.VectorOptions("image", bins=self.bins, sigma=self.sigma)
