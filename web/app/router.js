/** Shows the view that the address names, fetching its code and styles on the first visit. */

import { h } from "../element/dom.js";
import { t } from "./strings.js";
import { errorNotice } from "./widgets/text.js";
import { reloadWithWork } from "./work.js";
import * as write from "./write/view.js";

/**
 * What a view's `mount` may return.
 * @typedef {object} View
 * @property {(rest: string) => unknown} [show] called on every visit, with the rest of the route
 * @property {() => unknown} [hide]
 * @property {() => unknown} [unmount] called before the view is built again in another language
 * @property {(files: File[]) => unknown} [openFiles]
 */

export const VIEW_NAMES = /** @type {const} */ (["write", "picture", "teach", "methods"]);

export class Router {
  /** @type {Map<string, Promise<View>>} */
  #mounted = new Map();
  #current = "";
  #app;

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
    addEventListener("hashchange", () => this.show());
  }

  /** Shows the view in the address. */
  async show() {
    const [, first, ...rest] = location.hash.split("/");
    const name = VIEW_NAMES.find((known) => known === first) ?? "write";
    const previous = this.#current;
    this.#current = name;
    markCurrent(name);
    if (previous && previous !== name) {
      this.#mounted.get(previous)?.then((view) => view.hide?.());
      scrollTo(0, 0);
    }
    if (!this.#mounted.has(name)) this.#mounted.set(name, this.#mount(name));
    const view = await this.#mounted.get(name);
    if (this.#current === name) view?.show?.(rest.join("/"));
    return view;
  }

  /** @param {string} name */
  open(name) {
    if (name !== this.#current) history.pushState(null, "", `#/${name}`);
    return this.show();
  }

  /** Builds the views again, after a change of language. */
  async rebuild() {
    const views = [...this.#mounted.values()];
    this.#mounted.clear();
    for (const view of await Promise.all(views)) view.unmount?.();
    await this.show();
  }

  /**
   * @param {string} name
   * @returns {Promise<View>}
   */
  async #mount(name) {
    const container = sectionOf(name);
    if (name === "write") return write.mount(container, this.#app);
    container.replaceChildren();
    try {
      const [module] = await Promise.all([import(`./${name}/view.js`), loadStyles(`./${name}/view.css`)]);
      return (await module.mount(container, this.#app)) ?? {};
    } catch (error) {
      console.error(error);
      // Browsers remember a failed import until the page is loaded again.
      container.replaceChildren(errorNotice(t("viewFailed"), () => reloadWithWork(this.#app.pad)));
      return {};
    }
  }
}

/** @param {string} name */
function sectionOf(name) {
  return /** @type {HTMLElement} */ (document.querySelector(`main > .view-${name}`));
}

/** @param {string} current */
function markCurrent(current) {
  for (const name of VIEW_NAMES) {
    sectionOf(name).hidden = name !== current;
    document.getElementById(`tab-${name}`)?.setAttribute("aria-current", name === current ? "page" : "false");
  }
  document.title = `${t(current === "write" ? "tagline" : current)} · inkdigit`;
}

/** @param {string} path */
async function loadStyles(path) {
  const { href } = new URL(path, import.meta.url);
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return;
  await new Promise((onload, onerror) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
  });
}
