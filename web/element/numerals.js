/**
 * The value of a plain number that a person typed. Typing needs no download and `value` is set at once, so this
 * cannot ask Python. It follows the core's values.py step for step, and a test holds the two together.
 */

/** @typedef {{alphabet?: string, allow?: string, length?: number}} Format */

const MATH_SIGNS = ".,-+×÷/=<>()%:$€£¥";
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
export function symbolsIn({ alphabet, allow, length }) {
  if (allow) return [...new Set(allow)];
  if (alphabet === "roman") return Object.keys(LETTERS);
  return [..."0123456789", ...(length ? "" : alphabet === "math" ? MATH_SIGNS : "-.,")];
}

/**
 * A phone's numeric keyboards lack the minus sign, so they are used only where none is needed.
 * @param {Format & {min: string}} rules
 */
export function keyboardFor(rules) {
  const symbols = symbolsIn(rules).join("");
  if (/^\d+$/.test(symbols)) return "numeric";
  return /^[\d.,-]+$/.test(symbols) && (!symbols.includes("-") || Number.parseFloat(rules.min) >= 0)
    ? "decimal"
    : "text";
}

/**
 * @param {string} text one number
 * @param {Format} format
 */
export function isWellFormed(text, { alphabet, allow, length }) {
  if (!text || (length && text.length !== length)) return false;
  if (allow && ![...text].every((symbol) => allow.includes(symbol))) return false;
  if (alphabet === "roman") return ROMAN.test(text);
  return length ? /^\d+$/.test(text) : PLAIN.test(text) || GROUPED.test(text);
}

/**
 * Null if the text is ill-formed, ambiguous, or longer than a double can hold.
 * @param {string} text one number
 * @param {Format} format
 */
export function numberValue(text, format) {
  if (!isWellFormed(text, format)) return null;
  return format.alphabet === "roman" ? romanValue(text) : decimalValue(text);
}

/**
 * Typed text as the reader would give it: input methods make full-width digits, dashes and Ⅻ.
 * @param {string} text
 * @param {Format} format
 */
export function normaliseTyped(text, { alphabet }) {
  // NFKC would make 23 of 2³, and so it is kept from raised digits and from fractions.
  const folded = text.replace(/\P{No}+/gu, (run) => run.normalize("NFKC"));
  const plain = folded.replace(/[−–—]/g, "-").replaceAll("。", ".").trim();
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
