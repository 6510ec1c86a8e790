// node scripts/picture.js [NAME...]: redraws the manual's pictures, or those that are named.
// It needs `npm ci`, `cargo build`, `bindings/js/build/run --debug` and Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const root = fileURLToPath(new URL("..", import.meta.url));
const binary = process.env.CARDWRIGHT_BIN ?? `${root}target/debug/cardwright`;

/** @param {string} path */
const read = (path) => readFileSync(root + path, "utf8");

/** @type {(args: string[], input?: string) => string} */
const cardwright = (args, input) => execFileSync(binary, args, { cwd: root, input, encoding: "utf8" });

/** @type {(payload: string, ...flags: string[]) => string} */
const fragment = (payload, ...flags) => cardwright(["render", "--strict", "--format", "fragment", ...flags], payload);

/** The first example in JSON on a page of the manual. @param {string} name */
const documented = (name) => read(`docs/${name}.md`).split("```json\n")[1].split("```")[0];

/** A card with one of a block's examples. @type {(type: string, name: string) => string} */
function example(type, name) {
  const { block } = JSON.parse(read(`blocks/${type}/examples.json`)).find((/** @type {{ name: string }} */ one) => one.name === name);
  return fragment(JSON.stringify({ blocks: [block] }));
}

/** Shows fragments in a grid. `flags` can name a config. @type {(page: Page, columns: number, cards: string[], ...flags: string[]) => Promise<void>} */
async function arrange(page, columns, cards, ...flags) {
  await page.setContent(cardwright(["render", ...flags], '{"blocks": [{"type": "divider"}]}'));
  await page.addStyleTag({ content: `body { padding: 24px } main { max-width: none !important; display: grid; grid-template-columns: repeat(${columns}, 1fr); gap: 24px }` });
  await page.locator("main").evaluate((main, cards) => void (main.innerHTML = cards.join("")), cards);
}

/** @type {import("node:child_process").ChildProcess[]} */
const servers = [];

/** Starts a server, and gives the address that it prints. @type {(program: string, ...args: string[]) => Promise<string>} */
async function start(program, ...args) {
  const server = spawn(program, args, { cwd: root, env: { PORT: "0" }, stdio: ["ignore", "pipe", "inherit"] });
  servers.push(server);
  return String(await once(server.stdout, "data")).replace(/.*http/, "http").trim();
}

/** @param {Page} page */
async function askTheAgent(page) {
  await page.goto(await start(process.execPath, "examples/react/server.js"));
  await page.getByRole("button", { name: "Send" }).click();
  await page.getByText("The chart took its values").waitFor();
}

/** By its path in `docs`: a picture's width, its least height, and what it shows. @type {Record<string, [number, number, (page: Page) => Promise<unknown>]>} */
const PICTURES = {
  "card.png": [1400, 100, (page) => arrange(page, 2, [fragment(read("examples/cards/dashboard.json")), fragment(read("examples/cards/review.json"), "--theme", "dark")])],
  "images/charts.webp": [1280, 100, (page) => {
    const top = [example("sparkline", "time axis with marks"), example("sparkline", "stacked areas"), example("heatmap", "matrix")];
    return arrange(page, 3, [...top, example("bars", "waterfall"), example("bars", "funnel"), example("bars", "stacks that fill")]);
  }],
  "images/form.webp": [900, 100, async (page) => {
    await arrange(page, 2, ["open", "answered"].map((instance) => fragment(documented("forms"), "--instance", instance)));
    await page.evaluate(() => document.addEventListener("cardwright:submit", (event) => event.preventDefault()));
    await page.getByRole("button", { name: "Approve" }).last().click();
  }],
  "images/your-own.webp": [760, 100, (page) => {
    const config = ["--config", "examples/support/cardwright.yaml"];
    return arrange(page, 1, [fragment(read("examples/support/card.json"), ...config)], ...config);
  }],
  "images/conversation.webp": [820, 100, (page) => page.setContent(cardwright(["replay", "templates/playground/conversation.json", "--until", "11"]))],
  "images/playground.webp": [1440, 860, async (page) => {
    await page.goto(await start(binary, "serve", "--listen", "127.0.0.1:0", "--log", "error"));
    await page.locator("#sources").getByText("Untidy payload").click();
    await page.locator("#diagnostics li").nth(2).waitFor();
  }],
  "images/tutorial-card.webp": [760, 100, askTheAgent],
  "images/tutorial-answer.webp": [760, 100, async (page) => {
    await askTheAgent(page);
    await page.getByLabel("Growth in %").fill("10");
    await page.getByRole("button", { name: "Set targets" }).click();
    await page.getByText("These targets follow").waitFor();
  }],
};

const executablePath = process.env.CARDWRIGHT_CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
try {
  const names = process.argv.slice(2);
  for (const [path, [width, height, show]] of Object.entries(PICTURES)) {
    if (names.length && !names.some((name) => path.includes(name))) continue;
    const page = await browser.newPage({ viewport: { width, height: 800 }, reducedMotion: "reduce" });
    await show(page);
    await page.mouse.move(0, 0);
    await page.setViewportSize({ width, height });
    await page.setViewportSize({ width, height: await page.evaluate(() => document.documentElement.scrollHeight) });
    // Playwright's own screenshot cannot write WebP, which is smaller.
    const format = /** @type {"png" | "webp"} */ (extname(path).slice(1));
    const clip = { x: 0, y: 0, width, height: await page.evaluate(() => innerHeight), scale: Math.min(1.5, (format === "png" ? 1750 : 1440) / width) };
    const { data } = await (await page.context().newCDPSession(page)).send("Page.captureScreenshot", { format, quality: 80, clip });
    writeFileSync(`${root}docs/${path}`, data, "base64");
    await page.close();
  }
} finally {
  for (const server of servers) server.kill();
  await browser.close();
}
