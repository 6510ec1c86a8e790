// Buttons that hand a prompt to the host, or copy it where there is none.

import { copy } from "./clipboard.js";
import { all, onClick } from "./dom.js";
import { Form } from "./form.js";
import { offerToHost } from "./host.js";

/** @param {HTMLElement} card */
export function attachPrompts(card) {
  for (const group of all(card, "[data-cw-prompts]")) {
    const form = new Form(group);
    onClick(group, "[data-cw-prompt]", (button) => {
      if (!form.validate(button)) return;
      const prompt = form.prompt(button);
      if (!offerToHost(card, "prompt", { prompt, send: "cwSend" in button.dataset })) copy(card, button, prompt);
    });
  }
}
