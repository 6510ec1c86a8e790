// The small buttons of a card and its panels: copy, close, and show source.

import { copy } from "./clipboard.js";
import { all, onClick, textOf } from "./dom.js";

/** @param {HTMLElement} card */
export function attachTools(card) {
  onClick(card, '[data-cw-copy="markdown"]', (button) => {
    const [source] = /** @type {HTMLTemplateElement[]} */ (all(card, "template[data-cw-markdown]"));
    copy(card, button, textOf(source.content));
  });
  onClick(card, '[data-cw-copy="code"]', (button) => {
    copy(card, button, all(panelOf(button), "[data-cw-code]").map(textOf).join(""));
  });
  onClick(card, "[data-cw-source]", (button) => {
    button.ariaPressed = String(panelOf(button).toggleAttribute("data-source"));
  });
  for (const button of all(card, "[data-cw-close]")) {
    button.ariaExpanded = String(!card.hasAttribute("data-closed"));
    button.addEventListener("click", () => (button.ariaExpanded = String(!card.toggleAttribute("data-closed"))));
  }
}

/** @param {HTMLElement} button */
function panelOf(button) {
  return /** @type {HTMLElement} */ (button.closest(".cw-panel"));
}
