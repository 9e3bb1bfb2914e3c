/** Maths as it is set in print, and what it comes to. Python has parsed it; this only lays it out. */

import { h } from "../../element/dom.js";

/** @typedef {import("../../element/dom.js").Child} Child */
/** @typedef {import("../../inkdigit.js").NumberReading} NumberReading */
/** @typedef {{text: string, stacked?: boolean, shown: Child | Child[]}} Atom */

/** Beside its exact fraction, a result needs few. */
const SIGNIFICANT_DIGITS = { alone: 10, beside: 6 };
const LARGEST_DENOMINATOR = 10_000;
const OPERATORS = /^[-+×÷=<>]$/;
const DIGITS = /^[\d.,?]+$/;

/**
 * Fractions stacked where they were written so, powers raised, and operators spaced.
 * @param {NumberReading} number
 * @param {(symbol: import("../../inkdigit.js").SymbolReading) => Child} spell
 * @returns {Child[]}
 */
export function setSum({ symbols, status, value, text }, spell) {
  const isDateOrPhone = status === "ok" && value === null && !/[+×÷=<>^]/.test(text.slice(1));
  const atoms = symbols.map((symbol) => ({ ...symbol, shown: spell(symbol) }));
  return isDateOrPhone ? atoms.map(({ shown }) => shown) : setRow(atoms);
}

/**
 * @param {Atom[]} atoms
 * @returns {Child[]}
 */
function setRow(atoms) {
  /** @type {Atom[][]} */
  const terms = [];
  for (let at = 0; at < atoms.length; ) {
    const atom = atoms[at];
    const isJoint = (atom.text === "^" || atom.stacked) && terms.length > 0 && at + 1 < atoms.length;
    const term = isJoint ? operandAt(atoms, at + 1, atom.stacked) : operandAt(atoms, at, false, false);
    at += term.length + (isJoint ? 1 : 0);
    terms.push(isJoint ? [joined(terms.pop() ?? [], atom, term)] : term);
  }
  return terms.flatMap((term, index) => setTerm(term, terms[index - 1]));
}

/**
 * A number, a bracketed group or a single sign.
 * @param {Atom[]} atoms
 * @param {number} start
 * @param {boolean} [takesPower] as a denominator does
 * @param {boolean} [takesSign]
 * @returns {Atom[]}
 */
function operandAt(atoms, start, takesPower, takesSign = true) {
  const textAt = (/** @type {number} */ at) => atoms[at]?.text ?? "";
  let end = start + (takesSign && textAt(start) === "-" ? 1 : 0);
  if (textAt(end) === "(") {
    let depth = 0;
    do depth += Number(textAt(end) === "(") - Number(textAt(end++) === ")");
    while (depth > 0 && end < atoms.length);
  } else while (DIGITS.test(textAt(end))) end++;
  if (takesPower && textAt(end) === "^" && end + 1 < atoms.length)
    end += 1 + operandAt(atoms, end + 1).length;
  return atoms.slice(start, Math.max(end, start + 1));
}

/** @type {(left: Atom[], joint: Atom, right: Atom[]) => Atom} */
function joined(left, joint, right) {
  const shown = joint.stacked
    ? fraction(setRow(unbracketed(left)), setRow(unbracketed(right)))
    : [...setTerm(left), h("sup", null, spoken("^"), setRow(unbracketed(right)))];
  return { text: "", shown };
}

/**
 * @param {Atom[]} term
 * @param {Atom[]} [before]
 * @returns {Child[]}
 */
function setTerm(term, before) {
  const [{ text, shown }] = term;
  if (isBracketed(term)) return [shown, ...setRow(unbracketed(term)), term[term.length - 1].shown].flat();
  if (!OPERATORS.test(text)) return term.flatMap((atom) => atom.shown);
  const isSign = /[-+]/.test(text) && (!before || OPERATORS.test(before[0].text));
  return [h("span", { class: !isSign && "operator" }, shown === "-" ? "−" : shown)];
}

/** @param {Atom[]} term */
function isBracketed(term) {
  return term[0].text === "(" && term[term.length - 1].text === ")";
}

/** @param {Atom[]} term */
function unbracketed(term) {
  return isBracketed(term) ? term.slice(1, -1) : term;
}

/** @type {(above: Child | Child[], below: Child | Child[]) => HTMLElement} */
function fraction(above, below) {
  return h("span", { class: "fraction" }, h("span", null, above), spoken("/"), h("span", null, below));
}

/** @param {string} text */
export function spoken(text) {
  return h("span", { class: "visually-hidden" }, text);
}

/**
 * What a sum comes to, as text; undefined for a plain number, which says so itself.
 * @param {NumberReading} number
 */
export function resultOf({ text, value }, precision = SIGNIFICANT_DIGITS.alone) {
  if (value === null || !/[×÷/^%=(]|.[-+]/.test(text)) return undefined;
  // Up to here a double holds every whole number.
  if (Number.isSafeInteger(value)) return { text: `${value}`, isExact: true };
  const rounded = Number(value.toPrecision(precision));
  return { text: `${rounded}`, isExact: rounded === value };
}

/**
 * "= 19" after a sum. After one with fractions, the fraction that it comes to stands before the decimals.
 * @param {NumberReading} number
 * @returns {Child[]}
 */
export function setResult(number) {
  const full = resultOf(number);
  if (!full) return [];
  const ratio = number.text.includes("/") && ratioOf(Number(number.value));
  const result = (ratio && !full.isExact && resultOf(number, SIGNIFICANT_DIGITS.beside)) || full;
  const [digits, exponent] = result.text.replace(/^-/, "−").split("e");
  const decimal = [
    digits,
    exponent && ["×10", h("sup", null, spoken("^"), `${Number(exponent)}`.replace("-", "−"))],
  ];
  const isNew = ratio && `${ratio[0]}/${ratio[1]}` !== number.text.replace(/=$/, "");
  const relation = (/** @type {string} */ sign) => h("span", { class: "operator" }, sign);
  const parts = [
    ...(isNew ? [relation("="), ratio[0] < 0 && "−", fraction(Math.abs(ratio[0]), ratio[1])] : []),
    relation(result.isExact ? "=" : "≈"),
    ...decimal.flat(),
  ];
  const endsInEquals = number.text.endsWith("=") && (isNew || result.isExact);
  return [h("span", { class: "worth" }, parts.slice(endsInEquals ? 1 : 0))];
}

/**
 * The small fraction whose nearest double this is, if it is no whole number.
 * @param {number} value
 */
function ratioOf(value) {
  if (Number.isInteger(value) || Math.abs(value) > LARGEST_DENOMINATOR) return undefined;
  for (let below = 2; below <= LARGEST_DENOMINATOR; below++) {
    if (Math.round(value * below) / below === value) return [Math.round(value * below), below];
  }
}
