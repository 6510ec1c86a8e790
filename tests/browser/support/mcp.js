// The official MCP client, connected to the binary under test.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { BINARY } from "./binary.js";

export const APPS = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } } };

/** The two eras of the protocol: with a handshake, and with none. */
export const ERAS = ["2025-11-25", "2026-07-28"];

/** A config file that lives as long as the test `t`. `args` name it, and `save` replaces it. */
export function configFile(t, config) {
  const folder = mkdtempSync(join(tmpdir(), "cardwright-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [draft, file] = [join(folder, "draft"), join(folder, "config.json")];
  const save = (content) => {
    writeFileSync(draft, JSON.stringify(content));
    renameSync(draft, file);
  };
  save(config);
  return { args: ["--config", file], save };
}

async function connect(t, transport, { era = ERAS[0], capabilities = {}, ...options }) {
  const mode = era === ERAS[0] ? "legacy" : { pin: era };
  const client = new Client({ name: "test", version: "1" }, { capabilities, versionNegotiation: { mode }, ...options });
  t.after(() => client.close());
  await client.connect(transport);
  return client;
}

/** A client of `cardwright mcp`. Beside `args` and `era`, the options are the client's. */
export function overStdio(t, { args = [], ...options } = {}) {
  return connect(t, new StdioClientTransport({ command: BINARY, args: ["mcp", ...args], stderr: "ignore" }), options);
}

/** A client of a `cardwright serve` of its own. */
export async function overHttp(t, { args = [], env = {}, token, ...options } = {}) {
  const server = spawn(BINARY, ["serve", "--listen", "127.0.0.1:0", ...args], { env, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill("SIGKILL"));
  const exit = once(server, "exit").then(([status]) => Promise.reject(new Error(`the service exited with ${status}`)));
  const [greeting] = await Promise.race([once(createInterface(server.stdout), "line"), exit]);
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const url = new URL("mcp", greeting.split(" ").at(-1));
  return connect(t, new StreamableHTTPClientTransport(url, { requestInit: { headers } }), options);
}

/** The result of `render_ui`, with the model's `text` and the view's `html` drawn out. */
export async function renderUi(client, payload) {
  const result = await client.callTool({ name: "render_ui", arguments: payload });
  return { ...result, text: result.content.map(({ text }) => text).join("\n"), html: result._meta?.["cardwright/card"]?.html };
}
