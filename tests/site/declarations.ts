// Checked by tsc, never run: inkdigit.d.ts accepts right use, refuses wrong use, and matches the code.
import type { InkDigit } from "../../web/element/ink-digit.js";
import { type InkDigitElement, InkError, load, type Reader } from "../../web/inkdigit.js";
import type { listModels, read, readPages } from "../../web/runtime/client.js";

export const element = (real: InkDigit): Omit<InkDigitElement, "addEventListener"> => real;
export const reader = (real: {
  read: typeof read;
  readPages: typeof readPages;
  models: typeof listModels;
}): Reader => real;

export async function use(photo: Blob): Promise<number | null> {
  const reader = await load({ onProgress: (fraction) => fraction.toFixed(2) });
  document.querySelector("ink-digit")?.addEventListener("correct", ({ detail }) => detail.symbol.box[3]);
  await reader.read(photo, { model: "knn" }).catch((error) => error instanceof InkError && error.code);
  // @ts-expect-error there is no such alphabet
  await reader.read(photo, { alphabet: "greek" });
  // @ts-expect-error a path is not a source
  await reader.read("scan.png");
  return (await reader.read({ strokes: [[[0, 0]]] }, { length: 1 })).value;
}
