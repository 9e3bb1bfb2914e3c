// Draws the pages of a PDF with pdf.js, which is fetched when the first is opened.
import { located } from "./assets.js";
import { InkError } from "./client.js";
import { importScript } from "./download.js";
import { release } from "./release.js";

const POINTS_PER_INCH = 72;
const CHUNK_BYTES = 1 << 14;
/** pdf.js keeps every byte that it has been sent. */
const MOST_BYTES_KEPT = 32e6;

/**
 * @param {Blob} file
 * @returns {Promise<import("./documents.js").Document | null>} null if it is damaged
 */
export async function openPdf(file) {
  const { decoders } = located().pictures;
  const pdfjs = await importScript(decoders["pdf.js"]);
  pdfjs.GlobalWorkerOptions.workerSrc = decoders["pdf-worker.js"].url;
  const worker = new pdfjs.PDFWorker({ verbosity: 0 });
  await worker.promise.catch((/** @type {Error} */ error) => {
    throw new InkError("download", `The PDF decoder could not be loaded: ${error.message}`);
  });

  let sent = 0;
  /** pdf.js carries on without what it is not given, so a page would be blamed. @type {InkError | undefined} */
  let fault;
  class Codecs {
    /** @param {{filename: string}} wanted */
    async fetch({ filename }) {
      const codec = decoders[`${filename}.bin`];
      if (!codec) throw new Error("Fonts are not shipped: the system's will do.");
      const response = await fetch(codec.url).catch(() => null);
      if (response?.ok) return new Uint8Array(await response.arrayBuffer());
      fault = new InkError("download", `Could not download ${filename}.`);
      throw fault;
    }
  }
  const range = new pdfjs.PDFDataRangeTransport(file.size, null);
  range.requestDataRange = async (/** @type {number} */ start, /** @type {number} */ end) => {
    sent += end - start;
    const bytes = await file
      .slice(start, end)
      .arrayBuffer()
      .catch(() => {
        fault = new InkError("input", "The file has been moved or changed.");
        return new ArrayBuffer(end - start);
      });
    range.onDataRange(start, new Uint8Array(bytes));
  };
  const task = pdfjs.getDocument({
    worker,
    range,
    rangeChunkSize: CHUNK_BYTES,
    disableAutoFetch: true,
    disableStream: true,
    // The browser's decoder is quicker, but with it Chromium keeps every page's pixels.
    isImageDecoderSupported: false,
    BinaryDataFactory: Codecs,
    verbosity: 0,
  });
  const close = () => task.destroy().finally(() => worker.destroy());
  try {
    const pdf = await task.promise;
    const needed = sent;
    const decode = (/** @type {number} */ page) =>
      pdf
        .getPage(page)
        .then(draw)
        .finally(() => fault && Promise.reject(fault));
    const isSpent = () => Boolean(fault) || sent - needed > MOST_BYTES_KEPT;
    return { count: pdf.numPages, decode, isSpent, close };
  } catch (error) {
    await close();
    if (/** @type {Error} */ (error).name !== "PasswordException") return null;
    const locked = new InkError("input", "This PDF needs a password. Save a copy without one.");
    throw Object.assign(locked, { reason: "password" });
  }
}

/** @param {any} page */
async function draw(page) {
  const { pdfDotsPerInch, pdfPixels } = release.pictures;
  const { width, height } = page.getViewport({ scale: 1 });
  const scale = Math.min(pdfDotsPerInch / POINTS_PER_INCH, Math.sqrt(pdfPixels / (width * height)));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width, height].map((side) => Math.ceil(side * scale));
  try {
    // For "display" it would wait for animation frames, which a tab in the background is not given.
    const task = page.render({ canvas, viewport: page.getViewport({ scale }), intent: "print" });
    // A picture that cannot be decoded is left out in silence, and forgotten once the page is drawn.
    task.onContinue = (/** @type {() => void} */ goOn) =>
      [...page.objs].some(([, picture]) => picture === null) ? task.cancel() : goOn();
    await task.promise;
    return await createImageBitmap(canvas);
  } finally {
    canvas.width = 0;
    page.cleanup();
  }
}
