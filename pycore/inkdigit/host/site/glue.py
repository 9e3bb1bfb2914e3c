"""Takes out of Emscripten's script, which links Pyodide's WebAssembly, the work that the site never uses."""

import re

from inkdigit.host.site.trims import edited

# A pattern that must occur, and what takes its place.
_EDITS = (
    # It would compile 274 small modules to give Python OpenGL.
    (
        r"(?=var value=resolveGlobalSymbol\(symName,true\))",
        'if(symName.startsWith("emscripten_gl")){entry.value=0;continue}',
    ),
    # It would make a global for each of Python's 8,560 exports; make one when a library imports it.
    (
        r"var GOT=\{\};(var GOTHandler=\{get\(weakImports,symName\)\{)",
        "var GOT={},mainExports={},link=name=>name in mainExports&&updateGOT({[name]:mainExports[name]});"
        r"\1link(symName);",
    ),
    (r"updateGOT\(origExports\);", "mainExports=origExports;Object.keys(GOT).forEach(link);"),
)
_EXPORTS = re.compile(r"var ([\w,]+);function assignWasmExports\(wasmExports\)\{([^}]*)\}")


def trim_glue(glue: bytes, loader: bytes) -> bytes:
    """Emscripten's script, linking only what it or Pyodide's loader uses."""
    for pattern, replacement in _EDITS:
        glue = edited(glue, pattern, replacement)
    return _without_unused_exports(glue.decode(), loader.decode()).encode()


def _without_unused_exports(glue: str, loader: str) -> str:
    """Over a third of the script gives thousands of C functions a variable that nothing reads."""
    before, variables, assignments, after = _EXPORTS.split(glue)
    used = {"memory", "__indirect_function_table", *re.findall(r"\w+", f"{before} {after} {loader}")}
    variables = ",".join(name for name in variables.split(",") if name in used)
    assignments = ";".join(each for each in assignments.split(";") if each.partition("=")[0] in used)
    return f"{before}var {variables};function assignWasmExports(wasmExports){{{assignments}}}{after}"
