import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from inkdigit.errors import InkError
from inkdigit.estimators import AutoencoderClassifier, BackpropClassifier, Features, KnnClassifier
from methods.small_digits import LABELS, TINY

FLAT = 255 * TINY.reshape(-1, 64)


@pytest.mark.parametrize(
    "estimator",
    [
        Features(),
        Features(names=("grid", "zoning", "directions"), crop=True),
        KnnClassifier(),
        KnnClassifier(distance="hamming"),
        KnnClassifier(distance="mahalanobis"),
        BackpropClassifier(),
        AutoencoderClassifier(widths=(), epochs=20),
    ],
    ids=repr,
)
def test_check_estimator(estimator):
    results = check_estimator(estimator, on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


def test_a_grid_search_over_features_and_distances():
    pipeline = make_pipeline(Features(components=20), KnnClassifier())
    grid = {"features__names": [["crossings"], ["pca", "lda", "directions"]], "knnclassifier__k": [3]}
    names = np.array(list("abcdefghij"))[LABELS]
    search = GridSearchCV(pipeline, grid, cv=2).fit(FLAT[:600], names[:600])
    assert search.best_params_["features__names"] == ["pca", "lda", "directions"]
    assert search.score(FLAT[600:900], names[600:900]) > 0.9
    assert len(search.best_estimator_[0].get_feature_names_out()) == 20 + 9 + 392


@pytest.mark.parametrize(
    "classifier",
    [
        BackpropClassifier(hidden=(30,), random_state=0),
        BackpropClassifier(
            hidden=(30,), init="nguyen-widrow", batch_size=1000, adaptive=True, epochs=500, random_state=0
        ),
        AutoencoderClassifier(random_state=0),
    ],
    ids=["minibatch", "adaptive", "autoencoder"],
)
def test_networks_learn_digits(classifier):
    model = make_pipeline(Features(names=["zoning"]), classifier).fit(FLAT[:1000], LABELS[:1000])
    assert model.score(FLAT[1000:], LABELS[1000:]) > 0.88


def test_mistakes_are_named():
    with pytest.raises(InkError, match="64 columns"):
        Features(shape=(7, 5)).fit(FLAT)
    with pytest.raises(InkError, match="diverged"), np.errstate(all="ignore"):
        BackpropClassifier(rate=50, random_state=0).fit(FLAT, LABELS)
