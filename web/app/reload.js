/**
 * Reloads that the page itself offers, for an update or after a fault, keep the drawing.
 * It rides in the history entry, which works even where storage is denied.
 */

/** @typedef {import("../inkdigit.js").InkDigitElement} Pad */

/** @param {Pad} pad */
export function reloadWithDrawing(pad) {
  history.replaceState({ strokes: pad.strokes }, "");
  location.reload();
}

/** @param {Pad} pad */
export function restoreDrawing(pad) {
  if (!history.state?.strokes?.length) return;
  pad.strokes = history.state.strokes;
  history.replaceState(null, "");
}
