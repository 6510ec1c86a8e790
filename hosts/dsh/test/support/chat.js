// The host's page in Chromium, as a person uses it.

import assert from "node:assert/strict";
import { basename, dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";

const PATIENCE_MS = 90_000;

/** Waits until `read()` gives `expected`. */
export async function until(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (!(error instanceof assert.AssertionError) || Date.now() > deadline) throw error;
      await setTimeout(100);
    }
  }
}

export class Chat {
  constructor(page, home) {
    Object.assign(this, { page, home, composer: page.locator("textarea").first() });
    page.setDefaultTimeout(PATIENCE_MS);
  }

  /** Starts or restarts the host, and opens the session that was open. */
  async startHost(options) {
    const isFirst = !this.address;
    const session = isFirst ? null : await this.session();
    await this.page.goto("about:blank");
    this.address = await this.home.startWeb(options);
    if (isFirst) await this.#call("workspace.create", { path: this.home.work });
    // The port differs, and with it the origin.
    const seed = `${this.address}/seed`;
    await this.page.route(seed, (route) => route.fulfill({ contentType: "text/html", body: "" }));
    await this.page.goto(seed);
    if (session) await this.page.evaluate((session) => localStorage.setItem("dsh.sessions.current", session), session);
    await this.page.goto(this.address);
    await this.composer.waitFor();
  }

  session() {
    return this.page.evaluate(() => localStorage.getItem("dsh.sessions.current"));
  }

  /** What `cardwright replay` reads in the open session's log. */
  async replay() {
    const session = await this.session();
    const log = this.home.logs().find((file) => session.includes(basename(dirname(file))));
    return log && this.home.replay(log);
  }

  async newSession() {
    await this.page.getByRole("button", { name: "New session" }).first().click();
    await until(() => this.flow(), []);
  }

  /** Sends the message that starts a scripted turn. */
  async send(...steps) {
    const message = this.home.model.script(...steps);
    await this.composer.fill(message);
    await this.composer.press("Enter");
    await this.page.locator("[data-chat-flow-kind]", { hasText: message }).waitFor();
    return message;
  }

  /** Runs a scripted turn to its end. */
  async turn(...steps) {
    const footers = this.page.locator("[data-turn-tail]");
    const before = await footers.count();
    await this.send(...steps);
    await footers.nth(before).waitFor({ state: "attached" });
  }

  card(title) {
    return this.page.locator("cardwright-card", { has: this.page.getByRole("heading", { name: title, exact: true }) });
  }

  /** What the conversation shows, from top to bottom, and then the board. The host's own notes are left out. */
  flow() {
    return this.page.evaluate(() => {
      const named = (box) => `${box.dataset.cwdPlace}: ${box.querySelector("cardwright-card")?.shadowRoot?.querySelector("h2")?.textContent ?? "?"}`;
      const rows = [...document.querySelectorAll("[data-chat-flow-kind]")].filter((row) => row.checkVisibility());
      const flow = rows.flatMap((row) => {
        const kind = row.dataset.chatFlowKind;
        const cards = [...row.querySelectorAll("[data-cwd-place]")].map(named);
        if (cards.length) return cards;
        if (row.querySelector(".cwd-skeleton")) return "skeleton";
        if (row.querySelector(".cwd-notice")) return "notice";
        if (kind === "assistant-step") return row.innerText.trim() || [];
        return { user: "person", "turn-tail": "footer", "tool-call": "tool" }[kind] ?? (kind.startsWith("cardwright") ? "gap" : []);
      });
      return [...flow, ...[...document.querySelectorAll('[data-cwd-place="dock"]')].map(named)];
    });
  }

  shows(...flow) {
    return until(() => this.flow(), flow);
  }

  /** Runs `edit` on the plugin's settings form. */
  async inSettings(edit) {
    await this.page.getByRole("button", { name: "Settings" }).click();
    await this.page.getByRole("dialog").getByText("Plugins", { exact: true }).first().click();
    const form = this.page.locator(".cwd-settings");
    await form.locator("summary").click();
    await edit(form, async () => {
      await form.getByRole("button", { name: "Save" }).click();
      return form.locator("footer p", { hasText: /./ }).innerText();
    });
    await this.page.keyboard.press("Escape");
    await form.waitFor({ state: "hidden" });
  }

  /** Takes a picture in each theme, if CARDWRIGHT_SHOTS names a folder. */
  async shoot(name) {
    if (!process.env.CARDWRIGHT_SHOTS) return;
    for (const colorScheme of ["dark", "light"]) {
      await this.page.emulateMedia({ colorScheme });
      await until(() => this.isDark(), colorScheme === "dark");
      await this.page.screenshot({ path: join(process.env.CARDWRIGHT_SHOTS, `${name}-${colorScheme}.png`), animations: "disabled" });
    }
  }

  isDark() {
    return this.page.evaluate(() => document.body.hasAttribute("data-ds-dark-theme"));
  }

  #call(method, payload) {
    const body = JSON.stringify({ type: "client-request", rpcId: "1", method, payload });
    const post = () => fetch(`${this.address}/api/${method}`, { method: "POST", headers: { "content-type": "application/json" }, body });
    return until(() => post().then((response) => response.json()).then(({ result }) => result.ok, String), true);
  }
}
