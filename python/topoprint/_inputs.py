"""Brings what users pass to the forms that the compiled module borrows."""

import os
import warnings
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._errors import TopoprintError

FilePath: TypeAlias = str | os.PathLike[str]
Image: TypeAlias = FilePath | bytes | ArrayLike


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


def plain(given: ArrayLike) -> NDArray[Any]:
    """An array that lies row by row in this machine's byte order."""
    if np.ma.is_masked(given):
        raise TopoprintError(
            "invalid_argument", "a masked array hides values; give array.data, and mask=~array.mask"
        )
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
