// Asks a model one question, and prints its answer with a link to each card.
//
//   cardwright serve &
//   OPENAI_BASE_URL=http://127.0.0.1:11434/v1 MODEL=qwen3 node examples/tool-loop.mjs "Compare the planets"

const { CARDWRIGHT_URL = "http://127.0.0.1:7420", CARDWRIGHT_TOKEN, OPENAI_BASE_URL, OPENAI_API_KEY, MODEL } = process.env;

/** @type {(url: string, token?: string, body?: string) => Promise<Response>} */
async function send(url, token, body) {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(url, { method: body === undefined ? "GET" : "POST", headers, body });
  if (!response.ok) throw new Error(`${url}: ${await response.text()}`);
  return response;
}

/** @type {(path: string, body?: string) => Promise<Response>} */
const cardwright = (path, body) => send(CARDWRIGHT_URL + path, CARDWRIGHT_TOKEN, body);

const tools = await (await cardwright("/v1/tools?format=openai")).json();
/** @type {object[]} */
const messages = [
  { role: "system", content: await (await cardwright("/v1/prompt")).text() },
  { role: "user", content: process.argv[2] },
];

for (let step = 0; step < 8; step++) {
  const request = JSON.stringify({ model: MODEL, messages, tools });
  const [{ message }] = (await (await send(`${OPENAI_BASE_URL}/chat/completions`, OPENAI_API_KEY, request)).json()).choices;
  messages.push(message);
  if (message.content) console.log(message.content);
  if (!message.tool_calls?.length) break;

  for (const { id, function: call } of message.tool_calls) {
    // The arguments go on as the model wrote them: cardwright repairs them, or says what is wrong.
    const { text, html, markdown } = await (await cardwright(`/v1/tools/${call.name}`, call.arguments)).json();
    messages.push({ role: "tool", tool_call_id: id, content: text });
    if (!html) continue;
    // A web page would insert `html`. A card too large for a link is printed as Markdown.
    console.log(await cardwright("/v1/previews", call.arguments).then(async (made) => (await made.json()).url, () => markdown));
  }
}
