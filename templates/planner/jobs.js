// A view for each job of job_list.js: its files and options, and below them its answer.
import { ask, keepCurrent } from './api.js';
import { decisionsOf } from './decisions.js';
import { askUser, button, dataAt, make, showAnswer, showChips } from './dom.js';
import { downloadButton, saveFile } from './downloads.js';
import { edit } from './edits.js';
import { JOBS } from './job_list.js';
import { onPlan, planState } from './plan.js';
import { setTask } from './status.js';
import { addView } from './tabs.js';
import { SHEET_TYPES, addFiles, pickFiles, removeFile } from './uploads.js';
import { change, decided, design, designKey, filesFor, onChange, toSend, work } from './work.js';

/** @typedef {import('./job_list.js').Job} Job */

/**
 * @param {Job} job
 * @param {string} name
 * @returns {string[]}
 */
function optionOf(job, name) {
  return work.options[`${job.id}.${name}`] || [];
}

/**
 * @param {Job} job
 * @param {string} name
 * @param {string[]} values
 */
function setOption(job, name, values) {
  change({ options: { ...work.options, [`${job.id}.${name}`]: values } });
}

/**
 * @param {Job} job
 * @returns {boolean}
 */
function usesScenario(job) {
  return job.id === 'offer' ? filesFor('offer.bom').length === 0 : optionOf(job, 'alone').length === 0;
}

/**
 * @param {Job} job
 * @returns {object}
 */
function requestOf(job) {
  const options = {
    ...Object.fromEntries(job.options.map(({ name, isList }) => [name, isList ? optionOf(job, name) : optionOf(job, name).join('')])),
    accept: decided(job.id, 'accept'),
    award: decided(job.id, 'award'),
  };
  const files = (/** @type {string} */ name) => toSend(filesFor(`${job.id}.${name}`));
  const lists = job.inputs.filter((input) => input.name !== 'awards').flatMap((input) => files(input.name));
  return { ...(usesScenario(job) ? design() : { catalogs: design().catalogs }), job: job.id, lists, awards: files('awards'), options };
}

/**
 * @param {Job} job
 * @returns {string} why it has no answer; empty if it can be asked
 */
function obstacleOf(job) {
  const lost = work.files.find((file) => file.use.startsWith(`${job.id}.`) && file.base64 === null);
  const missing = job.inputs.find((input) => !input.isOptional && filesFor(`${job.id}.${input.name}`).length === 0);
  if (lost) return `The browser has not kept ${lost.name}. Give it again.`;
  if (missing) return `${missing.label}: choose a CSV or XLSX file above, or drop one here.`;
  return usesScenario(job) && planState() === 'stale' ? 'The site in the form has no plan yet.' : '';
}

/**
 * @param {Job} job
 * @param {import('./job_list.js').Input} input
 * @returns {{element: HTMLElement, show: () => void}}
 */
function inputRow(job, input) {
  const use = `${job.id}.${input.name}`;
  const chips = Object.assign(make('span'), { className: 'chips' });
  const takesMany = Boolean(input.takesMany);
  const add = button(`${input.label}…`, async () => addFiles(await pickFiles(SHEET_TYPES, takesMany), use, takesMany));
  add.dataset.use = use;
  const hint = make('small', [input.isOptional ? 'optional' : '', input.hint].filter(Boolean).join(': '));
  return {
    element: Object.assign(make('div', add, chips, hint), { className: 'row' }),
    show: () => showChips(chips, filesFor(use).map((file) => file.name), (name, index) => removeFile(filesFor(use)[index])),
  };
}

/**
 * @param {Job} job
 * @param {import('./job_list.js').Option} option
 * @returns {{element: HTMLElement, show: () => void}}
 */
function optionField(job, { name, label, type, hint, choices }) {
  const control = choices ? make('select', ...choices.map(([value, text]) => new Option(text, value)))
    : Object.assign(make('input'), { type: type || 'text', placeholder: hint || '' });
  control.name = `${job.id}.${name}`;
  let shown = '';
  control.addEventListener('input', () => { control.dataset.typing = ''; });
  control.addEventListener('change', () => {
    delete control.dataset.typing;
    shown = control.value.trim();
    setOption(job, name, shown ? [shown] : []);
  });
  const show = () => {
    if (shown !== optionOf(job, name).join('')) control.value = shown = optionOf(job, name).join('');
  };
  // The planner's messages name an option by its flag.
  return { element: make('label', label, name === 'alone' ? '' : make('code', ` --${name}`), control), show };
}

/** @param {Event} event a click that may be on an answer to a question of `demand` */
function takeAnswer(event) {
  const sets = /** @type {?string[]} */ (JSON.parse(dataAt(event, 'set') || 'null'));
  if (sets) edit({ fields: Object.fromEntries(sets.map((set) => set.split(/=(.*)/).slice(0, 2))) });
}

/**
 * @param {Job} job
 * @param {string} sampleParts
 */
function startJob(job, sampleParts) {
  const rows = job.inputs.map((input) => inputRow(job, input));
  if (job.id === 'offer') rows[1].element.append(button('A sample sheet', () => saveFile(new File([sampleParts], 'parts.csv'))));
  const fields = job.options.map((option) => optionField(job, option));
  const downloads = job.downloads.map(([file, label]) => {
    const own = downloadButton(label, 'job', () => ({ ...requestOf(job), file }));
    own.dataset.download = file;
    return own;
  });
  const result = Object.assign(make('div'), { className: 'answer' });
  result.addEventListener('click', takeAnswer);
  const element = make('div', make('p', job.about), ...rows.map((row) => row.element),
    Object.assign(make('div', ...fields.map((field) => field.element)), { className: 'options' }), decisionsOf(job.id, result),
    Object.assign(make('div', 'Download:', ...downloads), { className: 'row', hidden: downloads.length === 0 }), result);
  addView({ ...job, element: Object.assign(element, { className: 'job' }) });

  /** What `result` is, or is about to be, of. */
  let askedOf = '';
  const redo = keepCurrent(
    /** @returns {Promise<?({html: string} | import('./api.js').Refusal)>} */
    async (signal) => (askedOf && !obstacleOf(job) ? ask('job', requestOf(job), { lane: 'side', signal }) : null),
    (answer, isNewest) => {
      if (!isNewest) return;
      setTask(job.id, '');
      if (!askedOf) return;
      showAnswer(result, answer);
      if (!answer) result.append(Object.assign(make('p', obstacleOf(job)), { className: 'obstacle' }));
      downloads.forEach((own) => { own.disabled = !answer || 'errors' in answer; });
      });
  const refresh = () => {
    [...rows, ...fields].forEach((part) => part.show());
    const isOwn = (/** @type {string} */ key) => key.startsWith(`${job.id}.`) || key === 'catalog';
    const isWaiting = usesScenario(job) && planState() === 'planning';
    const wanted = JSON.stringify([usesScenario(job) && [designKey(work), planState()],
      Object.entries(work.options).filter(([key]) => isOwn(key)),
      work.files.filter((file) => isOwn(file.use)).map((file) => file.id), work.decisions.filter((own) => own.job === job.id)]);
    if (wanted === askedOf) return;
    askedOf = work.view === job.id && !isWaiting ? wanted : '';
    result.setAttribute('aria-busy', 'true');
    downloads.forEach((own) => { own.disabled = true; });
    if (askedOf) setTask(job.id, 'Working…');
    redo();
  };
  onChange(refresh);
  onPlan(refresh);
}

/**
 * @param {string} name of a spreadsheet that was dropped on the page
 * @returns {Promise<?{use: string, takesMany: boolean}>} what it is for; null if the user cancels
 */
export async function inputOnScreen(name) {
  const job = JOBS.find((own) => own.id === work.view);
  const inputs = job ? job.inputs.filter((input) => input.name !== 'awards') : [];
  if (!job || inputs.length === 0) return { use: 'prices', takesMany: true };
  const label = inputs.length === 1 ? inputs[0].label : await askUser(`What is ${name}?`, inputs.map((input) => input.label));
  const input = inputs.find((own) => own.label === label);
  return input ? { use: `${job.id}.${input.name}`, takesMany: Boolean(input.takesMany) } : null;
}

/** @param {import('./api.js').Start} start */
export function startJobs(start) {
  JOBS.forEach((job) => startJob(job, start.sample_parts));
}
