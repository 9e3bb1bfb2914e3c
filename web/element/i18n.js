/** English and Chinese. Each part of the site keeps its own table of strings. */

/** @typedef {"en" | "zh"} Language */
/** @typedef {Record<string, string | ((params: any) => string)>} Strings */
/** @typedef {(key: string, params?: Record<string, any>) => string} Translate */

/**
 * The language that an element is written in, by the nearest `lang` attribute or else the browser's.
 * @param {Element} element
 * @returns {Language}
 */
export function languageOf(element) {
  const tag = element.closest("[lang]")?.getAttribute("lang");
  const root = element.getRootNode();
  if (!tag && root instanceof ShadowRoot) return languageOf(root.host);
  return isChinese(tag || navigator.language) ? "zh" : "en";
}

/** @param {string} tag such as "zh-TW" */
export function isChinese(tag) {
  return /^zh\b/i.test(tag);
}

/**
 * A function that looks a key up and fills in its `{placeholders}`.
 * @param {Record<Language, Strings>} strings
 * @param {Element} [element] whose language to follow
 * @returns {Translate}
 */
export function translator(strings, element = document.documentElement) {
  return (key, params = {}) => {
    const entry = strings[languageOf(element)][key] ?? strings.en[key] ?? key;
    return typeof entry === "function"
      ? entry(params)
      : entry.replace(/\{(\w+)\}/g, (_, name) => params[name]);
  };
}

/**
 * A probability as a percentage, rounded down so that doubt never shows as certainty.
 * @param {number} probability
 */
export function percent(probability) {
  const tenths = Math.floor(probability * 1000 + 1e-9);
  if (tenths < 1) return "<0.1%";
  if (probability > 0.9995) return ">99.9%";
  const isExtreme = tenths < 10 || tenths >= 990;
  return `${isExtreme ? tenths / 10 : Math.floor(tenths / 10)}%`;
}
