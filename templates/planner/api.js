// Asks the server. docs/browser.md describes its routes.

/**
 * @typedef {{code: string, message: string, help: string[], place?: ?string, line?: ?number, field?: ?string}} Problem
 * @typedef {{name: string, base64: string}} PriceList
 * @typedef {{scenario: string, prices: PriceList[]}} Design
 * @typedef {{id: string, title: string, html: string}} View
 * @typedef {Record<string, {key: string, value: string, planned: string}>} FormValues
 * @typedef {{name: string, warnings: {level: string}[], form: FormValues, views: View[]}} Plan
 * @typedef {{html: string, racks: {rack: string, gpus_cut_off: number}[]}} Outage
 * @typedef {{errors: Problem[], form?: ?FormValues}} Refusal
 * @typedef {Design & {examples: {file: string, name: string, scenario: string}[],
 *                     choices: Record<string, string[]>, files: string[]}} Start
 */

const BUSY = 503;

/**
 * Waits for its turn if the server is busy.
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<Response | Refusal>}
 */
export async function send(route, body) {
  const options = body && { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
  try {
    for (let tries = 1; ; tries += 1) {
      const response = await fetch(`api/${route}`, options);
      if (response.ok) return response;
      if (response.status !== BUSY || tries === 20) return await response.json();
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
  } catch (error) {
    return unreachable(error);
  }
}

/**
 * @param {unknown} error
 * @returns {Refusal}
 */
function unreachable(error) {
  const help = ['check that `fabricbom serve` still runs, and that the files are under 10 MB; then reload this page'];
  return { errors: [{ code: 'no-answer', message: `the server does not answer (${error})`, help }] };
}

/**
 * @template T
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<T | Refusal>}
 */
export async function ask(route, body) {
  const answer = await send(route, body);
  return answer instanceof Response ? answer.json().catch(unreachable) : answer;
}

/**
 * Keeps one thing on screen up to date. While a question is out, the next waits, and only the newest is asked; but it
 * does not wait long for a slow one. An answer is dropped once a later one has been shown.
 * @template T
 * @param {() => Promise<T>} question asks about the state as it is now
 * @param {(answer: T, isNewest: boolean) => void} show
 * @returns {() => void} to be called when the state has changed
 */
export function keepCurrent(question, show) {
  const PATIENCE_MS = 700;
  const MOST_OUT = 2;
  let changes = 0;
  let asked = 0;
  let shown = 0;
  let out = 0;
  let timer = 0;

  /** @returns {Promise<void>} */
  async function askNow() {
    if (asked === changes || out === MOST_OUT) return;
    const own = changes;
    asked = own;
    out += 1;
    clearTimeout(timer);
    timer = window.setTimeout(() => { timer = 0; askNow(); }, PATIENCE_MS);
    const answer = await question();
    out -= 1;
    if (own > shown) {
      shown = own;
      show(answer, own === changes);
    }
    if (own === asked) {
      clearTimeout(timer);
      timer = 0;
    }
    if (timer === 0) askNow();
  }

  return () => {
    changes += 1;
    if (timer === 0) askNow();
  };
}
