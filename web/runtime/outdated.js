// Tells a failed download from a version that has gone.
import { InkError } from "./errors.js";
import { release, siteUrl } from "./release.js";

const PATIENCE_MILLISECONDS = 5000;

/**
 * A file that cannot be fetched may have gone with its version; then only a reload helps.
 * @param {InkError} error
 */
export async function explainDownload(error) {
  if (!siteUrl.protocol.startsWith("http")) return error; // The npm package has no site of its own.
  const deployed = await fetchAfresh("version.json")
    .then((response) => response.json())
    .catch(() => release);
  if (!deployed?.version || deployed.version === release.version) return error;
  // A reload takes scripts from the browser's cache, where a host's old ones may stay fresh for days.
  const own = Array.from(document.scripts, ({ src }) => src).filter((src) => src.startsWith(siteUrl.href));
  await Promise.allSettled(["inkdigit.js", ...own].map(async (path) => (await fetchAfresh(path)).blob()));
  return new InkError("outdated", "A new version has been published. Reload the page to use it.");
}

/** @param {string} path */
function fetchAfresh(path) {
  return fetch(new URL(path, siteUrl), {
    cache: "reload",
    signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
  });
}
