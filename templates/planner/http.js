// Requests to `fabricbom serve`.

const BUSY = 503;
/** The server finishes even a plan that is no longer wanted, so a lane gives it no more than these at once. */
const MOST_OUT = 2;

const lanes = /** @type {Record<string, Set<Promise<unknown>>>} */ ({});

/**
 * Waits for its turn if the server is busy.
 * @param {string} route
 * @param {string} body empty for a GET
 * @param {string} lane
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function askServer(route, body, lane, signal) {
  const out = (lanes[lane] = lanes[lane] || new Set());
  for (let tries = 1; ; tries += 1) {
    while (out.size >= MOST_OUT) await Promise.race(out);
    if (signal && signal.aborted) throw signal.reason;
    const asked = fetch(`api/${route}`, body ? { method: 'POST', headers: { 'Content-Type': 'application/json' }, body } : {});
    /** @type {Promise<unknown>} */
    const over = asked.catch(() => null).then(() => out.delete(over));
    out.add(over);
    const response = await asked;
    if (response.status !== BUSY || tries === 20) return response;
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
}
