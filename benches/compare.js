// node benches/compare.js: times cardwright and its peers on the same payloads, and prints the ratios.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { median, root, row, usage } from "./measure.js";
import { cases } from "./peers/cases.js";

const PROCESSES = 3;
const COLD_STARTS = 11;

process.env.NODE_ENV = "production";
const quiet = { stdio: /** @type {import("node:child_process").StdioOptions} */ (["ignore", "ignore", "inherit"]) };
const install = ["install", "--legacy-peer-deps", "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund"];
execFileSync("npm", install, { cwd: `${root}benches/peers`, ...quiet });
const bench = ["bench", "--quiet", "--profile", "fastest", "--bench", "render"];
// This builds the binary too.
execFileSync("cargo", [...bench, "--no-run"], { cwd: root, ...quiet });
const binary = `${root}target/fastest/cardwright`;
const timer = `${root}benches/peers/time.js`;

/** Criterion's median for one payload, in milliseconds. @param {string} card */
function ours(card) {
  execFileSync("cargo", [...bench, "--", "--quiet", "--exact", card], { cwd: root, ...quiet });
  return JSON.parse(readFileSync(`${root}target/criterion/${card}/new/estimates.json`, "utf8")).median.point_estimate / 1e6;
}

/** The median wall time of a whole process, in milliseconds. @param {string[]} command */
function cold([program, ...parameters]) {
  const once = () => {
    const start = performance.now();
    execFileSync(program, parameters, quiet);
    return performance.now() - start;
  };
  return median(Array.from({ length: COLD_STARTS }, once));
}

row("Work", "Peer", "cardwright", "The peer", "Ratio");
row("---", "---", "--:", "--:", "--:");
for (const [index, { card, peer }] of cases.entries()) {
  const warm = () => Number(execFileSync(process.execPath, [timer, String(index), "warm"]));
  const [own, other] = [ours(card), median(Array.from({ length: PROCESSES }, warm))];
  row(`${card}, ms`, peer, own, other, other / own);
}

const commands = [
  [binary, "render", `${root}benches/cards/typical.json`, "--format", "fragment"],
  [process.execPath, timer, "0"],
];
for (const [label, measure] of /** @type {[string, (command: string[]) => number][]} */ ([
  ["whole process, ms", cold],
  ["whole process, MiB", (command) => usage(command).mebibytes],
])) {
  const [own, other] = commands.map(measure);
  row(label, cases[0].peer, own, other, other / own);
}
