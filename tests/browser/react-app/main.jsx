// The test adds amount.jsx, which is the recipe in docs/javascript.md.
import { load } from "inkdigit";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Amount } from "./amount.jsx";

globalThis.load = load;
createRoot(document.getElementById("root")).render(
  <StrictMode>
    <Amount />
  </StrictMode>,
);
