import os
import pickle
import signal
import threading
from xml.etree import ElementTree

import gudhi
import numpy as np
import pytest
import topoprint as tp

RING = np.array([[1, 1, 1, 1], [1, 1, 5, 1], [1, 1, 1, 1]])


def rows(pairs):
    return sorted(map(tuple, np.asarray(pairs).reshape(-1, 2).tolist()))


@pytest.mark.parametrize("shape", [(40,), (9, 13), (5, 6, 7)])
@pytest.mark.parametrize(("complex", "cells"), [("cubical", "top_dimensional_cells"), ("vertex", "vertices")])
def test_diagrams_equal_gudhis(shape, complex, cells):
    random = np.random.default_rng(1)
    for array in (random.random(shape), random.integers(0, 5, shape)):
        oracle = gudhi.CubicalComplex(**{cells: array})
        oracle.compute_persistence()
        pairs = tp.diagram(array, complex=complex)
        assert len(pairs) == len(shape)
        for k, bars in enumerate(pairs):
            assert rows(bars) == rows(oracle.persistence_intervals_in_dimension(k))
            assert np.array_equal(array[tuple(pairs.birth_indices(k).T)], bars[:, 0])
            finite = np.isfinite(bars[:, 1])
            assert np.array_equal(array[tuple(pairs.death_indices(k)[finite].T)], bars[finite, 1])


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", ">i2", "i4", "u8", "i8", "f2", "f4", ">f8", "g"])
def test_any_type_order_and_stride(dtype):
    ring = RING.astype(dtype)
    for array in (
        ring,
        np.asfortranarray(ring),
        np.repeat(ring, 2, axis=1)[:, ::2],
        ring.tolist(),
        tp.encode_tiff(ring),
    ):
        pairs = tp.diagram(array)
        assert pairs[1].tolist() == [[1, 5]]
        assert pairs.death_indices(1).tolist() == [[1, 2]]


def test_masks_and_booleans():
    assert tp.diagram(RING, mask=RING < 5)[1].tolist() == [[1, np.inf]]
    assert tp.diagram(RING > 1)[1].tolist() == [[0, 1]]
    assert tp.distance_transform([[1e-60, 0]]).tolist() == [[0, 1]]


@pytest.mark.parametrize(
    ("code", "given"),
    [
        ("invalid_argument", np.array([1, np.nan])),
        ("invalid_argument", np.zeros((2, 2, 2, 2))),
        ("invalid_argument", np.zeros((0, 3))),
        ("invalid_argument", np.zeros(3, complex)),
        ("invalid_argument", {}),
        ("invalid_argument", [[1, 2], [3]]),
        ("invalid_argument", np.ma.masked_equal(RING, 5)),
        ("unsupported_format", b"%PDF-1.7"),
        ("io", "absent.png"),
    ],
)
def test_errors_have_codes_and_pickle(code, given):
    with pytest.raises(tp.TopoprintError) as caught:
        tp.diagram(given)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.code, str(copy)) == (code, str(caught.value))


def test_a_diagram_pickles_and_draws_itself():
    pairs = tp.diagram(RING, superlevel=True)
    assert pickle.loads(pickle.dumps(pairs)) == pairs
    assert "<svg" in pairs._repr_svg_()
    assert "a & <b>" in ElementTree.fromstring(tp.draw(pairs, "barcode", title="a & <b>")).itertext()


def test_a_region_follows_how_its_diagram_was_made():
    corners = np.array([[0, 9, 9], [9, 1, 9], [9, 9, 2]])
    apart = pickle.loads(pickle.dumps(tp.diagram(corners, complex="vertex")))
    assert tp.pair_region(corners, apart, 0, 0).sum() == 1

    dots = np.array([[0, 9, 9, 9, 0, 0]])
    distances = tp.diagram(dots, filtration="ridge")
    assert tp.pair_region(dots, distances, 0, 0).tolist() == [[0, 0, 0, 1, 1, 1]]

    mask = np.array([[1, 1, 0, 1, 1, 1]])
    masked = tp.diagram(dots, mask=mask)
    assert tp.pair_region(dots, masked, 0, 1, mask=mask).tolist() == [[1, 1, 0, 0, 0, 0]]
    with pytest.raises(tp.TopoprintError, match="give the mask"):
        tp.pair_region(dots, masked, 0, 1)


def test_pairs_have_at_most_three_dimensions():
    with pytest.raises(tp.TopoprintError, match="at most three"):
        tp.draw([np.array([[0, 1]])] * 4)


def test_a_batch_equals_its_members():
    images = np.random.default_rng(2).random((20, 6, 6))
    assert tp.diagrams(images) == [tp.diagram(image) for image in images]


def test_vectors_and_distances():
    pairs = tp.diagram(RING)
    assert tp.betti_curve(pairs[1], 0, 6, 3).tolist() == [0, 1, 0]
    assert tp.euler_curve(pairs, 0, 6, 3).tolist() == [0, 0, 1]
    assert tp.landscape(pairs[1], 0, 6, 3, depth=1).tolist() == [[0, 2, 0]]
    assert tp.persistence_image(pairs[1], bins=4).shape == (4, 4)
    assert tp.entropy([[0, 1], [2, 3]]) == pytest.approx([np.log(2)])
    a, b = (tp.diagram(np.random.default_rng(seed).random((12, 12)))[1] for seed in (1, 2))
    assert tp.distance(a, b) == pytest.approx(gudhi.bottleneck_distance(a, b))
    assert tp.distance(pairs[1], []) == 2
    found = tp.matching(a, b, "wasserstein")
    assert found["lengths"].sum() == pytest.approx(tp.distance(a, b, "wasserstein"))


def test_a_bare_array_is_of_the_dimension_that_is_asked_for():
    pairs = tp.diagram(RING)
    assert tp.distance(pairs[1], [[1, 4]], dimension=1) == tp.distance(pairs, [[1, 4]], dimension=1) == 1
    assert tp.draw(pairs[1], dimension=1) == tp.draw(list(pairs), dimension=1)
    with pytest.raises(tp.TopoprintError, match="give dimension"):
        tp.distance(pairs, pairs[1])
    with pytest.raises(tp.TopoprintError, match="births and deaths"):
        tp.distance([(1, (1.0, 5.0))], pairs[1])


def test_rips_equals_gudhis():
    points = np.random.default_rng(3).random((15, 2))
    oracle = gudhi.RipsComplex(points=points).create_simplex_tree(2)
    oracle.compute_persistence()
    for given in (points, points.tolist(), points.astype(">f8")):
        for k, bars in enumerate(tp.rips_persistence(given)):
            assert np.allclose(rows(bars), rows(oracle.persistence_intervals_in_dimension(k)))


def test_sinkhorn_meets_its_marginals():
    costs = [[0, 50, 200], [50, 0, 50], [200, 50, 0]]
    assert tp.sinkhorn(costs, [0.6, 0.2, 0.2], np.array([0.2, 0.2, 0.6]))["cost"] == pytest.approx(
        60, rel=1e-3
    )


def test_ctrl_c_stops_a_batch():
    # A shell's background jobs start with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    endless = [np.random.default_rng(4).random((1000, 1000))] * 100_000
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        tp.diagrams(endless, min_persistence=1)
