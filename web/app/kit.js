/** Everything that the shell offers to the views that it fetches later, under one import. */

export { chooseAlternative } from "../element/chooser.js";
export { applyCorrections, symbolsOf } from "../element/corrections.js";
export { h, setText, svg } from "../element/dom.js";
export { percent, translator } from "../element/i18n.js";
export { icon, iconButton } from "../element/icons.js";
export { keyedList } from "../element/keyed-list.js";
export { isEnter } from "../element/shortcuts.js";
export { copyText, download } from "./export.js";
export { preferences } from "./preferences.js";
export { describeError } from "./strings.js";
export { chart } from "./widgets/chart.js";
export { alphabetSwitch, button, segmented, showChoice, slider } from "./widgets/controls.js";
export { failure, live } from "./widgets/live.js";
export { modelInUse } from "./widgets/model-in-use.js";
export { errorNotice, hint, viewHeader } from "./widgets/text.js";
export { pixelsThumbnail, strokesThumbnail } from "./widgets/thumbnails.js";
export { announce, toast } from "./widgets/toast.js";
