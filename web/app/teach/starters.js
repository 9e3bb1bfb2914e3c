/** Sets that people commonly want, ready to be taught. */

import { strings, t } from "./strings.js";

/** @typedef {Pick<import("../../runtime/store.js").Header, "name" | "base" | "symbols">} Plan */

/** @type {Record<import("../app.js").Alphabet, () => Plan>} */
export const OWN_HAND = {
  digits: () => ({ name: t("ownHand.digits"), base: "digits", symbols: [..."0123456789"] }),
  roman: () => ({ name: t("ownHand.roman"), base: "roman", symbols: [..."IVXLCDM"] }),
};

/** @returns {Plan[]} */
export function starters() {
  return [
    OWN_HAND.digits(),
    { name: t("arithmetic"), base: "digits", symbols: [..."+−×÷="] },
    { name: t("chinese"), base: null, symbols: [..."一二三四五六七八九十"] },
    { name: t("marks"), base: null, symbols: [..."✓✗"] },
  ];
}

/**
 * What the set of a person's own hand is called, in whichever language it was begun.
 * @param {import("../app.js").Alphabet} alphabet
 */
export function ownHandNames(alphabet) {
  return Object.values(strings).map((table) => `${table[`ownHand.${alphabet}`]}`);
}

/**
 * How many examples are worth asking for: fewer of a symbol that the model underneath already knows.
 * @param {Plan} set
 * @param {string} label
 */
export function examplesWanted(set, label) {
  return isNewSymbol(set, label) ? 5 : 3;
}

/**
 * @param {Plan} set
 * @param {string} label
 */
export function isNewSymbol({ base }, label) {
  return !(base && OWN_HAND[base]().symbols?.includes(label));
}
