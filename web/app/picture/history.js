/** Undo and redo. */

/** @typedef {{undo: () => void, redo: () => void}} Step */

export class History {
  /** @type {Step[]} */
  done = [];
  /** @type {Step[]} */
  undone = [];

  /** @param {Step} step */
  do(step) {
    this.done.push(step);
    this.undone = [];
    step.redo();
    return step;
  }

  /** @param {Step | undefined} step the last, unless a message offers to undo an earlier one */
  undo(step = this.done.at(-1)) {
    if (!step || !this.done.includes(step)) return;
    this.done.splice(this.done.indexOf(step), 1);
    this.undone.push(step);
    step.undo();
  }

  redo() {
    const step = this.undone.pop();
    if (!step) return;
    this.done.push(step);
    step.redo();
  }
}
