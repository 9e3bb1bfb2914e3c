// The build writes release.js: what this version of the site consists of.

/** A gzipped file, by its path from the site's root. */
export interface Asset {
  path: string;
  bytes: number;
}

export const siteUrl: URL;
export const release: {
  version: string;
  pyodide: { loader: string; glue: string; lock: object };
  interpreter: Asset;
  /** The packs that reading ink with the default model needs. */
  startUp: Asset[];
  /** The packs of all other modules. */
  lazy: Asset[];
  /** A pack for each other file of models/, by that file's name. */
  models: Record<string, Asset>;
};
