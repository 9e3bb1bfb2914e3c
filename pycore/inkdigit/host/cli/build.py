"""Build the static site, or the npm package, into a folder. Others' files there are never touched."""

import argparse
from pathlib import Path

from inkdigit.host.cli.options import add_model_option
from inkdigit.host.site.build import build_site
from inkdigit.host.site.models import model_name
from inkdigit.host.site.npm import build_package


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="where to write")
    parser.add_argument("--npm", action="store_true", help="write the package, ready for `npm pack`")
    add_model_option(parser)


def run(args: argparse.Namespace) -> int:
    files = (build_package if args.npm else build_site)(args.folder, models=args.models)
    print(f"Built {len(files)} files, {sum(map(len, files.values())) / 1e6:.1f} MB, in {args.folder}")
    for card in args.models:
        print(f'{card} is there as <ink-digit model="{model_name(card)}">')
    return 0
