"""Brings what users pass to the forms that the compiled module borrows."""

import os
import warnings
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._errors import TopoprintError

FilePath: TypeAlias = str | os.PathLike[str]
Image: TypeAlias = FilePath | bytes | bytearray | memoryview | ArrayLike


def open_folder(
    folder: FilePath,
    pattern: str | None,
    labels: FilePath | None,
    identities: str | None = None,
    needs_pairs: bool = True,
) -> _core.Folder:
    """Warns the caller's caller of each file that takes no part."""
    found = _core.Folder(folder, pattern, labels, identities, needs_pairs)
    for line in found.warnings:
        warnings.warn(line, stacklevel=3)
    return found


def _invalid(message: str) -> TopoprintError:
    return TopoprintError("invalid_argument", message)


def plain(given: ArrayLike) -> NDArray[Any]:
    """An array that lies row by row in this machine's byte order."""
    if np.ma.is_masked(given):
        raise _invalid("a masked array hides values; give array.data, and mask=~array.mask")
    if hasattr(given, "read"):
        raise _invalid("this is an open file; give its path, or the bytes from its read()")
    try:
        array = np.asarray(given)
    except ValueError as error:
        raise _invalid("the rows of an array must all be numbers, and of one length") from error
    if array.dtype.kind not in "buif":
        raise _invalid(f"an array must hold real numbers, not {array.dtype}")
    size = min(max(array.itemsize, 4), 8) if array.dtype.kind == "f" else array.itemsize
    return np.require(array, f"{array.dtype.kind}{size}", ["C_CONTIGUOUS", "ALIGNED"])


def table(given: ArrayLike, name: str) -> NDArray[np.float64]:
    array = plain(given)
    if array.ndim != 2:
        raise _invalid(f"{name} must be an array of two axes, not {array.ndim}")
    return array.astype(np.float64, copy=False)


def pairs_by_dimension(given: Any, dimension: int) -> list[NDArray[np.float64]]:
    """One (n, 2) array for each dimension, from a list of them or from that of `dimension` alone."""
    refusal = "pairs must be a Diagram, an (n, 2) array of births and deaths, or a list of those by dimension"
    try:
        is_list = not isinstance(given, np.ndarray) and any(np.ndim(entry) == 2 for entry in given)
        entries = given if is_list else [*[()] * dimension, given]
        arrays = [np.ascontiguousarray(entry, np.float64) for entry in entries]
    except (TypeError, ValueError) as error:
        raise _invalid(refusal) from error
    if any(array.size > 0 and array.shape[1:] != (2,) for array in arrays):
        raise _invalid(refusal)
    return [array.reshape(-1, 2) for array in arrays]
