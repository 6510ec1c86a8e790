// Keeps next steps in files of the plugin's own, one for each answer.

import { createHash, randomUUID } from "node:crypto";
import { mkdir, readFile, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";

const FORMAT = 1;

export class Shelf {
  #folder;
  #capacity;

  /**
   * @param {string} folder
   * @param {number} capacity How many of the newest are kept.
   */
  constructor(folder, capacity = 1000) {
    this.#folder = folder;
    this.#capacity = capacity;
  }

  /**
   * @param {string} message The id of the answer, which a fork of the session shares.
   * @returns {Promise<string | undefined>} The payload, unless its file is missing or unreadable.
   */
  async get(message) {
    try {
      const { cardwright, payload } = JSON.parse(await readFile(this.#file(message), "utf8"));
      return cardwright === FORMAT ? JSON.stringify(payload) : undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} message
   * @param {object} payload
   */
  async put(message, payload) {
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    const draft = join(this.#folder, randomUUID());
    await writeFile(draft, JSON.stringify({ cardwright: FORMAT, payload }));
    await rename(draft, this.#file(message));
    await this.#dropOldest();
  }

  /** @param {string} message */
  #file(message) {
    return join(this.#folder, `${createHash("sha256").update(message).digest("hex").slice(0, 32)}.json`);
  }

  async #dropOldest() {
    const files = (await readdir(this.#folder)).map((name) => join(this.#folder, name));
    if (files.length <= this.#capacity) return;
    const dated = await Promise.all(files.map(async (file) => ({ file, time: (await stat(file).catch(() => undefined))?.mtimeMs ?? 0 })));
    const oldest = dated.sort((a, b) => b.time - a.time).slice(this.#capacity);
    await Promise.all(oldest.map(({ file }) => rm(file, { force: true })));
  }
}
