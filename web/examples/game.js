// Arithmetic practice: a star for each right answer. Writing that cannot be read is never called wrong.
import "../inkdigit.js";
import { isChinese } from "./language.js";

const STARS = 10;
/** A right answer counts once the pen has rested: "1" may be the start of "12". */
const PEN_REST_MS = 900;
const PRAISE_MS = 900;

const WORDS = {
  right: ["Yes!", "答对了！"],
  wrong: ["Not {}. Have another go!", "不是 {}，再试一次！"],
  unread: ["I can’t read that. Write it once more?", "没看清，再写一次好吗？"],
  empty: ["Write your answer in the box.", "把答案写在框里。"],
  pending: ["One moment…", "请稍等…"],
  stars: [`{} of ${STARS} stars`, `已得 {} 颗星，共 ${STARS} 颗`],
};

/** @type {Record<string, (a: number, b: number) => number[]>} two operands and the answer */
const PROBLEMS = {
  "+": (a, b) => [a, b, a + b],
  "−": (a, b) => [a + b, b, a],
  "×": (a, b) => [a, b, a * b],
};

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const pad = /** @type {HTMLElementTagNameMap["ink-digit"]} */ (byId("answer"));

let operation = "+";
let stars = 0;
/** @type {number | undefined} undefined while a right answer is being praised */
let answer;
let timer = 0;

function begin() {
  stars = 0;
  showStars();
  ask();
}

function ask() {
  clearTimeout(timer);
  pad.value = "";
  say();
  byId("round").hidden = stars === STARS;
  byId("finish").hidden = stars < STARS;
  if (stars === STARS) return byId("again").focus();

  const [a, b, result] = PROBLEMS[operation](fromOneToNine(), fromOneToNine());
  const question = `${a} ${operation} ${b} = ?`;
  if (question === byId("question").textContent) return ask();
  byId("question").textContent = question;
  answer = result;
}

function check() {
  if (answer === undefined) return;
  clearTimeout(timer);
  if (pad.error) return say(); // The pad says what is wrong.
  if (!pad.reading) return say("pending");
  if (pad.reading.status === "empty") return say("empty");
  if (pad.valueAsNumber === answer) return praise();
  const written = pad.value;
  pad.value = "";
  say(written ? "wrong" : "unread", written);
}

function praise() {
  answer = undefined;
  stars += 1;
  showStars();
  say("right");
  timer = setTimeout(ask, PRAISE_MS);
}

function waitForPen() {
  if (answer === undefined) return;
  clearTimeout(timer);
  say();
}

function showStars() {
  const row = Array.from({ length: STARS }, (_, index) => {
    return Object.assign(document.createElement("span"), { className: index < stars ? "won" : "" });
  });
  byId("stars").replaceChildren(...row);
  byId("stars").ariaLabel = wordsFor("stars", stars);
}

/**
 * @param {keyof typeof WORDS} [key] none clears the feedback
 * @param {string} [detail]
 */
function say(key, detail = "") {
  byId("feedback").textContent = key ? wordsFor(key, detail) : "";
  byId("round").dataset.feedback = key ?? "";
}

/**
 * @param {keyof typeof WORDS} key
 * @param {string | number} detail
 */
function wordsFor(key, detail) {
  return WORDS[key][isChinese ? 1 : 0].replace("{}", `${detail}`);
}

function fromOneToNine() {
  return 1 + Math.floor(Math.random() * 9);
}

pad.addEventListener("pointerdown", waitForPen);
pad.addEventListener("input", () => {
  waitForPen();
  if (pad.valueAsNumber === answer) timer = setTimeout(check, PEN_REST_MS);
});
byId("round").addEventListener("submit", (event) => {
  event.preventDefault();
  check();
});
byId("operations").addEventListener("change", (event) => {
  operation = /** @type {HTMLInputElement} */ (event.target).value;
  begin();
});
byId("again").addEventListener("click", begin);
begin();
