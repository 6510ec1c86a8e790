// How cards get onto a page: as markup, later, twice, and through `<cardwright-card>`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ASSET_TAGS, assets, copiedBy, emulating, fragment, listen, open, openHost, outsideRequests, render } from "./harness.js";

const SCRIPT_TAG = '<script src="/assets/cardwright.js"></script>';
const [WHITE, DARK] = ["rgb(255, 255, 255)", "rgb(24, 25, 27)"];

const payload = { title: "Jobs", blocks: [{ type: "actions", items: [{ label: "Retry", prompt: "Retry them" }] }] };
const card = fragment(payload);

const retry = (page) => page.getByRole("button", { name: "Retry" });
const background = (page) => page.locator(".cw").evaluate((card) => getComputedStyle(card).backgroundColor);
const onElement = (page, act, argument) => page.locator("cardwright-card").evaluate(act, argument);

async function assertWorks(page) {
  await listen(page, { handle: true });
  await retry(page).click();
  assert.deepEqual(await page.evaluate(() => window.events), [{ prompt: "Retry them", send: false }]);
  assert.equal(await background(page), WHITE);
}

test("the script is at most 11 KB gzipped", () => {
  assert.ok(gzipSync(assets().js).length <= 11_000, `${gzipSync(assets().js).length} bytes`);
});

test("a rendered page works under its own policy, with no other file", async (t) => {
  const page = await open(t, render(payload, { format: "html" }));
  await assertWorks(page);
  assert.deepEqual(page.requests, []);
});

test("loading the script twice changes nothing", async (t) => {
  await assertWorks(await openHost(t, card + SCRIPT_TAG));
});

test("a card inserted later works, and so does a clone of it", async (t) => {
  const page = await openHost(t, "");
  await page.locator("main").evaluate((main, card) => (main.innerHTML = `<div>${card}</div>`), card);
  await retry(page).waitFor();
  await page.locator(".cw").evaluate((card) => card.replaceWith(card.cloneNode(true)));
  await assertWorks(page);
});

test("the element shows its children in a shadow root, safe from the page's CSS", async (t) => {
  const page = await openHost(t, `<style>button { display: none !important }</style><cardwright-card>${card}</cardwright-card>`, { head: SCRIPT_TAG });
  await assertWorks(page);
  assert.equal(await page.evaluate(() => document.querySelector(".cw")), null);
  await onElement(page, (element, card) => (element.innerHTML = card), fragment([{ type: "callout", text: "Replaced" }]));
  await page.getByText("Replaced").waitFor();
  assert.equal(await retry(page).count(), 0);
});

test("the element takes a fragment that was set before the script loaded", async (t) => {
  const page = await openHost(t, "<cardwright-card></cardwright-card>", { head: "" });
  await onElement(page, (element, card) => void (element.fragment = card), card);
  await page.addScriptTag({ url: "/assets/cardwright.js" });
  await assertWorks(page);
});

test("the element keeps its card when moved or given the same fragment, and empties on null", async (t) => {
  const page = await openHost(t, "<cardwright-card></cardwright-card>");
  const kept = await onElement(page, (element, card) => {
    element.fragment = card;
    const shown = element.shadowRoot.querySelector(".cw");
    document.body.append(element);
    element.fragment = card;
    return shown.isConnected;
  }, card);
  assert.ok(kept);
  await retry(page).click();
  assert.equal(await copiedBy(retry(page)), "Retry them");
  await onElement(page, (element) => (element.fragment = null));
  assert.equal(await page.locator(".cw").count(), 0);
});

for (const [source, head] of Object.entries({
  "a string": () => `<script>${assets().js}</script><script>customElements.get("cardwright-card").styles = ${JSON.stringify(assets().css)}</script>`,
  "the page's marked style": () => `<style data-cardwright>${assets().css}</style><script>${assets().js}</script>`,
})) {
  test(`the element takes its stylesheet from ${source}, and fetches nothing`, async (t) => {
    const page = await openHost(t, `<cardwright-card>${card}</cardwright-card>`, { head: head() });
    await assertWorks(page);
    assert.deepEqual(page.requests, []);
  });
}

test("the element needs no inline script or style", async (t) => {
  const head = `<meta http-equiv="content-security-policy" content="default-src 'self'">${SCRIPT_TAG}`;
  const page = await openHost(t, `<cardwright-card>${card}</cardwright-card>`, { head });
  await assertWorks(page);
  assert.deepEqual(outsideRequests(page), []);
});

test("the theme attribute overrides the fragment's theme until it is removed", emulating("a dark system"), async (t) => {
  const page = await openHost(t, `<cardwright-card theme="dark">${fragment(payload, { theme: "light" })}</cardwright-card>`);
  await retry(page).waitFor();
  assert.equal(await background(page), DARK);
  await page.emulateMedia({ colorScheme: "dark" });
  await onElement(page, (element) => (element.theme = null));
  assert.equal(await background(page), WHITE);
  await onElement(page, (element) => element.setAttribute("theme", "auto"));
  assert.equal(await background(page), DARK);
});

test("a host's variables reach a card in the page and one in the element", async (t) => {
  const page = await openHost(t, `${card}<cardwright-card>${card}</cardwright-card>`, { head: `${ASSET_TAGS}<style>main { --cw-bg: rgb(1, 2, 3) }</style>` });
  await retry(page).nth(1).waitFor();
  assert.deepEqual(await page.locator(".cw").evaluateAll((cards) => cards.map((card) => getComputedStyle(card).backgroundColor)), ["rgb(1, 2, 3)", "rgb(1, 2, 3)"]);
});
