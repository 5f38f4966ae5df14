"""Fingers and eyes: templates, verdicts and quality."""

import html
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from . import _core
from ._core import Model, Template
from ._errors import TopoprintError
from ._inputs import FilePath, Image

Input: TypeAlias = Image | Template


@dataclass(slots=True)
class Verdict:
    """True if it is a match. Rates are fractions. docs/cli.md explains each field."""

    method: str
    decision: Literal["match", "different", "inconclusive"]
    match: bool
    reason: str
    score: float
    fmr: float
    at_floor: bool
    accepted_fmr: float
    simulated: bool
    tries: int
    capture_a: int
    capture_b: int
    check_resolution: bool
    _compared: tuple["Matcher", Template, Template] | None = field(default=None, repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.match

    def _explain(self) -> dict[str, Any]:
        if self._compared is None:
            return {"text": repr(self)}
        matcher, a, b = self._compared
        return matcher._core.explain(a, b)

    def details(self) -> dict[str, Any]:
        """The pose, the paired vortices and the evidence, of a `verify` under vortex; otherwise nothing."""
        return dict(json.loads(self._explain().get("json", "{}")))

    def _repr_html_(self) -> str:
        shown = self._explain()
        return str(shown.get("svg") or f"<pre>{html.escape(shown['text'])}</pre>")


@dataclass(slots=True)
class Quality:
    kind: Literal["scan", "photo", "eye", "strip"]
    quality: int
    advice: str


def load_model(model: Model | FilePath | None) -> Model | None:
    return model if model is None or isinstance(model, Model) else Model.read(model)


class Matcher:
    """Tells whether two images show one finger, or one eye. By default the method follows from the images."""

    def __init__(
        self,
        method: str | None = None,
        fmr: float | None = None,
        dpi: float | None = None,
        model: Model | FilePath | None = None,
    ) -> None:
        self._arguments = (method, fmr, dpi, load_model(model))
        self._core = _core.Matcher(*self._arguments)

    def __reduce__(self) -> tuple[type["Matcher"], tuple[Any, ...]]:
        return Matcher, self._arguments

    def extract(self, image: Input) -> Template:
        return self._core.extract(image)

    def extract_each(self, images: Iterable[Input], *, threads: int = 0) -> list[Template | TopoprintError]:
        """On all cores. An image that is refused gives its error in place of a template."""
        results: list[Any] = self._core.extract_each(images, threads)
        return [found if isinstance(found, Template) else TopoprintError(*found) for found in results]

    def verify(self, a: Input, b: Input) -> Verdict:
        first, second = self.extract(a), self.extract(b)
        verdict = Verdict(*self._core.verify(first, second))
        verdict._compared = (self, first, second)
        return verdict

    def quality(self, image: Input) -> Quality:
        return Quality(**self._core.quality(self.extract(image)))


def extract(
    image: Input,
    *,
    method: str | None = None,
    dpi: float | None = None,
    model: Model | FilePath | None = None,
) -> Template:
    """What is measured of a finger or an eye, to be stored or compared many times."""
    return Matcher(method, None, dpi, model).extract(image)


def verify(
    a: Input,
    b: Input,
    *,
    method: str | None = None,
    fmr: float | None = None,
    dpi: float | None = None,
    model: Model | FilePath | None = None,
) -> Verdict:
    """Are these the same finger, or the same eye? Each is a path, a file's bytes, an array or a template."""
    return Matcher(method, fmr, dpi, model).verify(a, b)


def quality(image: Input, *, dpi: float | None = None, model: Model | FilePath | None = None) -> Quality:
    """From 0 to 100, with one piece of advice."""
    return Matcher(None, None, dpi, model).quality(image)
