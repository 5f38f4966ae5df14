"""Tells the digits 0, 1 and 8 apart by their Betti curves."""

import numpy as np
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from topoprint.sklearn import BettiCurve, CubicalPersistence

digits = load_digits()
chosen = np.isin(digits.target, [0, 1, 8])
pipeline = make_pipeline(
    CubicalPersistence((8, 8), superlevel=True), BettiCurve(), LogisticRegression(max_iter=1000)
)
search = GridSearchCV(pipeline, {"betticurve__samples": [8, 16]}).fit(
    digits.data[chosen], digits.target[chosen]
)
print(f"accuracy {search.best_score_:.2f}")
