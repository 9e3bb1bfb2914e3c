"""Train a model and write its card and weights. Run it again to resume an interrupted run."""

import argparse
from importlib import import_module
from pathlib import Path

from inkdigit.host.cli.options import add_data_option, positive

RECIPES = ("cnn", "roman", "knn", "mlp", "fusion", "likeness")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", choices=RECIPES, help="the kind of model")
    add_data_option(parser)
    parser.add_argument(
        "--samples",
        type=Path,
        metavar="PATH",
        help="train on your own class folders, text bitmaps, IDX or CSV instead",
    )
    parser.add_argument(
        "--out", type=Path, metavar="CARD", help="default: models/NAME.json, or my-NAME.json with --samples"
    )
    parser.add_argument(
        "--work",
        type=Path,
        default="checkpoints",
        metavar="DIR",
        help="for checkpoints and synthesised samples (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--steps", type=positive, help="batches of 256 samples, if not the recipe's own number"
    )


def run(args: argparse.Namespace) -> int:
    from inkdigit.host.training.job import Job

    out = args.out or Path(f"my-{args.name}" if args.samples else f"models/{args.name}")
    job = Job(
        name=args.name,
        out=out.with_suffix(".json"),
        data=args.data,
        samples=args.samples,
        work=args.work,
        seed=args.seed,
        steps=args.steps,
    )
    import_module(f"inkdigit.host.training.{args.name}").train(job)
    return 0
