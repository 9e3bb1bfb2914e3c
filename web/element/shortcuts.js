/** The pad's keyboard shortcuts. */

/** @typedef {"undo" | "redo" | "erase" | "clear"} Tool */

const COMPOSING = 229;

/** @type {Record<Tool, string>} as `aria-keyshortcuts` spells them */
export const SHORTCUTS = { undo: "Control+Z", redo: "Control+Shift+Z", erase: "E", clear: "Delete" };

/**
 * Not the Enter that confirms an input method's text, which Safari gives away only by its `keyCode`.
 * @param {KeyboardEvent} event
 */
export function isEnter({ key, isComposing, keyCode }) {
  return key === "Enter" && !isComposing && keyCode !== COMPOSING;
}

/**
 * @param {KeyboardEvent} event
 * @returns {Tool | undefined}
 */
export function toolFor({ key = "", ctrlKey, metaKey, shiftKey, altKey }) {
  const letter = key.toLowerCase();
  if (altKey) return undefined;
  if (ctrlKey || metaKey) {
    if (letter === "z") return shiftKey ? "redo" : "undo";
    return letter === "y" ? "redo" : undefined;
  }
  if (key === "Delete" || key === "Backspace") return "clear";
  return letter === "e" ? "erase" : undefined;
}
