// Runs main() of a module of this folder in Pyodide, which alone can make bytecode for its Python.
// Usage: node run.mjs PYODIDE_FOLDER MODULE NAME=FOLDER...; each FOLDER appears there as /NAME.
import { fileURLToPath, pathToFileURL } from "node:url";

const [pyodideFolder, module, ...mounts] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`));

try {
  const pyodide = await loadPyodide({
    indexURL: pyodideFolder,
    env: { PYTHONPATH: "/library:/core:/scripts", PYTHONHASHSEED: "0" },
    fsInit(FS) {
      for (const mount of [...mounts, `scripts=${fileURLToPath(new URL(".", import.meta.url))}`]) {
        const [, name, root] = mount.match(/^(\w+)=(.*)$/);
        FS.mkdirTree(`/${name}`);
        FS.mount(FS.filesystems.NODEFS, { root }, `/${name}`);
      }
    },
  });
  pyodide.pyimport(module).main();
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
