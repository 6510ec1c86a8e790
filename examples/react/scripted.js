// Stands in for a database and a model, so that the example runs with no key.

import { simulateReadableStream } from "ai";
import { MockLanguageModelV3 } from "ai/test";

const REVENUE = { North: [42, 45, 51, 49, 58, 64], South: [38, 37, 41, 44, 43, 47] };

export const SALES = Object.entries(REVENUE).flatMap(([region, amounts]) =>
  amounts.map((amount, index) => ({ month: `2026-0${index + 1}-01`, region, revenue: amount * 1000 })),
);

const REPORT = {
  title: "Revenue in the first half",
  content: { summary: "Both regions grew, and the **North** grew faster." },
  blocks: [
    { type: "sparkline", unit: "$", from: { data: "sales", x: "month", y: "revenue", by: "region" } },
    {
      type: "controls",
      items: [
        { kind: "field", name: "growth", label: "Growth in %", input: "number", required: true },
        { kind: "button", label: "Set targets", tone: "primary", action: { kind: "submit", name: "set_targets" } },
        { kind: "button", label: "Explain the dip", action: { kind: "prompt", prompt: "Why did the North dip in April?" } },
      ],
    },
  ],
};

/** @param {number} growth In percent of June's revenue. */
function targets(growth) {
  const metrics = Object.entries(REVENUE).map(([label, amounts]) => ({
    label,
    value: amounts[5] * 10 * (100 + growth),
    format: { prefix: "$", decimals: 0 },
    hint: `${growth}% over June`,
  }));
  return { title: "Targets for December", content: { metrics } };
}

/** @type {(toolName: string, args: object) => object[]} */
function call(toolName, args) {
  const [id, input] = [crypto.randomUUID(), JSON.stringify(args)];
  const deltas = (input.match(/.{1,12}/g) ?? []).map((delta) => ({ type: "tool-input-delta", id, delta }));
  return [{ type: "tool-input-start", id, toolName }, ...deltas, { type: "tool-input-end", id }, { type: "tool-call", toolCallId: id, toolName, input }];
}

/** @param {string} delta */
const say = (delta) => [{ type: "text-start", id: "t" }, { type: "text-delta", id: "t", delta }, { type: "text-end", id: "t" }];

/**
 * The steps that answer the last of the user's messages. A form's answer arrives as such a message.
 * @param {any[]} messages
 */
function script(messages) {
  const growth = /^- Growth.*: (\S+)$/m.exec(messages.at(-1).content[0].text)?.[1];
  if (growth) return [call("render_ui", targets(Number(growth.replaceAll(",", "")))), say("These targets follow from your answer.")];
  if (messages.length === 1) return [call("sales", {}), call("render_ui", REPORT), say("The chart took its values from the result of the sales tool.")];
  return [say("That is all of my script. Set OPENAI_BASE_URL and MODEL to talk to a real model.")];
}

export const scriptedModel = new MockLanguageModelV3({
  async doStream({ prompt }) {
    const turn = prompt.slice(prompt.findLastIndex(({ role }) => role === "user"));
    const parts = script(prompt.filter(({ role }) => role === "user"))[turn.filter(({ role }) => role === "assistant").length];
    const finish = { type: "finish", finishReason: { unified: "stop" }, usage: { inputTokens: {}, outputTokens: {} } };
    return { stream: simulateReadableStream({ chunks: /** @type {any[]} */ ([...parts, finish]), chunkDelayInMs: 30 }) };
  },
});
