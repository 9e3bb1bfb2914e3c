"""The model of Roman numerals: the default network, on other samples."""

from inkdigit.host.training.cnn import train_network
from inkdigit.host.training.job import Job


def train(job: Job) -> None:
    description = "A convolutional network for Roman letters, and for I to X written as one piece."
    # Many of the scans are doodles or wrongly labelled.
    train_network(job, description, "roman", steps=4_000, label_noise=0.06)
