// Joins the modules that a page starts with into a few files, and leaves the others apart.
// Usage: node bundle.mjs PLAN.json; bundle.py says what a plan holds.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const plan = JSON.parse(readFileSync(process.argv[2], "utf8"));
const { rollup } = await import(pathToFileURL(join(plan.rollup, "dist/es/rollup.js")));
const path = (name) => resolve(plan.sources, name);
const packages = { name: "pinned packages", resolveId: (name) => plan.packages[name] ?? null };

function parse(names, ...plugins) {
  return rollup({
    input: Object.fromEntries(names.map((name) => [name, path(name)])),
    plugins: [...plugins, packages],
    preserveEntrySignatures: "allow-extension",
    treeshake: false,
    onwarn(warning) {
      if (warning.code === "UNRESOLVED_IMPORT") throw new Error(warning.message);
    },
  });
}

// Rollup stops with a stack trace; its message and the faulty line are what a developer needs.
process.on("uncaughtException", ({ message, frame = "" }) => {
  console.error(`${message}\n${frame}`);
  process.exit(1);
});

const staticOnly = { name: "static imports only", resolveDynamicImport: () => false };
const { watchFiles: joined } = await parse(plan.bundles, staticOnly);
const apart = Object.keys(plan.places).filter((name) => !joined.includes(path(name)));
const { output } = await (await parse([...plan.bundles, ...apart])).write({
  dir: plan.output,
  entryFileNames: ({ name }) => plan.places[name],
  chunkFileNames: plan.chunks,
  manualChunks: Object.fromEntries(plan.bundles.map((name) => [name, [path(name)]])),
  minifyInternalExports: false,
  hoistTransitiveImports: false,
});
writeFileSync(
  plan.imports,
  JSON.stringify(Object.fromEntries(output.map((each) => [each.fileName, each.imports]))),
);
