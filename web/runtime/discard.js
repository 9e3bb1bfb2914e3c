/**
 * Gives a buffer's memory back now: the garbage collector lets several photos' worth pile up.
 * @param {ArrayBufferLike} buffer which is then empty, except in browsers from before 2024
 */
export function discard(buffer) {
  /** @type {{transfer?: (length: number) => unknown}} */ (buffer).transfer?.(0);
}
