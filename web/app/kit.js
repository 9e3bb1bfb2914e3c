/** Everything that the shell offers to views, under one import. */

export { chooseAlternative } from "../element/chooser.js";
export { correctSymbol } from "../element/corrections.js";
export { h, svg } from "../element/dom.js";
export { percent, translator } from "../element/i18n.js";
export { icon, iconButton } from "../element/icons.js";
export { copyText, download } from "./export.js";
export { preferences } from "./preferences.js";
export { describeError } from "./strings.js";
export { announce, toast } from "./toast.js";
export { alphabetSwitch, inkThumbnail, segmented, viewHeader } from "./widgets.js";
