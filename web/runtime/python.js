// Starts Pyodide on the pruned library, and adds the lazy parts to it when they are needed.
import { download, shareProgress } from "./download.js";
import { startPyodide } from "./interpreter.js";

/** @typedef {import("./download.js").Asset} Asset */

const LIBRARY = "/library";
const LINE_FEED = 10;

/**
 * @param {import("./assets.js").Located} release
 * @param {(fraction: number) => void} onProgress of the downloads
 * @returns {Promise<{bridge: any, install: (asset: Asset) => Promise<void>}>}
 */
export async function startPython(release, onProgress) {
  const [onInterpreter, ...onPacks] = shareProgress([release.interpreter, ...release.startUp], onProgress);
  const options = {
    env: { PYTHONPATH: LIBRARY },
    // The interpreter is linked while the library is still on its way.
    async fsInit(/** @type {any} */ FS) {
      // After a failure, never return: Pyodide would start Python without its library.
      for (const pack of await library.catch(() => new Promise(() => {}))) unpack(FS, pack);
    },
  };
  const starting = startPyodide(release, options, onInterpreter);
  const library = Promise.all(release.startUp.map((pack, index) => download(pack, onPacks[index])));
  const [pyodide] = await Promise.all([starting, library]);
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
