/** The panels of the inside view. Each names a function of bridge/methods.py and draws its answer. */

import { h, segmented, slider } from "../kit.js";
import { bars, longLabel, mapSheet, pixels, shortLabel, stars, tile, tiles, units } from "./figures.js";
import { t } from "./strings.js";

/**
 * @typedef {object} Panel
 * @property {string} name
 * @property {string} method
 * @property {object} [params] sent with the strokes
 * @property {(answer: any) => Element[]} draw
 * @property {(adjust: (changes: object) => void) => Element[]} [controls] which change the params
 */

/** @typedef {import("./figures.js").Image} Image */
/** @typedef {{layers: (number[] | Image[])[], outputs: import("./figures.js").Output[]}} Activations */
/** @typedef {{label: string, distance: number, image: Image}} Neighbour */

const DISTANCES = ["euclidean", "hamming", "mahalanobis"];
const MOST_NEIGHBOURS = 15;

/** @returns {Panel[]} */
export function panels() {
  return [glyph(), preprocessing(), hog(), pca(), neighbours(), hidden(), autoencoder(), featureMaps()];
}

/**
 * A switch with its name beside it.
 * @param {string} name
 * @param {string[]} labels
 * @param {number} current
 * @param {(index: number) => void} onchange
 */
export function namedChoice(name, labels, current, onchange) {
  const options = labels.map((label, value) => ({ value, label }));
  const choice = segmented(name, options, current, onchange);
  return h("div", { class: "row" }, h("span", { class: "muted small" }, name), choice);
}

/** @returns {Panel} */
function glyph() {
  /** @param {{channels: Image[]}} answer */
  const draw = ({ channels: [ink, rightwards, downwards] }) => [
    tiles(3, [
      tile(pixels(ink), t("ink")),
      tile(pixels(rightwards), t("rightwards")),
      tile(pixels(downwards), t("downwards")),
    ]),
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
  /** @param {Parameters<typeof stars>[0]} answer */
  const draw = (answer) => {
    const caption = t("cells", { side: answer.cells.length, directions: answer.cells[0][0].length });
    return [h("div", { class: "lone" }, tile(stars(answer), caption))];
  };
  return { name: "hog", method: "hog", draw };
}

/** @returns {Panel} */
function pca() {
  const components = 20;
  /** @type {ReturnType<typeof slider>} */
  let amount;
  return {
    name: "pca",
    method: "pca",
    params: { model: "fusion", components },
    controls(adjust) {
      // The answer tells how many there are.
      const range = { min: 1, max: components, value: components };
      amount = slider(t("components"), range, (value) => adjust({ components: value }));
      return [amount.element];
    },
    /** @param {{ink: Image, rebuilt: Image, axes: Image[], most: number}} answer */
    draw({ ink, rebuilt, axes, most }) {
      amount.input.max = `${most}`;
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
  const params = { model: "knn", k: 5, distance: DISTANCES[0] };
  const distances = DISTANCES.map((value) => ({ value, label: t(value) }));
  return {
    name: "neighbours",
    method: "neighbours",
    params,
    controls: (adjust) => [
      slider(t("k"), { min: 1, max: MOST_NEIGHBOURS, value: params.k }, (k) => adjust({ k })).element,
      segmented(t("distance"), distances, params.distance, (distance) => adjust({ distance })),
    ],
    /** @param {{nearest: Neighbour[], winner: string, votes: number, prototypes: number}} answer */
    draw({ nearest, winner, votes, prototypes }) {
      const voters = nearest.map(({ label, distance, image }) =>
        tile(pixels(image), h("b", null, shortLabel(label)), ` ${Number(distance.toFixed(1))}`),
      );
      // Prototypes that tie for the last place share its vote, and only some of them are shown.
      const isShared = votes !== nearest.filter(({ label }) => label === winner).length;
      const result = t("vote", {
        winner: longLabel(winner),
        votes,
        k: nearest.length,
        prototypes: prototypes.toLocaleString("en"),
      });
      return [tiles(5, voters), h("p", { class: "small vote" }, result, isShared && ` ${t("sharedVote")}`)];
    },
  };
}

/** @returns {Panel} */
function hidden() {
  /** @param {Activations & {layers: number[][]}} answer */
  const draw = ({ layers, outputs }) => [...layers.map(units), bars(outputs)];
  return { name: "hidden", method: "activations", params: { model: "mlp" }, draw };
}

/** @returns {Panel} */
function autoencoder() {
  /** @param {{ink: Image, layers: {units: number, active: number, image: Image}[]}} answer */
  const draw = ({ ink, layers }) => {
    const redrawn = layers.map((layer) => tile(pixels(layer.image), t("active", layer)));
    return [tiles(1 + layers.length, [tile(pixels(ink), t("ink")), ...redrawn])];
  };
  return { name: "autoencoder", method: "autoencoder", params: { model: "fusion" }, draw };
}

/** @returns {Panel} */
function featureMaps() {
  let shown = 0;
  /** @param {Activations} answer */
  function draw({ layers, outputs }) {
    const sheet = h("div");
    /** @param {number} index */
    function show(index) {
      shown = index;
      const layer = layers[index];
      sheet.replaceChildren(isDense(layer) ? units(layer) : mapSheet(layer));
    }
    show(shown);
    const numbers = layers.map((_, index) => `${index + 1}`);
    return [namedChoice(t("layer"), numbers, shown, show), sheet, bars(outputs)];
  }
  return { name: "maps", method: "activations", params: { model: "cnn" }, draw };
}

/**
 * @param {number[] | Image[]} layer
 * @returns {layer is number[]}
 */
function isDense(layer) {
  return typeof layer[0] === "number";
}
