import { translator } from "../kit.js";

export const t = translator({
  en: { offer: "Is that how you write “{label}”?", learn: "Learn this" },
  zh: { offer: "你平时就这样写“{label}”吗？", learn: "记住这个写法" },
});
