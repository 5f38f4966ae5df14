"""Markdown tables of times."""

import math
from dataclasses import dataclass
from typing import Callable

import numpy as np
from PIL import Image

import inputs
from operations import OPERATIONS
from programs import BENCH, SCRATCH, output_of, time_cli, time_js, time_native, time_peer, time_peer_within

PAIR_BYTES = 24
LAST_COLUMNS = ("CLI", "Bytes a pixel", "Bytes a voxel")


def figure(value):
    """To three significant digits."""
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value)))}f}"


def duration(seconds):
    unit, scale = next((pair for pair in (("s", 1), ("ms", 1e-3)) if seconds >= pair[1]), ("µs", 1e-6))
    return f"{figure(seconds / scale)} {unit}"


def times(ratio):
    return f"{ratio:.1f}x" if ratio < 10 else f"{ratio:.0f}x"


def markdown(rows):
    """Each row maps column titles to cells. Columns come as they first appear, but for `LAST_COLUMNS`."""
    used = dict.fromkeys(title for row in rows for title in row)
    titles = [title for title in used if title not in LAST_COLUMNS] + [title for title in LAST_COLUMNS if title in used]
    lines = [titles, ["---"] * len(titles), *([row.get(title, "–") for title in titles] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


@dataclass
class Peer:
    name: str
    routes: Callable  # From the inputs, as in peers.py.
    from_features: bool = False  # It starts from our features of the inputs.
    tolerance: float = 1e-6  # On the mean result, relative.
    limit: int | None = None  # It is stopped after this many seconds.


def check_agreement(label, side, theirs, ours, tolerance):
    if not math.isclose(theirs.result, ours.result, rel_tol=tolerance):
        raise SystemExit(f"{label}: {side} gives a mean result of {theirs.result}, and C++ {ours.result}")


def image_files(grids):
    paths = [SCRATCH / f"input-{index}.{'npy' if grid.ndim == 3 else 'tif'}" for index, grid in enumerate(grids)]
    for grid, path in zip(grids, paths):
        if grid.ndim == 3:
            np.save(path, grid)
        else:
            Image.fromarray(grid).save(path)
    return paths


def measure(label, operation, grids, peer=None, cli=None, js="same result"):
    """One row. `cli` makes a command from the files of the first two inputs.

    `js` is None if that package lacks the operation, and "other result" if the packages return another number than C++.
    """
    pack = inputs.write_pack(grids)
    native = time_native(operation, pack)
    row = {"Input": label, "C++": duration(native.seconds)}
    if peer:
        if peer.from_features:
            output_of(BENCH, operation, pack, SCRATCH / "features.pack")
        routes = peer.routes(inputs.read_float_pack(SCRATCH / "features.pack") if peer.from_features else grids)
        other = time_peer_within(routes, peer.limit) if peer.limit else time_peer(routes)
        if other:
            check_agreement(label, peer.name, other, native, peer.tolerance)
        over, seconds = ("", other.seconds) if other else ("> ", peer.limit)
        row |= {peer.name: over + duration(seconds), "Peer / C++": over + times(seconds / native.seconds)}
    if operation in OPERATIONS:
        python = time_peer([OPERATIONS[operation](grids)])
        if js == "same result":
            check_agreement(label, "Python", python, native, 1e-5)
        row["Python"] = duration(python.seconds)
        if peer and operation == "persistence":
            row["Peer / Python"] = times(seconds / python.seconds)
    if js:
        wasm = time_js(operation, pack)
        if js == "same result":
            check_agreement(label, "JS", wasm, native, 1e-5)
        row |= {"JS": duration(wasm.seconds), "JS / C++": times(wasm.seconds / native.seconds)}
    if cli:
        row["CLI"] = duration(time_cli(*cli(*image_files((grids * 2)[:2]))).cpu)
    if cell := {"persistence": "pixel", "volume-persistence": "voxel"}.get(operation):
        row[f"Bytes a {cell}"] = f"{(native.heap - PAIR_BYTES * native.result) / grids[0].size:.1f}"
    return row
