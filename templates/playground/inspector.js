// The tabs under the card: the model's text, the block reference and the config.

import { byId, count, make } from "./dom.js";

const tabs = [...byId("tabs").querySelectorAll("button")];

/** @param {string} panel */
export function openTab(panel) {
  for (const tab of tabs) {
    const controlled = tab.getAttribute("aria-controls") ?? "";
    tab.ariaSelected = String(controlled === panel);
    tab.tabIndex = controlled === panel ? 0 : -1;
    byId(controlled).hidden = controlled !== panel;
  }
}

/** @param {string} markup Made by the service from the blocks' own descriptions. */
export function showReference(markup) {
  byId("reference").innerHTML = markup;
  byId("reference").scrollTop = 0;
}

/**
 * @param {{ blocks: string[] }} config
 * @param {string | null} profile
 */
export function showConfig(config, profile) {
  const settings = Object.entries(profile === null ? config : { profile, ...config });
  const rows = settings.flatMap(([key, value]) => [make("dt", {}, key), make("dd", {}, [value].flat().join(", "))]);
  byId("config").replaceChildren(make("dl", {}, ...rows));
  const name = make("b", {}, profile === null ? "Active config" : `Profile: ${profile}`);
  byId("config-summary").replaceChildren(name, `${count(config.blocks.length, "block type")} enabled`);
}

for (const [position, tab] of tabs.entries()) {
  tab.addEventListener("click", () => openTab(tab.getAttribute("aria-controls") ?? ""));
  tab.addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && tabs.at((position + step) % tabs.length);
    if (!next) return;
    next.focus();
    next.click();
  });
}
byId("config-summary").addEventListener("click", () => openTab("config"));
openTab("model-text");
