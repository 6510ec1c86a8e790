// node benches/soak.js [SECONDS]: runs the service on loopback for five minutes under ordinary, heavy,
// malformed and slow requests and config reloads. It fails on a crash, a server error or a request with no reply.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { median, releaseBinary, root, row } from "./measure.js";

const seconds = Number(process.argv[2] ?? 300);
const PERIODS = 5;
const HEALTH_TIMEOUT_MS = 2000;

const folder = mkdtempSync(join(tmpdir(), "cardwright-soak-"));
const config = join(folder, "config.json");
writeFileSync(config, "{}");
const flags = ["serve", "--listen", "127.0.0.1:0", "--config", config];
const service = spawn(releaseBinary(), flags, { stdio: ["ignore", "pipe", "ignore"] });
const address = new URL(String(await once(service.stdout, "data")).match(/http:\S+/)?.[0] ?? "");
const end = performance.now() + seconds * 1000;

const cards = readdirSync(`${root}examples/cards`).map((name) => readFileSync(`${root}examples/cards/${name}`, "utf8"));
const heavy = [
  { type: "table", columns: [], rows: Array(2000).fill(Array(40).fill("cell")) },
  { type: "code", language: "typescript", code: "const a = f<T>(b => `${c}`);\n".repeat(1500) },
  { type: "diff", before: "a\nb\n".repeat(4000), after: "b\nb\na\n".repeat(3000) },
].map((block) => JSON.stringify({ blocks: [block] }));
const malformed = ["", "{]", cards[0].slice(0, 300), "[".repeat(100000), " ".repeat(3 << 20), '{"blocks":[{"type":"nope"}]}'];
const formats = ["json", "html", "fragment", "markdown", "text"];
const configs = ['{"maxBlocks":3}', "{]", '{"blocks":["text","table"]}', "{}"];

/** @type {Map<string, number>} */
const outcomes = new Map();
const count = (/** @type {string} */ outcome) => outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
/** @type {number[]} */
const resident = [];
let slowestHealth = 0;

/** Does `step` again and again until the end. @param {number} pause @param {(turn: number) => unknown} step */
async function repeat(pause, step) {
  for (let turn = 0; performance.now() < end && service.exitCode === null; turn++) {
    await step(turn);
    await sleep(pause);
  }
}

/** @param {string} kind @param {string} path @param {RequestInit} request */
async function send(kind, path, request) {
  try {
    const response = await fetch(new URL(path, address), request);
    await response.arrayBuffer();
    count(`${kind}: ${response.status}`);
  } catch {
    count(`${kind}: no reply`);
  }
}

/** @param {string} kind @param {string[]} bodies @param {string[]} wanted */
const poster = (kind, bodies, wanted) => (/** @type {number} */ turn) =>
  send(kind, `/v1/render?format=${wanted[Math.floor(turn / bodies.length) % wanted.length]}`, { method: "POST", body: bodies[turn % bodies.length] });

/** Sends part of a request, and then nothing for a while. @param {number} turn */
async function dawdle(turn) {
  const socket = connect(Number(address.port), address.hostname).on("error", () => {});
  socket.write(`POST /v1/render HTTP/1.1\r\nHost: ${address.host}\r\n${turn % 2 ? "Content-Length: 999\r\n\r\n{" : ""}`);
  await sleep(Math.min(40000, end - performance.now()));
  socket.destroy();
  count("slow");
}

async function watch() {
  const start = performance.now();
  await send("health", "/healthz", { signal: AbortSignal.timeout(HEALTH_TIMEOUT_MS) });
  slowestHealth = Math.max(slowestHealth, performance.now() - start);
  resident.push(Number(readFileSync(`/proc/${service.pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)?.[1]) / 1024);
}

await Promise.all([
  ...Array.from({ length: 4 }, () => repeat(20, poster("ordinary", cards, formats))),
  ...Array.from({ length: 20 }, () => repeat(0, dawdle)),
  repeat(1000, poster("picture", cards, ["png"])),
  repeat(500, poster("heavy", heavy, formats)),
  repeat(50, poster("malformed", malformed, formats)),
  repeat(2000, (turn) => (writeFileSync(config, configs[turn % configs.length]), count("config written"))),
  repeat(200, watch),
]);
service.kill();
const [status] = service.exitCode === null ? await once(service, "exit") : ["crashed"];
rmSync(folder, { recursive: true });

for (const outcome of [...outcomes].sort()) row(outcome[0], String(outcome[1]));
const period = Math.ceil(resident.length / PERIODS);
const medians = Array.from({ length: PERIODS }, (_, index) => median(resident.slice(index * period, (index + 1) * period)).toFixed(0));
row("median resident MiB in each fifth", medians.join(", "));
row("slowest /healthz, ms", slowestHealth);
row("exit status", String(status));
const isFault = (/** @type {string} */ outcome) => /: (5\d\d|no reply)$/.test(outcome);
if (status !== 0 || [...outcomes.keys()].some(isFault)) process.exitCode = 1;
