/** A file that has been opened. It is copied at once, since the original may be moved, and stored on the device. */

import { InkError } from "../../runtime/client.js";
import { discard } from "../../runtime/discard.js";
import { WorkShelf } from "../../runtime/store-work.js";
import { oneAtATime } from "../../runtime/turns.js";

/** @typedef {{id: string, name: string, size: number}} FileRecord */

const CHUNK_BYTES = 1 << 24;
const MOST_MEGABYTES = 1000;

/** So that a folder of photos is never in memory all at once. */
const inTurn = oneAtATime();
/** Written before a file's bytes and forgotten after them. @type {WorkShelf<FileRecord>} */
const files = new WorkShelf("picture-file", 1);

/**
 * A tab that closed in mid-removal leaves bytes that no page uses.
 * @param {() => Promise<Set<string>>} findUsed the files' ids; asked last, as another tab may be adding some
 */
export async function forgetUnusedFiles(findUsed) {
  const stored = await files.load();
  const used = await findUsed();
  for (const [id, record] of stored) if (!used.has(id)) new Source(record).forget();
}

export class Source {
  /** @type {WorkShelf<ArrayBuffer>} */
  #shelf;
  /** @type {Promise<Blob> | undefined} */
  #copy;

  /** @param {FileRecord} record */
  constructor({ id, name, size }) {
    this.id = id;
    this.name = name;
    this.size = size;
    this.#shelf = new WorkShelf(`picture-bytes ${id}`, 1);
  }

  /** @returns {FileRecord} */
  get record() {
    return { id: this.id, name: this.name, size: this.size };
  }

  /** Where each chunk starts, by its key. */
  get #chunks() {
    const count = this.size > MOST_MEGABYTES * 1e6 ? 0 : Math.ceil(this.size / CHUNK_BYTES);
    return Array.from({ length: count }, (_, index) => ({
      key: `${1000 + index}`,
      start: index * CHUNK_BYTES,
    }));
  }

  /**
   * @param {Blob | Promise<Blob>} file
   * @returns {Promise<boolean>} false if storage is full or denied
   */
  async keep(file = this.blob()) {
    files.keep(this.id, this.record);
    const chunks = this.#chunks.map(({ key, start }) => {
      const bytes = inTurn(async () => (await file).slice(start, start + CHUNK_BYTES).arrayBuffer());
      const isKept = this.#shelf.keep(key, bytes);
      const copy = bytes.then((buffer) => new Blob([buffer]));
      inTurn(() => Promise.all([bytes, copy, isKept]).then(([buffer]) => discard(buffer))).catch(() => {});
      return { isKept, copy };
    });
    this.#copy = this.#whole(Promise.all(chunks.map(({ copy }) => copy)));
    const isReadable = await this.#copy.then(Boolean, () => false);
    return !isReadable || (await Promise.all(chunks.map(({ isKept }) => isKept))).every(Boolean);
  }

  blob() {
    this.#copy ??= this.#whole(inTurn(async () => [...(await this.#shelf.load()).values()]));
    return this.#copy;
  }

  /** Takes it off the device. The copy in hand remains, for an undo. */
  async forget() {
    await this.blob().catch(() => {});
    for (const { key } of this.#chunks) this.#shelf.forget(key);
    files.forget(this.id);
  }

  /** @param {Promise<BlobPart[]>} parts */
  async #whole(parts) {
    if (this.size > MOST_MEGABYTES * 1e6)
      throw new InkError("input", "The file is past the limit of 1 GB. Split it.");
    const blob = await parts.then((all) => new Blob(all)).catch(() => null);
    if (blob?.size === this.size) return blob;
    const lost = new InkError("input", "The file is a folder, or could not be copied. Choose it again.");
    throw Object.assign(lost, { reason: "lost" });
  }
}
