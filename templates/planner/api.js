// Asks the planner: the server, or in fabricbom.html a worker. docs/browser.md describes the routes.
import { askServer } from './http.js';
import { askWorker, hasOwnPlanner } from './workers.js';

/**
 * @typedef {(string | number)[]} KeyPath
 * @typedef {{code: string, message: string, help: string[], place?: ?string, line?: ?number, key?: ?KeyPath}} Problem
 * @typedef {{name: string, base64: string}} SentFile
 * @typedef {{scenario: string, prices: SentFile[], attachments: SentFile[], catalogs: SentFile[], accept: string[]}} Design
 * @typedef {{id: string, title: string, html: string}} View
 * @typedef {Record<string, {planned: string}>} FormValues
 * @typedef {null | string | number | boolean | object} Value
 * @typedef {{name: string, totals: {gpus: number}, warnings: {level: string}[], form: FormValues, planned: Value,
 *            has_baseline: boolean, views: View[]}} Plan
 * @typedef {{errors: Problem[]}} Refusal
 * @typedef {{value: string, label: string, group?: string}} Choice
 * @typedef {{name?: string, help?: string, default?: string, words?: string[], text?: boolean, examples?: string[],
 *            names?: string, keys?: Key[], each?: Key, items?: Key}} Key
 * @typedef {{version: string, scenario: string, prices: SentFile[], examples: {file: string, name: string, scenario: string}[],
 *            names: Record<string, Choice[]>, keys: Key, files: string[], sample_parts: string}} Start
 *
 * Questions of one lane wait for each other, and never for those of another.
 * @typedef {{lane?: 'plan' | 'edit' | 'choices' | 'side', signal?: AbortSignal}} Way
 */

/** In base64, all files of one request must fit the server's limit of 16 MB. */
export const MOST_FILE_BYTES = hasOwnPlanner ? 100e6 : 10e6;

/**
 * @param {unknown} error
 * @returns {Refusal}
 */
function unanswered(error) {
  const help = ['check that `fabricbom serve` still runs, and that the files together are under 10 MB; the page keeps trying'];
  return { errors: [{ code: 'no-answer', message: `the server does not answer (${error})`, help }] };
}

/**
 * @param {string} route
 * @param {object} [body]
 * @param {Way} [way]
 * @returns {Promise<Response | Refusal>}
 */
export async function send(route, body, way = {}) {
  try {
    const response = await (hasOwnPlanner ? askWorker : askServer)(route, body ? JSON.stringify(body) : '', way.lane || 'plan', way.signal);
    return response.ok ? response : await response.json();
  } catch (error) {
    return unanswered(error);
  }
}

/**
 * @template T
 * @param {string} route
 * @param {object} [body]
 * @param {Way} [way]
 * @returns {Promise<T | Refusal>}
 */
export async function ask(route, body, way) {
  const answer = await send(route, body, way);
  return answer instanceof Response ? answer.json().catch(unanswered) : answer;
}

/**
 * @param {unknown} answer
 * @returns {boolean} whether the same question may be answered later
 */
export function isUnanswered(answer) {
  const { errors } = /** @type {Partial<Refusal>} */ (answer || {});
  return Boolean(errors && ['no-answer', 'busy'].includes(errors[0].code));
}

export const RETRY_MS = 2000;

/**
 * Keeps one thing on screen up to date. While a question is out, the next waits a moment, and only the newest is asked.
 * A slow one that it overtakes is dropped.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} question asks about the state as it is now
 * @param {(answer: T, isNewest: boolean) => void} show
 * @returns {() => void} to be called when the state has changed
 */
export function keepCurrent(question, show) {
  const PATIENCE_MS = 400;
  let isCurrent = true;
  let out = /** @type {?AbortController} */ (null);
  let isPatient = false;
  let timer = 0;

  /** @returns {Promise<void>} */
  async function askNow() {
    isPatient = false;
    if (isCurrent) return;
    if (out) out.abort();
    const own = new AbortController();
    [out, isCurrent, isPatient] = [own, true, true];
    clearTimeout(timer);
    timer = window.setTimeout(askNow, PATIENCE_MS);
    const answer = await question(own.signal);
    if (own !== out) return;
    out = null;
    clearTimeout(timer);
    if (isCurrent && isUnanswered(answer)) timer = window.setTimeout(refresh, RETRY_MS);
    show(answer, isCurrent);
    askNow();
  }

  function refresh() {
    isCurrent = false;
    if (!isPatient) askNow();
  }
  return refresh;
}
