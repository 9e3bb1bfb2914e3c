/** x and y in any unit, y down. Further numbers (time, pressure) are allowed. */
export type Point = number[];
export type Stroke = Point[];
export interface Ink {
  strokes: Stroke[];
}
/** Strokes of `{x, y}` points, signature_pad's `toData()`, a record of Quick Draw, or InkML. */
export type ForeignInk =
  | ({ x: number; y: number }[] | { points: { x: number; y: number }[] })[]
  | { drawing: number[][][] }
  | { inkml: string };
export type Picture = Blob | ImageData | ImageBitmap | HTMLCanvasElement | OffscreenCanvas | HTMLImageElement;

/** With `unsure`, `text` is only the best guess. A whole is `ok` only if all its parts are. */
export type Status = "ok" | "unsure" | "empty";
/** x, y, width and height, in the input's coordinates. */
export type Box = [number, number, number, number];
export type Alphabet = "digits" | "math" | "roman";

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
  /** On the "/" of a stacked fraction. */
  stacked?: boolean;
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
  /** On a sure relation, such as 2+3=5: whether it is true. */
  holds?: boolean;
  /** On a number that would be sure under the alphabet "math". */
  math?: boolean;
}

export interface Cell {
  status: Status | "words";
  text: string;
  value: number | null;
  confidence: number;
  box: Box;
  /** Indices into the Reading's `numbers`. */
  numbers: number[];
}

export interface Table {
  box: Box;
  /** Equally long. */
  rows: Cell[][];
}

/** Degrees clockwise. */
export type Rotation = 0 | 90 | 180 | 270;

export interface Reading {
  status: Status;
  /** As written: a space between numbers, a line feed between lines. */
  text: string;
  /** The value of the only number; null unless there is exactly one. */
  value: number | null;
  confidence: number;
  numbers: NumberReading[];
  /** For pictures. */
  tables?: Table[];
  /** For pictures: what was taken for words, and left out of `numbers` and `text`. */
  words?: NumberReading[];
  /** For pictures: how far it was turned to be read. Boxes stay in the picture's own pixels. */
  rotation?: number;
}

export interface PageReading extends Reading {
  /** From 1. */
  page: number;
  /** Why this page could not be read; it is then `unsure`, with no text. */
  error?: string;
}

export interface ReadOptions {
  alphabet?: Alphabet;
  /** A model's name or its card's URL, or a taught set: its URL, its file or its parsed JSON. */
  model?: string | URL | Blob | object;
  /** Exactly this many digits, with no sign or separator. */
  length?: number;
  /** The only characters expected, as "123456789" or "<>=". */
  allow?: string;
  /** For pictures: turn it by this much, whichever way up it seems to be. */
  rotation?: Rotation;
  signal?: AbortSignal;
  /** Called while a picture is read. */
  // biome-ignore lint/suspicious/noExplicitAny: each kind of call reports its own JSON
  onProgress?: (progress: any) => void;
}

/** A model's card, with its name and the size of its weights. */
export interface ModelCard {
  name: string;
  bytes: number;
  /** Whether `inkdigit build --model` added it. */
  own: boolean;
  labels: string[];
  // biome-ignore lint/suspicious/noExplicitAny: the rest of a card depends on the kind of model
  [field: string]: any;
}

export interface Reader {
  read(source: Ink | Stroke[] | ForeignInk | Picture, options?: ReadOptions): Promise<Reading>;
  /** Each page of a PDF or TIFF, read when it is asked for. `onProgress` covers the whole file. */
  readPages(source: Picture, options?: ReadOptions): AsyncGenerator<PageReading>;
  models(): Promise<ModelCard[]>;
}

export type ErrorCode =
  "input" | "download" | "outdated" | "unsupported" | "blocked" | "crashed" | "internal";

export class InkError extends Error {
  constructor(code: ErrorCode, message: string);
  readonly code: ErrorCode;
}

/** Starts Python, once for the whole page. After a failure, calling it again retries. */
export function load(options?: {
  /** The address of a copy of `assets/`. Give it before a pad is on the page, or straight after the import. */
  assets?: string | URL;
  onProgress?: (fraction: number) => void;
}): Promise<Reader>;

export interface InkDigitEventMap extends HTMLElementEventMap {
  /** The strokes have changed. */
  ink: Event;
  /** A reading has arrived. */
  reading: Event;
  /** The person has replaced a symbol's text. */
  correct: CustomEvent<{ symbol: SymbolReading; text: string; strokes: Stroke[] }>;
}

/** `<ink-digit>`, a form control to write a number in. Importing inkdigit.js defines it. */
export interface InkDigitElement extends HTMLElement {
  /** The text when the reading is `ok`, else empty. */
  value: string;
  readonly valueAsNumber: number;
  /** Null while a reading is pending, and after a failure. */
  readonly reading: Reading | null;
  /** Why the ink could not be read; the codes are those of InkError. */
  readonly error: (Error & { code?: string }) | null;
  strokes: Stroke[];
  /** The ink or typed text with its corrections, as text to store. Empty text clears the pad. */
  state: string;
  alphabet: Alphabet;
  allow: string | undefined;
  model: ReadOptions["model"];
  length: number | undefined;

  name: string;
  min: string;
  max: string;
  required: boolean;
  disabled: boolean;
  readOnly: boolean;
  /** Lets a pad in a form hold several numbers. */
  multiple: boolean;
  readonly form: HTMLFormElement | null;
  readonly labels: NodeList;
  readonly validity: ValidityState;
  readonly validationMessage: string;
  readonly willValidate: boolean;
  checkValidity(): boolean;
  reportValidity(): boolean;
  setCustomValidity(message: string): void;

  clear(): void;
  undo(): void;
  redo(): void;
  retry(): void;
  /** The ink, black on white. */
  toSVG(): string;
  /** `scale` is pixels to a unit of the strokes, by default 2. The longer side has 64 to 4,096. */
  toPNG(scale?: number): Promise<Blob>;
  confirm(): void;
  correct(symbol: SymbolReading, text: string): void;
  useTool(tool: "undo" | "redo" | "erase" | "clear"): void;

  addEventListener<K extends keyof InkDigitEventMap>(
    type: K,
    listener: (this: InkDigitElement, event: InkDigitEventMap[K]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "ink-digit": InkDigitElement;
  }
}
