"""Rerun a published experiment, and write its tables and plots with the published figures beside ours."""

from argparse import ArgumentParser, Namespace
from importlib import import_module
from pathlib import Path

from inkdigit.host.cli.options import add_data_option, positive

EXPERIMENTS = {
    "knn": "nearest neighbours on the book's bitmaps; --data may also be its zip or unpacked folder",
    "bp": "a back-propagation network on MNIST, to the letter and to convergence",
    "fusion": "feature fusion with a stacked sparse autoencoder on MNIST",
    "roman": "Roman numeral templates under noise",
}


def add_arguments(parser: ArgumentParser) -> None:
    experiments = parser.add_subparsers(dest="experiment", required=True, metavar="EXPERIMENT")
    for name, summary in EXPERIMENTS.items():
        experiment = experiments.add_parser(name, help=summary, description=summary)
        add = experiment.add_argument
        add("--out", type=Path, default="results", metavar="DIR", help="default: %(default)s")
        add("--seed", type=int, default=0)
        if name == "roman":
            add("--networks", type=positive, default=20, metavar="N", help="to average (default: 20)")
        else:
            add_data_option(experiment)
        if name in ("bp", "fusion"):
            add("--split", choices=["test", "validation"], default="test", help="try settings on validation")
            add("--limit", type=positive, metavar="N", help="train on the first N images, for a quick look")
            add("--epochs", type=positive, metavar="N", help="passes over the training images")
        if name == "fusion":
            add("--widths", type=positive, nargs="+", metavar="UNITS", help="the size of each hidden layer")


def run(args: Namespace) -> int:
    import_module(f"inkdigit.host.reproduce.{args.experiment}").run(args)
    print(f"Wrote {args.out / args.experiment}.md")
    return 0
