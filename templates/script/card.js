// Brings cards to life, each once.

import { all } from "./dom.js";
import { enhancers } from "./enhancers.js";
// In this order, a card's switches are restored before its scroll positions and focus, which depend on them.
import { attachTools } from "./tools.js";
import { attachPlace } from "./place.js";
import { attachReadouts } from "./readout.js";
import { attachSettings } from "./settings.js";
import { carryOver } from "./state.js";

export const CARD = "article.cw";

/** Not `data-ready`, which a cloned card has without the listeners. */
const enhanced = new WeakSet();

/**
 * The cards in `root`, or `root` itself if it is one.
 * @param {Node} root
 */
export function cardsIn(root) {
  if (!(root instanceof HTMLElement)) return [];
  return root.matches(CARD) ? [root] : all(root, CARD);
}

/** @param {HTMLElement} card */
export function isEnhanced(card) {
  return enhanced.has(card);
}

/**
 * @param {HTMLElement[]} cards
 * @param {import("./state.js").State[]} states Those of the cards that these replace.
 */
export function enhanceCards(cards, states = []) {
  const fresh = [...new Set(cards)].filter((card) => !enhanced.has(card));
  for (const card of fresh) {
    enhanced.add(card);
    try {
      for (const attach of [attachTools, attachPlace, attachSettings, attachReadouts, ...enhancers]) attach(card);
      card.toggleAttribute("data-ready", true);
    } catch (error) {
      // A damaged card must not keep the others from working.
      reportError(error);
    }
  }
  carryOver(states, fresh);
}
