// The pages of a PDF or a TIFF. One file is open at a time, and only for as long as it is being read.
import { InkError } from "./client.js";
import { checkPages } from "./limits.js";
import { openPdf } from "./pdf.js";
import { openTiff } from "./tiff.js";
import { oneAtATime } from "./turns.js";

/**
 * @typedef {object} Document
 * @property {number} count
 * @property {(page: number) => Promise<ImageBitmap>} decode a page, counted from 1
 * @property {() => boolean} isSpent whether it should be opened afresh, to give its memory back
 * @property {() => unknown} close
 */

const HEAD_BYTES = 256;
const IDLE_MILLISECONDS = 10_000;
const DAMAGED = "This page is damaged or cut short. Scan or export it again.";

const inTurn = oneAtATime();
/** @type {{file: Blob, document: Document | null} | undefined} */
let open;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let idle;

/** @param {Blob} file */
export async function isDocument(file) {
  return Boolean(await openerOf(file));
}

/**
 * Any other file, and one too damaged to open, counts as one page: reading that names the cause.
 * @param {Blob} file
 */
export async function countPages(file) {
  return (await isDocument(file)) ? withDocument(file, async (document) => document?.count ?? 1) : 1;
}

/**
 * Null if the file is too damaged to open. An error that is this page's alone has its `page`.
 * @param {Blob} file
 * @param {number} [page] from 1; without it, the file must have only one
 */
export function decodePage(file, page) {
  return withDocument(file, async (document) => {
    if (!document) return null;
    if (page === undefined && document.count > 1) {
      throw new InkError(
        "input",
        "This file has several pages. Use readPages, which gives a Reading for each.",
      );
    }
    return document.decode(page ?? 1).catch((error) => {
      if (!(error instanceof InkError))
        throw Object.assign(new InkError("input", DAMAGED), { page, reason: "damaged" });
      throw error.code === "input" ? Object.assign(error, { page }) : error;
    });
  });
}

/** @param {Blob} file */
async function openerOf(file) {
  const head = await file
    .slice(0, HEAD_BYTES)
    .text()
    .catch(() => "");
  if (head.trimStart().startsWith("%PDF-")) return openPdf;
  return ["II*\0", "MM\0*"].includes(head.slice(0, 4)) ? openTiff : undefined;
}

/**
 * @template Result
 * @param {Blob} file
 * @param {(document: Document | null) => Promise<Result>} use
 */
function withDocument(file, use) {
  return inTurn(async () => {
    clearTimeout(idle);
    try {
      if (open?.file !== file || open.document?.isSpent()) {
        await close();
        open = { file, document: (await (await openerOf(file))?.(file)) ?? null };
      }
      checkPages(open.document?.count ?? 0);
      return await use(open.document);
    } finally {
      idle = setTimeout(() => inTurn(close), IDLE_MILLISECONDS);
    }
  });
}

async function close() {
  const document = open?.document;
  open = undefined;
  await document?.close();
}
