// Starts everything, unless an earlier copy of the script has.

import { enhanceCards } from "./card.js";
import { whenParsed } from "./dom.js";
import { CardwrightCard } from "./element.js";

if (!customElements.get("cardwright-card")) {
  customElements.define("cardwright-card", CardwrightCard);
  whenParsed(() => {
    enhanceCards(document.documentElement);
    new MutationObserver((changes) => {
      for (const { addedNodes } of changes) {
        for (const node of addedNodes) if (node instanceof HTMLElement) enhanceCards(node);
      }
    }).observe(document, { childList: true, subtree: true });
  });
}
