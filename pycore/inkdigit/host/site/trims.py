"""Takes out of the browser's Python library the start-up work that the site never uses.

Stock Pyodide starts an event loop, a package installer and a console's helpers, and NumPy attaches
its manual. No arithmetic is touched. Everything here is written against the pinned versions, and
a build stops if a module or a line that it names has gone.

Each patch must be ported to the next Pyodide, so it must save 5% of the time or the bytes of start-up.
benchmarks/README.md has what each one saves.
"""

import re

from inkdigit.host.site.cache import Files

POSTPONED = (
    "bz2",
    "inspect",
    "lzma",
    "numpy.linalg._umath_linalg",
    "pickle",
    "platform",
    "shutil",
    "textwrap",
    "traceback",
)
"""Imported at start-up but seldom used: each really loads when one of its names is first asked for."""

_POSTPONER = """
def __getattr__(name):
    if name.startswith("__") and name != "__all__":
        raise AttributeError(name)
    from importlib import import_module
    return getattr(import_module("_postponed." + __name__.rpartition(".")[2]), name)
"""

_STAND_INS = {
    "_pyodide/_base.py": """
from importlib import import_module as pyimport_impl

def eval_code(source, globals=None):
    *statements, expression = source.split("; ")
    globals = {} if globals is None else globals
    for statement in statements:
        exec(statement, globals)
    return eval(expression, globals)
""",
    "_pyodide/docstring.py": "def get_cmeth_docstring(function): return ''",
    "_pyodide/jsbind.py": """
from _pyodide_core import JsFuncSignature, js2py_default_call_result, py2js_default

no_default = object()
default_signature = JsFuncSignature(
    None, False, 0, (), (), py2js_default, (), (), (), py2js_default, js2py_default_call_result
)
""",
    "asyncio/__init__.py": """
class InvalidStateError(Exception): pass
def get_event_loop(): raise RuntimeError("this runtime has no event loop")
""",
    "ctypes/__init__.py": "raise ImportError('this runtime has no ctypes')",
    "numpy/_core/_add_newdocs.py": "",
    "numpy/_core/_add_newdocs_scalars.py": "",
    "numpy/lib/__init__.py": """
def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    from importlib import import_module
    return import_module(f"numpy.lib.{name}")
""",
    "pyodide/__init__.py": "",
    "pyodide/_package_loader.py": """
class Folder:
    def __str__(self): return "/library"

SITE_PACKAGES = DSO_DIR = Folder()
def init_loaded_packages(): pass
""",
    "pyodide/code.py": "",
}

# Path, a pattern that must occur, and what takes its place.
_EDITS = (
    ("_pyodide/__init__.py", r"sys.excepthook = traceback.print_exception", "pass"),
    ("inspect.py", r"\Z", "def iscoroutinefunction(function): return False"),  # Pyodide's C code asks for it.
    ("numpy/__init__.py", r"__all__ = list\(.*?\n    \)", "__all__ = [*_core.__all__, *_lib_names]"),
    (
        "numpy/__init__.py",
        r"def __getattr__\(attr\):\n",
        r"\g<0>        if attr in _lib_names: return _from_lib(attr)\n",
    ),
    ("numpy/_core/overrides.py", r"public_api.__signature__ = inspect.signature\(dispatcher\)", "pass"),
    ("zipfile/__init__.py", r"from compression import zstd", "raise ImportError"),
    ("zipfile/__init__.py", r"from \._path import \(.*\)", ""),
    ("zipfile/__init__.py", r"import threading", "import _thread as threading"),
)

_FROM_LIB = """
    def _from_lib(name):
        module, attribute = _lib_names[name]
        found = globals()[name] = getattr(__import__(module, fromlist=[attribute]), attribute)
        return found
"""


def trim(library: Files) -> Files:
    """The sources of the standard library and NumPy, with the changes above."""
    library = {**library, "_postponed/__init__.py": b""}
    for module in POSTPONED:
        stem = module.replace(".", "/")
        [path] = [path for path in library if path.startswith(f"{stem}.") and path.endswith((".py", ".so"))]
        library[f"_postponed/{path.rpartition('/')[2]}"] = library.pop(path)
        library[f"{stem}.py"] = _POSTPONER.encode()
    for path, source in _STAND_INS.items():
        del library[path]
        library[path] = source.encode()
    library["numpy/__init__.py"] = _with_lazy_lib(library["numpy/__init__.py"].decode()).encode()
    for path, pattern, replacement in _EDITS:
        library[path] = edited(library[path], pattern, replacement)
    return library


def _with_lazy_lib(source: str) -> str:
    """NumPy's ``__init__``, importing each part of ``numpy.lib`` when one of its names is first used."""
    start, end = source.index("    from . import lib, matrixlib"), source.index("    # public submodules")
    names = {"emath": ("numpy.lib", "scimath")}
    for module, imported in re.findall(
        r"from (\.lib\.\w+|\.matrixlib) import (\([^)]*|.*)", source[start:end]
    ):
        names |= {name: (f"numpy{module}", name) for name in re.findall(r"\w+", imported)}
    return f"{source[:start]}    from . import lib\n    _lib_names = {names}{_FROM_LIB}{source[end:]}"


def edited(source: bytes, pattern: str, replacement: str) -> bytes:
    """The source with the first match replaced. A pattern that no longer occurs stops the build."""
    text, count = re.subn(pattern, replacement, source.decode(), count=1, flags=re.DOTALL)
    if not count:
        raise LookupError(f"{pattern} no longer occurs; the trims need adapting to the pinned version")
    return text.encode()
