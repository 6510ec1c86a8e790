// The small buttons of a card and its panels: copy, close, and show source.

import { copy } from "./clipboard.js";
import { all, onClick, textOf } from "./dom.js";
import { heldText } from "./parts.js";
import { keep } from "./state.js";

/** @type {WeakSet<HTMLElement>} The switches that the reader has used. The others follow the card when it is updated. */
const used = new WeakSet();

const SWITCHES = "[data-cw-close], [data-cw-source]";
const isOn = (/** @type {HTMLElement} */ button) => (button.ariaExpanded ?? button.ariaPressed) === "true";

keep(SWITCHES, {
  key: (button) => String("cwClose" in button.dataset),
  read: (button) => (used.has(button) ? isOn(button) : undefined),
  write(button, wasOn, { isSamePart }) {
    if (isSamePart && isOn(button) !== wasOn) button.click();
    if (isSamePart) used.add(button);
    return isSamePart;
  },
});

/** @param {HTMLElement} card */
export function attachTools(card) {
  onClick(card, SWITCHES, (button) => used.add(button));
  onClick(card, '[data-cw-copy="markdown"]', (button) => copy(card, button, heldText(card, "data-cw-markdown")));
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
