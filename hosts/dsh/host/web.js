// What the browser half gets from the host half: its own files, and answers to its questions.

import { readFileSync, readdirSync } from "node:fs";
import { extname } from "node:path";
import { Engine } from "./engine.js";
import { messageOf, report } from "./report.js";

const FILES = "/cardwright-files";
const CHANNEL = "/cardwright";
const BROWSER_HALF = new URL("../browser/", import.meta.url);

/**
 * @typedef {import("./plugin.js").Plugin} Plugin
 * @typedef {(endpoint: string, payload: any, signal?: AbortSignal) => Promise<object>} Answer
 */

/**
 * @param {Dsh.Context} ctx
 * @param {Plugin} plugin
 * @param {import("./next-steps.js").NextSteps} nextSteps
 * @param {Promise<void>} [started] An open page reconnects to a restarted host before the plugin has started.
 */
export function serveBrowser(ctx, plugin, nextSteps, started) {
  /** @type {Record<string, (payload: any, signal?: AbortSignal) => unknown>} */
  const endpoints = {
    status: () => plugin.status,
    draw: (request, signal) => plugin.draw(request, signal),
    check: async (config, signal) => (await new Engine(config.binary).ask("offer", { config }, signal)).warnings,
    "next-steps": ({ message }) => nextSteps.after(message),
  };
  /** @type {Answer} */
  const answer = async (endpoint, payload, signal) => {
    try {
      await started;
      if (!Object.hasOwn(endpoints, endpoint)) throw new Error("the page is from another release of the plugin: reload it");
      return { ok: true, value: { answer: await endpoints[endpoint](payload, signal) } };
    } catch (error) {
      return { ok: true, value: { error: messageOf(error) } };
    }
  };
  try {
    ctx.effect(() => ctx.webServer.register({ kind: "prefix", path: FILES, handler: fileServer(plugin) }));
    ctx.effect(() => listen(ctx.connection, answer));
  } catch (error) {
    report(`cards cannot reach the browser in this version of DeepSeek Harness: ${messageOf(error)}`);
  }
}

/**
 * The host checks the origin of requests on either path. Later versions have only the second.
 * @param {any} connection
 * @param {Answer} answer
 */
function listen(connection, answer) {
  try {
    return connection.rpc.handle(CHANNEL, answer, { authority: "trusted-host" });
  } catch {
    const fetch = async (/** @type {Request} */ request) => {
      const { endpoint, payload } = await request.json();
      return Response.json(await answer(endpoint, payload, request.signal));
    };
    return connection.fetch.register({ path: `/api${CHANNEL}`, methods: ["POST"], requestBody: "buffered", fetch });
  }
}

/**
 * This route has no origin check, so it serves only what is public: the plugin's and the engine's code.
 * @param {Plugin} plugin
 * @returns {import("node:http").RequestListener}
 */
function fileServer(plugin) {
  const own = readdirSync(BROWSER_HALF).map((name) => [name, readFileSync(new URL(name, BROWSER_HALF), "utf8")]);
  return ({ url = "" }, response) => {
    const files = { ...Object.fromEntries(own), "cardwright.js": plugin.about?.script, "cardwright.css": plugin.about?.stylesheet };
    const name = url.split("?")[0].slice(FILES.length + 1);
    if (typeof files[name] !== "string") return void response.writeHead(404).end();
    const type = extname(name) === ".css" ? "text/css" : "text/javascript";
    response.writeHead(200, { "content-type": `${type}; charset=utf-8`, "cache-control": "no-cache" }).end(files[name]);
  };
}
