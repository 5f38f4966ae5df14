"""Benchmarks and training."""

import json
import warnings
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._core import Model, Template
from ._errors import TopoprintError
from ._inputs import FilePath, open_folder
from ._matching import load_model

# The checksum of the pixels, the template's bytes if there is one, and each extractor's failure.
_Sample: TypeAlias = tuple[int, bytes | None, list[tuple[str, str]]]
# All that a worker is told: the methods, the complex, the dpi and the model's JSON.
_Settings: TypeAlias = tuple[tuple[str, ...], str | None, float | None, str | None]


@dataclass(slots=True)
class Report:
    """`files` holds what the tool's --out writes, and `summary` what its --json prints."""

    text: str
    warnings: list[str]
    files: dict[str, bytes] = field(repr=False)

    @property
    def summary(self) -> dict[str, Any]:
        return dict(json.loads(self.files["summary.json"]))

    def __str__(self) -> str:
        return self.text


_worker = lru_cache(maxsize=1)(_core.Worker)


@lru_cache(maxsize=1024)  # A worker meets each template in many blocks, and preparing one costs milliseconds.
def _parsed(content: bytes | None) -> Template | None:
    return None if content is None else Template.from_bytes(content)


def _extract(settings: _Settings, content: bytes | TopoprintError) -> _Sample:
    if isinstance(content, TopoprintError):
        return 0, None, [("", content.message)]
    checksum, found, failures = _worker(*settings).extract(content)
    return checksum, None if found is None else found.to_bytes(), failures


def _measure(
    settings: _Settings, templates: dict[int, bytes | None], pairs: list[tuple[int, int]]
) -> NDArray[np.float32]:
    place = {file: index for index, file in enumerate(templates)}
    parsed = [_parsed(content) for content in templates.values()]
    measured = _worker(*settings).measure(parsed, [(place[a], place[b]) for a, b in pairs])
    return np.array(measured, np.float32)


def _content_of(path: str) -> bytes | TopoprintError:
    try:
        return _core.read_file(path)
    except TopoprintError as error:
        return error


def _run_on(
    executor: Executor, job: _core.Job, paths: list[str], settings: _Settings, threads: int
) -> Report:
    """Workers get the images' bytes, so they need not see the folder."""
    extractions = [executor.submit(_extract, settings, _content_of(path)) for path in paths]
    samples = [extraction.result() for extraction in extractions]
    blocks = [
        executor.submit(
            _measure, settings, {file: samples[file][1] for pair in pairs for file in pair}, pairs
        )
        for pairs in map(job.pairs_in, range(job.block_count))
    ]
    parsed = [
        (checksum, None if content is None else Template.from_bytes(content), failures)
        for checksum, content, failures in samples
    ]
    measured: list[Any] = [block.result() for block in blocks]
    return Report(**job.summarise(parsed, measured, threads))


def _named(methods: str | Iterable[str] | None) -> list[str]:
    return methods.split(",") if methods and isinstance(methods, str) else list(methods or ())


def benchmark(
    folder: FilePath,
    *,
    methods: str | Iterable[str] | None = None,
    protocol: Literal["folds", "fvc", "all-pairs"] = "folds",
    pattern: str | None = None,
    labels: FilePath | None = None,
    identities: str | None = None,
    folds: FilePath | None = None,
    complex: str | None = None,
    dpi: float | None = None,
    seed: int = 1,
    model: Model | FilePath | None = None,
    executor: Executor | None = None,
    threads: int = 0,
) -> Report:
    """As `topoprint benchmark`. With an executor, it extracts and compares there."""
    images, loaded = open_folder(folder, pattern, labels, identities), load_model(model)
    job = _core.Job(images, _named(methods), protocol, folds, complex, dpi, seed, loaded)
    if executor is None:
        return Report(**job.run(threads))
    settings = (tuple(job.methods), complex, dpi, None if loaded is None else loaded.to_json())
    return _run_on(executor, job, [path for _, path in images.identities_and_paths], settings, threads)


def train(
    *folders: FilePath,
    methods: str | Iterable[str] | None = None,
    pattern: str | None = None,
    labels: FilePath | None = None,
    identities: str | None = None,
    dpi: float | None = None,
    model: Model | FilePath | None = None,
    threads: int = 0,
) -> Model:
    """As `topoprint train`, on one folder for each sensor. A given model keeps its other methods."""
    sets = [open_folder(folder, pattern, labels, identities) for folder in folders]
    fitted, left_out = _core.train(load_model(model), sets, _named(methods), dpi, threads)
    for line in left_out:
        warnings.warn(line, stacklevel=2)
    return fitted


def iris_benchmark(
    folder: FilePath,
    *,
    classifier: Literal["logistic", "knn", "svm", "cnn", "euler"] = "logistic",
    grid: str = "6x54",
    runs: int | None = None,
    pattern: str | None = None,
    labels: FilePath | None = None,
    identities: str | None = None,
    seed: int = 1,
    threads: int = 0,
) -> Report:
    """As `topoprint iris benchmark`."""
    images = open_folder(folder, pattern, labels, identities)
    return Report(**_core.iris_benchmark(images, classifier, grid, runs, seed, threads))
