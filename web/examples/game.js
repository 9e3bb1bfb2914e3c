// Arithmetic practice: a star for each right answer. Writing that cannot be read is never called wrong.
// Nothing counts until Check is pressed: a 4 may be the start of 42, however long the pen rests.
import "../inkdigit.js";
import { isChinese } from "./language.js";
import { KINDS } from "./problems.js";
import { keep, recall } from "./storage.js";

const STARS = 10;
const PRAISE_MS = 900;

const WORDS = {
  right: ["Yes!", "答对了！"],
  wrong: ["Not {}. Have another go!", "不是 {}，再试一次！"],
  unread: ["I can’t read that. Write it once more?", "没看清，再写一次好吗？"],
  empty: ["Write your answer in the box.", "把答案写在框里。"],
  pending: ["One moment…", "请稍等…"],
  stars: [`{} of ${STARS} stars`, `已得 {} 颗星，共 ${STARS} 颗`],
  fractions: ["Write a fraction", "写一个分数"],
  comparing: ["Write <, > or =", "写 <、> 或 ="],
  number: ["Write here", "在这里书写"],
};

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const pad = /** @type {HTMLElementTagNameMap["ink-digit"]} */ (byId("answer"));
const round = /** @type {HTMLFormElement} */ (byId("round"));
const kinds = [...byId("operations").querySelectorAll("input")];

const saved = recall("game");
let stars = saved?.version === 1 ? Math.min(saved.stars, STARS) : 0;
/** @type {import("./problems.js").Problem | undefined} undefined while a right answer is being praised */
let problem;
let timer = 0;

function ask() {
  clearTimeout(timer);
  round.reset();
  say();
  showStars();
  round.hidden = stars === STARS;
  byId("finish").hidden = stars < STARS;
  if (stars === STARS) return byId("again").focus();

  const kind = kinds.find(({ checked }) => checked)?.value ?? "+";
  const { alphabet, allow, make } = KINDS[kind];
  do problem = make();
  while (problem.question === byId("question").textContent);
  Object.assign(pad, { alphabet, allow, readOnly: false });
  pad.setAttribute("placeholder", wordsFor(kind === "fractions" || kind === "comparing" ? kind : "number"));
  byId("question").replaceChildren(...problem.question.split(/(\d+\/\d+|\?)/).map(setPart));
}

function check() {
  if (!problem) return;
  if (pad.error) return say(); // The pad says what is wrong.
  if (!pad.reading) return say("pending");
  // The pad is empty after a verdict, which a second tap on Check must not wipe.
  if (pad.reading.status === "empty") return round.dataset.feedback || say("empty");
  if (pad.valueAsNumber === problem.answer || pad.value === problem.answer) return praise();
  const written = pad.value;
  round.reset();
  say(written ? "wrong" : "unread", written);
}

function praise() {
  problem = undefined;
  pad.readOnly = true;
  stars += 1;
  showStars();
  say("right");
  timer = setTimeout(ask, PRAISE_MS);
}

function showStars() {
  keep("game", { version: 1, stars });
  while (byId("stars").children.length < STARS) byId("stars").append(span());
  for (const [index, star] of [...byId("stars").children].entries())
    star.classList.toggle("won", index < stars);
  byId("stars").ariaLabel = wordsFor("stars", stars);
}

/** @param {string} part of a question */
function setPart(part) {
  if (part === "?") return span("gap", part);
  const [above, below] = part.split("/");
  return below ? span("fraction", span("", above), span("unseen", "/"), span("", below)) : part;
}

/** @param {...(Node | string)} content */
function span(className = "", ...content) {
  const element = Object.assign(document.createElement("span"), { className });
  element.append(...content);
  return element;
}

/**
 * @param {keyof typeof WORDS} [key] none clears the feedback
 * @param {string} [detail]
 */
function say(key, detail = "") {
  byId("feedback").textContent = key ? wordsFor(key, detail) : "";
  round.dataset.feedback = key ?? "";
}

/**
 * @param {keyof typeof WORDS} key
 * @param {string | number} [detail]
 */
function wordsFor(key, detail) {
  return WORDS[key][isChinese ? 1 : 0].replace("{}", () => `${detail}`);
}

// A Check that came too early is answered when the reading arrives, unless more has been written since.
pad.addEventListener("ink", () => pad.strokes.length && say());
pad.addEventListener("input", () => (round.dataset.feedback === "pending" ? check() : say()));
round.addEventListener("submit", (event) => {
  event.preventDefault();
  check();
});
byId("operations").addEventListener("change", ask);
byId("again").addEventListener("click", () => {
  stars = 0;
  ask();
});
ask();
