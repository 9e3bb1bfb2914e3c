/** The site's language: the user's last choice, or else the browser's. */

import { isChinese } from "../element/i18n.js";
import { preferences } from "./preferences.js";

const [ENGLISH, CHINESE] = ["en", "zh-Hans"];
const root = document.documentElement;

export function restoreLanguage() {
  root.lang = isChinese(preferences.get("language") ?? navigator.language) ? CHINESE : ENGLISH;
}

export function otherLanguage() {
  return root.lang === ENGLISH ? CHINESE : ENGLISH;
}

export function toggleLanguage() {
  root.lang = otherLanguage();
  preferences.set("language", root.lang);
}
