"""Templates by subject, in memory or on disk."""

import os
import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _core
from ._core import Template
from ._errors import TopoprintError
from ._inputs import FilePath, open_folder
from ._matching import Input, Matcher, Verdict


@dataclass(slots=True)
class Candidate:
    """A subject's best entry. The verdict's rate allows for all that was searched."""

    subject: str
    index: int
    file: str | None
    verdict: Verdict


@dataclass(slots=True)
class Enrolment:
    added: int
    already_there: int
    failures: dict[str, str]


class _Searchable:
    _gallery: _core.Gallery | _core.GalleryFile

    def __init__(self, matcher: Matcher | None) -> None:
        self.matcher = matcher or Matcher()
        self._lock = threading.Lock()  # The compiled calls run with the interpreter's own lock free.

    def search(
        self,
        probe: Input,
        *,
        top: int = _core.TOP,
        fmr: float | None = None,
        exhaustive: bool = False,
        threads: int = 0,
    ) -> list[Candidate]:
        """The best subjects, best first. `fmr` is for the whole search."""
        sought = self.matcher.extract(probe)
        with self._lock:
            found = self._gallery.search(sought, _core.SearchOptions(top, fmr, exhaustive), threads)
        return [Candidate(**{**one, "verdict": Verdict(*one["verdict"])}) for one in found]


class Gallery(_Searchable):
    """In memory. A subject may have several impressions."""

    _gallery: _core.Gallery

    def __init__(
        self, entries: Mapping[str, Input] | Iterable[tuple[str, Input]] = (), matcher: Matcher | None = None
    ) -> None:
        super().__init__(matcher)
        self._gallery = _core.Gallery(self.matcher._core)
        for subject, impression in entries.items() if isinstance(entries, Mapping) else entries:
            self.add(subject, impression)

    def __reduce__(self) -> tuple[type["Gallery"], tuple[Any, ...]]:
        return Gallery, (self.entries(), self.matcher)

    def __len__(self) -> int:
        return self._gallery.size()

    def entries(self) -> list[tuple[str, Template]]:
        with self._lock:
            return self._gallery.entries()

    def add(self, subject: str, impression: Input) -> None:
        found = self.matcher.extract(impression)
        with self._lock:
            self._gallery.add(os.fsencode(subject), found)

    def remove(self, subject: str) -> int:
        """Removes all the subject's entries, and returns their number."""
        with self._lock:
            return self._gallery.remove(os.fsencode(subject))


class GalleryFile(_Searchable):
    """The file that `topoprint enrol` makes. It pickles as its path."""

    _gallery: _core.GalleryFile

    def __init__(self, path: FilePath, create: bool = False, matcher: Matcher | None = None) -> None:
        super().__init__(matcher)
        self.path = Path(path).absolute()
        self._gallery = _core.GalleryFile(self.path, self.matcher._core, create)

    def __reduce__(self) -> tuple[type["GalleryFile"], tuple[Any, ...]]:
        return GalleryFile, (self.path, False, self.matcher)

    def __len__(self) -> int:
        with self._lock:
            return self._gallery.size()

    def subjects(self) -> dict[str, list[str]]:
        """The files that each subject was enrolled from."""
        with self._lock:
            return self._gallery.subjects()

    def add(self, subject: str, impression: Input, *, unique: bool = False) -> bool:
        """False if it was already there. With `unique`, it refuses one that matches another subject."""
        file = os.fspath(impression) if isinstance(impression, str | os.PathLike) else ""
        done = self._enrol([(subject, file)], [self.matcher.extract(impression)], unique, 0)
        for cause in done.failures.values():
            raise TopoprintError("invalid_argument", cause)
        return done.added > 0

    def enrol(
        self,
        folder: FilePath,
        *,
        pattern: str | None = None,
        labels: FilePath | None = None,
        unique: bool = False,
        threads: int = 0,
    ) -> Enrolment:
        """Adds a folder's images on all cores, under the identities in their names."""
        names = open_folder(folder, pattern, labels, needs_pairs=False).identities_and_paths
        return self._enrol(names, [path for _, path in names], unique, threads)

    def _enrol(
        self, names: Iterable[tuple[str, str]], images: Iterable[Input], unique: bool, threads: int
    ) -> Enrolment:
        encoded = [(os.fsencode(subject), os.fsencode(file)) for subject, file in names]
        search = _core.SearchOptions(_core.TOP, None, False) if unique else None
        with self._lock:
            return Enrolment(**self._gallery.enrol(encoded, images, search, threads))

    def remove(self, subject: str) -> int:
        """Leaves none of the subject's bytes in the file, and returns the number of their entries."""
        with self._lock:
            return self._gallery.remove(os.fsencode(subject))
