// Downloads, compiles and starts Pyodide.
import { download, importScript, Stalled, stream } from "./download.js";
import { InkError } from "./errors.js";

/** @typedef {import("./download.js").Progress} Progress */

const LOADERS_FILES = /(pyodide\.asm\.wasm|python_stdlib\.zip)$/;

/**
 * @param {import("./assets.js").Located} release
 * @param {object} options for `loadPyodide`
 * @param {Progress} onProgress of the interpreter's download
 * @returns {Promise<any>}
 */
export async function startPyodide(release, options, onProgress) {
  const [module, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    downloadInterpreter(release.interpreter, onProgress),
    importScript(release.pyodide.loader),
    importScript(release.pyodide.glue),
  ]);
  const own = {
    indexURL: new URL(".", release.pyodide.loader.url).href,
    lockFileContents: release.pyodide.lock,
    createPyodideModule,
  };
  return withInterpreter(module, () => loadPyodide({ ...own, ...options }));
}

/**
 * Compiles while it downloads. Damage and an old browser then look alike, so after a failure it
 * takes one step at a time.
 * @param {import("./download.js").Asset} asset
 * @param {Progress} onProgress
 */
function downloadInterpreter(asset, onProgress) {
  const headers = { "Content-Type": "application/wasm" };
  /** @param {BodyInit} body */
  const compileAsItComes = (body) => WebAssembly.compileStreaming(new Response(body, { headers }));
  return stream(asset, compileAsItComes, onProgress).catch((error) =>
    error instanceof Stalled ? Promise.reject(error) : download(asset, onProgress).then(compile),
  );
}

/** @param {BufferSource} wasm has passed its checksum, so a failure is the browser's */
async function compile(wasm) {
  try {
    return await WebAssembly.compile(wasm);
  } catch (error) {
    if (/content.security|CSP|unsafe-eval/i.test(String(error))) {
      throw new InkError("blocked", "The content security policy needs 'wasm-unsafe-eval' in script-src.");
    }
    throw new InkError("unsupported", `This browser is too old to read handwriting: ${error}`);
  }
}

/**
 * Pyodide's loader insists on fetching the interpreter and a zipped library itself, and only logs
 * a failure to instantiate. While it runs, answer it with what is already here.
 * @param {WebAssembly.Module} module
 * @param {() => Promise<any>} load
 * @returns {Promise<any>}
 */
function withInterpreter(module, load) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  return new Promise((resolve, reject) => {
    globalThis.fetch = async (url, init) =>
      LOADERS_FILES.test(`${url}`) ? new Response() : fetch(url, init);
    WebAssembly.instantiateStreaming = (_, imports) => {
      const instantiated = WebAssembly.instantiate(module, imports);
      instantiated.catch(reject);
      return instantiated.then((instance) => ({ instance, module }));
    };
    load().then(resolve, reject);
  }).finally(() => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });
}
