// The browser half's placement rules give what the Rust projection gives.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BINARY, cardwright, readJson } from "../../../tests/browser/support/binary.js";
import { place } from "../browser/placement.js";
import { Engine } from "../host/engine.js";

const PLACES = ["answer", "process", "dock", "tail"];
const outcomes = new Map();

function outcomeOf(payload) {
  const written = JSON.stringify(payload);
  if (!outcomes.has(written)) outcomes.set(written, new Engine(BINARY).askNow("draw", { arguments: written, locale: "en" }));
  return outcomes.get(written);
}

/** The turns of the fixture's events, in its notation. Telling turns apart is the host's part, played here. */
function project(events) {
  const turns = [];
  for (const [message, { event, call, payload }] of events.entries()) {
    if (event === "user") turns.push({ entries: [], isOpen: true });
    const turn = turns.at(-1);
    if (payload) turn.entries.push({ call, message, byHost: event === "card", ...outcomeOf(payload) });
    if (event === "failure") Object.assign(turn.entries.find((entry) => entry.call === call), { drawing: undefined, refusal: "failed" });
    if (event === "call" || event === "reply") turn.lastMessage = message;
    if (["call", "reply", "end"].includes(event)) turn.isOpen = event === "call";
  }
  return turns.map(({ entries, isOpen, lastMessage }, index) => {
    const isLatest = index === turns.length - 1;
    const closed = !isOpen || !isLatest;
    const messageOf = (at) => entries.find(({ call }) => call === at)?.message ?? lastMessage;
    const placed = place(entries, { isClosed: closed, isLatest });
    return notated(closed, (name) => placed[name].map(({ at, entry }) => [entry.call, messageOf(at), entry.drawing]));
  });
}

function notated(closed, cardsIn) {
  const notate = ([call, message, card]) => `${call}@${message}${card ? "" : "!"}`;
  return { closed, ...Object.fromEntries(PLACES.map((name) => [name, cardsIn(name).map(notate)])) };
}

for (const { name, events, turns } of readJson("tests/fixtures/placement.json").cases) {
  test(name, () => assert.deepEqual(project(events), turns));
}

test("random turns are placed as replay places them", () => {
  let seed = 7;
  const pick = (...options) => options[(seed = (seed * 48271) % 2147483647) % options.length];
  const text = (text) => ({ type: "text", text });
  const payloads = Array.from({ length: 40 }, () => ({
    place: pick("answer", "answer", "process", "dock"),
    title: pick(undefined, "T"),
    id: pick(undefined, undefined, "x", "y"),
    blocks: pick([text("One")], [text("Two")], [text("One"), { type: "nonsense" }], [text("Two"), { type: "nonsense" }], []),
  }));
  const events = Array.from({ length: 300 }, (_, turn) => {
    const calls = Array.from({ length: pick(2, 4, 7) }, (_, index) => {
      const call = `c${turn}-${index}`;
      return [{ event: "call", call, payload: pick(...payloads) }, ...pick([], [], [], [], [{ event: "failure", call }])];
    });
    return [{ event: "user" }, ...calls.flat(), { event: pick("reply", "end") }];
  }).flat();
  const messages = events.map(({ event, call, payload }) => ({
    user: { role: "user", content: "Go on." },
    call: { role: "assistant", content: [{ type: "tool_use", id: call, name: "render_ui", input: payload }] },
    failure: { role: "user", content: [{ type: "tool_result", tool_use_id: call, is_error: true }] },
    reply: { role: "assistant", content: "Done." },
    end: { role: "end" },
  })[event]);
  const { turns } = JSON.parse(cardwright(["replay", "-", "--format", "json"], JSON.stringify(messages)));
  const expected = turns.map((turn) => notated(turn.closed, (name) => turn[name].map(({ call, message, card }) => [call, message, card])));
  const actual = project(events);
  assert.equal(actual.length, expected.length);
  for (const [index, turn] of actual.entries()) assert.deepEqual(turn, expected[index]);
});
