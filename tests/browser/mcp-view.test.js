// The MCP Apps view, between the official bridge and the real server.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { accessibilityFaults, layoutFaults, open } from "./harness.js";
import { APPS, overStdio } from "./support/mcp.js";

/** The policy of a view that declares no domain. */
const DEFAULT_CSP =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
  "media-src 'self' data:; connect-src 'none'; frame-src 'none'";
const HOST_PAGE = `<!doctype html><body style="margin:16px"><script src="/host.js"></script>
  <iframe sandbox="allow-scripts" style="display:block;width:100%;height:0;border:0"></iframe>`;
const HOST_SCRIPT = buildSync({ entryPoints: [join(import.meta.dirname, "support/apps-host.js")], bundle: true, write: false }).outputFiles[0].text;

const PROMPT = "Break revenue down by region";
const CARD = {
  title: "Revenue",
  status: "success",
  blocks: [
    {
      type: "tabs",
      items: [
        { label: "Chart", blocks: [{ type: "bars", items: [{ label: "Europe", value: 42 }, { label: "Asia", value: 31 }] }] },
        { label: "Notes", blocks: [{ type: "links", items: [{ label: "The report", href: "https://example.com/report" }] }] },
      ],
    },
    { type: "actions", items: [{ label: "By region", prompt: PROMPT }] },
  ],
};

const client = await overStdio({ after }, { capabilities: APPS });
const [tool] = (await client.listTools()).tools;
const [{ text: VIEW }] = (await client.readResource({ uri: tool._meta.ui.resourceUri })).contents;
const viewServer = createServer((_, response) => {
  response.writeHead(200, { "content-type": "text/html", "content-security-policy": DEFAULT_CSP }).end(VIEW);
});
await once(viewServer.listen(0, "127.0.0.1"), "listening");
after(() => viewServer.close().closeAllConnections());

const withoutMeta = (result) => ({ ...result, _meta: undefined });

/** A host whose view has shaken hands. `relay` changes the reply to the view's own calls, which `calls` lists. */
async function host(t, { hostContext = {}, refuses = false, relay = (reply) => reply, ...options } = {}) {
  const page = await open(t, HOST_PAGE, { files: { "/host.js": HOST_SCRIPT }, ...options });
  const calls = [];
  await page.exposeFunction("callTool", async (params) => (calls.push(params), relay(await client.callTool(params))));
  const url = `http://127.0.0.1:${viewServer.address().port}/`;
  await page.evaluate((settings) => window.startHost(settings), { url, hostContext, refuses });
  const view = page.frames()[1];
  const send = (method, params) => page.evaluate(([method, params]) => window.bridge[method](params), [method, params]);
  return {
    page,
    view,
    calls,
    send,
    seen: async (list) => (await page.waitForFunction((list) => window.seen[list][0] && window.seen[list], list)).jsonValue(),
    async call(payload, change = (result) => result) {
      await send("sendToolInput", { arguments: payload });
      await send("sendToolResult", change(await client.callTool({ name: "render_ui", arguments: payload })));
    },
    /** Waits until the frame fits the view, and checks how that looks. `CARDWRIGHT_SHOTS` names a folder for pictures. */
    async inspect(name) {
      await view.waitForFunction(() => innerHeight > 30 && innerHeight === Math.ceil(document.body.getBoundingClientRect().height));
      if (process.env.CARDWRIGHT_SHOTS) await page.locator("html").screenshot({ path: join(process.env.CARDWRIGHT_SHOTS, `view-${name}.png`) });
      assert.deepEqual([...(await layoutFaults(view)), ...(await accessibilityFaults(view))], []);
    },
  };
}

const styleOf = (view, property) => view.locator("article.cw").evaluate((card, property) => getComputedStyle(card)[property], property);

test("a skeleton gives way to a working card, whose prompt the reader sees first", async (t) => {
  const { page, view, calls, call, send, seen, inspect } = await host(t, { hostContext: { theme: "light", locale: "en-GB" } });
  await send("sendToolInputPartial", { arguments: { title: "Rev" } });
  await view.locator(".cw-skeleton").waitFor();
  await inspect("loading");
  await call(CARD);
  await view.getByText("Europe").first().waitFor();
  await inspect("card");

  await view.getByRole("tab", { name: "Notes" }).click();
  await view.getByRole("link", { name: "The report" }).click();
  assert.deepEqual(await seen("links"), [{ url: "https://example.com/report" }]);

  await view.getByRole("button", { name: "By region" }).click();
  await view.getByRole("button", { name: "Cancel" }).click();
  await view.getByRole("button", { name: "By region" }).click();
  assert.equal(await view.getByRole("textbox").inputValue(), PROMPT);
  await inspect("review");
  assert.deepEqual(await page.evaluate(() => window.seen.messages), []);
  await view.getByRole("textbox").fill(`${PROMPT}, in euros`);
  await view.getByRole("button", { name: "Use in chat" }).click();
  assert.deepEqual(await seen("messages"), [{ role: "user", content: [{ type: "text", text: `${PROMPT}, in euros` }] }]);
  assert.deepEqual(await send("teardownResource", {}), {});
  assert.deepEqual(calls, []);
});

test("without _meta the view fetches the card once; it follows the host's theme and variables at 360 px", async (t) => {
  const variables = { "--color-background-primary": "light-dark(#fffdf8, #262624)", "--font-sans": "serif" };
  const { view, calls, call, send, inspect } = await host(t, { width: 360, hostContext: { theme: "dark", styles: { variables } } });
  await call(CARD, withoutMeta);
  await view.getByRole("button", { name: "By region" }).click();
  assert.deepEqual([await styleOf(view, "backgroundColor"), await styleOf(view, "fontFamily")], ["rgb(38, 38, 36)", "serif"]);
  await inspect("dark-narrow");

  await send("sendToolResult", { content: [{ type: "text", text: "the result of the view's own call" }] });
  await send("sendHostContextChange", { theme: "light" });
  await view.locator("article[data-theme=light]").waitFor();
  assert.equal(await styleOf(view, "backgroundColor"), "rgb(255, 253, 248)");
  assert.equal(await view.getByRole("textbox").inputValue(), PROMPT);
  assert.equal(calls.length, 1);
});

test("the card comes in the host's language", async (t) => {
  const { view, calls, call, send, inspect } = await host(t, { hostContext: { locale: "zh-CN", theme: "dark" } });
  await call(CARD);
  await view.getByText("已完成").waitFor();
  await view.getByRole("button", { name: "By region" }).click();
  await view.getByRole("button", { name: "用于对话" }).waitFor();
  await inspect("chinese");
  await send("sendHostContextChange", { locale: "en" });
  await view.getByText("Done", { exact: true }).waitFor();
  assert.equal(calls.length, 2);
});

test("a long diff comes compressed, with no call of the view's own", async (t) => {
  const { view, calls, call } = await host(t);
  const source = (name) => Array.from({ length: 400 }, (_, n) => `const ${name}${n} = await load("a", [${n}, 2, 3], { b: null }); // c`).join("\n");
  await call({ blocks: [{ type: "diff", path: "a.js", before: source("old"), after: source("fresh") }] }, (result) => {
    assert.ok(result._meta["cardwright/card"].gzip && JSON.stringify(result).length < 50_000);
    return result;
  });
  await view.getByText("fresh399").waitFor();
  assert.deepEqual(calls, []);
});

test("a card that is too large for a result is fetched in pieces", async (t) => {
  const sizes = [];
  const measure = (result) => (sizes.push(JSON.stringify(result).length), result);
  const { view, calls, call } = await host(t, { relay: measure });
  const noise = (seed) => Array.from({ length: 280 }, (_, n) => createHash("sha256").update(`${seed} ${n}`).digest("hex")).join(" ");
  const blocks = Array.from({ length: 20 }, (_, n) => ({ type: "text", text: `${noise(n)} 第${n}段` }));
  await call({ card: JSON.stringify({ blocks }) }, measure);
  await view.getByText("第19段").waitFor();
  assert.ok(calls.length > 1 && Math.max(...sizes) < 150_000, `${sizes}`);
});

test("a card that another release stored is made anew", async (t) => {
  const { view, call } = await host(t);
  await call(CARD, (result) => ({ ...result, _meta: { "cardwright/card": { version: "0.0.0", locale: "en", html: "Old" } } }));
  await view.getByRole("tab", { name: "Notes" }).waitFor();
});

test("a refusal is shown as text, and not fetched again", async (t) => {
  const { view, calls, call, inspect } = await host(t);
  await call({ blocks: [{ type: "<i>pie</i>" }] });
  await view.getByText("This card could not be made").waitFor();
  await view.locator("summary").click();
  assert.match(await view.locator("pre").innerText(), /<i>pie<\/i>/);
  await inspect("refused");
  assert.deepEqual(calls, []);
});

test("a cancelled call says so", async (t) => {
  const { view, send, inspect } = await host(t, { hostContext: { theme: "dark" } });
  await send("sendToolCancelled", { reason: "user action" });
  await view.getByText("This card was cancelled").waitFor();
  await inspect("cancelled");
});

for (const [how, relay] of [["strips", withoutMeta], ["denies", () => Promise.reject(new Error("The user denied the call"))]]) {
  test(`when the host ${how} the view's call too, the reader and the model are told`, async (t) => {
    const { view, calls, call, seen, inspect } = await host(t, { relay, width: 360 });
    await call(CARD, withoutMeta);
    await view.getByText("This card could not be loaded").waitFor();
    assert.match((await seen("context"))[0].content[0].text, /The user has not seen it/);
    await inspect(`failed-${how}`);
    assert.equal(calls.length, 1);
  });
}

test("a blocked picture becomes a link, and what the host refuses can be copied", async (t) => {
  const { view, call, seen, inspect } = await host(t, { refuses: true });
  const src = "https://pictures.example/floor.png";
  await call({
    place: "answer",
    blocks: [
      { type: "image", src, alt: "The floor plan", caption: "Second floor" },
      { type: "controls", items: [{ kind: "button", label: "Book", action: { prompt: "Book room 4", send: true } }] },
      { type: "html", html: "<p>Inside a frame</p>", height: 80 },
    ],
  });
  await view.frameLocator("iframe").getByText("Inside a frame").waitFor();
  await view.getByRole("link", { name: /The floor plan.*pictures\.example/ }).click();
  assert.equal(await view.getByLabel("The link was not opened").inputValue(), src);
  await inspect("link-refused");
  await view.getByRole("button", { name: "Book" }).click();
  assert.equal((await seen("messages"))[0].content[0].text, "Book room 4");
  assert.equal(await view.getByLabel("The chat did not take").inputValue(), "Book room 4");
  await inspect("prompt-refused");
});

const REFUND = {
  title: "Refund",
  blocks: [
    {
      type: "controls",
      items: [
        { kind: "field", name: "amount", label: "Amount", input: "number" },
        { kind: "button", label: "Approve", action: { kind: "submit", name: "approve", confirm: "Pay it out?" } },
      ],
    },
  ],
};

for (const refuses of [false, true]) {
  test(`a form's answer is one message, and the form ${refuses ? "reopens if the host refuses it" : "stays locked in another language"}`, async (t) => {
    const { view, call, send, seen, inspect } = await host(t, { refuses });
    await call(REFUND);
    await view.getByLabel("Amount").fill("40");
    await view.getByLabel("Amount").press("Enter");
    await view.getByRole("button", { name: "Confirm" }).dblclick();
    assert.deepEqual((await seen("messages")).map(({ content }) => content[0].text), ["Refund: Approve\n- Amount: 40"]);
    if (refuses) await view.getByLabel("The chat did not take").waitFor();
    else await send("setHostContext", { locale: "de" }).then(() => view.getByText("Beantwortet").first().waitFor());
    assert.deepEqual([await view.getByLabel("Amount").first().isEnabled(), await view.getByLabel("Amount").first().inputValue()], [refuses, "40"]);
    await inspect(refuses ? "answer-refused" : "answered");
  });
}

test("an answer that may not be sent at once is reviewed, and Cancel takes it back", async (t) => {
  const { view, call, seen } = await host(t);
  const [field, button] = REFUND.blocks[0].items;
  await call({ blocks: [{ type: "controls", items: [field, { ...button, action: { kind: "submit", name: "approve", send: false } }] }] });
  for (const choice of ["[data-close]", "[data-pass-on]"]) {
    await view.getByRole("button", { name: "Approve" }).click();
    await view.locator(`.view-panel ${choice}`).click();
  }
  assert.deepEqual((await seen("messages")).map(({ content }) => content[0].text), ["Approve\n- Amount: —"]);
});

test("the view listens to its host alone", async (t) => {
  const { view, call } = await host(t);
  const params = { _meta: { "cardwright/card": { html: "Not from the host" } } };
  await view.evaluate((params) => postMessage({ jsonrpc: "2.0", method: "ui/notifications/tool-result", params }, "*"), params);
  await call(CARD);
  await view.getByRole("tab", { name: "Notes" }).waitFor();
});
