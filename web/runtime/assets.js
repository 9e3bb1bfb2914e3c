// Where this version's assets are.
import { assetUrls, release } from "./release.js";

/** @typedef {import("./release.js").Release<import("./download.js").Asset>} Located */

/** @type {URL | undefined} */
let folder;

/** @param {string | URL} address of a copy of assets/, to use in place of the one beside the code */
export function moveAssets(address) {
  folder = new URL(address, document.baseURI);
  folder.pathname = folder.pathname.replace(/\/?$/, "/");
}

/** @returns {Located} the release, with each asset's address */
export function located() {
  return JSON.parse(JSON.stringify(release), (_, value) =>
    value?.name in assetUrls
      ? { ...value, url: folder ? new URL(value.name, folder).href : assetUrls[value.name] }
      : value,
  );
}
