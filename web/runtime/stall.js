// Notices that nothing is arriving. Downloads share the line, so a byte of any shows that it is alive.

export const STALL_SECONDS = 20;

/** @type {Set<AbortController>} */
const waiting = new Set();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

export function noteActivity() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    for (const download of waiting) download.abort();
  }, STALL_SECONDS * 1000);
}

/**
 * Run a download, and give up on it if the line stalls.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} task
 * @param {Error} failure what to reject with then
 * @returns {Promise<T>}
 */
export function unlessStalled(task, failure) {
  const stall = new AbortController();
  waiting.add(stall);
  noteActivity();
  /** @type {Promise<never>} */
  const stalled = new Promise((_, reject) => stall.signal.addEventListener("abort", () => reject(failure)));
  return Promise.race([stalled, task(stall.signal)]).finally(() => waiting.delete(stall));
}
