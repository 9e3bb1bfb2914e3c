"""The features and classifiers as scikit-learn estimators, for `Pipeline`, `GridSearchCV` and the rest.

>>> from sklearn.datasets import load_digits
>>> from sklearn.pipeline import make_pipeline
>>> images, labels = load_digits(return_X_y=True)
>>> model = make_pipeline(Features(names=["directions"]), KnnClassifier(k=3))
>>> model.fit(images[:1000], labels[:1000]).score(images[1000:], labels[1000:]) > 0.95
True
"""

from collections.abc import Sequence
from functools import partial
from math import isqrt, prod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags, check_random_state, gen_batches
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from inkdigit.errors import InkError
from inkdigit.glyph.normalise import SIZE
from inkdigit.host.training.projections import PAPER_COMPONENTS, fit_projections
from inkdigit.methods import features
from inkdigit.methods.autoencoder import class_scores
from inkdigit.methods.backprop import AdaptiveDescent, Descent, Network
from inkdigit.methods.knn import Neighbours
from inkdigit.methods.preprocess import binarise, crop_and_resize, resize
from inkdigit.nn.arrays import Array
from inkdigit.nn.layers import softmax

Seed = int | np.random.RandomState | None


class Features(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Flattened images (n, rows × columns), ink high and paper zero, to the named features side by side.

    Images are divided by the largest value seen in `fit`, and resized to 28×28.

    names: any of pixels, grid, pca, hog, lda, zoning, crossings, projections, directions.
    shape: each image's (rows, columns). By default the squarest that fits, no wider than tall.
    crop: binarise at Otsu's threshold and crop to the ink before resizing.
    components: how many principal components `pca` keeps, at most.
    """

    def __init__(
        self,
        *,
        names: Sequence[str] = ("hog",),
        shape: tuple[int, int] | None = None,
        crop: bool = False,
        components: int = PAPER_COMPONENTS,
    ) -> None:
        self.names = names
        self.shape = shape
        self.crop = crop
        self.components = components

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        if "lda" in self._names():
            flat, labels = validate_data(self, X, y, dtype=np.float32, ensure_min_samples=2)
        else:
            flat, labels = validate_data(self, X, dtype=np.float32), None
        count = flat.shape[1]
        self.shape_ = self.shape or _squarest(count)
        if prod(self.shape_) != count:
            raise InkError(f"X has {count} columns, which is not an image of shape {self.shape_}")
        self.scale_ = float(np.abs(flat).max()) or 1.0
        learnt = set(self._names()) & set(features.FITTED)
        ink = self._ink(flat if learnt else flat[:1])
        self.arrays_ = fit_projections(self._names(), ink, labels, self.components)
        self._n_features_out = features.extract(self._names(), ink[:1], self.arrays_).shape[1]
        return self

    def transform(self, X: ArrayLike) -> Array:
        return features.extract(self._names(), self._ink(_fitted_input(self, X, np.float32)), self.arrays_)

    def _names(self) -> Sequence[str]:
        return [self.names] if isinstance(self.names, str) else self.names

    def _ink(self, flat: Array) -> Array:
        images = flat.reshape(-1, *self.shape_) / self.scale_
        if self.crop:
            return crop_and_resize(binarise(images), SIZE, SIZE)
        return resize(images, SIZE, SIZE)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float32"]
        tags.target_tags.required = "lda" in self._names()
        return tags


class _Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    def predict(self, X: ArrayLike) -> Array:
        winners = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[winners])

    def _training_input(self, X: ArrayLike, y: ArrayLike, dtype: Any) -> tuple[Array, Array]:
        """Checked samples, and their labels as indices into `classes_`."""
        samples, labels = validate_data(self, X, y, dtype=dtype)
        check_classification_targets(labels)
        self.classes_, classes = np.unique(labels, return_inverse=True)
        return samples, classes


class KnnClassifier(_Classifier):
    """A vote of the `k` nearest samples, by "euclidean", "hamming" or "mahalanobis" distance.

    Hamming distance compares which values are above a half, so it is for bitmaps.
    """

    def __init__(self, *, k: int = 3, distance: str = "euclidean") -> None:
        self.k = k
        self.distance = distance

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.neighbours_ = Neighbours(*self._training_input(X, y, "numeric"), distance=self.distance)
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        queries = _fitted_input(self, X, "numeric")
        return self.neighbours_.votes(queries, self.k)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = self.distance == "hamming"
        return tags


class BackpropClassifier(_Classifier):
    """Sigmoid hidden layers and a linear output, trained on the squared error from one-hot targets.

    rate: the step on a batch's mean gradient. `adaptive` changes it as it goes, which suits one big batch.
    init: "uniform" in [-limit, limit], or "nguyen-widrow", which suits few inputs.
    After `fit`, `loss_curve_` holds each epoch's squared error per sample.
    """

    def __init__(
        self,
        *,
        hidden: Sequence[int] = (15,),
        init: str = "uniform",
        limit: float = 0.1,
        epochs: int = 50,
        batch_size: int = 32,
        rate: float = 0.1,
        momentum: float = 0.9,
        adaptive: bool = False,
        random_state: Seed = None,
    ) -> None:
        self.hidden = hidden
        self.init = init
        self.limit = limit
        self.epochs = epochs
        self.batch_size = batch_size
        self.rate = rate
        self.momentum = momentum
        self.adaptive = adaptive
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        starts: dict[str, Any] = {
            "uniform": partial(Network.uniform, limit=self.limit),
            "nguyen-widrow": Network.nguyen_widrow,
        }
        if self.init not in starts:
            raise InkError(f"init must be one of {', '.join(starts)}, not {self.init!r}")
        samples, classes = self._training_input(X, y, [np.float64, np.float32])
        targets = np.eye(len(self.classes_), dtype=samples.dtype)[classes]
        rng = _generator(self.random_state)
        self.network_ = starts[self.init]([samples.shape[1], *self.hidden, len(self.classes_)], rng)
        batch = min(self.batch_size, len(samples))
        method = AdaptiveDescent if self.adaptive else Descent
        descent = method(self.network_, rate=self.rate / batch, momentum=self.momentum)
        self.loss_curve_ = []
        for _ in range(self.epochs):
            order = rng.permutation(len(samples))
            parts = (order[part] for part in gen_batches(len(samples), batch))
            error = sum(descent.step(samples[part], targets[part]) for part in parts)
            if not np.isfinite(error):
                raise InkError(f"training diverged at rate {self.rate}: lower it, or scale X to 0..1")
            self.loss_curve_.append(error / len(samples))
        return self

    def predict(self, X: ArrayLike) -> Array:
        queries = _fitted_input(self, X, np.float64)
        return np.asarray(self.classes_[self.network_.predict(queries)])


class AutoencoderClassifier(_Classifier):
    """A stacked sparse autoencoder under a softmax head. Fitting needs JAX.

    widths: the hidden layers. With none it is softmax regression.
    sparsity: the mean activation that pre-training aims at. `pretrain_epochs=0` starts from random weights.
    dropout: the share of inputs that training hides.
    """

    def __init__(
        self,
        *,
        widths: Sequence[int] = (64,),
        sparsity: float = 0.1,
        pretrain_epochs: int = 5,
        epochs: int = 30,
        batch_size: int = 32,
        rate: float = 0.015,
        dropout: float = 0.1,
        random_state: Seed = None,
    ) -> None:
        self.widths = widths
        self.sparsity = sparsity
        self.pretrain_epochs = pretrain_epochs
        self.epochs = epochs
        self.batch_size = batch_size
        self.rate = rate
        self.dropout = dropout
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        from inkdigit.host.training import autoencoder  # here, so that the other estimators work without JAX

        samples, classes = self._training_input(X, y, np.float32)
        settings = self.get_params() | {"widths": tuple(self.widths)}
        rng = _generator(settings.pop("random_state"))
        recipe = autoencoder.Recipe(**settings)
        encoders, _ = autoencoder.pretrain(samples, recipe, rng)
        self.layers_ = autoencoder.fine_tune(encoders, samples, classes, recipe, rng)
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        return np.asarray(softmax(class_scores(_fitted_input(self, X, np.float64), self.layers_)))


def _squarest(count: int) -> tuple[int, int]:
    columns = max(side for side in range(1, isqrt(count) + 1) if count % side == 0)
    return count // columns, columns


def _fitted_input(estimator: BaseEstimator, X: ArrayLike, dtype: Any) -> Array:
    check_is_fitted(estimator)
    return np.asarray(validate_data(estimator, X, dtype=dtype, reset=False))


def _generator(seed: Seed) -> np.random.Generator:
    return np.random.default_rng(check_random_state(seed).randint(2**31 - 1))
