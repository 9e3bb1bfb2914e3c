/** The panels of the inside view. Each names a function of bridge/methods.py and draws its answer. */

import { h, segmented } from "../kit.js";
import { bars, longLabel, pixels, shortLabel, stars, tile, units } from "./figures.js";
import { slider } from "./live.js";
import { t } from "./strings.js";

/**
 * @typedef {object} Panel
 * @property {string} name
 * @property {string} method
 * @property {Record<string, unknown>} [params] sent with the strokes; controls change them
 * @property {(answer: any) => Element[]} draw
 * @property {(refresh: () => unknown) => Element[]} [controls]
 */

/** @typedef {import("./figures.js").Image} Image */

/** @returns {Panel[]} */
export function panels() {
  return [glyph(), preprocessing(), hog(), pca(), neighbours(), hidden(), autoencoder(), featureMaps()];
}

/**
 * @param {number} columns
 * @param {Element[]} children
 */
function tiles(columns, children) {
  return h("div", { class: "tiles", style: { "--columns": columns } }, children);
}

/** @returns {Panel} */
function glyph() {
  const captions = ["ink", "rightwards", "downwards"];
  /** @param {{channels: Image[]}} answer */
  const draw = ({ channels }) => [
    tiles(
      3,
      channels.map((image, index) => tile(pixels(image), t(captions[index]))),
    ),
  ];
  return { name: "glyph", method: "stages", draw };
}

/** @returns {Panel} */
function preprocessing() {
  /** @param {{threshold: number, binary: Image, cropped: Image, grid: Image}} answer */
  const draw = ({ threshold, binary, cropped, grid }) => [
    tiles(3, [
      tile(pixels(binary), t("threshold", { level: threshold.toFixed(2) })),
      tile(pixels(cropped), t("cropped")),
      tile(h("div", { class: "upright" }, pixels(grid)), t("grid")),
    ]),
  ];
  return { name: "preprocessing", method: "stages", draw };
}

/** @returns {Panel} */
function hog() {
  return {
    name: "hog",
    method: "hog",
    draw: (answer) => [h("div", { class: "lone" }, tile(stars(answer), t("cells")))],
  };
}

/** @returns {Panel} */
function pca() {
  const params = { model: "fusion", components: 20 };
  /** @type {ReturnType<typeof slider>} */
  let amount;
  return {
    name: "pca",
    method: "pca",
    params,
    controls(refresh) {
      amount = slider(t("components"), { min: 1, max: 64, value: params.components }, (value) => {
        params.components = value;
        refresh();
      });
      return [amount.element];
    },
    /** @param {{ink: Image, rebuilt: Image, axes: Image[], most: number}} answer */
    draw({ ink, rebuilt, axes, most }) {
      amount.input.max = String(most);
      return [
        tiles(3, [
          tile(pixels(ink), t("ink")),
          tile(pixels(rebuilt), t("rebuilt")),
          tile(tiles(2, axes.map(pixels)), t("axes")),
        ]),
      ];
    },
  };
}

/** @returns {Panel} */
function neighbours() {
  const params = { model: "knn", k: 5, distance: "euclidean" };
  const distances = ["euclidean", "hamming", "mahalanobis"].map((value) => ({ value, label: t(value) }));
  return {
    name: "neighbours",
    method: "neighbours",
    params,
    controls: (refresh) => [
      slider(t("k"), { min: 1, max: 15, value: params.k }, (value) => {
        params.k = value;
        refresh();
      }).element,
      segmented(t("distance"), distances, params.distance, (value) => {
        params.distance = value;
        refresh();
      }),
    ],
    /** @param {{nearest: {label: string, distance: number, image: Image}[], winner: string, prototypes: number}} answer */
    draw: ({ nearest, winner, prototypes }) => [
      tiles(
        5,
        nearest.map(({ label, distance, image }) =>
          tile(pixels(image), h("b", null, shortLabel(label)), ` ${Number(distance.toFixed(1))}`),
        ),
      ),
      h(
        "p",
        { class: "small vote" },
        t("vote", {
          winner: longLabel(winner),
          votes: nearest.filter(({ label }) => label === winner).length,
          k: nearest.length,
          prototypes: prototypes.toLocaleString("en"),
        }),
      ),
    ],
  };
}

/** @returns {Panel} */
function hidden() {
  /** @param {{layers: number[][], outputs: {label: string, value: number}[]}} answer */
  const draw = ({ layers, outputs }) => [...layers.map((values) => units(values, 64)), bars(outputs)];
  return { name: "hidden", method: "activations", params: { model: "mlp" }, draw };
}

/** @returns {Panel} */
function autoencoder() {
  /** @param {{ink: Image, layers: {units: number, active: number, image: Image}[]}} answer */
  const draw = ({ ink, layers }) => [
    tiles(4, [
      tile(pixels(ink), t("ink")),
      ...layers.map((layer) => tile(pixels(layer.image), t("active", layer))),
    ]),
  ];
  return { name: "autoencoder", method: "autoencoder", params: { model: "fusion" }, draw };
}

/** @returns {Panel} */
function featureMaps() {
  let shown = 0;
  /** @param {{layers: any[], outputs: {label: string, value: number}[]}} answer */
  function draw({ layers, outputs }) {
    /** @type {Image[][]} */
    const convolutions = layers.filter((layer) => Array.isArray(layer[0]));
    const sheet = h("div");
    /** @param {number} index */
    function show(index) {
      shown = index;
      const maps = convolutions[index];
      const caption = t("maps", { count: maps.length, side: maps[0].length });
      sheet.replaceChildren(tile(tiles(maps.length > 48 ? 16 : 8, maps.map(pixels)), caption));
    }
    show(shown);
    const options = convolutions.map((_, value) => ({ value, label: String(value + 1) }));
    const choice = segmented(t("layer"), options, shown, show);
    return [
      h("div", { class: "row" }, h("span", { class: "muted small" }, t("layer")), choice),
      sheet,
      bars(outputs),
    ];
  }
  return { name: "maps", method: "activations", params: { model: "cnn" }, draw };
}
