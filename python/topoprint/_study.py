"""Benchmarks and training."""

import json
import warnings
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from . import _core
from ._core import Model, Template
from ._errors import TopoprintError
from ._folders import LabelledFolder
from ._inputs import FilePath, read_file, read_text
from ._matching import load_model

# The checksum of the pixels, the template's bytes if there is one, and each extractor's failure.
_Sample: TypeAlias = tuple[int, bytes | None, list[tuple[str, str]]]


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


@dataclass(frozen=True)
class _Job:
    images: LabelledFolder
    methods: tuple[str, ...]
    protocol: str
    folds: str | None
    complex: str | None
    dpi: float | None
    seed: int
    model: str | None


@lru_cache(maxsize=1)
def _planned(job: _Job) -> _core.Job:
    return _core.Job(
        job.images.reading(), job.methods, job.protocol, job.folds, job.complex, job.dpi, job.seed, job.model
    )


@lru_cache(maxsize=1024)  # A worker meets each template in many blocks, and preparing one costs milliseconds.
def _parsed(content: bytes | None) -> Template | None:
    return None if content is None else Template.from_bytes(content)


def _extract(job: _Job, content: bytes | TopoprintError) -> _Sample:
    if isinstance(content, TopoprintError):
        return 0, None, [("", content.message)]
    checksum, found, failures = _planned(job).extract(content)
    return checksum, None if found is None else found.to_bytes(), failures


def _score(job: _Job, block: int, templates: list[bytes | None]) -> list[float]:
    return _planned(job).score(block, [_parsed(content) for content in templates])


def _content_of(path: str) -> bytes | TopoprintError:
    try:
        return read_file(path)
    except TopoprintError as error:
        return error


def _run_on(executor: Executor, job: _Job, threads: int) -> dict[str, Any]:
    """Workers get the images' bytes, so they need not see the folder."""
    plan = _planned(job)
    extractions = [executor.submit(_extract, job, _content_of(path)) for path in job.images.paths()]
    samples = [extraction.result() for extraction in extractions]
    blocks = [
        executor.submit(_score, job, block, [samples[file][1] for file in plan.files_in(block)])
        for block in range(plan.block_count)
    ]
    parsed = [
        (checksum, None if content is None else Template.from_bytes(content), failures)
        for checksum, content, failures in samples
    ]
    return plan.summarise(parsed, [block.result() for block in blocks], job.images.title, threads)


def _named(methods: str | Iterable[str]) -> list[str]:
    return methods.split(",") if isinstance(methods, str) else list(methods)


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
    images = LabelledFolder.read(folder, pattern, labels, identities)
    paths = images.paths()
    chosen = _core.default_methods(len(paths), paths.__getitem__) if methods is None else _named(methods)
    loaded = load_model(model)
    job = _Job(
        images,
        tuple(chosen),
        protocol,
        read_text(folds),
        complex,
        dpi,
        seed,
        None if loaded is None else loaded.to_json(),
    )
    if executor is not None:
        return Report(**_run_on(executor, job, threads))
    return Report(**_planned(job).run(paths.__getitem__, images.title, threads))


def _dataset(folder: FilePath, pattern: str | None, identities: str | None) -> tuple[str, _core.Reading, Any]:
    images = LabelledFolder.read(folder, pattern, None, identities)
    return images.title, images.reading(), images.paths().__getitem__


def train(
    *folders: FilePath,
    methods: str | Iterable[str] = "all",
    pattern: str | None = None,
    identities: str | None = None,
    dpi: float | None = None,
    model: Model | None = None,
    threads: int = 0,
) -> Model:
    """Fits the methods on one folder for each sensor. A given model keeps its other methods."""
    sets = [_dataset(folder, pattern, identities) for folder in folders]
    fitted, left_out = _core.train(model, sets, _named(methods), dpi, threads)
    for line in left_out:
        warnings.warn(f"left out {line}", stacklevel=2)
    return fitted


def iris_benchmark(
    folder: FilePath,
    *,
    classifier: Literal["logistic", "knn", "svm", "cnn", "euler"] = "logistic",
    grid: str = "6x54",
    runs: int = 100,
    pattern: str | None = None,
    identities: str | None = None,
    seed: int = 1,
    threads: int = 0,
) -> Report:
    """As `topoprint iris benchmark`."""
    return Report(
        **_core.iris_benchmark(_dataset(folder, pattern, identities), classifier, grid, runs, seed, threads)
    )
