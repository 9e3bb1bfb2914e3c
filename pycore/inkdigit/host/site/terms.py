"""licences.txt: the terms of everything that a site bundles."""

import json
from pathlib import Path

from inkdigit.host.site.cache import Files, read_tree
from inkdigit.host.site.downloads import PYODIDE, unpacked
from inkdigit.host.site.models import FOLDER
from inkdigit.host.site.packages import PACKAGES
from inkdigit.nn.paths import bundled

_SOURCE = f"""Pyodide, and the hiwire library in it, are under the Mozilla Public License 2.0,
which follows. Their source is at https://github.com/pyodide/pyodide, in the release
{PYODIDE.requirement}, and at https://github.com/pyodide/hiwire.

This copy of Pyodide is modified, by the scripts of inkdigit/host/site/ that are printed at the end of
this file. They are the source of the changes, and are offered under the same licence.
"""
_CHANGES = ("assets.py", "glue.py", "trims.py")


def licences(runtime: Path, models: Files, others: Files) -> bytes:
    texts = {"inkdigit": bundled("LICENSE").read_bytes(), "Training data": _training_data(models)}
    texts["The source of Pyodide and hiwire"] = _SOURCE.encode()
    texts |= {Path(name).stem: text for name, text in read_tree(Path(__file__).parent / "licences").items()}
    texts |= {f"NumPy: {name}": text for name, text in read_tree(runtime / "licences").items()}
    texts |= others | {"XlsxWriter": (runtime / "XlsxWriter.txt").read_bytes()}
    for package in PACKAGES.values():
        for name in package.licences:
            texts[f"{package.pin.requirement}: {name}"] = (unpacked(package.pin) / name).read_bytes()
    texts |= {f"Changes to Pyodide: {name}": Path(__file__).with_name(name).read_bytes() for name in _CHANGES}
    return b"\n\n".join(
        f"{'=' * 79}\n{title}\n{'=' * 79}\n\n".encode() + text for title, text in texts.items()
    )


def _training_data(models: Files) -> bytes:
    """What each model's card says that it was trained on."""
    lines = []
    for path in sorted(path for path in models if path.endswith(".json")):
        lines.append(f"The model {path.removeprefix(f'{FOLDER}/').removesuffix('.json')} was trained on:")
        lines += [f"  - {each}" for each in json.loads(models[path]).get("training_data", ["(not stated)"])]
    return "\n".join([*lines, ""]).encode()
