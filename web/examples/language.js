// Shows each `data-zh` text to readers of Chinese. <ink-digit> follows the page's `lang` by itself.
import { recall } from "./storage.js";

export const isChinese = /^zh/i.test(recall("language") ?? (location.hash.slice(1) || navigator.language));

if (isChinese) {
  document.documentElement.lang = "zh-Hans";
  for (const element of document.querySelectorAll("[data-zh]")) {
    element.textContent = element.getAttribute("data-zh");
  }
}
