"""Train a model and write its card and weights. Run it again to resume an interrupted run."""

import argparse
from importlib import import_module
from pathlib import Path

from inkdigit.errors import InkError
from inkdigit.glyph.model import card_path
from inkdigit.host.cli.options import add_data_option, positive

NETWORKS = ("drawn-line", "pictured-line", "detector", "lone")
RECIPES = ("cnn", "roman", "knn", "mlp", "fusion", "likeness", "evidence", *NETWORKS, "calibration")
_FOLDERS = dict.fromkeys((*NETWORKS, "calibration"), "networks") | {"evidence": "teaching"}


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
        "--out",
        type=Path,
        metavar="CARD",
        help="default: the shipped model's place under models/, or my-NAME.json with --samples",
    )
    parser.add_argument(
        "--fonts", type=Path, metavar="DIR", help="more typefaces, for the line networks and the detector"
    )
    parser.add_argument(
        "--start",
        type=Path,
        metavar="CARD",
        help="begin from this model's weights, for the line networks, detector and lone",
    )
    parser.add_argument(
        "--work",
        type=Path,
        default="checkpoints",
        metavar="DIR",
        help="for checkpoints and synthesised samples (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=positive, help="batches, if not the recipe's own number")
    parser.add_argument(
        "--batch",
        type=positive,
        help="parts to a batch, for the line networks, detector and lone; more suit a GPU",
    )


def run(args: argparse.Namespace) -> int:
    from inkdigit.host.training.export import check_room
    from inkdigit.host.training.job import Job

    if (args.fonts or args.start or args.batch) and args.name not in NETWORKS:
        raise InkError(f"--fonts, --start and --batch are for {', '.join(NETWORKS)}, not {args.name}.")
    folder = Path("models", _FOLDERS.get(args.name, ""))
    out = args.out or (Path(f"my-{args.name}") if args.samples else folder / args.name)
    if out.is_dir():
        raise InkError(f"--out names the card to write, but {out} is a folder.")
    job = Job(
        name=args.name,
        out=card_path(out),
        data=args.data,
        samples=args.samples,
        work=args.work,
        seed=args.seed,
        steps=args.steps,
        batch=args.batch,
        fonts=args.fonts,
        start=args.start,
    )
    check_room(job.out)  # now, not after an hour of training
    import_module(f"inkdigit.host.training.{args.name.split('-')[-1]}").train(job)
    return 0
