// The browser decodes a picture; its pixels go to Python, which does everything else.
import { call, InkError } from "./client.js";
import { decodeFile, headOf, inFull, snapshotOf } from "./decode.js";
import { discard } from "./discard.js";
import { countPages } from "./documents.js";
import { frameOf } from "./frame.js";
import { oneAtATime } from "./turns.js";

/** @typedef {import("../inkdigit.js").Box} Box */
/** @typedef {import("../inkdigit.js").Picture} Picture */
/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {((size: number[]) => Box) | undefined} Part in pixels; undefined for all of it */

/**
 * @typedef {object} PictureOptions
 * @property {number} [page] of a PDF or TIFF, from 1
 * @property {Box} [crop] in shares of the width and height
 * @property {AbortSignal} [signal]
 * @property {(fraction: number) => void} [onProgress]
 * @property {(frame: Frame) => void} [onFrame] sees the pixels that Python is first sent, and may not keep them
 */

const DECODING_SHARE = 0.3;

// So that a folder of photos needs the memory of one.
const [reading, decoding] = [oneAtATime(), oneAtATime()];

/**
 * @param {Picture} source
 * @param {import("../inkdigit.js").ReadOptions & PictureOptions} [options]
 * @returns {Promise<import("../inkdigit.js").Reading>}
 */
export function readImage(source, { alphabet, allow, model, length, rotation, ...options } = {}) {
  return callOnPicture("picture.read", source, { alphabet, allow, model, length, rotation }, options);
}

/**
 * `reader.readPages`. Each page is read when it is asked for.
 * @param {Picture} source
 * @param {import("../inkdigit.js").ReadOptions} [options]
 * @returns {AsyncGenerator<import("../inkdigit.js").Reading & {page: number, error?: string}>}
 */
export async function* readPages(source, { onProgress, ...options } = {}) {
  const count = source instanceof Blob ? await countPages(source) : 1;
  for (let page = 1; page <= count; page++) {
    const report = (/** @type {number} */ done) => onProgress?.((page - 1 + done) / count);
    const found = await readImage(source, { ...options, page, onProgress: report }).catch(unreadPage);
    report(1);
    yield { ...found, page };
  }
}

/**
 * A fault of one page is its Reading, as in Python. Any other would be the fault of every page.
 * @param {unknown} error
 */
function unreadPage(error) {
  if (!(error instanceof InkError && "page" in error)) throw error;
  const nothing = { text: "", value: null, confidence: 0, numbers: [], tables: [], words: [], rotation: 0 };
  return { status: /** @type {const} */ ("unsure"), ...nothing, error: error.message };
}

/**
 * The pixels of a whole picture as Python would get them; null if the browser cannot decode it.
 * @param {Blob} file
 * @param {number} page
 */
export function wholeFrame(file, page) {
  return decodePart(file, page, undefined, () => {});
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
  const answer = reading(async () => {
    const picture = await held;
    return ask(name, picture, params, options).finally(() => picture instanceof Blob || picture.close());
  });
  return untilAborted(answer, options.signal);
}

/**
 * Python may answer that the writing is small, and ask for the part that holds it in more detail.
 * @param {string} name
 * @param {Blob | ImageBitmap} picture
 * @param {Record<string, any>} params
 * @param {PictureOptions} options
 */
async function ask(name, picture, params, { page, crop, signal, onProgress, onFrame }) {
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

  /** @type {(part: Part, mayZoom: boolean) => Promise<any>} */
  const look = async (part, mayZoom) => {
    signal?.throwIfAborted();
    const frame = await decodePart(picture, page, part, onStrip);
    if (!frame) return call(name, params, { bytes: await headOf(/** @type {Blob} */ (picture)), signal });
    const { bytes, size: _, ...place } = frame;
    const result = call(
      name,
      { ...params, frame: { ...place, mayZoom } },
      { bytes, signal, onProgress: onStep },
    );
    if (mayZoom) onFrame?.(frame);
    return result.finally(() => discard(bytes.buffer));
  };
  /** @type {Part} */
  const cropped =
    crop && (([width, height]) => [crop[0] * width, crop[1] * height, crop[2] * width, crop[3] * height]);
  const first = await look(cropped, true);
  return first?.closer ? look(() => first.closer, false) : first;
}

/**
 * A file's full-size pixels are let go before Python starts, though a closer look must then decode it again.
 * @param {Blob | ImageBitmap} picture
 * @param {number | undefined} page
 * @param {Part} part
 * @param {(fraction: number) => void} onStrip
 */
function decodePart(picture, page, part, onStrip) {
  return decoding(async () => {
    const isFile = picture instanceof Blob;
    const decoded = isFile ? await decodeFile(picture, page, !part) : inFull(picture);
    if (!decoded) return null;
    return frameOf(decoded, part?.(decoded.size), onStrip).finally(() => isFile && decoded.bitmap.close());
  });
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
