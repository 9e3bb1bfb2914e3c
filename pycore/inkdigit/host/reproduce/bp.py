"""The back-propagation article: a small network on pixels and on a 5×7 grid, as written and converged."""

from argparse import Namespace
from math import ceil

import numpy as np

from inkdigit.glyph.normalise import SIZE
from inkdigit.host.reproduce.report import Report, new_plot
from inkdigit.host.reproduce.splits import mnist_splits
from inkdigit.methods.backprop import Descent, Network, hidden_size
from inkdigit.methods.features import grid, pixels
from inkdigit.methods.preprocess import binarise, crop_and_resize
from inkdigit.nn.arrays import Array

HIDDEN, SAMPLES, RATE = 15, 4500, 0.1
REPEATS = 5
EPOCHS, BATCH = 20, 32
TARGETS = np.eye(10, dtype=np.float32)


def features(ink: Array) -> dict[str, Array]:
    cropped = crop_and_resize(binarise(ink), SIZE, SIZE) > 0.5
    return {"pixels": pixels(cropped.astype(np.float32)), "5×7 grid": grid(ink)}


def to_the_letter(inputs: Array, digits: Array, rng: np.random.Generator) -> Network:
    """Uniform weights, one pass over 4,500 samples, one update each, no momentum."""
    descent = Descent(Network.uniform([inputs.shape[1], HIDDEN, 10], rng), rate=RATE)
    for sample in rng.permutation(len(inputs))[:SAMPLES, None]:
        descent.step(inputs[sample], TARGETS[digits[sample]])
    return descent.network


def to_convergence(
    inputs: Array, digits: Array, hidden: int, epochs: int, rng: np.random.Generator
) -> tuple[Network, list[float]]:
    """All the samples, with momentum and a rate that falls to nothing.

    The first weights are ten times smaller than the article's, which saturate most sigmoids from the start.
    """
    descent = Descent(Network.uniform([inputs.shape[1], hidden, 10], rng, limit=0.1), rate=0, momentum=0.9)
    curve = []
    for epoch in range(epochs):
        descent.rate = RATE / BATCH * (1 - epoch / epochs)
        batches = np.array_split(rng.permutation(len(inputs)), ceil(len(inputs) / BATCH))
        error = sum(descent.step(inputs[batch], TARGETS[digits[batch]]) for batch in batches)
        curve.append(error / len(inputs))
    return descent.network, curve


def run(options: Namespace) -> None:
    report = Report(options.out, "bp", "A back-propagation network")
    train, test = mnist_splits(options)
    epochs = options.epochs or EPOCHS
    rng = np.random.default_rng(options.seed)
    figure, axes = new_plot()
    rows = []
    unseen_features = features(test.ink)
    for name, inputs in features(train.ink).items():
        width, unseen = inputs.shape[1], unseen_features[name]
        quick = [to_the_letter(inputs, train.digits, rng) for _ in range(REPEATS)]
        errors = [np.mean(network.predict(unseen) != test.digits) for network in quick]
        spread = f"{np.mean(errors):.1%} ({min(errors):.1%} to {max(errors):.1%})"
        rows.append([name, f"{width}-{HIDDEN}-10", f"to the letter, {REPEATS} runs", spread])
        for hidden in (HIDDEN, hidden_size(width, 10)):
            network, curve = to_convergence(inputs, train.digits, hidden, epochs, rng)
            error = np.mean(network.predict(unseen) != test.digits)
            training = f"{epochs} passes over {len(inputs):,}"
            rows.append([name, f"{width}-{hidden}-10", training, f"{error:.1%}"])
            axes.plot(range(1, epochs + 1), curve, label=f"{name}, {hidden} hidden units")

    report.say(f"Error on {len(test.ink):,} MNIST {options.split} images.")
    report.table(["Features", "Network", "Training", "Error", "Published"], ([*row, "none"] for row in rows))
    axes.set(xlabel="pass", ylabel="squared error per training sample", ylim=0)
    axes.legend(frameon=False)
    report.plot("convergence", "Training error after each pass", figure)
    report.save()
