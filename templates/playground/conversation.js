// The conversation view: a transcript, stepped through a message at a time.

import { byId, make, messageOf } from "./dom.js";
import { request } from "./service.js";
import { appearance } from "./switches.js";

const editor = /** @type {HTMLTextAreaElement} */ (byId("transcript"));
const [stage, steps] = [byId("chat"), byId("steps")];
let until = 0;
let latestRequest = 0;

/** Shows the view that the address names. */
export async function showView() {
  const isOpen = location.hash === "#conversation";
  byId("card-view").hidden = byId("copy-link").hidden = byId("download").hidden = isOpen;
  byId("conversation-view").hidden = !isOpen;
  for (const link of byId("views").querySelectorAll("a")) link.ariaCurrent = String((link.hash === "#conversation") === isOpen);
  if (!isOpen) return;
  try {
    editor.value ||= await (await request("playground/conversation.json")).text();
    await stepTo(until || 1);
  } catch (error) {
    showFailure(error);
  }
}

/** @param {number} count How many messages to show the state after. */
async function stepTo(count) {
  const thisRequest = ++latestRequest;
  until = count;
  try {
    const response = await request(`playground/replay?${appearance()}&until=${count}`, editor.value);
    /** @type {{ chat: string, messages: [string, string][] }} */
    const { chat, messages } = await response.json();
    if (thisRequest !== latestRequest) return;
    until = Math.min(count, messages.length);
    showChat(chat);
    showSteps(messages);
  } catch (error) {
    if (thisRequest === latestRequest) showFailure(error);
  }
}

/** @param {string} markup */
function showChat(markup) {
  const draft = () => stage.querySelector(/** @type {"textarea"} */ (".chat-composer textarea"));
  const folds = () => [...stage.querySelectorAll(/** @type {"details"} */ (".chat-work"))];
  const [typed, opened] = [draft()?.value ?? "", folds().map(({ open }) => open)];
  stage.innerHTML = markup;
  draft()?.setRangeText(typed);
  folds().forEach((fold, index) => (fold.open = opened[index] ?? false));
  stage.scrollTop = stage.scrollHeight;
}

/** @param {[string, string][]} messages Each one's role and summary. */
function showSteps(messages) {
  const hadFocus = steps.contains(document.activeElement);
  steps.replaceChildren();
  for (const [index, [role, summary]] of messages.entries()) {
    const attributes = { type: "button", value: String(index + 1), "aria-current": String(index + 1 === until) };
    steps.append(make("li", {}, make("button", attributes, make("b", {}, role), make("span", {}, summary))));
  }
  const current = steps.querySelectorAll("button")[until - 1];
  if (hadFocus) current?.focus({ preventScroll: true });
  if (current) steps.scrollTop = current.offsetTop - steps.clientHeight / 2;
  byId("step-count").textContent = `${until} of ${messages.length}`;
  byId("step-back").ariaDisabled = String(until <= 1);
  byId("step-on").ariaDisabled = String(until === messages.length);
}

/** @param {unknown} error */
function showFailure(error) {
  stage.replaceChildren(make("p", { class: "notice" }, messageOf(error)));
  showSteps([]);
  byId("step-count").textContent = "";
}

byId("step-back").addEventListener("click", () => stepTo(Math.max(until - 1, 1)));
byId("step-on").addEventListener("click", () => stepTo(until + 1));
steps.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (button) stepTo(Number(button.value));
});

let typingTimer = 0;
editor.addEventListener("input", () => {
  clearTimeout(typingTimer);
  typingTimer = window.setTimeout(() => stepTo(2 ** 31), 300);
});

window.addEventListener("hashchange", showView);
