// A small chat application: an agent loop over cardwright's HTTP API, and one page. See docs/conversations.md.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const { CARDWRIGHT_URL = "http://127.0.0.1:7420", CARDWRIGHT_TOKEN, OPENAI_BASE_URL, OPENAI_API_KEY, OPENAI_MODEL, PORT = "7421" } = process.env;
if (!OPENAI_BASE_URL) throw new Error("set OPENAI_BASE_URL to an OpenAI-compatible endpoint");
const MAX_STEPS = 16;

/** @type {Record<string, any>[]} The only state. */
const transcript = [];
let isBusy = false;

/**
 * @param {string} url
 * @param {string | undefined} key
 * @param {string} [body]
 */
async function call(url, key, body) {
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  const response = await fetch(url, { method: body === undefined ? "GET" : "POST", headers, body });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

/** @type {(path: string, body?: string) => Promise<Response>} */
const cardwright = (path, body) => call(CARDWRIGHT_URL + path, CARDWRIGHT_TOKEN, body);

/** @param {() => Promise<unknown>} show Sends the page the state as of now. */
async function runTurn(show) {
  const tools = await (await cardwright("/v1/tools?format=openai")).json();
  const system = { role: "system", content: await (await cardwright("/v1/prompt")).text() };
  for (let step = 0; step < MAX_STEPS; step++) {
    await show();
    const messages = [system, ...transcript.filter(({ role }) => role !== "card" && role !== "end")];
    const completion = await call(`${OPENAI_BASE_URL}/chat/completions`, OPENAI_API_KEY, JSON.stringify({ model: OPENAI_MODEL, messages, tools }));
    const { message } = (await completion.json()).choices[0];
    transcript.push(message);
    if (!message.tool_calls?.length) {
      await show();
      const next = await cardwright("/v1/next-steps", JSON.stringify(transcript));
      if (next.status === 200) transcript.push({ role: "card", call: `next-${transcript.length}`, payload: await next.json() });
      return;
    }
    for (const { id, function: tool } of message.tool_calls) {
      const reply = cardwright(`/v1/tools/${encodeURIComponent(tool.name)}`, tool.arguments);
      const content = await reply.then(async (response) => (await response.json()).text, String);
      transcript.push({ role: "tool", tool_call_id: id, content });
    }
  }
  throw new Error(`the model did not finish in ${MAX_STEPS} steps`);
}

/** One line of JSON: the messages, and where each card stands. */
async function state(error = "") {
  const { turns } = await (await cardwright("/v1/conversations?format=json", JSON.stringify(transcript))).json();
  return `${JSON.stringify({ transcript, turns, error })}\n`;
}

/** @type {(...exchange: Parameters<import("node:http").RequestListener>) => Promise<unknown>} */
async function respond(request, response) {
  const { method, url = "", headers } = request;
  // No other site may read the conversation or spend the model's key.
  const isOwn = /^(127\.0\.0\.1|localhost):\d+$/.test(headers.host ?? "") && [undefined, `http://${headers.host}`].includes(headers.origin);
  if (!isOwn) return response.writeHead(403).end();
  /** @type {(type: string, body: string | Buffer) => unknown} */
  const send = (type, body) => response.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(body);
  if (url === "/") return send("text/html", await readFile(new URL("index.html", import.meta.url)));
  if (url === "/page.js") return send("text/javascript", await readFile(new URL("page.js", import.meta.url)));
  if (url === "/assets/cardwright.js") return send("text/javascript", await (await cardwright(url)).text());
  if (url === "/assets/cardwright.css") return send("text/css", await (await cardwright(url)).text());
  if (url !== "/chat") return response.writeHead(404).end();
  if (method !== "POST") return response.end(await state());

  const content = await text(request);
  if (isBusy) return response.end(await state("A turn is still running."));
  isBusy = true;
  transcript.push({ role: "user", content });
  const error = await runTurn(async () => response.write(await state())).then(() => "", String);
  if (error) transcript.push({ role: "end" });
  isBusy = false;
  return response.end(await state(error));
}

const server = createServer((request, response) => {
  respond(request, response).catch((error) => response.end(`${JSON.stringify({ transcript: [], turns: [], error: String(error) })}\n`));
});
server.listen(Number(PORT), "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`);
});
