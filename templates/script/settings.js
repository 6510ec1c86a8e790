// Controls for the host's theme and language. With no host, the theme is the card's own.

import { all, onClick } from "./dom.js";
import { acknowledge } from "./feedback.js";
import { offerToHost } from "./host.js";

const THEMES = ["light", "dark", "auto"];

/** @param {HTMLElement} card */
export function attachSettings(card) {
  showChoice(card, "theme", card.dataset.theme ?? "auto");
  showChoice(card, "locale", card.lang);
  onClick(card, "[data-cw-setting]", (button) => {
    const { cwSetting: setting = "", cwValue: value = "" } = button.dataset;
    if (offerToHost(card, "setting", { setting, value })) showChoice(card, setting, value);
    else if (setting !== "theme" || !setTheme(card, value)) acknowledge(card, button);
  });
}

/**
 * @param {HTMLElement} card
 * @param {string} value
 * @returns {boolean} Whether the card has such a theme.
 */
export function setTheme(card, value) {
  const theme = meaning("theme", value);
  if (!THEMES.includes(theme)) return false;
  card.dataset.theme = theme;
  showChoice(card, "theme", value);
  return true;
}

/**
 * Presses the option that is `value` or, failing that, means the same.
 * @param {HTMLElement} card
 * @param {string} setting
 * @param {string} value
 */
function showChoice(card, setting, value) {
  for (const group of all(card, `[data-cw-choice="${setting}"]`)) {
    const options = all(group, "button");
    const chosen =
      options.find(({ dataset }) => dataset.cwValue === value) ??
      options.find(({ dataset }) => meaning(setting, dataset.cwValue ?? "") === meaning(setting, value));
    for (const option of options) option.ariaPressed = String(option === chosen);
  }
}

/**
 * `System` is `auto`, and `zh-CN` is `zh`.
 * @param {string} setting
 * @param {string} value
 */
function meaning(setting, value) {
  const word = value.toLowerCase();
  if (setting === "locale") return word.split(/[-_]/)[0];
  return word === "system" ? "auto" : word;
}
