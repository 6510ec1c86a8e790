// Copy link, and download.

import { byId, make, messageOf, toast } from "./dom.js";
import { text } from "./editor.js";
import { request } from "./service.js";
import { appearance, width } from "./switches.js";

let fileName = "card";

/** @param {string | null} title The card's, or null when there is no card. */
export function offerSharing(title) {
  for (const id of ["copy-link", "download"]) byId(id).toggleAttribute("disabled", title === null);
  const words = title?.slice(0, 60).toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
  fileName = words?.join("-") ?? "card";
}

async function copyLink() {
  const { url } = await (await request(`v1/previews?${appearance()}`, text())).json();
  // There is no clipboard on a plain http address other than loopback.
  const isCopied = await navigator.clipboard?.writeText(url).then(() => true, () => false);
  const link = make("a", { href: url, target: "_blank", rel: "noreferrer" }, "Open");
  toast(isCopied ? "Link copied." : "The browser allows no copying: open the link, and copy it from there.", " It holds the whole payload.", link);
}

/** @param {DOMStringMap} choice */
async function download({ format, extension }) {
  byId("formats").hidePopover();
  const query = appearance();
  if (format === "png") {
    query.set("scale", "2");
    // A picture cannot follow its reader's system, so it gets the theme that is on show.
    if (query.get("theme") === "auto" && matchMedia("(prefers-color-scheme: dark)").matches) query.set("theme", "dark");
  }
  const response = await request(`v1/render?format=${format}&width=${width()}&${query}`, text());
  const notes = response.headers.get("cardwright-note");
  if (notes) toast(`In the picture, ${notes}.`);
  const href = URL.createObjectURL(await response.blob());
  make("a", { href, download: `${fileName}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {unknown} error */
function explain(error) {
  toast(messageOf(error));
}

byId("copy-link").addEventListener("click", () => copyLink().catch(explain));
for (const button of byId("formats").querySelectorAll("button")) {
  button.addEventListener("click", () => download(button.dataset).catch(explain));
}
