"""Which modules make up the core, and what they import."""

import ast
from pathlib import Path

from inkdigit.host.site.cache import Files, read_tree

HOST_ONLY = ("__main__", "estimators", "host")
NOTEBOOK = "notebook"
"""Of no use to the page, but in the wheel for JupyterLite."""


def core_sources() -> Files:
    """The Python files that are sent to the browser, as ``inkdigit/...``."""
    package = Path(__file__).parents[2]
    paths = (path.relative_to(package) for path in sorted(package.rglob("*.py")))
    return {
        f"inkdigit/{path.as_posix()}": (package / path).read_bytes()
        for path in paths
        if path.parts[0].removesuffix(".py") not in (*HOST_ONLY, NOTEBOOK)
    }


def notebook_sources() -> Files:
    folder = Path(__file__).parents[2] / NOTEBOOK
    return {f"inkdigit/{NOTEBOOK}/{name}": content for name, content in read_tree(folder).items()}


def imported_names(path: str, source: bytes) -> set[str]:
    """Every dotted name that a module may import when it runs, ``np.random`` and its like included.

    Some are attributes rather than modules: only importing them can tell.
    """
    names: set[str] = set()
    nodes: list[ast.AST] = [ast.parse(source, path)]
    for node in nodes:
        match node:
            case ast.If(test=ast.Name("TYPE_CHECKING")):
                nodes += node.orelse
                continue
            case ast.Import():
                names.update(alias.name for alias in node.names)
            case ast.ImportFrom():
                package = path.split("/")[: -node.level] if node.level else []
                module = ".".join([*package, node.module] if node.module else package)
                names.update([module], (f"{module}.{alias.name}" for alias in node.names))
            case ast.Attribute(value=ast.Name("np")):
                names.add(f"numpy.{node.attr}")
        nodes += ast.iter_child_nodes(node)
    return names
