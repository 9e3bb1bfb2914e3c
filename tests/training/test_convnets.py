"""The fully convolutional networks, their loss, their samples and their trainer."""

import json
from functools import partial
from operator import methodcaller

import jax
import jax.numpy as jnp
import numpy as np
import optax
import pytest
from scipy.signal import correlate

from inkdigit.host.synthesis.rows import pack
from inkdigit.host.synthesis.strips import Sample, Target
from inkdigit.host.training import convnet, ctc, detector, evidence, line, lone
from inkdigit.host.training.job import Job
from inkdigit.line import network
from inkdigit.line.classes import HEIGHT
from inkdigit.nn.arrays import Box
from inkdigit.nn.convnet import ConvNet, forward, open_convnet, shipped_convnet
from inkdigit.nn.quantised import dequantised
from inkdigit.teaching.evidence import Evidence, fitted


def test_a_layer_is_a_strided_dilated_correlation():
    rng = np.random.default_rng(0)
    layers = [convnet.layer(2, (3, 3), (2, 1), dilation=(1, 2))]
    arrays, image = convnet.initialise(layers, 4, rng), rng.random((8, 11, 4), np.float32)
    kernel = np.zeros((3, 5, 4))
    kernel[:, ::2] = arrays["0.weights"][1].reshape(3, 3, 4)
    expected = correlate(np.pad(image, [(1, 1), (2, 2), (0, 0)]), kernel, "valid")[::2, :, 0]
    np.testing.assert_allclose(ConvNet({"layers": layers}, arrays)(image)[..., 1], expected, atol=1e-5)


@pytest.mark.parametrize(("recipe", "channels"), [(line, 3), (detector, 1), (lone, 3)])
def test_the_core_computes_what_the_trainer_does(recipe, channels):
    rng = np.random.default_rng(0)
    arrays, image = (
        convnet.initialise(recipe.LAYERS, channels, rng),
        rng.random((32, 32, channels), np.float32),
    )
    convolve = partial(convnet.convolve, recipe.LAYERS, {name: array.T for name, array in arrays.items()})
    expected = jax.jit(lambda images: forward(recipe.LAYERS, convolve, images)[-1])(image[None])[0]
    np.testing.assert_allclose(ConvNet({"layers": recipe.LAYERS}, arrays)(image), expected, atol=1e-4)


def test_strips_side_by_side_do_not_see_each_other(monkeypatch):
    shipped = shipped_convnet("drawn-line")  # in floats, since strips that are read together round together
    monkeypatch.setattr(
        network, "shipped_convnet", lambda _: ConvNet(shipped.card, dequantised(shipped.stored))
    )
    strips = [np.random.default_rng(width).random((HEIGHT, width, 3), np.float32) for width in (8, 44, 20)]
    for strip, (chances, boxes) in zip(strips, network.frames(strips, "drawn"), strict=True):
        [(alone, own_boxes)] = network.frames([strip], "drawn")
        np.testing.assert_allclose(chances, alone, atol=1e-3)
        np.testing.assert_allclose(boxes, own_boxes, atol=1e-3)


def test_the_alignment_gives_the_gradient_of_optaxs_ctc():
    scores, labels = np.random.default_rng(0).normal(0, 2, (14, 5)), np.array([2, 2, 4, 1, 0, 0])
    padding = (labels == 0).astype(float)
    expected = jax.grad(
        lambda x: optax.ctc_loss(x[None], jnp.zeros((1, 14)), labels[None], padding[None])[0]
    )(scores)
    chances = jax.nn.softmax(scores)
    blank, symbols = ctc.alignment(chances[:, 0], chances[:, labels], labels != np.roll(labels, 1), 4)
    wanted = (symbols @ jax.nn.one_hot(labels, 5)).at[:, 0].add(blank)
    np.testing.assert_allclose(chances - wanted, expected, atol=1e-4)


def test_an_interrupted_run_resumes_to_the_same_network(tmp_path, monkeypatch):
    """It learns to double each pixel."""
    monkeypatch.setattr(convnet, "_ROUND", 20)
    layers, batches, stacked = [convnet.layer(8), convnet.layer(1, (1, 1))], [], convnet._stacked

    def interrupt(parts):
        batches.append(None)
        if len(batches) == 150:
            raise KeyboardInterrupt
        return stacked(parts)

    def loss(run, part):
        return ((run(part[0][None])[0] - 2 * part[0]) ** 2).mean()

    monkeypatch.setattr(convnet, "_stacked", interrupt)
    card = {"layers": layers, "training_data": []}
    noise = methodcaller, "random", (1, 6, 6, 1), np.float32
    recipe = convnet.Recipe(card, 1, 100, rate=0.05, batch=2, synthesiser=noise, reuse=8, loss=loss)
    jobs = [
        Job(
            name="line",
            out=tmp_path / f"{name}.json",
            data=tmp_path,
            samples=None,
            work=tmp_path / "work",
            seed=0,
            steps=None,
        )
        for name in "ab"
    ]
    convnet.train(jobs[0], recipe)
    with pytest.raises(KeyboardInterrupt):
        convnet.train(jobs[1], recipe)
    convnet.train(jobs[1], recipe)
    assert len(batches) == 150 + 60
    whole, resumed = (open_convnet(job.out) for job in jobs)
    image = np.random.default_rng(1).random((6, 6, 1), np.float32)
    np.testing.assert_allclose(resumed(image), whole(image), atol=1e-5)
    assert np.abs(whole(image) - 2 * image).mean() < 0.3  # of 1 before training


def test_a_gpu_takes_the_same_step_as_a_processor(monkeypatch):
    """It has all the parts of a batch at once, and unrolls the alignment's loop."""
    rng = np.random.default_rng(0)
    strips = rng.integers(0, 64, (3, HEIGHT, 40, 3), np.int8)
    rows = [pack([Sample(strip, [Target("7", Box(5, 4, 20, 28)), Target("1")])]) for strip in strips]
    layers = [convnet.layer(line.LAYERS[-1]["units"], (HEIGHT, 4), (HEIGHT, 4))]
    recipe = convnet.Recipe({"layers": layers}, 3, 1, 1, 3, (), 1, line._loss)
    start, optimiser, results = convnet.initialise(layers, 3, rng), optax.sgd(1), []
    for backend in ("cpu", "gpu"):
        monkeypatch.setattr(jax, "default_backend", lambda backend=backend: backend)
        step = jax.jit(partial(convnet._update, recipe, optimiser))
        (parameters, _), loss = step((start, optimiser.init(start)), convnet._stacked(rows))
        results.append([*(parameters["0.bias"] - start["0.bias"]), loss])
    assert np.abs(results[0]).max() > 1
    np.testing.assert_allclose(*results, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize(
    ("name", "recipe"),
    [("drawn-line", line), ("pictured-line", line), ("detector", detector), ("lone", lone)],
)
def test_each_recipe_runs_on_the_real_data(name, recipe, data_folder, tmp_path):
    job = Job(
        name=name,
        out=tmp_path / "any.json",
        data=data_folder,
        samples=None,
        work=tmp_path / "work",
        seed=0,
        steps=4,
    )
    recipe.train(job)
    arrays = dequantised(open_convnet(job.out).stored)
    assert all(np.isfinite(array).all() for array in arrays.values())
    assert arrays["0.bias"].any()


def test_refitting_teachings_coefficients_moves_them_little(data_folder, tmp_path):
    out = tmp_path / "evidence.json"
    evidence.train(
        Job(name="evidence", out=out, data=data_folder, samples=None, work=tmp_path, seed=1, steps=3)
    )
    ratios = np.divide(Evidence(**json.loads(out.read_bytes())["coefficients"]), fitted())
    assert 0 < np.abs(np.log(ratios)).max() < 0.5
