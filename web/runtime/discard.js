/**
 * Empties a buffer and gives its memory back now: the garbage collector lets several photos' worth pile up.
 * `transfer(0)` frees nothing in Chromium once a canvas or a message has seen the buffer.
 * @param {ArrayBufferLike} buffer
 */
export function discard(buffer) {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(null, [buffer]);
  port1.close();
  port2.close();
}
