// The host half: offers the engine's tools to the model, and serves the browser half.

import Schema from "@deepseek-ai/schemastery";
import { NextSteps } from "./host/next-steps.js";
import { Plugin } from "./host/plugin.js";
import { serveBrowser } from "./host/web.js";

export const name = "cardwright";
export const inject = ["tools", "systemPrompt"];

/**
 * The plugin exports no `Config`: the engine judges the settings, and the host would not start
 * over a value that a schema refused.
 * @param {Dsh.Context} ctx
 * @param {Cardwright.Settings | null} [row] The row's `config`.
 */
export function apply(ctx, row) {
  const base = row ?? {};
  const plugin = new Plugin(ctx, base);

  ctx.inject(["settings"], (ctx) => {
    const settings = ctx.settings.register(name, Schema.dict(Schema.any()), { base });
    plugin.configure(settings.get());
    ctx.effect(() => settings.watch(() => plugin.configure(settings.get())));
  });

  // Going last lets the saved settings arrive, and lets another plugin with a `render_ui` register
  // first: it would fail if it came second, and take the host down.
  const start = () => plugin.start();
  const started = Promise.resolve(ctx.get("loader")?.await?.()).then(start, start);

  // Only a browser can show next steps, so without one no model call is spent on them.
  ctx.inject(["connection", "webServer"], (ctx) => serveBrowser(ctx, plugin, new NextSteps(ctx, plugin), started));
}
