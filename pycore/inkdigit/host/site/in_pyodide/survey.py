"""Finds the files that the core needs by running it, first to read ink and then importing the rest."""

import json
import os
import re
import sys
from importlib import import_module

# Two lines, with strokes to group, a sign and a point: enough to reach every stage of a reading.
SAMPLE = [
    [[0, 50], [30, 50]],
    [[90, 0], [50, 65], [110, 65]],
    [[95, 20], [95, 100]],
    [[130, 98]],
    [[150, 0], [205, 0], [170, 100]],
    [[60, 200], [62, 300]],
]
# An import inside a library function may be needed by any call, unless it serves a programmer's console.
FOR_CONSOLES = re.compile(
    r"argparse|asyncio|ctypes|doctest|pdb|pydoc|pytest|subprocess|unittest|urllib|_pyrepl"
    r"|numpy\.(_?core\._multiarray_tests|ctypeslib|f2py|matlib|testing)"
)
INNER_IMPORT = re.compile(rb"^ +(?:from|import) ([a-z_][\w.]*)(?: import | as |$)", re.MULTILINE)


def main() -> None:
    with open("/core/imports.json") as file:
        imports = json.load(file)
    models = _read_sample()
    _import_numpy_parts(imports)
    start_up = _loaded_files() | models
    _import_the_rest(imports)
    with open("/core/survey.json", "w") as file:
        json.dump({"start_up": sorted(start_up), "all": sorted(_loaded_files())}, file)
    import_module("precompile").main("/core")


def _read_sample() -> set[str]:
    """Read ink as the worker does, and give the models' files that this opened."""
    opened: set[str] = set()
    sys.addaudithook(lambda event, arguments: opened.add(str(arguments[0])) if event == "open" else None)
    calls = import_module("inkdigit.bridge").Calls(print)
    import_module("inkdigit.bridge.correct")
    for strokes in (SAMPLE, SAMPLE[-1:], []):
        reply = json.loads(calls.begin(1, "read.read", json.dumps({"strokes": strokes})))
        if "error" in reply:
            raise RuntimeError(f"the core cannot read ink: {reply['error']['message']}")
    return {path for path in opened if "/models/" in path}


def _import_numpy_parts(imports: dict[str, list[str]]) -> None:
    """The sample does not take every branch, so add the parts of NumPy that the loaded core names at all."""
    numpy = import_module("numpy")
    loaded = [module for module in imports if module.startswith("inkdigit") and module in sys.modules]
    named = {name for module in loaded for name in imports[module]}
    for name in numpy._lib_names:
        if f"numpy.{name}" in named:
            getattr(numpy, name)


def _import_the_rest(imports: dict[str, list[str]]) -> None:
    """All of numpy.lib, whatever the core names, and what the functions of those modules import."""
    numpy = import_module("numpy")
    for name in numpy._lib_names:
        getattr(numpy, name)
    named = {name for names in imports.values() for name in names if not name.startswith("inkdigit")}
    _import_all(sorted(named))
    callers = {name for name in sys.modules if name in named or name.startswith("numpy.")}
    _import_all([name for caller in sorted(callers - {"numpy"}) for name in _inner_imports(caller)])


def _loaded_files() -> set[str]:
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    return {spec.origin for spec in specs if getattr(spec, "has_location", False) and spec and spec.origin}


def _inner_imports(name: str) -> list[str]:
    source = str(getattr(sys.modules[name], "__file__", "")).removesuffix(".pyc") + ".source"
    if not os.path.exists(source):
        return []
    with open(source, "rb") as file:
        names = [found.decode() for found in INNER_IMPORT.findall(file.read())]
    return [name for name in names if not FOR_CONSOLES.match(name)]


def _import_all(names: list[str]) -> None:
    for name in names:
        try:
            import_module(name)
        except ImportError:
            continue  # An attribute rather than a module, or a package that only the host has.
