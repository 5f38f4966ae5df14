import pickle

import numpy as np
import pytest
import topoprint as tp
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from topoprint import sklearn as transformers

IMAGES = np.random.default_rng(1).random((6, 8, 8))


@pytest.mark.parametrize("name", sorted(set(transformers.__all__) - {"CubicalPersistence"}))
def test_a_vectoriser_learns_its_range_in_fit(name):
    diagrams = transformers.CubicalPersistence().fit_transform(IMAGES)
    vectoriser = clone(getattr(transformers, name)(n_jobs=-1))
    with pytest.raises(NotFittedError):
        vectoriser.transform(diagrams)
    vectors = vectoriser.fit_transform(diagrams)
    assert vectoriser.low_ == IMAGES.min()
    assert vectors.shape == (6, len(vectoriser.get_feature_names_out()))
    alone = pickle.loads(pickle.dumps(vectoriser)).transform([list(diagrams[2])])
    assert np.array_equal(alone[0], vectors[2])


def test_flat_rows_and_given_ends():
    diagrams = transformers.CubicalPersistence((8, 8)).transform(IMAGES.reshape(6, 64))
    curves = transformers.BettiCurve(5, low=0, high=1).fit_transform(diagrams)
    assert np.array_equal(curves[0], tp.betti_curve(tp.diagram(IMAGES[0]), 0, 1, 5))
