// The tool loop in examples/, against the real service and a scripted model.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { promisify } from "node:util";
import { ROOT, startService } from "./harness.js";

const calling = (name, text) => ({ role: "assistant", tool_calls: [{ id: name, function: { name, arguments: text } }] });

test("the tool loop hands a refusal to the model, and its card to the user", async (t) => {
  const script = [
    calling("render_ui", '{"blocks": [{"type": "qoute"}]}'),
    calling("render_ui_blocks", '{"type": "quote"}'),
    calling("render_ui", '{"blocks": [{"type": "quote", "text": "Ship it"}]}'),
    { role: "assistant", content: "There it is." },
  ];
  let last;
  const model = createServer(async (request, response) => {
    last = await json(request);
    response.end(JSON.stringify({ choices: [{ message: script.shift() }] }));
  });
  await once(model.listen(0, "127.0.0.1"), "listening");
  t.after(() => model.close());
  const service = await startService(t, { env: { CARDWRIGHT_TOKEN: "secret" } });

  const env = { CARDWRIGHT_URL: service.url, CARDWRIGHT_TOKEN: "secret", OPENAI_BASE_URL: `http://127.0.0.1:${model.address().port}` };
  const { stdout } = await promisify(execFile)(process.execPath, [join(ROOT, "examples/tool-loop.mjs"), "Quote someone"], { env });
  const [link, answer] = stdout.trim().split("\n");
  assert.match(await (await fetch(link)).text(), /Ship it/);
  assert.equal(answer, "There it is.");
  assert.deepEqual(last.tools.map((tool) => tool.function.name), ["render_ui", "render_ui_blocks"]);
  const told = last.messages.filter(({ role }) => role === "tool").map(({ content }) => content);
  assert.match(told.join("\n"), /did you mean "quote".*## quote.*card is shown/s);
});
