import numpy as np
import pytest

from inkdigit.model import Model, load_model
from inkdigit.training import export, fit, hand, network, styles
from inkdigit.training.augment import augment
from inkdigit.training.sampling import Source, drawn_or_pictured, pick
from inkdigit.training.synthesiser import fill_pool

LAYERS = [
    {"kind": "conv", "units": 6, "size": 5, "stride": 3, "padding": 1, "activation": "relu"},
    {"kind": "dense", "units": 3, "activation": "linear"},
]
CARD = {"alphabet": "digits", "labels": ["0", "1", "7"], "features": ["glyph"], "layers": LAYERS}


@pytest.fixture(scope="module")
def pool():
    def make(index, rng):
        label = CARD["labels"][index % 3]
        return drawn_or_pictured(hand.write(pick(styles.DIGITS[label], rng), rng), rng), label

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
