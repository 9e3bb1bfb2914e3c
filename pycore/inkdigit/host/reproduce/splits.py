"""MNIST as the experiments use it."""

from argparse import Namespace

import numpy as np

from inkdigit.host.data.datasets import Images, mnist


def mnist_splits(options: Namespace) -> tuple[Images, Images]:
    """Images to train on and to score. A run scored on the test set trains on all 60,000, as is usual."""
    parts = [mnist(options.data, "train")]
    if options.split == "test":
        parts.append(mnist(options.data, "validation"))
    train = Images(*(np.concatenate(arrays)[: options.limit] for arrays in zip(*parts, strict=True)))
    return train, mnist(options.data, options.split)
