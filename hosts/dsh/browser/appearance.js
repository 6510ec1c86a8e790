// Follows the host's theme and language, and lets a card's controls set them.

import { updatePage } from "./page.js";

/** @param {Dsh.Context} ctx */
export function followAppearance(ctx) {
  ctx.inject(["theme"], (ctx) => {
    const follow = () => updatePage({ theme: ctx.theme.getTheme().active.colorScheme });
    follow();
    ctx.on("theme/change", follow);
  });
  ctx.inject(["locale"], (ctx) => {
    const follow = () => updatePage({ locale: language(ctx.locale.getLocale().active) === "zh" ? "zh" : "en" });
    follow();
    ctx.on("locale/change", follow);
  });
  updatePage({ choose: (setting, value) => (setting === "theme" ? setTheme : setLocale)(ctx.get(setting), value) });
}

/**
 * @param {any} service
 * @param {string} value
 */
function setTheme(service, value) {
  const wanted = value.toLowerCase().replace(/^auto$/, "system");
  /** @type {{ id: string }[]} */
  const themes = service ? [{ id: "system" }, ...service.getTheme().themes] : [];
  const theme = themes.find(({ id }) => id.toLowerCase() === wanted);
  if (theme) service.setTheme(theme.id);
  return Boolean(theme);
}

/**
 * @param {any} service
 * @param {string} value
 */
function setLocale(service, value) {
  /** @type {{ id: string }[]} */
  const locales = service?.getLocale().locales ?? [];
  const locale = locales.find(({ id }) => language(id) === language(value));
  if (locale) service.setLocale(locale.id);
  return Boolean(locale);
}

/** @param {string} tag Such as `zh-CN`. */
function language(tag) {
  return tag.toLowerCase().split(/[-_]/)[0];
}
