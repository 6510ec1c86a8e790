// Questions to the host half.

const CHANNEL = "/cardwright";

/** @typedef {(endpoint: string, payload: object) => Promise<any>} Transport */

/** @type {Transport} */
let send;

/**
 * Finds the path on which the host half listens. Later hosts have no channels for plugins.
 * @param {any} connection
 */
export async function connect(connection) {
  /** @type {Transport} */
  const overChannel = async (endpoint, payload) => connection.rpc.call(CHANNEL, endpoint, payload);
  const probe = await overChannel("status", {}).catch(() => undefined);
  send = probe?.ok ? overChannel : overFetch;
}

/** @type {Transport} */
async function overFetch(endpoint, payload) {
  const body = JSON.stringify({ endpoint, payload });
  const response = await fetch(`/api${CHANNEL}`, { method: "POST", headers: { "content-type": "application/json" }, body });
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  return response.json();
}

/**
 * @param {"status" | "draw" | "check" | "next-steps"} endpoint
 * @param {object} [payload]
 */
export async function ask(endpoint, payload = {}) {
  const { ok, value, error } = await send(endpoint, payload);
  if (!ok || value.error) throw new Error(ok ? value.error : error?.message);
  return value.answer;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
