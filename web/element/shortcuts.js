/** The pad's keyboard shortcuts. */

/** @typedef {"undo" | "redo" | "erase" | "clear"} Tool */

/** @type {Record<Tool, string>} as `aria-keyshortcuts` spells them */
export const SHORTCUTS = { undo: "Control+Z", redo: "Control+Shift+Z", erase: "E", clear: "Delete" };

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
