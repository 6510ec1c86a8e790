// A host page for an MCP App, on the official bridge. It is bundled, and runs in the browser.

import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

/** Loads the view, and resolves after its handshake. `window.seen` collects what the view asks for. */
window.startHost = async ({ url, hostContext, refuses }) => {
  const frame = document.querySelector("iframe");
  const seen = (window.seen = { messages: [], links: [], context: [] });
  const capabilities = { serverTools: {}, openLinks: {}, updateModelContext: { text: {} } };
  const bridge = (window.bridge = new AppBridge(null, { name: "test", version: "1" }, capabilities, { hostContext }));
  const into = (list) => async (params) => (list.push(params), refuses ? { isError: true } : {});
  bridge.onmessage = into(seen.messages);
  bridge.onopenlink = into(seen.links);
  bridge.onupdatemodelcontext = into(seen.context);
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  bridge.oncalltool = (params) => window.callTool(params);
  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  document.documentElement.style.colorScheme = hostContext.theme ?? "light dark";
  frame.src = url;
  await initialized;
};
