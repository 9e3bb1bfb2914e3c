/** The one kind of question that the Teach view asks: a small modal form. */

import { button, h } from "../kit.js";
import { causeOf } from "./parts.js";
import { t } from "./strings.js";

/** @typedef {Record<string, string>} Answer */

/**
 * @param {object} question
 * @param {string} question.title
 * @param {(Node | false)[]} question.body
 * @param {string} question.accept the confirming button's label
 * @param {boolean} [question.dangerous]
 * @param {(answer: Answer) => Promise<unknown>} [question.act] if it throws, the form stays open and says why
 * @returns {Promise<Answer | null>} the fields by name, or null if cancelled
 */
export function ask({ title, body, accept, dangerous, act }) {
  /** @type {Answer | null} */
  let accepted = null;
  const problem = h("p", { class: "notice error", role: "alert", hidden: true });
  const confirm = h("button", { class: `button ${dangerous ? "danger" : "primary"}` }, accept);
  const cancel = button(t("cancel"), () => dialog.close(), { look: "quiet" });

  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const answer = Object.fromEntries(
      [...new FormData(form)].map(([name, value]) => [name, tidy(`${value}`)]),
    );
    confirm.disabled = true;
    try {
      await act?.(answer);
      accepted = answer;
      dialog.close();
    } catch (error) {
      problem.textContent = causeOf(error);
      problem.hidden = false;
      confirm.disabled = false;
    }
  };
  const buttons = h("div", { class: "row buttons" }, cancel, confirm);
  const form = h("form", { class: "stack", onsubmit }, h("h2", null, title), body, problem, buttons);
  const dialog = h("dialog", { class: "teach-dialog", "aria-label": title }, form);
  document.body.append(dialog);
  dialog.showModal();

  const leave = () => dialog.close();
  addEventListener("hashchange", leave);

  return new Promise((resolve) => {
    dialog.onclose = () => {
      removeEventListener("hashchange", leave);
      dialog.remove();
      resolve(accepted);
    };
  });
}

/**
 * @param {string} label
 * @param {Record<string, unknown>} attributes
 */
export function textField(label, attributes) {
  const input = h("input", { autocomplete: "off", autocapitalize: "off", dir: "auto", ...attributes });
  return h("label", { class: "field" }, h("span", null, label), input);
}

/**
 * @param {string} name
 * @param {Record<string, string>} labels by value
 * @param {string} current
 */
export function radios(name, labels, current) {
  return Object.entries(labels).map(([value, label]) => {
    const radio = h("input", { type: "radio", name, value, checked: value === current });
    return h("label", { class: "choice" }, radio, label);
  });
}

/**
 * Text that looks the same should be the same label, whichever keyboard typed it.
 * @param {string} text
 */
function tidy(text) {
  return text.trim().normalize();
}
