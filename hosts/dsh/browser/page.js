// What all cards on the page share: the host's theme and language, and the host half's status.

import { React } from "./react.js";

/**
 * @typedef {object} Page
 * @property {"en" | "zh"} locale
 * @property {string} theme
 * @property {Cardwright.Status} status
 * @property {(setting: string, value: string) => boolean} choose Sets the host's theme or language, if it has that one.
 */

/** @type {Page} */
export let page = { locale: "en", theme: "auto", status: { displaced: false, allowSend: false }, choose: () => false };

/** @type {Set<() => void>} */
const listeners = new Set();

/**
 * Has every card rendered again.
 * @param {Partial<Page>} [changes]
 */
export function updatePage(changes) {
  page = { ...page, ...changes };
  for (const listener of listeners) listener();
}

/** @param {() => void} listener */
function subscribe(listener) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function usePage() {
  return React.useSyncExternalStore(subscribe, () => page);
}
