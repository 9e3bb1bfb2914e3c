import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.covariance import ShrunkCovariance
from sklearn.neighbors import KNeighborsClassifier

from inkdigit.errors import InkError
from inkdigit.methods import knn, prototypes
from inkdigit.methods.distances import DISTANCES, Mahalanobis
from inkdigit.methods.knn import Neighbours
from inkdigit.nn.layers import softmax

rng = np.random.default_rng(0)
SAMPLES, QUERIES, CLASSES = rng.random((90, 70)), rng.random((25, 70)), np.arange(90) // 30


def test_distances_agree_with_scipy():
    inverse = ShrunkCovariance(shrinkage=Mahalanobis.SHRINKAGE).fit(SAMPLES).precision_
    expected = {
        "euclidean": cdist(QUERIES, SAMPLES),
        "hamming": 70 * cdist(QUERIES > 0.5, SAMPLES > 0.5, "hamming"),
        "mahalanobis": cdist(QUERIES, SAMPLES, "mahalanobis", VI=inverse),
    }
    for name, distance in DISTANCES.items():
        np.testing.assert_allclose(distance(SAMPLES)(QUERIES), expected[name], rtol=1e-6)


@pytest.mark.parametrize(
    "queries", [QUERIES > 0.5, QUERIES, 2 * (QUERIES > 0.5)], ids=["bits", "grey", "twos"]
)
def test_bitmaps_are_as_far_from_any_query_as_scipy_says(queries):
    bitmaps = np.rint(SAMPLES)
    np.testing.assert_allclose(DISTANCES["euclidean"](bitmaps)(queries), cdist(queries, bitmaps), rtol=1e-6)


def test_a_count_of_bits_cannot_overflow():
    ones = np.ones((1, 70_000))
    assert DISTANCES["hamming"](ones)(0 * ones).tolist() == [[70_000]]


def test_single_precision_survives_a_large_offset():
    samples, queries = (np.float32(points + 1e4) for points in (SAMPLES, QUERIES))
    np.testing.assert_allclose(DISTANCES["euclidean"](samples)(queries), cdist(queries, samples), rtol=1e-4)


@pytest.mark.parametrize("k", [1, 4, 9])
def test_neighbours_and_votes_agree_with_scikit_learn(k, monkeypatch):
    monkeypatch.setattr(knn, "DISTANCES_AT_ONCE", 900)
    ours, theirs = Neighbours(SAMPLES, CLASSES), KNeighborsClassifier(k).fit(SAMPLES, CLASSES)
    np.testing.assert_allclose(ours.nearest(QUERIES, k), theirs.kneighbors(QUERIES)[::-1])
    np.testing.assert_allclose(ours.votes(QUERIES, k), theirs.predict_proba(QUERIES), atol=1e-6)


@pytest.mark.parametrize("distance", ["euclidean", "hamming"])
def test_ties_do_not_depend_on_the_order_of_the_samples(distance):
    bits, queries = SAMPLES[:, :5] > 0.5, QUERIES[:, :5] > 0.5  # five bits: nearly everything ties
    expected = Neighbours(bits, CLASSES, distance=distance).predict(queries, 3)
    for seed in range(20):
        order = np.random.default_rng(seed).permutation(len(bits))
        assert (
            Neighbours(bits[order], CLASSES[order], distance=distance).predict(queries, 3) == expected
        ).all()


def test_the_last_place_is_shared_and_the_nearest_breaks_a_draw():
    assert Neighbours([[1], [2], [-2]], [0, 1, 2]).votes([[0]], 2)[0] == pytest.approx([0.5, 0.25, 0.25])
    assert Neighbours([[3], [1], [2]], [0, 1, 2]).predict([[0]], 3).tolist() == [1]


def test_k_may_exceed_the_samples_but_not_be_zero():
    neighbours = Neighbours([[0], [1], [2]], [0, 1, 1])
    assert neighbours.predict([[0]], 10).tolist() == [1]
    for k in (0, 1.5):
        with pytest.raises(InkError, match="k must be"):
            neighbours.predict([[0]], k)
    with pytest.raises(InkError, match="euclidean, hamming, mahalanobis"):
        Neighbours([[0]], [0], distance="cosine")


def test_a_models_layer_is_a_gaussian_weighted_vote():
    arrays = {"1.prototypes": np.float32(SAMPLES), "1.classes": CLASSES}
    ours = softmax(prototypes.layer_scores(np.float32(QUERIES), {"k": 40}, arrays, 1, 3))
    theirs = KNeighborsClassifier(40, weights=lambda far: np.exp(-(far**2) / 2)).fit(SAMPLES, CLASSES)
    np.testing.assert_allclose(ours, theirs.predict_proba(QUERIES), atol=1e-4)


def test_a_class_outside_the_vote_counts_as_its_nearest_prototype():
    arrays = {"0.prototypes": np.float32([[0], [1], [30], [40]]), "0.classes": np.array([0, 0, 1, 1])}
    scores = prototypes.layer_scores(np.float32([[0]]), {"k": 2}, arrays, 0, 2)
    assert scores[0] == pytest.approx([np.log(1 + np.exp(-0.5)), -450])
