// Finds the `cardwright` binary and asks it one thing at a time. Each request is a process of its
// own, so a crash costs one card.

import { execFile, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { fileURLToPath } from "node:url";

const NAME = process.platform === "win32" ? "cardwright.exe" : "cardwright";
const PACKED = fileURLToPath(new URL(`../bin/${NAME}`, import.meta.url));
const PROTOCOL = 1;
const TIMEOUT_SECONDS = 30;
const MEND =
  'Install a cardwright release that matches the plugin, put it on PATH or name it in the "binary" setting ' +
  "(Settings > Plugins > Cardwright, or the row's config), then restart DeepSeek Harness.";

const RUN = /** @type {const} */ ({
  encoding: "utf8",
  killSignal: "SIGKILL",
  maxBuffer: 1 << 28,
  timeout: TIMEOUT_SECONDS * 1000,
  windowsHide: true,
});

export class Engine {
  #binary;

  /** @param {unknown} setting The `binary` setting. Without it, the packed binary is used, or else the one on PATH. */
  constructor(setting) {
    const named = String(setting ?? "").trim().replace(/^~(?=[/\\])/, homedir);
    this.#binary = named || (existsSync(PACKED) ? PACKED : NAME);
  }

  /**
   * @param {string} op
   * @param {object} request
   * @param {AbortSignal} [signal] Ends the process.
   * @returns {Promise<any>}
   */
  async ask(op, request, signal) {
    signal?.throwIfAborted();
    /** @type {Run} */
    const run = await new Promise((resolve) => {
      const child = execFile(this.#binary, ["dsh"], { ...RUN, signal }, (error, stdout, stderr) => {
        const code = error?.killed && error.code === null ? "ETIMEDOUT" : error?.code;
        resolve({ code, signal: error?.signal, stdout, stderr });
      });
      // A process that stops reading is reported by how it ends.
      child.stdin?.on("error", () => {}).end(encode(op, request));
    });
    signal?.throwIfAborted();
    return this.#answer(run);
  }

  /**
   * As `ask`, and blocking: for settings, which must hold from the very next model request.
   * @param {string} op
   * @param {object} [request]
   */
  askNow(op, request) {
    const { error, status, signal, stdout, stderr } = spawnSync(this.#binary, ["dsh"], { ...RUN, input: encode(op, request) });
    return this.#answer({ code: status || /** @type {NodeJS.ErrnoException} */ (error)?.code, signal, stdout, stderr });
  }

  /**
   * @typedef {{ code?: string | number | null, signal?: string | null, stdout: string, stderr: string }} Run
   * @param {Run} run
   */
  #answer(run) {
    const reply = run.code || run.signal ? undefined : parse(run.stdout);
    if (reply?.protocol !== PROTOCOL) throw new Error(`the cardwright binary "${this.#binary}" ${fault(run)}. ${MEND}`);
    if (reply.error) throw new Error(reply.error);
    return reply.value;
  }
}

/**
 * @param {string} op
 * @param {object} [request]
 */
function encode(op, request) {
  // Half a surrogate pair is legal in JavaScript, and would make the whole request unreadable.
  return JSON.stringify({ protocol: PROTOCOL, op, ...request }, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** @param {Run} run */
function fault({ code, signal, stderr }) {
  if (code === "ENOENT") return "was not found";
  if (code === "EACCES") return "is not an executable file";
  if (code === "ETIMEDOUT") return `gave no answer in ${TIMEOUT_SECONDS} seconds`;
  if (signal) return `crashed (${signal})`;
  if (!code) return "gave an answer that the plugin cannot read";
  const said = stderr?.trim().split("\n")[0].slice(0, 200);
  return `failed (${typeof code === "number" ? `exit status ${code}` : code}${said ? `: ${said}` : ""})`;
}
