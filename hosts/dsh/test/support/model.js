// A scripted model on loopback, which speaks DeepSeek's streaming chat API.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** A point at which the model waits. `reached` resolves when it gets there, and `open()` lets it go on. */
export function gate() {
  const [reached, opened] = [Promise.withResolvers(), Promise.withResolvers()];
  return { reached: reached.promise, open: opened.resolve, pass: () => (reached.resolve(), opened.promise) };
}

/** A `render_ui` call. Arguments that are a string are sent as they are. */
export const card = (args) => ({ name: "render_ui", args });

export class Model {
  /** The requests that offered tools: those of the agent. */
  requests = [];
  /** The requests for next steps. */
  asides = [];
  /** Gives the text of the reply to a request for next steps. It is passed the response, to watch for its closing. */
  onAside = () => "";
  #scripts = new Map();
  #server = createServer((request, response) => this.#reply(request, response));

  static async start() {
    const model = new Model();
    await once(model.#server.listen(0, "127.0.0.1"), "listening");
    model.url = `http://127.0.0.1:${model.#server.address().port}`;
    return model;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  /**
   * Scripts a turn, and returns the message that starts it. A step is `{ text, calls }`, and waits
   * at the gate `before` to begin, or at `midCall` with half of a call's arguments sent.
   */
  script(...steps) {
    const message = `Show me task ${this.#scripts.size + 1}.`;
    this.#scripts.set(message, steps);
    return message;
  }

  /** What the tools have answered, as of the latest request. */
  toolTexts() {
    return this.requests.at(-1).messages.filter(({ role }) => role === "tool").map(({ content }) => content);
  }

  /** A tool as the latest request offered it. */
  offered(name) {
    return this.requests.at(-1).tools.find((tool) => tool.function.name === name)?.function;
  }

  async #reply(request, response) {
    const body = await json(request);
    const { text, calls = [], before, midCall } = await this.#step(body, response);
    await before?.pass();
    const send = (delta, finish) => response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason: finish }] })}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" });
    if (text) send({ content: text });
    for (const [index, { name, args }] of calls.entries()) {
      const written = typeof args === "string" ? args : JSON.stringify(args);
      send({ tool_calls: [{ index, id: `call_${randomUUID()}`, type: "function", function: { name, arguments: written.slice(0, 5) } }] });
      await midCall?.pass();
      send({ tool_calls: [{ index, function: { arguments: written.slice(5) } }] });
    }
    send({}, calls.length ? "tool_calls" : "stop");
    response.end("data: [DONE]\n\n");
  }

  // The host asks for a title between steps and adds messages of its own, so requests cannot be counted.
  async #step(body, response) {
    const { messages, tools } = body;
    if (!tools) {
      if (!JSON.stringify(messages).includes("recap")) return { text: "A test" };
      this.asides.push(body);
      return { text: await this.onAside(response) };
    }
    this.requests.push(body);
    const start = messages.findLastIndex(({ role, content }) => role === "user" && this.#scripts.has(content));
    const taken = messages.slice(start).filter(({ role }) => role === "assistant").length;
    return this.#scripts.get(messages[start]?.content)?.[taken] ?? { text: "Nothing more." };
  }
}
