// The public entry point: defines <ink-digit> and exports load(). Types are in inkdigit.d.ts.
// It stays outside the bundles, so it can import only the modules that give them their names.
import "./element/ink-digit.js";
import { InkError, listModels, read, start, watch } from "./runtime/client.js";

export { InkError };

const reader = Object.freeze({ read, models: listModels });

/**
 * Start Python, once for the whole page. After a failure, calling it again retries.
 * @param {{onProgress?: (fraction: number) => void}} [options]
 */
export async function load({ onProgress } = {}) {
  const started = start();
  const stopWatching = watch((state) => onProgress?.(state.progress));
  await started.finally(stopWatching);
  return reader;
}
