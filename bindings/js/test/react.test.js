// The React component under server rendering.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Card } from "cardwright/react";
import { build } from "esbuild";
import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { ROOT } from "../../../tests/browser/support/binary.js";
import { open } from "../../../tests/browser/support/browser.js";
import { fragment } from "../../../tests/browser/support/cards.js";

const CLIENT = `
  import { Card } from "cardwright/react";
  import { StrictMode, createElement } from "react";
  import { hydrateRoot } from "react-dom/client";

  window.events = [];
  const record = (event) => (event.preventDefault(), events.push([event.type, event.detail]));
  const card = (props) => createElement(StrictMode, null, createElement(Card, { onPrompt: record, onSubmit: record, ...props }));
  let root;
  window.show = (props) => void (root ? root.render(card(props)) : (root = hydrateRoot(document.querySelector("main"), card(props))));
`;

/** Opens a card as a server rendered it, and hydrates it. */
async function hydrate(t, html) {
  const { outputFiles } = await build({ stdin: { contents: CLIENT, resolveDir: ROOT }, bundle: true, format: "esm", write: false });
  const markup = renderToString(createElement(Card, { html }));
  assert.equal(markup, `<cardwright-card>${html}</cardwright-card>`);
  const page = await open(t, `<main>${markup}</main><script type="module" src="/page.js"></script>`, { files: { "/page.js": outputFiles[0].text } });
  const complaints = [];
  page.on("console", (message) => message.type() === "error" && !message.location().url.endsWith(".ico") && complaints.push(message.text()));
  t.after(() => assert.deepEqual(complaints, []));
  const show = (props) => page.evaluate((props) => window.show(props), props);
  await show({ html });
  await page.waitForFunction((html) => document.querySelector("cardwright-card").fragment === html, html);
  return { page, show };
}

test("a card from a server hydrates, raises its events and takes new markup", async (t) => {
  const { page, show } = await hydrate(t, fragment([{ type: "actions", items: [{ label: "Retry", prompt: "Try again" }] }]));
  await page.getByRole("button", { name: "Retry" }).click();
  assert.deepEqual(await page.evaluate(() => window.events), [["cardwright:prompt", { prompt: "Try again", send: false }]]);
  await show({ html: fragment([{ type: "text", text: "Done" }]), theme: "dark" });
  await page.locator('.cw[data-theme="dark"] p', { hasText: "Done" }).waitFor();
  assert.equal(await page.locator(".cw").count(), 1);
  await show({ html: null });
  await page.locator(".cw").waitFor({ state: "detached" });
});

test("a form's answer reaches `onSubmit`, and `answer` locks and reopens the form", async (t) => {
  const items = [
    { kind: "field", name: "amount", label: "Amount", input: "number" },
    { kind: "button", label: "Approve", action: { kind: "submit", name: "approve" } },
  ];
  const form = (title) => fragment({ id: "refund", title, blocks: [{ type: "controls", items }] });
  const { page, show } = await hydrate(t, form("Refund"));
  const [amount, html] = [page.getByLabel("Amount"), form("Refund 7")];
  await amount.fill("120");
  await show({ html });
  await page.getByText("Refund 7", { exact: true }).waitFor();
  await page.getByRole("button", { name: "Approve" }).click();
  assert.deepEqual(await page.evaluate(() => window.events), [["cardwright:submit", { card: "refund", name: "approve", values: { amount: 120 } }]]);
  const answered = (amount) => page.waitForFunction((amount) => document.querySelector("cardwright-card").answer?.values.amount === amount, amount);
  await show({ html, answer: null });
  await answered(undefined);
  await show({ html, answer: { name: "approve", values: { amount: 80 } } });
  await answered(80);
});
