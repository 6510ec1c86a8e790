// The chat. It shows fragments, so it loads no engine.

import { useChat } from "@ai-sdk/react";
import { Card } from "cardwright/react";
import { useState } from "react";
import { createRoot } from "react-dom/client";

/** @typedef {import("ai").UIMessage<unknown, { card: import("cardwright/ai").CardUpdate }>} Message */

function Chat() {
  const { messages, sendMessage, status, error } = /** @type {typeof useChat<Message>} */ (useChat)();
  const [draft, setDraft] = useState("How did revenue go?");
  const isBusy = status === "submitted" || status === "streaming";

  /** A card's buttons and forms both end in this event. @param {import("cardwright/element").CardPromptEvent} event */
  function takePrompt(event) {
    event.preventDefault();
    const { prompt, send } = event.detail;
    if (send && !isBusy) sendMessage({ text: prompt });
    else if (send && event.takeBack) event.takeBack("Send this when the agent has finished.");
    else setDraft(prompt);
  }

  /** @param {import("react").SyntheticEvent} event */
  function sendDraft(event) {
    event.preventDefault();
    sendMessage({ text: draft });
    setDraft("");
  }

  return (
    <>
      {messages.flatMap(({ id, role, parts }) =>
        parts.map((part, index) => {
          if (part.type === "text") return <p key={`${id}-${index}`} className={role}>{part.text}</p>;
          return part.type === "data-card" && part.data.html && <Card key={`${id}-${part.id}`} html={part.data.html} onPrompt={takePrompt} />;
        }),
      )}
      {error && <p role="alert">{error.message}</p>}
      <form onSubmit={sendDraft}>
        <input aria-label="Message" value={draft} onChange={(event) => setDraft(event.target.value)} required />
        <button disabled={isBusy}>Send</button>
      </form>
    </>
  );
}

createRoot(/** @type {HTMLElement} */ (document.querySelector("main"))).render(<Chat />);
