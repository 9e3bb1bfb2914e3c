"""Build the static site into a folder. Files that inkdigit did not write are never touched."""

import argparse
from pathlib import Path

from inkdigit.host.site.build import build_site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="where to write the site")


def run(args: argparse.Namespace) -> int:
    site = build_site(args.folder)
    print(f"Built {len(site)} files, {sum(map(len, site.values())) / 1e6:.1f} MB, in {args.folder}")
    return 0
