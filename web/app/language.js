/** The site's language: the user's last choice, or else the browser's. */

import { preferences } from "./preferences.js";

export function currentLanguage() {
  return /^zh\b/i.test(preferences.get("language") ?? navigator.language) ? "zh-Hans" : "en";
}

export function toggleLanguage() {
  const root = document.documentElement;
  root.lang = root.lang === "en" ? "zh-Hans" : "en";
  preferences.set("language", root.lang);
}
