// The live view. A card that stays is never touched, so it keeps its open tab and what was typed.

/** @typedef {{ key: string, place: string, html: string | null }} Entry */

/** A reader this near to the end of the page, in pixels, is following it. */
const NEAR_END = 80;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [feed, dock, link] = ["feed", "dock", "link"].map(byId);
const work = /** @type {HTMLTemplateElement} */ (byId("work"));

/** @type {Map<string, HTMLElement>} */
let cards = new Map();

/** @param {Entry[]} entries */
function show(entries) {
  const page = document.documentElement;
  const isFollowing = page.scrollHeight - page.scrollTop - page.clientHeight < NEAR_END;
  cards = new Map(entries.map((entry) => [entry.key, cards.get(entry.key) ?? make(entry)]));
  /** @type {(HTMLElement | HTMLElement[])[]} A card, or a run of process cards. */
  const rows = [];
  const board = [];
  for (const { key, place } of entries) {
    const card = /** @type {HTMLElement} */ (cards.get(key));
    const last = rows.at(-1);
    if (place === "dock") board.push(card);
    else if (place !== "process") rows.push(card);
    else if (Array.isArray(last)) last.push(card);
    else rows.push([card]);
  }
  fill(feed, rows.map((row) => (Array.isArray(row) ? fold(row) : row)));
  fill(dock, board);
  if (isFollowing) page.scrollTop = page.scrollHeight;
}

/** @param {Entry} entry */
function make({ place, html }) {
  const holder = document.createElement("div");
  holder.dataset.placement = place;
  holder.innerHTML = html ?? "";
  return holder;
}

/** @param {HTMLElement[]} run */
function fold(run) {
  const known = run.map((card) => card.closest("details")).find(Boolean);
  const details = known ?? /** @type {HTMLElement} */ (document.importNode(work.content, true).firstElementChild);
  details.querySelector("summary > span")?.replaceChildren(String(run.length));
  fill(/** @type {Element} */ (details.lastElementChild), run);
  return details;
}

/**
 * Gives `parent` these children, moving none that it has in order.
 * @param {Element} parent
 * @param {Element[]} children
 */
function fill(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/** @param {boolean} isConnected */
function showLink(isConnected) {
  link.toggleAttribute("data-connected", isConnected);
  link.textContent = link.dataset[isConnected ? "on" : "off"] ?? "";
}

const events = new EventSource(`${location.pathname}/events`);
events.onopen = () => showLink(true);
events.onerror = () => showLink(false);
events.addEventListener("message", (/** @type {MessageEvent} */ event) => show(JSON.parse(event.data)));
