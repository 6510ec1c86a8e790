// Requests to the service, with a token once it asks for one.

import { byId } from "./dom.js";
import { keep, recall } from "./storage.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("sign-in"));
const field = /** @type {HTMLInputElement} */ (byId("token"));
let token = recall("token", "sessionStorage");

/**
 * A GET, or with `body` a POST. It throws an error whose message is for the reader.
 * @param {string} path Relative to the service's root.
 * @param {string} [body]
 * @returns {Promise<Response>}
 */
export async function request(path, body) {
  const sent = token;
  /** @type {RequestInit} */
  const options = { method: body === undefined ? "GET" : "POST", headers: sent ? { authorization: `Bearer ${sent}` } : {}, body };
  const response = await fetch(document.documentElement.dataset.root + path, options).catch(() => {
    throw new Error("The service does not answer. Is it still running?");
  });
  if (response.ok) return response;
  if (response.status === 401) {
    if (token === sent) await askForToken();
    return request(path, body);
  }
  const { detail = `the service answered ${response.status}` } = await response.json().catch(() => ({}));
  throw new Error(`${detail[0].toUpperCase()}${detail.slice(1)}.`);
}

function askForToken() {
  byId("sign-in-reason").textContent = token ? "That token was not accepted." : "It selects your profile, and stays in this tab.";
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("submit", resolve, { once: true }));
}

dialog.addEventListener("cancel", (event) => event.preventDefault());
dialog.addEventListener("submit", () => {
  token = field.value.trim();
  field.value = "";
  keep("token", token, "sessionStorage");
});
