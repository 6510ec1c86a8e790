// Small helpers for finding and reading elements.

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {T[]}
 */
export function all(root, selector) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @param {(button: HTMLElement) => void} act
 */
export function onClick(root, selector, act) {
  for (const button of all(root, selector)) button.addEventListener("click", () => act(button));
}

/**
 * An element's text with its line breaks, whether or not it is on show.
 * @param {Node} node
 * @returns {string}
 */
export function textOf(node) {
  if (node instanceof Text) return node.data;
  return node.nodeName === "BR" ? "\n" : [...node.childNodes].map(textOf).join("");
}

/**
 * Runs `task` once the document is whole, so that it never meets half a card.
 * @param {() => void} task
 */
export function whenParsed(task) {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", task);
  else task();
}
