// JSON-RPC with the host, over `postMessage`.

const METHOD_NOT_FOUND = -32601;

/** @type {Map<number, { resolve: (result: any) => void, reject: (error: Error) => void }>} */
const waiting = new Map();
let lastId = 0;

/** @param {object} message */
function post(message) {
  // A sandboxed view cannot know its host's origin.
  window.parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
}

/**
 * @param {string} method
 * @param {object} params
 */
export function notify(method, params = {}) {
  post({ method, params });
}

/**
 * @param {string} method
 * @param {object} params
 * @returns {Promise<any>}
 */
export function request(method, params) {
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, { resolve, reject });
    post({ id: lastId, method, params });
  });
}

/** @param {Record<string, (params: any) => void>} handlers By method. A request gets an empty result. */
export function listen(handlers) {
  window.addEventListener("message", ({ source, data }) => {
    // The frame of an `html` block can post here too.
    if (source !== window.parent || data?.jsonrpc !== "2.0") return;
    const { id, method, params, result, error } = data;
    if (method === undefined) {
      if (error) waiting.get(id)?.reject(new Error(error.message));
      else waiting.get(id)?.resolve(result ?? {});
      waiting.delete(id);
    } else if (Object.hasOwn(handlers, method)) {
      handlers[method](params ?? {});
      if (id !== undefined) post({ id, result: {} });
    } else if (id !== undefined) {
      post({ id, error: { code: METHOD_NOT_FOUND, message: "Method not found" } });
    }
  });
}
