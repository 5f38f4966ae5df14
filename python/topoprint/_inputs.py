"""Brings what users pass to the forms that the compiled module borrows."""

import os
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._errors import TopoprintError

FilePath: TypeAlias = str | os.PathLike[str]
Image: TypeAlias = FilePath | bytes | ArrayLike


def read_file(path: FilePath) -> bytes:
    try:
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size > _core.FILE_BYTES:
                limit = _core.FILE_BYTES >> 20
                raise TopoprintError(
                    "limit_exceeded", f"{path}: the file is larger than the limit of {limit} MiB"
                )
            return file.read()
    except OSError as error:
        raise TopoprintError("io", f"{path}: cannot open: {error.strerror}") from error


def read_text(path: FilePath | None) -> str | None:
    return None if path is None else read_file(path).decode(errors="replace")


def plain(given: Image) -> bytes | NDArray[Any]:
    """A file's content, or an array that lies row by row in this machine's byte order."""
    if isinstance(given, str | os.PathLike):
        return read_file(given)
    array = np.asarray(given)
    if array.dtype.kind not in "buif":
        raise TopoprintError("invalid_argument", f"an array must hold real numbers, not {array.dtype}")
    size = min(max(array.itemsize, 4), 8) if array.dtype.kind == "f" else array.itemsize
    return np.require(array, f"{array.dtype.kind}{size}", ["C_CONTIGUOUS", "ALIGNED"])


def pairs_by_dimension(given: Any) -> list[NDArray[np.float64]]:
    """One (n, 2) array for each dimension, from a list of them or from one alone."""
    is_list = not isinstance(given, np.ndarray) and any(np.ndim(entry) == 2 for entry in given)
    arrays = [np.ascontiguousarray(entry, np.float64) for entry in (given if is_list else [given])]
    if any(array.size > 0 and array.shape[1:] != (2,) for array in arrays):
        raise TopoprintError("invalid_argument", "pairs must be an (n, 2) array of births and deaths")
    return [array.reshape(-1, 2) for array in arrays]
