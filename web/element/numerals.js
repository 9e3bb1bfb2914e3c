/**
 * The value of text that a person typed or corrected. Typing needs no download and `value` is set at once, so this
 * cannot ask Python. It follows the core's values.py step for step, and a test holds the two together.
 */

/** @typedef {{alphabet?: string, length?: number}} Format */

const MOST_SIGNIFICANT_DIGITS = 15;
const PLAIN = /^-?(\d+|\d*[.,]\d+)$/;
const GROUPED = /^-?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?$/;
const ROMAN = /^(M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})|IIII)$/;
/** @type {Record<string, number>} */
const LETTERS = { I: 1, V: 5, X: 10, L: 50, C: 100, D: 500, M: 1000 };

/**
 * The symbols that a number can be made of.
 * @param {Format} format
 */
export function symbolsIn({ alphabet, length }) {
  if (alphabet === "roman") return Object.keys(LETTERS);
  return [...(length ? "0123456789" : "0123456789-.,")];
}

/**
 * @param {string} text one number
 * @param {Format} format
 */
export function isWellFormed(text, { alphabet, length }) {
  if (!text || (length && text.length !== length)) return false;
  if (alphabet === "roman") return ROMAN.test(text);
  return length ? /^\d+$/.test(text) : PLAIN.test(text) || GROUPED.test(text);
}

/**
 * Null if the text is ill-formed, ambiguous, or longer than a double can hold.
 * @param {string} text one number; a taught set may have given it the true minus sign
 * @param {Format} format
 */
export function numberValue(text, format) {
  const plain = text.replaceAll("−", "-");
  if (!isWellFormed(plain, format)) return null;
  return format.alphabet === "roman" ? romanValue(plain) : decimalValue(plain);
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
function decimalValue(text) {
  const [, thousands] = GROUPED.exec(text) ?? [];
  const isPlain = PLAIN.test(text);
  // 1,234 may be a thousand or about one.
  if (isPlain && thousands === ",") return null;
  if (text.replace(/\D/g, "").replace(/^0+/, "").length > MOST_SIGNIFICANT_DIGITS) return null;
  return Number((isPlain ? text : text.replaceAll(thousands ?? "", "")).replace(",", "."));
}

/** @param {string} text */
function romanValue(text) {
  const values = [...text].map((letter) => LETTERS[letter]);
  return values.reduce((sum, value, index) => sum + (value < values[index + 1] ? -value : value), 0);
}
