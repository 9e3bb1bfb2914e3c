"""Takes out of the browser's Python library the start-up work that the site never uses.

Stock Pyodide starts an event loop, a package installer and a console's helpers, and NumPy attaches
its manual. No arithmetic is touched. Everything here is written against the pinned versions, and
a build stops if a module or a line that it names has gone.
"""

from inkdigit.site.cache import Files

POSTPONED = (
    "ast",
    "inspect",
    "numpy.linalg._umath_linalg",
    "pickle",
    "platform",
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
    "pyodide/__init__.py": "",
    "pyodide/_package_loader.py": """
class Folder:
    def __str__(self): return "/library"

SITE_PACKAGES = DSO_DIR = Folder()
def init_loaded_packages(): pass
""",
    "pyodide/code.py": "",
}

_DROPPED_LINES = {
    "_pyodide/__init__.py": "sys.excepthook = traceback.print_exception",
    "numpy/_core/overrides.py": "public_api.__signature__ = inspect.signature(dispatcher)",
}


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
    for path, line in _DROPPED_LINES.items():
        before, after = library[path].split(line.encode())
        library[path] = before + b"pass" + after
    return library
