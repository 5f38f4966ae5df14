"""Persistent homology of images and volumes, optimal transport, and fingerprint and iris matching."""

import importlib
from typing import TYPE_CHECKING

from ._core import VERSION as __version__
from ._core import (
    Diagram,
    Model,
    Template,
    boundary_matrix,
    decode,
    diagram,
    diagrams,
    digital_homology,
    distance_transform,
    draw,
    encode_png,
    encode_tiff,
    enhance,
    filtration,
    iris_features,
    match_lpot,
    methods,
    otsu_threshold,
    pair_region,
    paper_stages,
    reduce_columns,
    resize,
    rips_complex,
    rips_persistence,
    simplicial_complex,
    simplicial_persistence,
    sinkhorn,
    synthesize,
    to_gray,
    unwrap_eye,
    vortex_stages,
)
from ._errors import TopoprintError
from ._matching import Matcher, Quality, Verdict, extract, quality, verify
from ._summaries import (
    betti_curve,
    distance,
    distance_matrix,
    entropy,
    euler_curve,
    landscape,
    matching,
    persistence_image,
    silhouette,
)

if TYPE_CHECKING:
    from ._galleries import Candidate, Enrolment, Gallery, GalleryFile
    from ._study import Report, benchmark, iris_benchmark, train
else:

    def __getattr__(name: str) -> object:
        """Galleries and studies load on first use, since their imports double the time to start."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        galleries, study = (importlib.import_module(part, __name__) for part in ("._galleries", "._study"))
        return getattr(galleries if hasattr(galleries, name) else study, name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Candidate",
    "Diagram",
    "Enrolment",
    "Gallery",
    "GalleryFile",
    "Matcher",
    "Model",
    "Quality",
    "Report",
    "Template",
    "TopoprintError",
    "Verdict",
    "__version__",
    "benchmark",
    "betti_curve",
    "boundary_matrix",
    "decode",
    "diagram",
    "diagrams",
    "digital_homology",
    "distance",
    "distance_matrix",
    "distance_transform",
    "draw",
    "encode_png",
    "encode_tiff",
    "enhance",
    "entropy",
    "euler_curve",
    "extract",
    "filtration",
    "iris_benchmark",
    "iris_features",
    "landscape",
    "match_lpot",
    "matching",
    "methods",
    "otsu_threshold",
    "pair_region",
    "paper_stages",
    "persistence_image",
    "quality",
    "reduce_columns",
    "resize",
    "rips_complex",
    "rips_persistence",
    "silhouette",
    "simplicial_complex",
    "simplicial_persistence",
    "sinkhorn",
    "synthesize",
    "to_gray",
    "train",
    "unwrap_eye",
    "verify",
    "vortex_stages",
]
