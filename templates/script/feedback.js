// Tells the reader what came of a click.

const SHOWN_MS = 2000;

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/**
 * Says `message` to screen readers.
 * @param {HTMLElement} card
 * @param {string} message
 */
export function announce(card, message) {
  const status = card.querySelector("[data-cw-status]");
  if (!status) return;
  status.textContent = message;
  // Emptied again, or the same message would not be read out a second time.
  later(status, () => status.replaceChildren());
}

/**
 * Shows and announces a button's `data-done` text for a moment.
 * @param {HTMLElement} card
 * @param {HTMLElement} button
 */
export function acknowledge(card, button) {
  button.toggleAttribute("data-copied", true);
  later(button, () => button.removeAttribute("data-copied"));
  announce(card, button.dataset.done ?? "");
}

/**
 * @param {Element} element
 * @param {() => void} undo
 */
function later(element, undo) {
  window.clearTimeout(timers.get(element));
  timers.set(element, window.setTimeout(undo, SHOWN_MS));
}
