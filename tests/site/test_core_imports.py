"""The core is sent to the browser, so it may import only itself, NumPy and the standard library."""

import sys

import pytest

from inkdigit.host.site.core import HOST_ONLY, core_sources, imported_names

# A browser decodes files itself, and never imports the first two. XlsxWriter is a pure wheel that it is sent.
LIBRARIES = {
    "inkdigit/picture/decode.py": ["PIL"],
    "inkdigit/picture/documents.py": ["PIL", "pypdfium2"],
    "inkdigit/sheets/workbook.py": ["xlsxwriter"],
}


def host_only_imports(path, source):
    allowed = {*sys.stdlib_module_names, "inkdigit", "numpy", *LIBRARIES.get(path, [])}
    host_packages = tuple(f"inkdigit.{name}." for name in HOST_ONLY)
    return {
        name
        for name in imported_names(path, source)
        if name.partition(".")[0] not in allowed or f"{name}.".startswith(host_packages)
    }


def test_the_core_imports_nothing_host_only():
    sources = core_sources()
    assert "inkdigit/reader.py" in sources
    found = {path: host_only_imports(path, source) for path, source in sources.items()}
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source",
    [
        "import sklearn",
        "def later():\n    from PIL import Image",
        "from inkdigit import host",
        "from ..host.site.cache import digest",
        "from .. import estimators",
        "if TYPE_CHECKING:\n    pass\nelse:\n    import jax",
    ],
)
def test_the_check_sees_every_way_to_import(source):
    assert host_only_imports("inkdigit/methods/new.py", source.encode())


def test_numpy_parts_count_as_imports_and_types_do_not():
    source = b"if TYPE_CHECKING:\n    import numpy.typing\nx = np.random.default_rng()"
    assert imported_names("inkdigit/new.py", source) == {"numpy.random"}
