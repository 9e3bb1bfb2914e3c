// The browser decodes a picture; its pixels go to Python, which does everything else.
import { call } from "./client.js";
import { decodeFile, headOf, snapshotOf } from "./decode.js";
import { frameOf } from "./frame.js";

/** @typedef {import("../inkdigit.js").Box} Box */
/** @typedef {import("../inkdigit.js").Picture} Picture */
/** @typedef {import("./frame.js").Frame} Frame */

/**
 * @typedef {object} PictureOptions
 * @property {Box} [crop]
 * @property {AbortSignal} [signal]
 * @property {(fraction: number) => void} [onProgress]
 * @property {(frame: Frame) => void} [onFrame] sees the pixels that Python is first sent
 */

const DECODING_SHARE = 0.3;

/** Pictures are decoded one at a time, so that a folder of photos needs the memory of one. @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {Picture} source
 * @param {import("../inkdigit.js").ReadOptions & PictureOptions} [options]
 * @returns {Promise<import("../inkdigit.js").Reading>}
 */
export function readImage(source, { alphabet, model, length, ...options } = {}) {
  return callOnPicture("picture.read", source, { alphabet, model, length }, options);
}

/**
 * Call a function of `inkdigit.bridge` with a picture's pixels or, if the browser cannot decode it, its bytes.
 * @param {string} name
 * @param {Picture} source
 * @param {Record<string, any>} params
 * @param {PictureOptions} [options]
 */
export function callOnPicture(name, source, params, options = {}) {
  // A canvas or a video frame may change while it waits its turn.
  const held = source instanceof Blob ? Promise.resolve(source) : snapshotOf(source);
  held.catch(() => {}); // Its turn reports the failure.
  const answer = queue.then(async () => {
    const picture = await held;
    return ask(name, picture, params, options).finally(() => picture instanceof Blob || picture.close());
  });
  queue = answer.then(
    () => {},
    () => {},
  );
  return untilAborted(answer, options.signal);
}

/**
 * Python may answer that the writing is small, and ask for the part that holds it in more detail.
 * @param {string} name
 * @param {Blob | ImageBitmap} picture
 * @param {Record<string, any>} params
 * @param {PictureOptions} options
 */
async function ask(name, picture, params, { crop, signal, onProgress, onFrame }) {
  let reached = 0;
  const report = (/** @type {number} */ done) => {
    reached = Math.max(reached, done);
    onProgress?.(reached);
  };
  const onStrip = (/** @type {number} */ done) => {
    signal?.throwIfAborted();
    report(done * DECODING_SHARE);
  };
  const onStep = (/** @type {number} */ done) => report(DECODING_SHARE + done * (1 - DECODING_SHARE));

  /** @type {(part: Box | undefined, mayZoom: boolean) => Promise<any>} */
  const look = async (part, mayZoom) => {
    signal?.throwIfAborted();
    const frame = await decodePart(picture, part, onStrip);
    if (!frame) return call(name, params, { bytes: await headOf(/** @type {Blob} */ (picture)), signal });
    const { bytes, ...place } = frame;
    const result = call(
      name,
      { ...params, frame: { ...place, mayZoom } },
      { bytes, signal, onProgress: onStep },
    );
    if (mayZoom) onFrame?.(frame);
    return result;
  };
  const first = await look(crop, true);
  return first?.closer ? look(first.closer, false) : first;
}

/**
 * A file's full-size pixels are let go before Python starts, though a closer look must then decode it again.
 * @param {Blob | ImageBitmap} picture
 * @param {Box | undefined} part
 * @param {(fraction: number) => void} onStrip
 */
async function decodePart(picture, part, onStrip) {
  if (!(picture instanceof Blob)) return frameOf(picture, part, onStrip);
  const bitmap = await decodeFile(picture);
  return bitmap && frameOf(bitmap, part, onStrip).finally(() => bitmap.close());
}

/**
 * @param {Promise<any>} answer
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
function untilAborted(answer, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    answer.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
