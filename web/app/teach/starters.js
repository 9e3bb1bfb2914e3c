/** Sets that people commonly want, ready to be taught. */

import { newHeader } from "./edits.js";
import { strings, t } from "./strings.js";

/** @typedef {"digits" | "roman"} Alphabet */
/** @typedef {import("../../runtime/store.js").Header} Header */

/** The symbols that each alphabet's own model knows by their shape. */
const KNOWN = { digits: [..."0123456789"], roman: [..."IVXLCDM"] };
const EXAMPLES_WANTED = { ofKnown: 3, ofNew: 5 };

/** @param {Alphabet} base */
export function ownHand(base) {
  return newHeader({ name: t(`ownHand.${base}`), base, symbols: KNOWN[base] });
}

/**
 * What the set of a person's own hand is called, in whichever language it was begun.
 * @param {Alphabet} alphabet
 */
export function ownHandNames(alphabet) {
  return Object.values(strings).map((table) => `${table[`ownHand.${alphabet}`]}`);
}

/** @returns {Record<string, Header>} */
export function starters() {
  return {
    hand: ownHand("digits"),
    arithmetic: newHeader({ name: t("arithmetic"), base: "digits", symbols: [..."+−×÷="] }),
    chinese: newHeader({ name: t("chinese"), base: null, symbols: [..."一二三四五六七八九十"] }),
    marks: newHeader({ name: t("marks"), base: null, symbols: [..."✓✗"] }),
  };
}

/**
 * @param {Header} set
 * @param {string} label
 */
export function examplesWanted(set, label) {
  return isNewSymbol(set, label) ? EXAMPLES_WANTED.ofNew : EXAMPLES_WANTED.ofKnown;
}

/**
 * @param {Header} set
 * @param {string} label
 */
export function isNewSymbol({ base }, label) {
  return !base || !KNOWN[base].includes(label);
}
