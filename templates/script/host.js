// The events through which a card talks to the page around it.

/**
 * Raises `cardwright:<name>`.
 * @param {HTMLElement} card
 * @param {"prompt" | "setting"} name
 * @param {object} detail
 * @returns {boolean} Whether a host handled it, which it shows by cancelling the event.
 */
export function offerToHost(card, name, detail) {
  return !card.dispatchEvent(new CustomEvent(`cardwright:${name}`, { detail, bubbles: true, composed: true, cancelable: true }));
}
