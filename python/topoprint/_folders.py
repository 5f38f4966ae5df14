import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from . import _core
from ._errors import TopoprintError
from ._inputs import FilePath, read_text


def _images_in(folder: FilePath) -> list[str]:
    """The images at any depth, as relative paths. Hidden files and strays are left out."""
    if not os.path.isdir(folder):
        raise TopoprintError("io", f"{folder}: not a folder")
    names = []
    for path in sorted(Path(folder).rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and not _core.is_stray(os.fsencode(name), _head_of(path)):
            names.append(name)
    return names


def _head_of(path: Path) -> bytes:
    """A file that cannot be opened has no head, so its name alone decides."""
    try:
        with path.open("rb") as file:
            return file.read(_core.HEAD_BYTES)
    except OSError:
        return b""


@dataclass(frozen=True)
class LabelledFolder:
    """A folder's images and how to tell whose they are, in values that can be sent to a worker."""

    folder: str
    names: tuple[str, ...]
    pattern: str | None
    labels: str | None
    identities: str | None
    needs_pairs: bool

    @classmethod
    def read(
        cls,
        folder: FilePath,
        pattern: str | None,
        labels: FilePath | None,
        identities: str | None = None,
        needs_pairs: bool = True,
    ) -> Self:
        return cls(
            os.fspath(folder), tuple(_images_in(folder)), pattern, read_text(labels), identities, needs_pairs
        )

    @property
    def title(self) -> str:
        return os.fsencode(os.path.basename(os.path.realpath(self.folder))).decode(errors="replace")

    def reading(self) -> _core.Reading:
        names = [os.fsencode(name) for name in self.names]
        return _core.Reading(names, self.pattern, self.labels, self.identities, self.needs_pairs)

    def paths(self) -> list[str]:
        """Of the files that the reading keeps, in its order."""
        return [os.path.join(self.folder, self.names[source]) for source in self.reading().sources]
