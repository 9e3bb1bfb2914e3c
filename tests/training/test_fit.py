import numpy as np
import pytest

from inkdigit.glyph.model import Model, load_model
from inkdigit.host.synthesis import hand, styles, synthesiser
from inkdigit.host.synthesis.sampling import Source, drawn_or_pictured, pick
from inkdigit.host.synthesis.synthesiser import fill_pool
from inkdigit.host.training import cnn, export, fit, network
from inkdigit.host.training.augment import augment
from inkdigit.host.training.job import Job

LAYERS = [
    {"kind": "conv", "units": 6, "size": 5, "stride": 3, "padding": 1, "activation": "relu"},
    {"kind": "dense", "units": 3, "activation": "linear"},
]
CARD = {"alphabet": "digits", "labels": ["0", "1", "7"], "features": ["glyph"], "layers": LAYERS}


@pytest.fixture(scope="module")
def make():
    def make(index, rng):
        label = CARD["labels"][index % 3]
        return drawn_or_pictured(hand.write(pick(styles.DIGITS[label], rng), rng), rng), label

    return make


@pytest.fixture(scope="module")
def pool(make):
    return fill_pool(CARD["labels"], [Source("styles", 1, 300, make)], np.random.default_rng(0))


def test_the_core_computes_what_the_trainer_does(pool):
    rng = np.random.default_rng(0)
    parameters = network.initialise(LAYERS, (28, 28, 3), rng)
    parameters = {name: value + rng.normal(0, 0.1, value.shape) for name, value in parameters.items()}
    scores, moments = network.forward(LAYERS, parameters, pool.glyphs())
    model = Model(CARD, network.fold(parameters, moments))
    np.testing.assert_allclose(model.activations(pool.glyphs())[-1], scores, atol=2e-3)


def test_augmentation_of_no_strength_changes_nothing(pool):
    glyphs = pool.glyphs(slice(4))
    np.testing.assert_allclose(augment(glyphs, np.random.default_rng(0), 0), glyphs, atol=1e-5)
    assert np.abs(augment(glyphs, np.random.default_rng(0)) - glyphs).max() > 0.5


def test_an_interrupted_run_resumes_to_the_same_good_model(pool, tmp_path, monkeypatch):
    monkeypatch.setattr(fit, "_ROUND", 3)
    options = {"steps": 40, "seed": 1, "rate": 0.05, "checkpoint": tmp_path / "run.npz"}
    whole = fit.descend(LAYERS, pool, **options | {"checkpoint": None})

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit.descend(LAYERS, pool, validate=interrupt, **options)
    reports = []
    resumed = fit.descend(LAYERS, pool, validate=reports.append, **options)
    assert len(reports) == 3  # a run from the start makes four
    for name, array in whole.items():
        np.testing.assert_allclose(resumed[name], array, atol=1e-5)

    export.save_model(
        tmp_path / "model",
        CARD,
        fit.settle(LAYERS, resumed, pool, 0, batches=1),
        quantise=["0.weights", "1.weights"],
    )
    assert export.accuracies(load_model(tmp_path / "model.json"), pool)["styles"] > 0.85


def test_a_pool_is_the_same_from_one_process_or_several(make, monkeypatch):
    monkeypatch.setattr(synthesiser, "_TASK", 7)
    pools = []
    for worth in (1, 1000):
        monkeypatch.setattr(synthesiser, "_WORTH_PROCESSES", worth)
        pools.append(fill_pool(CARD["labels"], [Source("styles", 1, 20, make)], np.random.default_rng(0)))
    np.testing.assert_array_equal(pools[0].packed, pools[1].packed)
    assert pools[0].classes.tolist() == [index % 3 for index in range(20)]


def test_a_first_stage_learns_from_the_network_that_it_joins(pool, tmp_path):
    """This teacher calls everything 7, against two thirds of the labels."""
    card = CARD | {"layers": LAYERS[1:]}
    arrays = {"0.weights": np.zeros((3, 28 * 28 * 3), np.float32), "0.bias": np.float32([0, 0, 20])}
    job = Job(
        name="cnn", out=tmp_path / "cnn.json", data=tmp_path, samples=None, work=tmp_path, seed=0, steps=None
    )
    quantise = cnn.add_first_stage(job, card, arrays, (pool, pool), steps=25)
    card["first_look"]["sure"] = 0  # so that it always answers
    export.save_model(job.out, card, arrays | {"0.bias": np.float32([20, 0, 0])}, quantise)
    assert (load_model(job.out).probabilities(pool.glyphs()).argmax(axis=1) == 2).mean() > 0.9
