// The pads need no script of their own. This only shows what a server would receive.
import "./language.js";

const form = document.forms[0];
const receipt = /** @type {HTMLElement} */ (document.getElementById("receipt"));
const sent = /** @type {HTMLElement} */ (document.getElementById("sent"));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  sent.textContent = [...new FormData(form)].map(([name, value]) => `${name}=${value}`).join("&");
  receipt.hidden = false;
  receipt.scrollIntoView({ block: "nearest" });
});

for (const type of ["input", "reset"]) {
  form.addEventListener(type, () => {
    receipt.hidden = true;
  });
}
