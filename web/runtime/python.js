// Starts Pyodide on the pruned library, and adds the lazy parts to it when they are needed.
import { download } from "./download.js";
import { InkError } from "./errors.js";
import { release, siteUrl } from "./release.js";

const LIBRARY = "/library";

/**
 * @param {(fraction: number) => void} onProgress of the downloads
 * @returns {Promise<{bridge: any, install: (asset: import("./release.js").Asset) => Promise<void>}>}
 */
export async function startPython(onProgress) {
  const assets = [release.interpreter, ...release.startUp];
  const total = assets.reduce((sum, asset) => sum + asset.bytes, 0);
  const received = assets.map(() => 0);
  const [wasm, ...packs] = assets.map((asset, index) =>
    download(asset, (bytes) => {
      received[index] = bytes;
      onProgress(received.reduce((sum, each) => sum + each) / total);
    }),
  );
  const [module, { loadPyodide }, { default: createPyodideModule }, ...library] = await Promise.all([
    wasm.then(compile),
    importScript(release.pyodide.loader),
    importScript(release.pyodide.glue),
    ...packs,
  ]);
  const pyodide = await withInterpreter(module, () =>
    loadPyodide({
      indexURL: siteUrl.href,
      lockFileContents: release.pyodide.lock,
      createPyodideModule,
      env: { PYTHONPATH: LIBRARY },
      fsInit(/** @type {any} */ FS) {
        for (const pack of library) unpack(FS, pack);
      },
    }),
  );
  const bridge = pyodide.pyimport("inkdigit.bridge");

  /** @type {Map<string, Promise<void>>} */
  const installs = new Map();
  /** @param {import("./release.js").Asset} asset */
  function install(asset) {
    const installed =
      installs.get(asset.path) ??
      download(asset).then((pack) => {
        unpack(pyodide.FS, pack);
        bridge.notice_new_files();
      });
    installs.set(asset.path, installed);
    installed.catch(() => installs.delete(asset.path));
    return installed;
  }
  return { bridge, install };
}

/** @param {string} path */
async function importScript(path) {
  const url = new URL(path, siteUrl);
  try {
    // A bad answer may have been cached, and must not outlive its cause.
    return await import(url.href).catch(() => import(`${url}?${Math.random()}`));
  } catch (error) {
    throw new InkError("download", `Could not load ${path}, which is missing or damaged: ${error}`);
  }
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
    globalThis.fetch = async () => new Response();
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
  let offset = pack.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, offset)))) {
    const path = `${LIBRARY}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, pack.subarray(offset, offset + size), { canOwn: true });
    offset += size;
  }
}
