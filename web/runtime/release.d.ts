// The build writes release.js: what this version consists of.

/** A file of assets/. Python's interpreter and packs are gzipped. */
export interface Asset {
  name: string;
  bytes: number;
}

export interface Release<File = Asset> {
  version: string;
  worker: File;
  cards: File;
  pyodide: { loader: File; glue: File; lock: object };
  interpreter: File;
  /** Python's limits, and the libraries that open PDF and TIFF. */
  pictures: { decoders: Record<string, File> } & Record<
    "maxPixels" | "maxSide" | "maxPages" | "workingPixels" | "pdfDotsPerInch" | "pdfPixels",
    number
  >;
  /** The packs that reading ink with the default model needs. */
  startUp: File[];
  /** The packs of all other modules. */
  lazy: File[];
  /** A pack for each other file of models/, by that file's name. */
  models: Record<string, File>;
}

export const release: Release;
export const siteUrl: URL;
/** By name. A bundler rewrites them, so no other code may make an asset's address. */
export const assetUrls: Record<string, string>;
