"""Keeps of the browser's Python what the core uses, and splits that by when it is needed."""

import json
from pathlib import Path
from typing import NamedTuple

from inkdigit.host.site import trims
from inkdigit.host.site.cache import Files, cached, digest, read_tree, write_tree
from inkdigit.host.site.core import core_sources, imported_names
from inkdigit.host.site.library import SCRIPTS, run_in_pyodide
from inkdigit.host.site.models import model_files

# Python looks codecs up by name and remembers a failure, so these cannot wait for the lazy tier.
CODECS = {
    f"encodings/{name}.pyc"
    for name in ("ascii", "cp437", "latin_1", "utf_16", "utf_16_be", "utf_16_le", "utf_8_sig")
}


class Tiers(NamedTuple):
    """The files of the browser's library folder, by when they are downloaded."""

    start_up: Files
    lazy: Files
    models: Files


def split_into_tiers(runtime: Path, own_models: Files) -> Tiers:
    sources, models = core_sources(), model_files()
    inputs = sources | models | read_tree(SCRIPTS) | {runtime.name: Path(__file__).read_bytes()}
    surveyed = cached(f"survey-{digest(inputs)}", lambda draft: _survey(draft, runtime, sources, models))
    found = json.loads((surveyed / "survey.json").read_bytes())

    bytecode = {name: (surveyed / name).read_bytes() for name in map(_compiled, sources)}
    used = _names(found["all"], "/library/") | CODECS
    code = {name: (runtime / "library" / name).read_bytes() for name in used} | bytecode
    models |= own_models
    cards = {name for name in models if name.endswith(".json")}  # They say which models there are.
    early = _names(found["start_up"], "/library/") | _names(found["start_up"], "/core/") | CODECS | cards
    return Tiers(
        start_up={name: file for name, file in (code | models).items() if name in early},
        lazy={name: file for name, file in code.items() if name not in early},
        models={name: file for name, file in models.items() if name not in early},
    )


def _names(paths: list[str], mount: str) -> set[str]:
    """The shipped files for those of the survey's paths that lie below a mount."""
    return {_compiled(path.removeprefix(mount)) for path in paths if path.startswith(mount)}


def _compiled(name: str) -> str:
    return name + "c" if name.endswith(".py") else name


def _survey(folder: Path, runtime: Path, sources: Files, models: Files) -> None:
    """Leave survey.json and the core's bytecode in the folder."""
    imports = {_module(path): sorted(imported_names(path, source)) for path, source in sources.items()}
    imports["_postponed"] = [f"_postponed.{name.rpartition('.')[2]}" for name in trims.POSTPONED]
    imports["numpy"] = ["numpy.ma"]  # np.unique, np.median and others reach it as an attribute.
    write_tree(folder, sources | models | {"imports.json": json.dumps(imports).encode()})
    run_in_pyodide(runtime, "survey", library=runtime / "library", core=folder)
    for name in sources | models:
        (folder / name).unlink()


def _module(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
