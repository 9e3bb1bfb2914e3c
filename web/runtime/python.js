// Starts Pyodide on the pruned library, and adds the lazy parts to it when they are needed.
import { download, downloadAll, importScript } from "./download.js";
import { InkError } from "./errors.js";
import { release, siteUrl } from "./release.js";

/** @typedef {import("./release.js").Asset} Asset */

const LIBRARY = "/library";
const LOADERS_FILES = /(pyodide\.asm\.wasm|python_stdlib\.zip)$/;
const LINE_FEED = 10;

/**
 * @param {(fraction: number) => void} onProgress of the downloads
 * @returns {Promise<{bridge: any, install: (asset: Asset) => Promise<void>}>}
 */
export async function startPython(onProgress) {
  const [wasm, ...packs] = downloadAll([release.interpreter, ...release.startUp], onProgress);
  const library = Promise.all(packs);
  // Awaiting the library here too reports a failed download by its own cause, not by Python's.
  const [pyodide] = await Promise.all([startPyodide(wasm, library), library]);
  const bridge = pyodide.pyimport("inkdigit.bridge");

  /** @type {Map<Asset, Promise<void>>} */
  const installs = new Map();
  /** @param {Asset} asset */
  function install(asset) {
    const installed =
      installs.get(asset) ??
      download(asset).then((pack) => {
        unpack(pyodide.FS, pack);
        bridge.notice_new_files();
      });
    installs.set(asset, installed);
    installed.catch(() => installs.delete(asset));
    return installed;
  }
  return { bridge, install };
}

/**
 * The interpreter is linked while the library is still on its way.
 * @param {Promise<BufferSource>} wasm
 * @param {Promise<Uint8Array[]>} library
 */
async function startPyodide(wasm, library) {
  const [module, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    wasm.then(compile),
    importScript(release.pyodide.loader),
    importScript(release.pyodide.glue),
  ]);
  return withInterpreter(module, () =>
    loadPyodide({
      indexURL: siteUrl.href,
      lockFileContents: release.pyodide.lock,
      createPyodideModule,
      env: { PYTHONPATH: LIBRARY },
      async fsInit(/** @type {any} */ FS) {
        // After a failure, never return: Pyodide would start Python without its library.
        for (const pack of await library.catch(() => new Promise(() => {}))) unpack(FS, pack);
      },
    }),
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

/**
 * A pack is one line of JSON, which gives each file's size, followed by the files.
 * @param {any} FS
 * @param {Uint8Array} pack
 */
function unpack(FS, pack) {
  let offset = pack.indexOf(LINE_FEED) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, offset)))) {
    const path = `${LIBRARY}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, pack.subarray(offset, offset + size), { canOwn: true });
    offset += size;
  }
}
