/** x and y in any unit, y down. Further numbers (time, pressure) are allowed. */
export type Point = number[];
export type Stroke = Point[];
export interface Ink {
  strokes: Stroke[];
}
export type Picture = Blob | ImageData | ImageBitmap | HTMLCanvasElement | OffscreenCanvas | HTMLImageElement;

/** With `unsure`, `text` is only the best guess. A whole is `ok` only if all its parts are. */
export type Status = "ok" | "unsure" | "empty";
/** x, y, width and height, in the input's coordinates. */
export type Box = [number, number, number, number];
export type Alphabet = "digits" | "roman";

export interface Alternative {
  text: string;
  confidence: number;
}

export interface SymbolReading {
  status: Status;
  text: string;
  confidence: number;
  box: Box;
  alternatives: Alternative[];
}

export interface NumberReading {
  status: Status;
  text: string;
  /** Null when not `ok`, when ambiguous (1,234) and past 15 significant digits. */
  value: number | null;
  confidence: number;
  line: number;
  box: Box;
  symbols: SymbolReading[];
}

export interface Reading {
  status: Status;
  /** As written: a space between numbers, a line feed between lines. */
  text: string;
  /** The value of the only number; null unless there is exactly one. */
  value: number | null;
  confidence: number;
  numbers: NumberReading[];
}

export interface ReadOptions {
  alphabet?: Alphabet;
  /** A model's name, or a taught set: its URL, its file or its parsed JSON. */
  model?: string | URL | Blob | object;
  /** Exactly this many digits, with no sign or separator. */
  length?: number;
  signal?: AbortSignal;
  /** Called while a picture is read. */
  // biome-ignore lint/suspicious/noExplicitAny: each kind of call reports its own JSON
  onProgress?: (progress: any) => void;
}

/** A model's card, with its name and the size of its weights. */
export interface ModelCard {
  name: string;
  bytes: number;
  labels: string[];
  // biome-ignore lint/suspicious/noExplicitAny: the rest of a card depends on the kind of model
  [field: string]: any;
}

export interface Reader {
  read(source: Ink | Stroke[] | Picture, options?: ReadOptions): Promise<Reading>;
  models(): Promise<ModelCard[]>;
}

export type ErrorCode =
  "input" | "download" | "outdated" | "unsupported" | "blocked" | "crashed" | "internal";

export class InkError extends Error {
  constructor(code: ErrorCode, message: string);
  readonly code: ErrorCode;
}

/** Starts Python, once for the whole page. After a failure, calling it again retries. */
export function load(options?: { onProgress?: (fraction: number) => void }): Promise<Reader>;
