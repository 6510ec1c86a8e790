// Next steps after a turn, through the host's own model service. The engine decides whether to ask,
// writes the request and reads the reply.

import { randomUUID } from "node:crypto";
import { homedir } from "node:os";
import { join } from "node:path";
import { messageOf, report } from "./report.js";
import { eventsOf } from "./session.js";
import { Shelf } from "./shelf.js";

/** What the engine needs of a turn. It would take a person's steering message for the start of another. */
const READ_EVENTS = /^(turn\/|tool\/|assistant\/message$)/;

export class NextSteps {
  #ctx;
  #plugin;
  #shelf;
  /** @type {Map<string, { message: string, cancel: AbortController, done: Promise<void> }>} By session. */
  #underWay = new Map();

  /**
   * @param {Dsh.Context} ctx
   * @param {import("./plugin.js").Plugin} plugin
   */
  constructor(ctx, plugin) {
    this.#ctx = ctx;
    this.#plugin = plugin;
    const home = ctx.get("dshHomePath")?.() ?? (process.env.DSH_HOME || join(homedir(), ".dsh"));
    this.#shelf = new Shelf(join(home, "cardwright", "next-steps"));
    ctx.on("session/event", (/** @type {Dsh.Session} */ session, /** @type {Dsh.Event} */ { type, data }) => {
      if (type === "turn/start") this.#underWay.get(session.header.id)?.cancel.abort();
      if (type === "turn/end" && data.reason.kind === "completed") this.#begin(session);
    });
    ctx.effect(() => () => this.#underWay.forEach(({ cancel }) => cancel.abort()));
  }

  /**
   * The payload of the card that follows an answer, once any call for it has ended.
   * @param {string} message The answer's id.
   */
  async after(message) {
    await [...this.#underWay.values()].find((work) => work.message === message)?.done;
    return this.#shelf.get(message);
  }

  /** @param {Dsh.Session} session */
  #begin(session) {
    const { config } = this.#plugin;
    if (!config?.nextSteps) return;
    const events = eventsOf(session);
    const turn = events.slice(events.findLastIndex(({ type }) => type === "turn/start"));
    const message = turn.findLast(({ type }) => type === "assistant/message")?.data.message.id;
    if (!message) return;
    const { id } = session.header;
    const cancel = new AbortController();
    const done = this.#suggest(session, turn, config, cancel.signal)
      .then((payload) => payload && this.#shelf.put(message, payload))
      .catch((error) => cancel.signal.aborted || report(`no next steps for this answer: ${messageOf(error)}`))
      .finally(() => this.#underWay.get(id)?.cancel === cancel && this.#underWay.delete(id));
    this.#underWay.set(id, { message, cancel, done });
  }

  /**
   * @param {Dsh.Session} session
   * @param {Dsh.Event[]} turn
   * @param {Cardwright.Settings} config
   * @param {AbortSignal} cancelled
   */
  async #suggest(session, turn, config, cancelled) {
    const { engine } = this.#plugin;
    const events = turn.filter(({ type }) => READ_EVENTS.test(type)).map((event) => ({ ...event, data: { ...event.data, meta: undefined } }));
    const log = [{ ...session.header, type: "session" }, ...events].map((line) => JSON.stringify(line)).join("\n");
    const request = await engine.ask("next-steps-request", { config, log }, cancelled);
    if (!request) return undefined;

    const { nextStepsProvider: provider, nextStepsModel: model } = config;
    const route = provider && model ? { provider, model } : session.requestHeader()?.config;
    const timeout = AbortSignal.timeout(request.timeoutMs);
    const reply = await complete(this.#ctx.get("llm"), route, request, AbortSignal.any([cancelled, timeout])).catch((error) => {
      throw timeout.aborted ? new Error(`the model took more than ${request.timeoutMs} ms`) : error;
    });
    return engine.ask("next-steps-reply", { config, log, reply }, cancelled);
  }
}

/**
 * @param {any} llm The host's model service.
 * @param {{ provider: string, model: string } | undefined} route
 * @param {{ system: string, user: string, maxTokens: number }} request
 * @param {AbortSignal} signal
 */
async function complete(llm, route, { system, user, maxTokens }, signal) {
  const { provider, model } = route ?? {};
  // Reasoning would use up the few tokens, but asking a model that has none to turn it off is an error.
  const info = await llm.resolveModelInfo?.(provider, model, signal);
  const canSkipReasoning = info?.reasoning?.efforts.some((/** @type {{ id: string }} */ { id }) => id === "off");
  const message = { id: randomUUID(), role: "user", content: [{ type: "text", text: user }], source: { kind: "plugin", plugin: "cardwright" } };
  const options = { provider, model, system, messages: [message], maxTokens, signal, ...(canSkipReasoning && { reasoningEffort: "off" }) };
  let reply = "";
  for await (const chunk of llm.stream(options)) {
    if (chunk.type === "text-delta") reply += chunk.text;
    if (chunk.reason?.failure) throw new Error(chunk.reason.failure.message);
  }
  return reply;
}
