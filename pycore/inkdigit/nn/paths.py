"""Where the folders that ship with the package are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def bundled(name: str) -> Path:
    """Find `models`, `web` or `LICENSE`: inside an installed package, or at the root of a checkout."""
    installed = _PACKAGE / name
    return installed if installed.exists() else _PACKAGE.parent.parent / name
