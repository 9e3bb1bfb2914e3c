// Joins the modules that a page and its worker start with into a few files. The others stay apart.
// Usage: node bundle.mjs ROLLUP_FOLDER SOURCE_FOLDER OUTPUT_FOLDER
import { readdirSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";

/**
 * Each takes in whatever it imports that none before it has, which then shares its `import.meta.url`.
 * Lazy modules import from them, so none may await a lazy module at its top level.
 */
const BUNDLES = ["runtime/client.js", "element/ink-digit.js", "app/main.js"];
const WORKER = "runtime/worker.js";

const [rollupFolder, sources, dir] = process.argv.slice(2);
const { rollup } = await import(pathToFileURL(join(rollupFolder, "dist/es/rollup.js")));
const path = (name) => resolve(sources, name);

function parse(names, plugins = []) {
  const input = Object.fromEntries(names.map((name) => [name, path(name)]));
  return rollup({ input, plugins, preserveEntrySignatures: "allow-extension", treeshake: false });
}

// Rollup stops with a stack trace; its message and the faulty line are what a developer needs.
process.on("uncaughtException", ({ message, frame = "" }) => {
  console.error(`${message}\n${frame}`);
  process.exit(1);
});

const staticOnly = { name: "static imports only", resolveDynamicImport: () => false };
const { watchFiles: joined } = await parse([...BUNDLES, WORKER], [staticOnly]);
const modules = readdirSync(sources, { recursive: true }).map((name) => name.replaceAll(sep, "/"));
const apart = modules.filter((name) => name.endsWith(".js") && !joined.includes(path(name))).sort();

const output = { dir, entryFileNames: "[name]", minifyInternalExports: false, hoistTransitiveImports: false };
const manualChunks = Object.fromEntries(BUNDLES.map((name) => [name, [path(name)]]));
await (await parse([...BUNDLES, ...apart])).write({ ...output, manualChunks });
await (await parse([WORKER])).write(output);
