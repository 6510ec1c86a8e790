// An `html` block can reach neither its parent nor the network. The network here is a loopback server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fragment, openHost, serve } from "./harness.js";

const fetchingMarkup = (url) => `
  <link rel="stylesheet" href="${url}/link"><link rel="prefetch" href="${url}/prefetch"><base href="${url}/base/">
  <style>@import "${url}/import"; @font-face { font-family: f; src: url(${url}/font) } p { font-family: f; background: url(${url}/css) }</style>
  <p>Inside</p><img src="${url}/img" srcset="${url}/srcset 2x"><video src="${url}/video" poster="${url}/poster"></video>
  <svg><image href="${url}/svg" width="9" height="9"/><use href="${url}/use#a"/></svg>
  <iframe src="${url}/frame"></iframe><object data="${url}/object"></object>`;

/** The frame that holds the block's markup, once it shows `text`. */
async function frameShowing(page, text) {
  let frame = page.locator("iframe").contentFrame();
  await frame.locator("iframe").or(frame.getByText(text)).first().waitFor({ state: "attached" });
  if (!(await frame.getByText(text).count())) frame = frame.locator("iframe").first().contentFrame();
  await frame.getByText(text).waitFor();
  return frame;
}

/** A request made after all others, whose arrival shows that the server was within reach. */
async function assertOnlyTheHostReaches(page, server) {
  await page.waitForLoadState("networkidle");
  await page.evaluate((url) => fetch(`${url}/host`, { mode: "no-cors" }).then(() => {}), server.url);
  assert.deepEqual(server.requests, ["/host"]);
}

test("by default, markup fetches nothing, runs nothing and leads nowhere", async (t) => {
  const server = await serve(t);
  const html = `<a href="${server.url}/click">Go</a> <a href="${server.url}/top" target="_top">Top</a>
    <meta http-equiv="refresh" content="0;url=${server.url}/refresh">${fetchingMarkup(server.url)}
    <script>document.body.append("Ran")</script><img src="data:," onerror="document.body.append('Ran')">`;
  const page = await openHost(t, fragment([{ type: "html", html }]));
  const address = page.url();
  const frame = await frameShowing(page, "Inside");
  assert.doesNotMatch(await frame.locator("body").innerText(), /Ran/);
  assert.equal(await page.locator("iframe").evaluate((element) => element.contentDocument), null);
  for (const link of ["Top", "Go"]) await frame.getByText(link, { exact: true }).click();
  await assertOnlyTheHostReaches(page, server);
  assert.deepEqual([page.url(), page.context().pages().length], [address, 1]);
});

test("under htmlScripts, a script runs, but cannot reach its parent or fetch", async (t) => {
  const server = await serve(t);
  const html = `${fetchingMarkup(server.url)}<script src="${server.url}/script"></script><script>
    const url = "${server.url}";
    const attempts = {
      parent: () => parent.document.title,
      top: () => (top.document.title = "Taken"),
      storage: () => localStorage.length,
      cookie: () => document.cookie,
      navigate: () => (top.location = url + "/top"),
      popup: () => open(url + "/popup").closed,
      fetch: () => fetch(url + "/fetch", { mode: "no-cors" }),
      module: () => import(url + "/module.js"),
      image: () => Object.assign(new Image(), { src: url + "/image" }).decode(),
      socket: () => new Promise((onopen, onerror) => Object.assign(new WebSocket(url.replace("http", "ws")), { onopen, onerror })),
    };
    navigator.sendBeacon(url + "/beacon");
    Promise.all(Object.entries(attempts).map(([name, attempt]) => Promise.resolve().then(attempt).then(() => name, () => "")))
      .then((names) => document.body.append(Object.assign(document.createElement("p"), { textContent: "Got through: [" + names.join("") + "]" })));
  </script>`;
  const page = await openHost(t, fragment([{ type: "html", html }], { config: { htmlScripts: true } }));
  const frame = await frameShowing(page, "Inside");
  assert.equal(await frame.getByText("Got through").innerText(), "Got through: []");
  await assertOnlyTheHostReaches(page, server);
  assert.equal(await page.title(), "Host");
});

test("under htmlScripts, a script cannot navigate its own frame away", async (t) => {
  const server = await serve(t);
  const html = `<p>Inside</p><script>onclick = () => (location = "${server.url}/away")</script>`;
  const page = await openHost(t, fragment([{ type: "html", html }], { config: { htmlScripts: true } }));
  const frame = await frameShowing(page, "Inside");
  const refused = page.waitForEvent("console", (message) => /frame-src|default-src/.test(message.text()));
  await frame.getByText("Inside").click();
  await refused;
  await assertOnlyTheHostReaches(page, server);
});
