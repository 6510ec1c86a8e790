// The tutorial, and the example application that it walks through.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { ROOT } from "../../../tests/browser/support/binary.js";
import { newPage } from "../../../tests/browser/support/browser.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const tutorial = read("docs/tutorial.md");
const [first, ...excerpts] = [...tutorial.matchAll(/```jsx?\n(.*?)\n```/gs)].map(([, code]) => code);

test("the first script prints what the tutorial shows", () => {
  const printed = execFileSync(process.execPath, ["--input-type=module"], { cwd: ROOT, input: first, encoding: "utf8" });
  assert.equal(printed, /```text\n(.*?)```/s.exec(tutorial)[1]);
});

test("all other code of the tutorial is in the example", () => {
  const unindented = (code) => code.replace(/^ +/gm, "");
  const example = unindented(["agent.js", "page.jsx", "scripted.js"].map((name) => read(`examples/react/${name}`)).join(""));
  assert.ok(excerpts.length > 0);
  for (const excerpt of excerpts) assert.ok(example.includes(unindented(excerpt)), excerpt);
});

async function ask(t, env) {
  const server = spawn(process.execPath, [join(ROOT, "examples/react/server.js")], { env: { PORT: "0", ...env }, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  const page = await newPage(t);
  await page.goto(String((await once(server.stdout, "data"))[0]).trim());
  await page.getByRole("button", { name: "Send" }).click();
  return page;
}

test("the example streams a card with a tool's data, takes the answer to its form, and loads no engine in the page", async (t) => {
  const page = await ask(t);
  await page.getByText("The chart took its values").waitFor();
  assert.equal(await page.locator(".cw").count(), 1);
  assert.match(await page.locator(".cw").textContent(), /64,000/);
  await page.getByRole("button", { name: "Explain the dip" }).click();
  await page.waitForFunction(() => document.querySelector("input").value.includes("April"));
  await page.getByRole("button", { name: "Send" }).click();
  await page.getByText("all of my script").waitFor();
  await page.getByRole("button", { name: "Send", exact: true, disabled: false }).waitFor();
  await page.getByLabel("Growth in %").fill("10");
  await page.getByRole("button", { name: "Set targets" }).click();
  await page.getByText("These targets follow").waitFor();
  assert.match(await page.locator(".cw").last().textContent(), /\$70,400.*\$51,700/s);
  assert.deepEqual(new Set(page.requests.map((url) => new URL(url).pathname)), new Set(["/", "/page.js", "/api/chat"]));
});

test("the example takes an endpoint from the environment", async (t) => {
  const call = { index: 0, id: "1", type: "function", function: { name: "render_ui", arguments: '{"content": {"summary": "From afar"}}' } };
  const endpoint = createServer(async (request, response) => {
    const { model, messages } = await json(request);
    const delta = messages.at(-1).role === "tool" ? { content: `${model} ${request.headers.authorization}` } : { tool_calls: [call] };
    response.writeHead(200, { "content-type": "text/event-stream" }).end(`data: ${JSON.stringify({ choices: [{ delta, finish_reason: "stop" }] })}\n\n`);
  });
  await once(endpoint.listen(0, "127.0.0.1"), "listening");
  t.after(() => endpoint.close().closeAllConnections());
  const page = await ask(t, { OPENAI_BASE_URL: `http://127.0.0.1:${endpoint.address().port}`, OPENAI_API_KEY: "key", MODEL: "small" });
  await page.getByText("small Bearer key").waitFor();
  assert.match(await page.locator(".cw").textContent(), /From afar/);
});
