/** A grid of cells to switch on and off, by pointer or keyboard. */

import { h } from "../kit.js";
import { t } from "./strings.js";

/**
 * @param {number[]} cells ones and zeros, row by row; changed in place
 * @param {number} columns
 * @param {() => unknown} onchange
 */
export function board(cells, columns, onchange) {
  const boxes = cells.map((_, index) =>
    h("button", {
      type: "button",
      tabindex: index ? -1 : 0,
      "aria-label": t("cell", { row: Math.floor(index / columns) + 1, column: (index % columns) + 1 }),
    }),
  );
  const style = { "--columns": columns };
  const element = h("div", { class: "board", role: "group", "aria-label": t("board"), style }, boxes);
  /** @param {EventTarget | null} target */
  const indexOf = (target) => boxes.indexOf(/** @type {HTMLButtonElement} */ (target));

  function render() {
    for (const [index, box] of boxes.entries()) box.ariaPressed = `${cells[index] === 1}`;
  }

  /**
   * @param {number} index
   * @param {number} value
   */
  function set(index, value) {
    if (index < 0 || cells[index] === value) return;
    cells[index] = value;
    render();
    onchange();
  }

  /** What a drag paints: the opposite of the cell where it began. */
  let paint = 1;
  element.addEventListener("pointerdown", (event) => {
    const index = indexOf(event.target);
    if (index < 0 || event.button) return;
    paint = 1 - cells[index];
    set(index, paint);
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    set(indexOf(document.elementFromPoint(event.clientX, event.clientY)), paint);
  });
  element.addEventListener("click", (event) => {
    const isFromKeyboard = event.detail === 0;
    if (isFromKeyboard) set(indexOf(event.target), 1 - cells[indexOf(event.target)]);
  });
  element.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!move) return;
    event.preventDefault();
    const next = boxes[indexOf(event.target) + move];
    if (!next) return;
    for (const box of boxes) box.tabIndex = box === next ? 0 : -1;
    next.focus();
  });

  render();
  return { element, render };
}
