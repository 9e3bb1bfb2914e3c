// What the runtime is doing, for progress bars and notices.

/**
 * @typedef {object} State
 * @property {"idle" | "loading" | "ready" | "failed"} phase
 * @property {number} progress from 0 to 1
 * @property {import("./errors.js").InkError | null} error why the phase is "failed"
 * @property {"unavailable" | "saving" | "ready" | "failed"} offline
 * @property {boolean} updateReady whether a reload would bring a newer version
 */

/** @type {State} */
let state = { phase: "idle", progress: 0, error: null, offline: "unavailable", updateReady: false };
const changes = new EventTarget();

export const getState = () => state;

/** @param {Partial<State>} change */
export function setState(change) {
  state = { ...state, ...change };
  changes.dispatchEvent(new Event("change"));
}

/**
 * Call a listener now and at every change. Returns the function that stops this.
 * @param {(state: State) => void} listener
 */
export function watch(listener) {
  const notify = () => listener(state);
  changes.addEventListener("change", notify);
  notify();
  return () => changes.removeEventListener("change", notify);
}
