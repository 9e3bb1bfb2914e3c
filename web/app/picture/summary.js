/** A page in a few words. */

import { t } from "./strings.js";

/** @typedef {import("./page.js").Page} Page */

/** @param {Page} page */
export function titleOf({ source: { name }, number, count = 1 }) {
  return count > 1 ? t("pageOf", { name, number }) : name;
}

/** @param {Page} page */
export function summaryOf({ result, sheet, cells, doubts, progress }) {
  if (!sheet) return t(result ? "failed" : progress === null ? "waiting" : "reading");
  if (doubts) return t("unsure", { count: doubts });
  const equations = cells.filter(({ holds }) => holds !== undefined);
  if (equations.length)
    return t("marked", { right: equations.filter(({ holds }) => holds).length, count: equations.length });
  const count = cells.filter(({ text }) => text).length;
  return t(count ? "ok" : "empty", { count });
}

/** @param {Page} page */
export function toneOf({ result, sheet, doubts }) {
  if (!sheet) return result ? "bad" : "muted";
  if (doubts) return "doubt";
  return sheet.tables.length || sheet.lines.length ? "good" : "";
}

/** @param {import("./page.js").Failure} failure */
export function describeFailure({ message, reason }) {
  return reason ? t(`failure.${reason}`) : t("failedHint") + message;
}
