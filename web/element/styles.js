/** The looks of the pad and its chooser, as adopted sheets: they need no request and no CSP exception. */

import { styleSheet } from "./dom.js";

const SHARED = `
:host {
  --_paper: var(--ink-digit-paper, Field);
  --_ink: var(--ink-digit-ink, FieldText);
  --_accent: var(--ink-digit-accent, color-mix(in srgb, #2563eb 80%, var(--_ink)));
  --_doubt: var(--ink-digit-doubt, color-mix(in srgb, #d97706 66%, var(--_ink)));
  --_muted: color-mix(in srgb, var(--_ink) 68%, var(--_paper));
  --_line: color-mix(in srgb, var(--_ink) 14%, var(--_paper));
  --_wash: color-mix(in srgb, var(--_ink) 6%, var(--_paper));
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
button, input { margin: 0; padding: 0; border: 0; background: none; color: inherit; font: inherit; }
button { cursor: pointer; touch-action: manipulation; -webkit-tap-highlight-color: transparent; }
button:focus-visible { outline: 2px solid var(--_accent); outline-offset: -2px; }
::placeholder { color: var(--_muted); opacity: 1; font-size: 0.875rem; font-weight: 400; }
.icon { width: 22px; height: 22px; stroke-width: 1.7; }
.icon, .sheet { fill: none; stroke: currentColor; stroke-linecap: round; stroke-linejoin: round; }
.icon-button {
  display: grid; place-items: center; flex: none; width: 44px; height: 44px; border-radius: 12px;
}
@media (hover: hover) { .icon-button:hover { background: var(--_wash); } }
`;

export const padStyles = styleSheet(`${SHARED}
:host {
  display: inline-block; box-sizing: border-box; width: 20rem; max-width: 100%; height: 12rem;
  vertical-align: top; direction: ltr; container-type: size;
  border: 1px solid var(--ink-digit-border, color-mix(in srgb, var(--_ink) 45%, var(--_paper)));
  border-radius: var(--ink-digit-radius, 12px); background: var(--_paper); color: var(--_ink);
}
:host([hidden]) { display: none; }
:host(:disabled) { opacity: 0.5; }
:host(:disabled) * { cursor: not-allowed; touch-action: auto; }
:host([readonly]) :is(.surface, .mark, .mark span) { cursor: default; touch-action: auto; }
:host([readonly]) .placeholder, .corner, :host(:disabled) .marks, :host([ink-only]) input { display: none; }

/* The frame, and the surface in it. */
.frame {
  position: relative; display: grid; grid-template: minmax(0, 1fr) auto / 100%;
  height: 100%; border-radius: inherit;
}
.frame:has(input:focus-visible) { outline: 2px solid var(--_accent); }
.surface, .status, progress { grid-area: 1 / 1; }
.surface {
  position: relative; overflow: clip; outline: none; cursor: crosshair; touch-action: none;
  -webkit-user-select: none; user-select: none; -webkit-touch-callout: none;
}
/* On the surface itself, a new cursor would restyle every stroke and mark. */
.erasing .surface::after { position: absolute; inset: 0; content: ""; cursor: cell; }
.marks, .sheet, .sheet svg { position: absolute; inset: 0; width: 100%; height: 100%; contain: strict; }
.sheet {
  --_pen: var(--ink-digit-pen, clamp(2px, 2cqmin, 6px));
  pointer-events: none; stroke-width: calc(min(var(--_pen), var(--broadest, var(--_pen))) / var(--scale, 1));
}
.placeholder {
  position: absolute; inset: 0; display: grid; place-items: center; color: var(--_muted); text-align: center;
}
.frame:not([data-holds="nothing"]) .placeholder, .writing .placeholder { display: none; }

/* A box on each symbol, with its label. Boxes inherit their colours: mixing them for each would be slow. */
.marks { border-color: var(--_line); color: var(--_doubt); }
.mark {
  position: absolute; border: 1px solid; border-color: inherit; border-radius: 9px;
  cursor: inherit; touch-action: none;
}
.crowded .mark { border-radius: 3px; }
.crowded [data-status="unsure"] { background: color-mix(in srgb, currentColor 30%, transparent); }
.mark span {
  position: absolute; left: 50%; bottom: calc(100% + var(--above) + 4px); translate: -50%;
  min-width: 22px; max-width: 6em; padding: 0 5px; overflow: hidden; border-radius: 11px;
  background: var(--_wash); color: var(--_ink); font-size: 13px; font-weight: 600; line-height: 22px;
  white-space: nowrap; cursor: pointer;
}
:host([alphabet="roman"]) .mark span, .below span { top: calc(100% + var(--below) + 4px); bottom: auto; }
.mark[data-status="unsure"] { border: 1.5px dashed; }
.mark[data-status="unsure"] span { background: var(--_doubt); color: var(--_paper); }
.mark[aria-expanded="true"] { border: 1.5px solid var(--_accent); }
.mark[aria-expanded="true"] span { background: var(--_accent); color: var(--_paper); }
@media (hover: hover) { .mark span:hover { background: var(--_ink); color: var(--_paper); } }

/* The bar, with the text field and the tools. */
.bar {
  grid-area: 2 / 1; display: flex; align-items: center; justify-content: end;
  border-top: 1px solid var(--_line);
}
input {
  flex: 1; width: 0; height: 44px; padding: 0 0 0 14px; outline: none; font-size: 1.25rem; font-weight: 600;
}
.bar [aria-disabled="true"] { opacity: 0.35; background: none; cursor: default; }
.bar [aria-pressed="true"], .bar [aria-pressed="true"]:hover {
  background: var(--_ink); color: var(--_paper);
}

/* Messages and progress. A quiet message is for screen readers only. */
.status {
  z-index: 1; place-self: end center; margin: 4px; padding: 3px 10px; border-radius: 8px;
  background: var(--_paper); color: var(--_doubt); font-size: 0.8125rem; line-height: 1.3;
  text-align: center; pointer-events: none;
}
.status.quiet, .frame:has(.writing) .status, .frame:has(input:focus)[data-holds="text"] .status {
  position: absolute; clip-path: inset(50%);
}
.retry {
  margin-left: 0.5em; padding: 4px; color: var(--_ink); font-weight: 600;
  text-decoration: underline; pointer-events: auto;
}
progress {
  align-self: end; width: 100%; height: 3px; border: 0; appearance: none;
  background: none; pointer-events: none;
}
progress::-webkit-progress-bar { background: none; }
progress::-webkit-progress-value { background: var(--_accent); }
progress::-moz-progress-bar { background: var(--_accent); }

/* A small pad, such as a cell in a grid, is all surface: the reading sits in a corner. */
@container (max-width: 9rem) or (max-height: 6.5rem) {
  .bar { display: contents; }
  .marks, .placeholder, .bar .icon-button, slot, progress { display: none; }
  .status { position: absolute; clip-path: inset(50%); }
  input {
    position: absolute; inset: auto 0 0; z-index: 1; width: 100%; height: auto; padding: 0 3px;
    pointer-events: none; color: var(--_accent); font-size: max(11px, 20cqmin);
    line-height: 1.1; text-align: right;
  }
  input::placeholder { color: transparent; }
  .frame:not([data-holds="ink"]) input {
    height: 100%; color: inherit; font-size: max(16px, 50cqmin); text-align: center;
  }
  .frame:is([data-state="unsure"], [data-state="failed"]) {
    outline: 2px dashed var(--_doubt); outline-offset: -3px;
  }
  :host(:not([readonly])) .frame:focus-within:not([data-holds="nothing"]) .corner {
    position: absolute; inset: 0 0 auto auto; display: grid; place-items: center;
    width: clamp(14px, 34cqmin, 26px); aspect-ratio: 1; color: var(--_muted); touch-action: none;
  }
  .writing .corner { opacity: 0; }
  .icon { width: 12px; height: 12px; stroke-width: 2.6; }
}
`);

export const chooserStyles = styleSheet(`${SHARED}
.panel {
  position: fixed; inset: auto; z-index: 100; display: grid; gap: 8px; width: min(20.5rem, 100vw - 20px);
  height: auto; max-height: calc(100vh - 20px); margin: 0; padding: 12px; overflow: auto;
  border: 1px solid var(--_line); border-radius: 18px; background: var(--_paper); color: var(--_ink);
  box-shadow: 0 2px 6px #0000001a, 0 16px 48px #00000038; font-size: 1rem; text-align: center;
}
p { margin: 0; color: var(--_muted); font-size: 0.875rem; }
button { min-height: 42px; border-radius: 10px; overflow-wrap: anywhere; }
@media (hover: hover) { .panel button:hover { background: var(--_line); } }
.guesses, .typing { display: flex; gap: 6px; }
.guesses button { flex: 1; min-width: 0; padding: 6px 2px; background: var(--_wash); }
b { display: block; font-size: 1.75rem; font-weight: 500; line-height: 1.15; }
small { color: var(--_muted); font-size: 0.75rem; }
.keys { display: grid; grid-template-columns: repeat(7, 1fr); font-size: 1.125rem; }
.own { display: flex; flex-wrap: wrap; font-size: 1.125rem; }
.own:empty { display: none; }
.own button { min-width: calc(100% / 7); padding: 0 6px; }
input { flex: 1; width: 0; padding: 0 12px; border: 1px solid var(--_muted); border-radius: 10px; }
.remove { display: grid; padding-top: 6px; border-top: 1px solid var(--_line); font-size: 0.875rem; }
`);
