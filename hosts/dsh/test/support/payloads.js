// What the scripted model says in the browser tests.

export const note = (title, more) => ({ title, blocks: [{ type: "text", text: `The gist of ${title}.` }], ...more });

export const board = (value) => ({
  title: "Release check",
  place: "dock",
  blocks: [
    { type: "progress", items: [{ label: "Test suites", value }] },
    { type: "live", field: "tools", limit: 2 },
    { type: "live", field: "last-message" },
  ],
});

export const REPORT = {
  title: "Release 2.4",
  subtitle: "Staging, last 24 hours",
  icon: "chart",
  blocks: [
    { type: "callout", tone: "success", text: "All **412** tests pass." },
    { type: "stats", items: [{ label: "Requests", value: "1.2M", delta: "+8%" }, { label: "p95", value: "212 ms" }, { label: "Errors", value: "0.04%" }] },
    { type: "table", columns: ["Service", "p95, ms", "Errors"], rows: [["checkout", 240, 12], ["search", 188, 3]] },
  ],
};

export const FOLLOW_UP = { title: "Follow up", place: "tail", blocks: [{ type: "actions", items: [{ label: "Deploy", prompt: "Deploy it.", tone: "primary" }, { label: "Wait", prompt: "Wait a day." }] }] };

const choice = (setting, labels) => ({ kind: "setting", setting, options: Object.entries(labels).map(([value, label]) => ({ value, label })) });
const sender = (label, prompt) => ({ kind: "button", label, action: { kind: "prompt", prompt, send: true } });

export const BUTTONS = {
  title: "Buttons",
  blocks: [
    { type: "actions", items: [{ label: "Explain", prompt: "Explain the failure." }] },
    { type: "controls", items: [choice("theme", { dark: "Night", auto: "Follow" }), choice("locale", { en: "English", "zh-CN": "中文" })] },
    { type: "controls", items: [sender("Ship", "Ship it."), sender("Command", "/compact")] },
  ],
};

export const MARKUP = '<img src=x onerror="top.hacked=1"><script>top.hacked=1</script>';

export const LONG_ANSWER = "The cache was rebuilt on every request, which explains the slow checkout. ".repeat(3).trim();

export const NEXT_STEPS = {
  recap: "The cache is rebuilt on every request.",
  question: "What should happen next?",
  options: [
    { label: "Fix the cache", prompt: "Keep the cache between requests." },
    { label: "Add a benchmark", prompt: "Add a benchmark for checkout." },
  ],
};
