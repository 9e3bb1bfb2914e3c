// A worker with Pyodide and NumPy as they are published.
import { loadPyodide } from "/stock/pyodide.mjs";

const pyodide = await loadPyodide({ packages: [`${location.origin}/stock/${self.name}`] });
pyodide.runPython("import numpy");
postMessage("ready");
