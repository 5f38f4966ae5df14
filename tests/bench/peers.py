"""The other systems, each by its fastest route. Inputs are converted for them before the clock starts."""

import io
import itertools

import cv2
import gudhi
import gudhi.hera
import gudhi.wasserstein
import numpy as np
import ot
import sklearn
from gudhi.representations import SlicedWassersteinDistance
from gudhi.sklearn.cubical_persistence import _persistence_on_rectangle_from_top_cells
from PIL import Image
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

cv2.setNumThreads(1)

VERSIONS = (
    f"GUDHI {gudhi.__version__}, OpenCV {cv2.__version__}, POT {ot.__version__}, "
    f"NumPy {np.__version__} and scikit-learn {sklearn.__version__}"
)


def persistence(image):
    """What CubicalPersistence calls, without the scikit-learn layers around it."""
    return _persistence_on_rectangle_from_top_cells(image, 0)


def distance_transform(outside):
    return cv2.distanceTransform(outside, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)


def lpot(a, b):
    """Each print is a row an anchor, scaled so that costs are squared distances, and those rows' squared lengths."""
    (rows_a, lengths_a), (rows_b, lengths_b) = a, b
    costs = np.full((len(rows_a) + 1, len(rows_b) + 1), 0.4)
    costs[:-1, :-1] = lengths_a[:, None] + lengths_b - 2 * rows_a @ rows_b.T
    costs[-1, -1] = 0
    masses = np.append(np.full(len(rows_a), 0.8 / len(rows_a)), 0.2)
    plan = ot.sinkhorn(masses, masses, costs, 0.12, numItermax=60, stopThr=0, warn=False)
    return -(plan * costs).sum()


def iris_run(rows, impression):
    subjects, impressions = np.divmod(np.arange(len(rows)), 5)
    known = impressions != impression
    model = make_pipeline(MinMaxScaler(), PCA(0.99), LogisticRegression(C=10, max_iter=1000))
    return model.fit(rows[known], subjects[known]).score(rows[~known], subjects[~known])


# Each of the rest gives the routes to a result: a function, and the arguments of each call.


def persistence_routes(images):
    return [(lambda image: sum(map(len, persistence(image))), [(np.float64(image),) for image in images])]


def volume_routes(volumes):
    def count_pairs(volume):
        cubes = gudhi.CubicalComplex(top_dimensional_cells=volume)
        cubes.compute_persistence(homology_coeff_field=2)
        return sum(len(cubes.persistence_intervals_in_dimension(dimension)) for dimension in range(3))

    return [(count_pairs, [(np.float64(volume),) for volume in volumes])]


def distance_transform_routes(masks):
    return [(lambda outside: float(distance_transform(outside)[-1, -1]), [(1 - mask,) for mask in masks])]


def rips_routes(clouds):
    def count_pairs(points, collapse):
        tree = gudhi.RipsComplex(points=points).create_simplex_tree(1 if collapse else 2)
        if collapse:
            tree.collapse_edges()
            tree.expansion(2)
        tree.compute_persistence(2, persistence_dim_max=tree.dimension() < 2)
        return sum(len(tree.persistence_intervals_in_dimension(dimension)) for dimension in range(2))

    return [(count_pairs, [(np.float64(cloud), collapse) for cloud in clouds]) for collapse in {True, len(clouds[0]) > 100}]


def decoding_routes(files):
    def with_pillow(file):
        picture = Image.open(io.BytesIO(file))
        picture.draft("L", picture.size)
        return np.asarray(picture.convert("L")).size

    def with_opencv(file):
        return cv2.imdecode(file, cv2.IMREAD_GRAYSCALE).size

    return [(with_pillow, [(file.tobytes(),) for file in files]), (with_opencv, [(file,) for file in files])]


def diagram_pairs(diagrams):
    points = [np.ascontiguousarray(diagram.T, np.float64) for diagram in diagrams]
    return list(zip(points[::2], points[1::2]))


def bottleneck_routes(diagrams):
    pairs = diagram_pairs(diagrams)
    return [(gudhi.bottleneck_distance, pairs), (lambda a, b: gudhi.hera.bottleneck_distance(a, b, 0), pairs)]


def wasserstein_routes(diagrams, order):
    return [(lambda a, b: gudhi.wasserstein.wasserstein_distance(a, b, order=order), diagram_pairs(diagrams))]


def hera_bottleneck_routes(diagrams):
    return bottleneck_routes(diagrams)[1:]


def hera_wasserstein_routes(diagrams):
    return [(lambda a, b: gudhi.hera.wasserstein_distance(a, b, order=1, delta=0.01), diagram_pairs(diagrams))]


def sliced_routes(diagrams):
    return [(SlicedWassersteinDistance(50), diagram_pairs(diagrams))]


def lpot_routes(features):
    scaled = [np.hstack([np.sqrt(6) * rows[:, :2], rows[:, 2:]], dtype=np.float64) for rows in features]
    return [(lpot, list(itertools.combinations([(rows, (rows**2).sum(axis=1)) for rows in scaled], 2)))]


def iris_run_routes(features):
    return [(iris_run, [(features[0], impression) for impression in range(2)])]
