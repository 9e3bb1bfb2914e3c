from itertools import islice

import jax
import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import rel_entr
from sklearn.neural_network import MLPRegressor

from inkdigit.host.training.autoencoder import Recipe, pretrain, random_layer, sparse_loss
from inkdigit.methods import roman_lab
from inkdigit.methods.autoencoder import decode, encode
from inkdigit.methods.backprop import AdaptiveDescent, Descent, Network, hidden_size
from methods.small_digits import TINY

INPUTS, TARGETS = np.random.default_rng(0).random((6, 5)), np.eye(3)[[0, 1, 2, 0, 1, 2]]


def network(*sizes):
    return Network(sizes, Network.uniform(sizes, np.random.default_rng(1)).parameters.astype(float))


def error_of(net):
    return ((net.outputs(INPUTS) - TARGETS) ** 2).sum()


@pytest.mark.parametrize("sizes", [(5, 3), (5, 4, 3), (5, 4, 2, 3)])
def test_gradients_agree_with_finite_differences(sizes):
    net = network(*sizes)
    expected = approx_fprime(net.parameters, lambda parameters: error_of(Network(sizes, parameters)) / 2)
    np.testing.assert_allclose(net.backward(net.forward(INPUTS), TARGETS), expected, atol=1e-5)


def test_descent_with_momentum_follows_scikit_learn():
    reference = MLPRegressor(
        hidden_layer_sizes=[4], activation="logistic", solver="sgd", alpha=0, random_state=0
    )
    reference.set_params(learning_rate_init=1e-300, nesterovs_momentum=False).partial_fit(INPUTS, TARGETS)
    layers = zip(reference.coefs_, reference.intercepts_, strict=True)
    ours = Network((5, 4, 3), np.concatenate([part.T.ravel() for layer in layers for part in layer]))
    with pytest.warns(UserWarning, match="Maximum iterations"):
        reference.set_params(learning_rate_init=0.06, max_iter=8, warm_start=True).fit(INPUTS, TARGETS)
    descent = Descent(ours, rate=0.06 / len(INPUTS), momentum=0.9)
    for _ in range(8):
        descent.step(INPUTS, TARGETS)
    np.testing.assert_allclose(ours.outputs(INPUTS), reference.predict(INPUTS), atol=1e-9)


def test_an_adaptive_rate_grows_downhill_and_takes_back_a_bad_step():
    gentle = AdaptiveDescent(network(5, 4, 3), rate=1e-3)
    assert gentle.step(INPUTS, TARGETS) > error_of(gentle.network)
    assert gentle.rate == pytest.approx(1.05e-3)
    wild = AdaptiveDescent(network(5, 4, 3), rate=100)
    assert wild.step(INPUTS, TARGETS) == error_of(wild.network)
    assert wild.rate == pytest.approx(70)


def test_steps_on_one_batch_are_the_same_as_single_steps():
    at_once, singly = (AdaptiveDescent(network(5, 4, 3), rate=0.3, momentum=0.9) for _ in range(2))
    errors = list(islice(at_once.steps(INPUTS, TARGETS), 40))
    assert errors == [singly.step(INPUTS, TARGETS) for _ in errors]
    assert len(set(errors)) < 40  # some steps were undone


def test_nguyen_widrow_gives_equal_lengths_and_spreads_the_steep_parts():
    weights, biases = Network.nguyen_widrow([2, 100, 1], np.random.default_rng(0)).layers[0]
    np.testing.assert_allclose(np.linalg.norm(weights, axis=1), 2.8 * 100**0.5, rtol=1e-5)
    from_centre = (weights @ [0.5, 0.5] + biases) / 28
    assert -0.501 < from_centre.min() < -0.4 and 0.4 < from_centre.max() < 0.501


def test_the_rule_for_the_hidden_size():
    assert (hidden_size(784, 10), hidden_size(35, 10)) == (74, 17)


def test_the_sparse_loss_and_its_gradient():
    rng, recipe = np.random.default_rng(0), Recipe()
    (weights, biases), decoder = random_layer(5, 4, rng), random_layer(4, 5, rng)

    def plain(flat):
        code = 1 / (1 + np.exp(-INPUTS @ flat.reshape(4, 5).T))
        mean, target = code.mean(axis=0), recipe.sparsity
        penalty = (rel_entr(target, mean) + rel_entr(1 - target, 1 - mean)).sum()
        return ((code @ decoder[0].T - INPUTS) ** 2).sum() / 12 + recipe.sparsity_weight * penalty

    inputs = jax.numpy.asarray(INPUTS)
    loss, gradient = jax.jit(
        jax.value_and_grad(lambda w: sparse_loss(((w, biases), decoder), inputs, inputs, recipe))
    )(weights)
    flat = weights.ravel().astype(float)
    assert float(loss) == pytest.approx(plain(flat), rel=1e-5)
    np.testing.assert_allclose(np.ravel(gradient), approx_fprime(flat, plain), atol=1e-4)


def test_pretraining_reconstructs_with_the_asked_sparsity():
    flat = TINY.reshape(-1, 64)
    recipe = Recipe(
        widths=(48, 48), sparsity=0.2, pretrain_epochs=30, pretrain_rate=0.02, dropout=0, batch_size=64
    )
    encoders, decoders = pretrain(flat, recipe, np.random.default_rng(0))
    code = encode(flat, encoders)
    assert code.mean() == pytest.approx(0.2, abs=0.02)
    assert ((decode(code, decoders) - flat) ** 2).mean() < 0.2 * flat.var(axis=0).mean()


def test_roman_templates_match_the_papers():
    grids = roman_lab.templates().reshape(10, 7, 11).astype(int)
    cross = np.eye(7, 11) + np.eye(7, 11)[::-1] > 0
    assert (grids[9] == cross).all()
    assert (grids[1] == [1, 0, 1, *[0] * 8]).all()
    assert len({grid.tobytes() for grid in grids}) == 10
