// Shows each `data-zh` text to readers of Chinese. <ink-digit> follows the page's `lang` by itself.
export const isChinese = /^zh/i.test(location.hash.slice(1) || navigator.language);

if (isChinese) {
  document.documentElement.lang = "zh-Hans";
  for (const element of document.querySelectorAll("[data-zh]")) {
    element.textContent = element.getAttribute("data-zh");
  }
}
