"""Scripts that a build runs inside Pyodide, through run.mjs."""
