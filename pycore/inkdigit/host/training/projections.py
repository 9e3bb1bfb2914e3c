"""Fit the two features that are learnt from data, PCA and LDA, with scikit-learn."""

from collections.abc import Sequence

import numpy as np
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from inkdigit.methods.features import pixels
from inkdigit.nn.arrays import Array

PAPER_COMPONENTS = 388
# The corner pixels never hold ink, so the plain covariance cannot be inverted.
LDA_SHRINKAGE = 0.01


def fit_projections(
    names: Sequence[str], ink: Array, labels: Array | None, components: int = PAPER_COMPONENTS
) -> dict[str, Array]:
    """The arrays that `features.extract` needs for `names`. Only `lda` looks at the labels."""
    flat = pixels(ink)
    arrays: dict[str, Array] = {}
    if "pca" in names:
        pca = PCA(min(components, *flat.shape), svd_solver="covariance_eigh").fit(flat)
        arrays |= {"pca.mean": pca.mean_, "pca.axes": pca.components_}
    if "lda" in names:
        lda = LinearDiscriminantAnalysis(solver="eigen", shrinkage=LDA_SHRINKAGE).fit(flat, labels)
        arrays |= {"lda.mean": flat.mean(axis=0), "lda.axes": lda.scalings_[:, : len(lda.classes_) - 1].T}
    return {name: np.ascontiguousarray(array, dtype=np.float32) for name, array in arrays.items()}


def partly_whitened(pca: PCA, share: float) -> Array:
    """The principal axes as rows: as they are for a `share` of 0, scaled to give equal variances for 1."""
    axes: Array = pca.components_ / (pca.explained_variance_[:, None] + 1e-3) ** (share / 2)
    return axes.astype(np.float32)
