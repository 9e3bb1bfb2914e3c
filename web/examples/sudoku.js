// Sudoku for a pen. Every cell is a pad: `length` lets a digit be written over another, `allow` rules out 0,
// the givens are `readonly`, and `state` saves the handwriting itself.
import "../inkdigit.js";
import { isChinese } from "./language.js";
import { newPuzzle, PEERS } from "./puzzles.js";
import { keep, recall } from "./storage.js";

/** @typedef {{version: 1, puzzle: number[], cells: string[]}} Game `cells` holds each pad's state */

/** The board is judged once the pen rests: half a 4 is not a mistake. */
const PEN_REST_MS = 700;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -9, ArrowDown: 9 };

const WORDS = {
  cell: ["Row {}, column {}", "第 {} 行，第 {} 列"],
  left: ["{} to go", "还剩 {} 格"],
  clash: ["The red digits clash.", "红色的数字重复了。"],
  unread: ["Not sure of the dashed cell. Write over it.", "虚线格没看清，请在上面重写。"],
  failed: [
    "Handwriting cannot be read just now. Use the keys below.",
    "暂时无法识别手写，请使用下面的按键。",
  ],
  solved: ["Solved. Well done!", "完成了，真棒！"],
};

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const board = byId("board");
const level = /** @type {HTMLSelectElement} */ (byId("level"));
const undo = /** @type {HTMLButtonElement} */ (byId("undo"));

const pads = PEERS.map((_, cell) => {
  const pad = Object.assign(document.createElement("ink-digit"), { length: 1, allow: "123456789" });
  pad.setAttribute("aria-label", wordsFor("cell", Math.floor(cell / 9) + 1, (cell % 9) + 1));
  pad.classList.toggle("band-end", Math.floor(cell / 9) % 3 === 2);
  pad.addEventListener("focusin", () => select(cell));
  // A given takes no ink and so no focus, but it can still show where else its digit is.
  pad.addEventListener("pointerdown", () => select(cell));
  return pad;
});
const keys = [..."123456789"].map((digit) => {
  const key = Object.assign(document.createElement("button"), { type: "button", textContent: digit });
  key.onclick = () => enter(digit);
  return key;
});

/** @type {Game[]} every board so far, the present one last */
const games = [];
/** @type {number[]} */
let puzzle = [];
let selected = -1;
let timer = 0;

/** @param {Game} game */
function show(game) {
  puzzle = game.puzzle;
  for (const [cell, pad] of pads.entries()) {
    pad.readOnly = puzzle[cell] > 0;
    if (pad.state !== game.cells[cell]) pad.state = game.cells[cell] ?? "";
    if (puzzle[cell]) pad.value = `${puzzle[cell]}`;
  }
  settle();
}

function begin() {
  settle();
  selected = -1;
  show({ version: 1, puzzle: newPuzzle(Number(level.value)), cells: [] });
}

/** Saves the board, as a step to undo if it has changed, and marks it. */
function settle() {
  clearTimeout(timer);
  if (puzzle.length === 0) return;
  const cells = pads.map(({ state }) => state);
  if (cells.some((state, cell) => state !== games.at(-1)?.cells[cell])) {
    games.push({ version: 1, puzzle, cells });
    keep("sudoku", games.at(-1));
  }
  undo.disabled = games.length < 2;

  const values = pads.map(({ value }) => value);
  const clashes = values.map(
    (value, cell) => value !== "" && PEERS[cell].some((peer) => values[peer] === value),
  );
  for (const [cell, pad] of pads.entries()) pad.classList.toggle("clash", clashes[cell]);
  for (const key of keys)
    key.classList.toggle("used", values.filter((value) => value === key.textContent).length >= 9);
  const left = values.filter((value) => value === "").length;
  const verdict = verdictOn(left, clashes.includes(true));
  board.classList.toggle("solved", verdict === "solved");
  byId("news").textContent = wordsFor(verdict, left);
  select(selected);
}

/** @type {(left: number, hasClash: boolean) => keyof typeof WORDS} */
function verdictOn(left, hasClash) {
  if (pads.some(({ error }) => error)) return "failed";
  if (pads.some(({ reading }) => reading?.status === "unsure")) return "unread";
  return hasClash ? "clash" : left ? "left" : "solved";
}

/** @param {number} chosen */
function select(chosen) {
  selected = chosen;
  for (const [cell, pad] of pads.entries()) {
    pad.classList.toggle("selected", cell === chosen);
    pad.classList.toggle("peer", PEERS[cell].includes(chosen));
    pad.classList.toggle("same", pad.value !== "" && pad.value === pads[chosen]?.value);
  }
}

/** @param {string} digit for the selected cell; empty to clear it */
function enter(digit) {
  if (puzzle[selected] !== 0) return;
  pads[selected].state = "";
  pads[selected].value = digit;
  settle();
}

function takeBack() {
  settle();
  if (games.length < 2) return;
  games.pop();
  keep("sudoku", games.at(-1));
  show(games[games.length - 1]);
}

/** @type {(key: keyof typeof WORDS, ...details: number[]) => string} */
function wordsFor(key, ...details) {
  return WORDS[key][isChinese ? 1 : 0].replaceAll("{}", () => `${details.shift()}`);
}

board.append(...pads);
byId("keys").prepend(...keys);
for (const [cell, pad] of pads.entries())
  pad.style.setProperty("--wave", `${Math.floor(cell / 9) + (cell % 9)}`);

board.addEventListener("pointerdown", () => clearTimeout(timer));
for (const type of ["reading", "pointerup"]) {
  board.addEventListener(type, () => {
    clearTimeout(timer);
    timer = setTimeout(settle, PEN_REST_MS);
  });
}
board.addEventListener("keydown", (event) => {
  const step = ARROWS[/** @type {keyof typeof ARROWS} */ (event.key)];
  if (!step) return;
  event.preventDefault();
  pads[selected + step]?.focus();
});
addEventListener("pagehide", settle);
undo.onclick = takeBack;
byId("erase").onclick = () => enter("");
byId("new").onclick = (event) => event.detail > 1 || begin();

const saved = recall("sudoku");
if (saved?.version === 1) show(saved);
else begin();
