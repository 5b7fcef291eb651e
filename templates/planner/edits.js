// Changes of the form, on their way into the scenario's text. None is lost: it is made, it waits, or the user is told.
import { RETRY_MS, ask, isUnanswered } from './api.js';
import { find, notify } from './dom.js';
import { setEditing } from './plan.js';
import { change, onChange, work } from './work.js';

/**
 * @typedef {object} Edit
 * @property {{key: import('./api.js').KeyPath, value: import('./api.js').Value}[]} [changes] a null takes the key out
 * @property {Record<string, string>} [fields] as for --set
 * @property {boolean} [isTyping] then the next of the same key takes its place, if it still waits
 * @property {import('./work.js').WorkFile} [file] that the scenario then names
 * @property {string} [base] a scenario to change in place of the present one
 */

let waiting = /** @type {Edit[]} */ ([]);
let isSending = false;

/**
 * @param {string} text
 * @returns {number}
 */
function commentsIn(text) {
  return text.split('\n').filter((line) => /(^|\s)#/.test(line)).length;
}

/**
 * @param {Edit} own
 * @param {string} scenario with it
 */
function take(own, scenario) {
  const removes = (own.changes || []).some(({ value }) => value === null);
  if (!removes && commentsIn(scenario) < commentsIn(work.scenario)) {
    notify('To make this change, part of the YAML was written anew, without its comments. Undo restores them.');
  }
    const { file } = own;
  const files = file ? [...work.files.filter((other) => other.use !== file.use || other.name !== file.name), file] : work.files;
  const isNewOrder = (own.changes || []).some(({ key }) => key[0] === 'baseline');
  const decisions = work.decisions.filter((decision) => !isNewOrder || decision.flag !== 'award');
  if (decisions.length < work.decisions.length) notify('With another baseline the order is another, so your awards are open again.');
  change({ scenario, files, decisions }, own.isTyping ? 'typing' : 'step');
}

/** @returns {Promise<void>} */
async function sendAll() {
  isSending = true;
  while (waiting.length > 0) {
    const [own, scenario] = [waiting[0], work.scenario];
    const answer = /** @type {{scenario: string} | import('./api.js').Refusal} */ (
      await ask('edit', { scenario: own.base || scenario, changes: own.changes || [], fields: own.fields }, { lane: 'edit' }));
    find('away', HTMLElement).hidden = !isUnanswered(answer);
    if (isUnanswered(answer)) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    // What was typed into the YAML meanwhile gets the change too.
    if (isUnanswered(answer) || waiting[0] !== own || work.scenario !== scenario) continue;
    waiting.shift();
    if ('errors' in answer) notify(`That change was not made: ${answer.errors[0].message}.`);
    else take(own, answer.scenario);
  }
  find('away', HTMLElement).hidden = true;
  isSending = false;
  setEditing(false);
}

/** @param {Edit} own */
export function edit(own) {
  if (own.isTyping && waiting.length > 1 && waiting[waiting.length - 1].isTyping) waiting.pop();
  waiting.push(own);
  setEditing(true);
  if (!isSending) sendAll();
}

/** @returns {boolean} */
export function hasEdits() {
  return waiting.length > 0;
}

/** For when another scenario takes the place of the one that they were meant for. */
export function dropEdits() {
  waiting = [];
}

onChange((before, kind) => {
  if ((kind === 'undo' || kind === 'history') && before.scenario !== work.scenario) dropEdits();
});
