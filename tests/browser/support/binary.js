// Runs the `cardwright` binary under test.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const BINARY = resolve(process.env.CARDWRIGHT_BIN ?? join(ROOT, "target/debug/cardwright"));

/** The command's standard output. Throws, with its standard error, unless it succeeds. */
export function cardwright(args, input = "") {
  if (!existsSync(BINARY)) throw new Error(`${BINARY} is missing: run \`cargo build\`, or set CARDWRIGHT_BIN`);
  const env = { ...process.env, CARDWRIGHT_CONFIG: undefined };
  return execFileSync(BINARY, args, { input, env, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

/** Renders a payload. `config` is a config object; every other option is a flag, such as `format`. */
export function render(payload, { config, ...flags } = {}) {
  const args = ["render", ...Object.entries(flags).flatMap(([name, value]) => [`--${name}`, String(value)])];
  if (!config) return cardwright(args, JSON.stringify(payload));
  const folder = mkdtempSync(join(tmpdir(), "cardwright-"));
  try {
    const file = join(folder, "config.json");
    writeFileSync(file, JSON.stringify(config));
    return cardwright([...args, "--config", file], JSON.stringify(payload));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function readJson(...path) {
  return JSON.parse(readFileSync(join(ROOT, ...path), "utf8"));
}

/** Every example of every block, as `{ type, name, block }`. */
export function blockExamples() {
  const folders = readdirSync(join(ROOT, "blocks"), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders.flatMap(({ name: type }) => readJson("blocks", type, "examples.json").map((example) => ({ type, ...example })));
}
