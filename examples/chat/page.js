// Shows all four placements from the JSON of `POST /v1/conversations`. It knows no placement rule.

/** @typedef {{ call: string, message: number, html: string }} Placed */
/** @typedef {Record<"answer" | "process" | "dock" | "tail", Placed[]>} Turn */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const draft = /** @type {HTMLInputElement} */ (byId("draft"));
/** @type {Map<string, HTMLElement>} Elements are kept, so that a card keeps its open tab and a fold stays open. */
const kept = new Map();

/** @type {(key: string, tag: string, properties?: object) => HTMLElement} */
function element(key, tag, properties) {
  const found = kept.get(key) ?? document.createElement(tag);
  kept.set(key, found);
  return Object.assign(found, properties);
}

/** @type {(className: string) => (placed: Placed) => HTMLElement} */
const cardIn = (className) => (placed) => element(`${placed.message} ${placed.call}`, "cardwright-card", { className, fragment: placed.html });

/** @param {{ transcript: { role: string, content?: string }[], turns: Turn[], error: string }} state */
function show({ transcript, turns, error }) {
  const rows = [];
  let turn = -1;
  for (const [index, { role, content }] of transcript.entries()) {
    if (role === "user") turn++;
    if (content && (role === "user" || role === "assistant")) rows.push(element(`text ${index}`, "p", { className: role, textContent: content }));
    const { answer, process } = turns[turn];
    if (role === "user" && process.length) {
      const fold = element(`fold ${index}`, "details");
      fold.replaceChildren(element(`summary ${index}`, "summary", { textContent: "Work details" }), ...process.map(cardIn("process")));
      rows.push(fold);
    }
    rows.push(...answer.filter(({ message }) => message === index).map(cardIn("answer")));
  }
  const { tail = [], dock = [] } = turns.at(-1) ?? {};
  byId("log").replaceChildren(...rows, ...tail.map(cardIn("tail")));
  byId("dock").replaceChildren(...dock.map(cardIn("dock")));
  byId("error").textContent = error;
  byId("log").lastElementChild?.scrollIntoView();
}

/** @param {RequestInit} [request] */
async function follow(request) {
  const reader = (await fetch("/chat", request)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let chunk; (chunk = (await reader?.read())?.value); ) {
    const lines = (pending + chunk).split("\n");
    pending = lines.pop() ?? "";
    for (const line of lines) show(JSON.parse(line));
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  follow({ method: "POST", body: draft.value }).catch((error) => (byId("error").textContent = String(error)));
  draft.value = "";
});

document.addEventListener("cardwright:prompt", (event) => {
  event.preventDefault();
  draft.value = `${draft.value} ${/** @type {CustomEvent} */ (event).detail.prompt}`.trim();
  draft.focus();
});

await follow();
