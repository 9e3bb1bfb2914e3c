/** Parts of the page whose content comes from the worker. */

import { h } from "../../element/dom.js";
import { start } from "../../runtime/client.js";
import { describeError, t } from "../strings.js";
import { errorNotice, hint } from "./text.js";

/**
 * An element that shows what `produce` last returned. A refresh cancels the one before it, and a failure
 * shows its cause with a way to try again.
 * @param {string} className
 * @param {(signal: AbortSignal) => Promise<Node[]>} produce
 */
export function live(className, produce) {
  const element = h("div", { class: `live ${className}` });
  let running = new AbortController();

  async function refresh() {
    running.abort();
    running = new AbortController();
    const { signal } = running;
    element.ariaBusy = "true";
    if (!element.firstChild) element.append(hint(t("wait")));
    const content = await produce(signal).catch((error) => (signal.aborted ? [] : [failure(error, refresh)]));
    if (signal.aborted) return;
    element.replaceChildren(...content);
    element.ariaBusy = "false";
  }

  return { element, refresh, cancel: () => running.abort() };
}

/**
 * @param {Error} error one of the runtime's
 * @param {() => unknown} again
 */
export function failure(error, again) {
  return errorNotice(describeError(error), () => start().then(again, again));
}
