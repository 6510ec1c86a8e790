// node scripts/picture.js: redraws docs/card.png, the README's picture. It needs `npm ci` and Chromium.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("..", import.meta.url));

/** @param {string} card @param {string[]} flags */
const render = (card, ...flags) =>
  execFileSync("cargo", ["run", "--quiet", "--", "render", `examples/cards/${card}.json`, ...flags], { cwd: root, encoding: "utf8" });

const executablePath = process.env.CARDWRIGHT_CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1400, height: 600 }, deviceScaleFactor: 1.25, reducedMotion: "reduce" });
await page.setContent(render("dashboard", "--theme", "light", "--width", "1352"));
await page.addStyleTag({ content: "body { padding: 24px } main { display: grid; grid-template-columns: 1fr 1fr; gap: 24px }" });
await page.locator("main").evaluate((main, card) => main.insertAdjacentHTML("beforeend", card), render("review", "--theme", "dark", "--format", "fragment"));
await page.screenshot({ path: `${root}docs/card.png`, fullPage: true });
await browser.close();
