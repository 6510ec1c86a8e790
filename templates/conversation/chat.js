// The chat page as a host: a card's button fills the composer's draft, and nothing is ever sent.

{
  let offered = "";

  /** @param {Event} event */
  const draftNear = ({ target }) => (target instanceof Element ? target.closest(".chat")?.querySelector(".chat-composer textarea") : null);

  document.addEventListener("cardwright:prompt", (event) => {
    const draft = draftNear(event);
    if (!(draft instanceof HTMLTextAreaElement)) return;
    event.preventDefault();
    // Another button takes the place of the last one's prompt, but never of what the reader typed.
    const typed = (offered && draft.value.endsWith(offered) ? draft.value.slice(0, -offered.length) : draft.value).trimEnd();
    const before = typed && `${typed}\n`;
    draft.value = before + /** @type {CustomEvent} */ (event).detail.prompt;
    offered = draft.value.slice(before.length);
    draft.focus();
  });

  document.addEventListener("cardwright:setting", (event) => {
    const { setting, value } = /** @type {CustomEvent} */ (event).detail;
    const theme = value.toLowerCase().replace("system", "auto");
    if (!draftNear(event) || setting !== "theme" || !["light", "dark", "auto"].includes(theme)) return;
    event.preventDefault();
    for (const themed of document.querySelectorAll("html, .chat .cw")) themed.setAttribute("data-theme", theme);
  });

  document.addEventListener("click", async (event) => {
    const button = event.target instanceof Element && event.target.closest(".chat-composer button");
    const draft = draftNear(event);
    if (!button || !(draft instanceof HTMLTextAreaElement)) return;
    try {
      await navigator.clipboard.writeText(draft.value);
      button.toggleAttribute("data-done", true);
      setTimeout(() => button.removeAttribute("data-done"), 1500);
    } catch {
      draft.select();
    }
  });
}
