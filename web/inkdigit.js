// The public entry point: defines <ink-digit> and exports load(). Types are in inkdigit.d.ts.
import "./element/ink-digit.js";
import { InkError, listModels, moveAssets, read, readPages, start, watch } from "./runtime/client.js";

export { InkError };

const reader = Object.freeze({ read, readPages, models: listModels });

/**
 * Start Python, once for the whole page. After a failure, calling it again retries.
 * @param {{assets?: string | URL, onProgress?: (fraction: number) => void}} [options]
 */
export async function load({ assets, onProgress } = {}) {
  if (assets) moveAssets(assets);
  const started = start();
  const stopWatching = watch((state) => onProgress?.(state.progress));
  await started.finally(stopWatching);
  return reader;
}
