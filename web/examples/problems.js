// What the game asks. Each kind also says what the pad is to expect.

/** @typedef {{question: string, answer: number | string}} Problem a number is a value; text is written as it is */
/** @typedef {{alphabet: "digits" | "math", allow: string, make: () => Problem}} Kind */

const DIGITS = "0123456789";

/** @type {Record<string, Kind>} */
export const KINDS = {
  "+": whole((a, b) => ({ question: `${a} + ${b} = ?`, answer: a + b })),
  "−": whole((a, b) => ({ question: `${a + b} − ${b} = ?`, answer: a })),
  "×": whole((a, b) => ({ question: `${a} × ${b} = ?`, answer: a * b })),
  fractions: { alphabet: "math", allow: `${DIGITS}/`, make: fractions },
  comparing: { alphabet: "math", allow: "<>=", make: comparing },
};

/**
 * @param {(a: number, b: number) => Problem} make
 * @returns {Kind}
 */
function whole(make) {
  return { alphabet: "digits", allow: DIGITS, make: () => make(between(1, 9), between(1, 9)) };
}

function fractions() {
  const parts = between(3, 9);
  const total = between(2, parts - 1);
  const some = between(1, total - 1);
  return between(0, 1)
    ? { question: `${some}/${parts} + ${total - some}/${parts} = ?`, answer: total / parts }
    : { question: `${total}/${parts} − ${some}/${parts} = ?`, answer: (total - some) / parts };
}

function comparing() {
  const difference = between(-1, 1);
  const answer = "<=>"[difference + 1];
  const [a, b] = [between(2, 9), between(2, 9)];
  const questions = [
    `${a} + ${b} ? ${a + b - difference}`,
    `${a} × ${b} ? ${a * b - difference * between(1, 3)}`,
    `${a + difference}/${2 * a} ? 1/2`,
  ];
  return { question: questions[between(0, 2)], answer };
}

/** @type {(low: number, high: number) => number} */
function between(low, high) {
  return low + Math.floor(Math.random() * (high - low + 1));
}
