/** Line icons on a 24-unit grid. */

import { h, svg } from "./dom.js";

const PATHS = {
  camera: "M3 8h4l2-3h6l2 3h4v11H3V8ZM12 9.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7Z",
  check: "m5 12.5 4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9V9ZM5 15H4V4h11v1",
  crop: "M7 3v14h14M3 7h14v14",
  download: "M12 4v11m-5-4.5 5 5 5-5M5 20h14",
  erase: "M9 19l-5-5L14 4l7 7-8 8H9ZM8.5 9.5l7 7M13 19h8",
  methods: "M9 3h6M10 3v6L4.5 19a1 1 0 0 0 1 1.5h13a1 1 0 0 0 1-1.5L14 9V3M7.2 14.5h9.6",
  pen: "M4 20l1-4.5L16.5 4a2.47 2.47 0 0 1 3.5 3.5L8.5 19 4 20ZM14.5 6l3.5 3.5",
  picture: "M3.5 5h17v14h-17V5ZM4 17l5-5.5 4 4 2.5-2.5 4.5 4.5M15.5 9v.1",
  play: "M7 5v14l12-7L7 5Z",
  plus: "M12 5v14M5 12h14",
  redo: "m15 5 5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  stop: "M6 6h12v12H6V6Z",
  teach: "M2 9.5 12 5l10 4.5L12 14 2 9.5ZM6 11.5V16c3 3 9 3 12 0v-4.5M22 9.5V15",
  trash: "M4 7h16M9.5 7V4h5v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  undo: "m9 5-5 5 5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  upload: "M12 16V5M7 9.5l5-5 5 5M5 20h14",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const path = svg("path", { d: PATHS[name] });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => void} onclick
 */
export function iconButton(name, label, onclick) {
  const attributes = { type: "button", class: "icon-button", title: label, "aria-label": label, onclick };
  return h("button", attributes, icon(name));
}
