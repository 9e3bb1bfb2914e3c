/**
 * The value of text that a person typed or corrected. It must work when the runtime could not be
 * loaded, so it cannot ask Python; a test holds it to the core's grammars.
 */

/** @typedef {{alphabet?: string, length?: number}} Format */

export const SYMBOLS = { digits: [..."0123456789-.,"], roman: [..."IVXLCDM"] };

const DECIMAL = /^-?(\d+|\d*[.,]\d+)$/;
const GROUPED = /^-?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?$/;
const AMBIGUOUS = /^-?[1-9]\d{0,2},\d{3}$/;
const ROMAN = /^(IIII|(?=.)M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3}))$/;
/** @type {Record<string, number>} */
const ROMAN_VALUES = { I: 1, V: 5, X: 10, L: 50, C: 100, D: 500, M: 1000 };
const MOST_SIGNIFICANT_DIGITS = 15;

/**
 * @param {string} text one number
 * @param {Format} format
 */
export function isWellFormed(text, { alphabet, length }) {
  if (alphabet === "roman") return ROMAN.test(text) && (!length || text.length === length);
  if (length) return /^\d+$/.test(text) && text.length === length;
  return DECIMAL.test(text) || GROUPED.test(text);
}

/**
 * Null if the text is ill-formed, ambiguous, or longer than a double can hold.
 * @param {string} text one number
 * @param {Format} format
 */
export function numberValue(text, format) {
  if (!isWellFormed(text, format)) return null;
  if (format.alphabet === "roman") return romanValue(text);
  const significant = text.replace(/\D/g, "").replace(/^0+/, "");
  if (AMBIGUOUS.test(text) || significant.length > MOST_SIGNIFICANT_DIGITS) return null;
  const thousands = DECIMAL.test(text) ? "" : text.charAt(text.search(/[.,]/));
  return Number(text.replaceAll(thousands, "").replace(",", "."));
}

/**
 * Typed text as the reader would give it: input methods make full-width digits, dashes and Ⅻ.
 * @param {string} text
 * @param {Format} format
 */
export function normaliseTyped(text, { alphabet }) {
  const plain = text.normalize("NFKC").replace(/[−–—]/g, "-").replaceAll("。", ".").trim();
  return alphabet === "roman" ? plain.toUpperCase() : plain;
}

/** @param {string} text */
function romanValue(text) {
  const values = [...text].map((letter) => ROMAN_VALUES[letter]);
  return values.reduce((sum, value, index) => sum + (value < values[index + 1] ? -value : value), 0);
}
