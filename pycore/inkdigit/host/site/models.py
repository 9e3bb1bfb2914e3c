"""The models that a site carries: those of the package, and the user's own."""

import json
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from inkdigit.errors import InkError
from inkdigit.glyph.model import card_path, open_model
from inkdigit.host.site.cache import Files, read_tree
from inkdigit.nn.paths import bundled

FOLDER = PurePosixPath("inkdigit/models")


def model_files() -> Files:
    """Cards and weights, at the paths that they have in an installed package."""
    return {f"{FOLDER}/{name}": content for name, content in read_tree(bundled("models")).items()}


def model_name(card: Path) -> str:
    """What a user's model is called on the page, where a dot would make it an address.

    >>> model_name(Path("models/my hand-v1.1.json"))
    'my-hand-v1-1'
    """
    if name := "-".join(re.findall(r"\w+", card_path(card).stem, re.ASCII)):
        return name
    raise InkError(f"A model on the page needs Latin letters or digits in its name: rename {card.name}.")


def own_model_files(cards: Sequence[Path]) -> Files:
    """The user's models, checked, as if they were the package's."""
    files: Files = {}
    for card in map(card_path, cards):
        open_model(card)
        name = model_name(card)
        if f"{FOLDER}/{name}.npz" in model_files() | files:
            raise InkError(f"There is already a model called {name}. Rename {card} and its weights.")
        files |= {f"{FOLDER}/{name}{end}": card.with_suffix(end).read_bytes() for end in (".json", ".npz")}
    return files


def cards_of(shipped: Files, own: Files) -> list[dict[str, Any]]:
    """What `reader.models()` gives."""
    files = shipped | own
    return [
        json.loads(files[str(path)])
        | {"name": path.stem, "bytes": len(files[str(path.with_suffix(".npz"))]), "own": str(path) in own}
        for path in map(PurePosixPath, files)
        if path.parent == FOLDER and path.suffix == ".json"
    ]
