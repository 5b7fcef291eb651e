// All that the user has given or chosen, as one value that is replaced at each change. Undo goes back through those.

/**
 * @typedef {object} WorkFile
 * @property {string} id tells two files of one name apart
 * @property {string} name
 * @property {string} use `prices`, `catalog`, `named` if the scenario names it, or a job's input such as `quote.lists`
 * @property {?string} base64 null if only its name is known, as from an address
 *
 * A row that is accepted, or a line that is awarded.
 * @typedef {object} Decision
 * @property {string} job or `prices`, for the lists that the plan is made with
 * @property {string} flag `accept` or `award`
 * @property {string} value as that flag takes it
 * @property {string} file the name of the list that it is about; empty for an award to nobody
 *
 * @typedef {object} Work
 * @property {string} scenario
 * @property {string} pinned the scenario to compare with; empty for none
 * @property {string[]} targets that are failed
 * @property {boolean} failsPinned whether those are of the pinned design
 * @property {WorkFile[]} files
 * @property {Record<string, string[]>} options of the jobs, as `quote.cap`
 * @property {Decision[]} decisions
 * @property {string} doubt why the scenario is not planned until the user says so; empty if it is
 * @property {string} view
 *
 * A step is undone at once, and so is a run of typing. A change of view can only be gone back from. The other two come
 * from the history and from Undo.
 * @typedef {'step' | 'typing' | 'view' | 'history' | 'undo'} Change
 */

/** Changes that follow each other this closely, as while typing, are one step. */
const PAUSE_MS = 1000;
const MOST_STEPS = 200;

/** @type {Work} */
export const BLANK = {
  scenario: '', pinned: '', targets: [], failsPinned: false, files: [], options: {}, decisions: [], doubt: '', view: 'summary',
};

export let work = BLANK;
const undone = /** @type {Work[]} */ ([]);
const done = /** @type {Work[]} */ ([]);
const listeners = /** @type {((before: Work, kind: Change, isNewStep: boolean) => void)[]} */ ([]);
let lastTyped = -Infinity;

/** @param {(before: Work, kind: Change, isNewStep: boolean) => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/**
 * @param {Work} own
 * @returns {string} the same for two that differ only in their view
 */
export function contentKey(own) {
  const { scenario, pinned, targets, failsPinned, files, options, decisions, doubt } = own;
  return JSON.stringify([scenario, pinned, targets, failsPinned, files.map((file) => file.id), options, decisions, doubt]);
}

/**
 * @param {Partial<Work>} parts
 * @param {Change} [kind]
 */
export function change(parts, kind = 'step') {
  const before = work;
  work = { ...work, ...parts };
  const isNewStep = kind !== 'typing' || performance.now() - lastTyped > PAUSE_MS;
  lastTyped = kind === 'typing' ? performance.now() : -Infinity;
  if (isNewStep && kind !== 'undo' && before !== BLANK && contentKey(before) !== contentKey(work)) {
    if (done.push(before) > MOST_STEPS) done.shift();
    undone.length = 0;
  }
  listeners.forEach((listener) => listener(before, kind, isNewStep));
}

/**
 * @param {Work[]} from
 * @param {Work[]} to
 */
function travel(from, to) {
  const other = from.pop();
  if (!other) return;
  to.push(work);
  change({ ...other, view: work.view }, 'undo');
}

export const undo = () => travel(done, undone);
export const redo = () => travel(undone, done);
export const canUndo = () => done.length > 0;
export const canRedo = () => undone.length > 0;

/**
 * @param {string} use
 * @returns {WorkFile[]}
 */
export function filesFor(use) {
  return work.files.filter((file) => file.use === use);
}

/**
 * @param {string} job
 * @param {string} flag
 * @returns {string[]}
 */
export function decided(job, flag) {
  return work.decisions.filter((own) => own.job === job && own.flag === flag).map((own) => own.value);
}

/**
 * @param {WorkFile[]} files
 * @returns {import('./api.js').SentFile[]}
 */
export function toSend(files) {
  return files.flatMap(({ name, base64 }) => (base64 === null ? [] : [{ name, base64 }]));
}

/**
 * @param {string} [scenario]
 * @param {string} [other] a second scenario of the same request
 * @returns {import('./api.js').Design}
 */
export function design(scenario = work.scenario, other = '') {
  const named = filesFor('named').filter((file) => scenario.includes(file.name) || other.includes(file.name));
  const [prices, attachments, catalogs] = [filesFor('prices'), named, filesFor('catalog')].map(toSend);
  return { scenario, prices, attachments, catalogs, accept: decided('prices', 'accept') };
}

/**
 * @param {Work} own
 * @returns {string} the same for two that have the same plan
 */
export function designKey(own) {
  const files = own.files.filter((file) => !file.use.includes('.')).map((file) => file.id);
  return JSON.stringify([own.scenario, own.doubt, files, own.decisions.filter((decision) => decision.job === 'prices')]);
}

/** @returns {WorkFile[]} those without which a plan would have our estimates in place of the user's prices */
export function lackingFiles() {
  return work.files.filter((file) => file.base64 === null && ['prices', 'catalog'].includes(file.use));
}

/** @returns {boolean} */
export function mayPlan() {
  return !work.doubt && lackingFiles().length === 0;
}

/**
 * @param {string} name
 * @param {string} use
 * @param {?string} base64
 * @returns {WorkFile}
 */
export function workFile(name, use, base64) {
  return { id: crypto.getRandomValues(new Uint32Array(4)).join('-'), name, use, base64 };
}
