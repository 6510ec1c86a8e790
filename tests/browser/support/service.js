// Runs `cardwright serve` on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BINARY } from "./binary.js";

/**
 * A service that lives as long as the test `t`, in a folder that holds `files`. `config` is a config
 * object, kept there as `config.json`. `save` writes a file as editors do, through a rename.
 */
export async function startService(t, { args = [], env = {}, files = {}, config } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "cardwright-"));
  const save = (name, content) => {
    writeFileSync(join(folder, "unsaved"), content);
    renameSync(join(folder, "unsaved"), join(folder, name));
  };
  for (const [name, content] of Object.entries({ "config.json": JSON.stringify(config ?? {}), ...files })) save(name, content);
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("CARDWRIGHT_"));
  const options = { cwd: folder, env: { ...Object.fromEntries(inherited), ...env }, stdio: ["ignore", "pipe", "inherit"] };
  const child = spawn(BINARY, ["serve", "--listen", "127.0.0.1:0", "--log", "error", "--config", "config.json", ...args], options);
  const exited = once(child, "exit");
  const stop = () => (child.kill("SIGKILL"), exited);
  t.after(async () => {
    await stop();
    rmSync(folder, { recursive: true });
  });
  const [greeting] = await Promise.race([once(child.stdout, "data"), exited]);
  const url = String(greeting).match(/http:\S+(?=\/)/)?.[0];
  if (!url) throw new Error("the service did not start");
  return { url, folder, save, stop };
}
