/** A rectangle laid over a picture, set by dragging or with the arrow keys. */

import { clamp } from "../../element/geometry.js";
import { h } from "../kit.js";
import { placement } from "./boxes.js";
import { t } from "./strings.js";

/** @typedef {import("../../inkdigit.js").Box} Box */

const KEY_STEP = 0.02;
/** A press that moves less than this, in pixels of the screen, is a click and leaves the frame alone. */
const SHORTEST_DRAG = 12;
const SMALLEST_SIDE = 8;
/** @type {Record<string, number[]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Box} whole the picture
 * @param {Box} initial
 */
export function createCropper(whole, initial) {
  const size = whole.slice(2);
  let corners = [initial.slice(0, 2), [initial[0] + initial[2], initial[1] + initial[3]]];
  let dragged = -1;
  /** Where a new frame would start. @type {PointerEvent | undefined} */
  let press;

  /** @returns {Box} */
  const box = () => {
    const sides = [0, 1].map((axis) =>
      Math.max(Math.abs(corners[1][axis] - corners[0][axis]), SMALLEST_SIDE),
    );
    const starts = sides.map((side, axis) => Math.min(corners[0][axis], corners[1][axis], size[axis] - side));
    return [starts[0], starts[1], sides[0], sides[1]];
  };
  /** @type {(corner: number, point: number[]) => void} */
  const move = (corner, point) => {
    corners[corner] = point.map((value, axis) => Math.round(clamp(value, 0, size[axis])));
    Object.assign(frame.style, placement(box(), whole));
  };
  const pointOf = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [clamp((clientX - left) / width, 0, 1) * size[0], clamp((clientY - top) / height, 0, 1) * size[1]];
  };
  const settle = () => {
    const [x, y, width, height] = box();
    corners = [
      [x, y],
      [x + width, y + height],
    ];
    dragged = -1;
    press = undefined;
  };

  const handles = ["cropStart", "cropEnd"].map((name, corner) => {
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      move(
        corner,
        corners[corner].map((value, axis) => value + arrow[axis] * Math.max(KEY_STEP * size[axis], 1)),
      );
    };
    return h("button", { class: "handle", "aria-label": t(name), onkeydown });
  });
  const frame = h("div", { class: "frame", style: placement(initial, whole) }, handles);
  const onpointerdown = (/** @type {PointerEvent} */ event) => {
    element.setPointerCapture(event.pointerId);
    dragged = handles.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    if (dragged < 0) press = event;
  };
  const onpointermove = (/** @type {PointerEvent} */ event) => {
    if (press && Math.min(Math.abs(event.x - press.x), Math.abs(event.y - press.y)) >= SHORTEST_DRAG) {
      move(0, pointOf(press));
      [dragged, press] = [1, undefined];
    }
    if (dragged >= 0) move(dragged, pointOf(event));
  };
  /** @type {HTMLElement} */
  const element = h(
    "div",
    { class: "cropper", onpointerdown, onpointermove, onlostpointercapture: settle },
    frame,
  );
  return { element, box, focus: () => handles[0].focus({ preventScroll: true }) };
}
