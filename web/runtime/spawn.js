// Starts the worker and notices its death.
import { located } from "./assets.js";
import { STALL_SECONDS } from "./stall.js";

const SILENT_SECONDS_LIMIT = 120;
const TICK_SECONDS = 5;

/**
 * @param {object} events
 * @param {(message: any) => void} events.onMessage
 * @param {(cause: string) => void} events.onDeath
 * @param {() => boolean} events.isBusy whether the worker owes an answer
 */
export function spawn({ onMessage, onDeath, isBusy }) {
  const release = located();
  const script = new URL(release.worker.url);
  // A worker's own script must share the page's origin; what it imports need not.
  const url =
    script.origin === location.origin
      ? script.href
      : URL.createObjectURL(new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" }));
  const name = `inkdigit ${Math.random()}`;
  const worker = new Worker(url, { type: "module", name });
  let stopped = false;
  let silentSeconds = 0;
  let limit = STALL_SECONDS; // Until it first speaks, its script is on the way.
  worker.postMessage({ release });

  function stop() {
    stopped = true;
    clearInterval(watchdog);
    worker.terminate();
    URL.revokeObjectURL(url);
  }

  /** @param {string} cause */
  function died(cause) {
    if (stopped) return;
    stop();
    onDeath(cause);
  }

  // Counting ticks, not clock time, spares a worker that only slept along with its tab.
  const watchdog = setInterval(() => {
    silentSeconds = isBusy() ? silentSeconds + TICK_SECONDS : 0;
    if (silentSeconds > limit) died("it stopped answering");
  }, TICK_SECONDS * 1000);

  worker.onerror = (event) => died(event.message ?? "its script could not be loaded");
  worker.onmessage = ({ data }) => {
    silentSeconds = 0;
    limit = SILENT_SECONDS_LIMIT;
    // Python's messages stay JSON on the way, which is quicker than cloning them.
    if (typeof data === "string") data = JSON.parse(data);
    // A killed worker fires no event, but it lets go of its lock.
    if (data.locked) navigator.locks.request(name, () => died("the browser ended it")).catch(() => {});
    else if (data.fatal) died(data.fatal);
    else if (!stopped) onMessage(data);
  };
  /** @param {{bytes?: unknown, [field: string]: unknown}} message */
  function post(message) {
    if (!(message.bytes instanceof Uint8ClampedArray)) return worker.postMessage(message);
    // Cloned pixels would stay in the worker's event until a collection. The caller keeps its own, for a retry.
    const bytes = message.bytes.slice();
    worker.postMessage({ ...message, bytes }, [bytes.buffer]);
  }
  return { post, stop };
}
