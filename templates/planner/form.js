// The form: the common fields, and below them all keys by group.
import { ask, keepCurrent } from './api.js';
import { catalogNames, makeControl, plainHelp, textOf, valueAt } from './controls.js';
import { find, keepChildren, make, problemBox } from './dom.js';
import { edit, hasEdits } from './edits.js';
import { partsField } from './key_groups.js';
import { onPlan, onScreen, planState, problems } from './plan.js';
import { design, designKey, mayPlan, onChange, work } from './work.js';

/**
 * @typedef {import('./api.js').Choice} Choice
 * @typedef {import('./api.js').Key} Key
 * @typedef {import('./api.js').KeyPath} KeyPath
 * @typedef {import('./api.js').Value} Value
 * @typedef {{name: string, title: string, path: KeyPath, isWide?: boolean, words?: string[]}} Common
 */

const FEWEST_GPUS = 72;
const MOST_GPUS = 500000;
const form = find('form', HTMLFieldSetElement);
const slider = find('size', HTMLInputElement);
const STEPS = Number(slider.max);

let rootKey = /** @type {Key} */ ({});
let groups = /** @type {?import('./key_groups.js').Field} */ (null);
/** The scenario's keys, and the text that they were read from. */
let values = /** @type {Value} */ (null);
let valuesOf = /** @type {?string} */ (null);
/** By the name of a common field. */
const workable = /** @type {Record<string, Choice[]>} */ ({});
const commons = /** @type {Map<string, {label: HTMLElement, control: import('./controls.js').Control}>} */ (new Map());

/** @returns {Common[]} */
function commonFields() {
  const [entry = 'main', second] = Object.keys(valueAt(values, ['systems']) || {});
  const storageIn = (/** @type {string} */ network) => ['networks', network, 'endpoints', 'storage', 'per_gpu'];
  const storage = ['storage', 'converged'].map(storageIn).find((path) => onScreen && valueAt(onScreen.plan.planned, path.slice(0, -1)));
  const compute = (/** @type {string} */ key) => ['networks', 'compute', key];
  return [
    { name: 'name', title: 'Name', path: ['name'], isWide: true },
    { name: 'system', title: second ? `System of ${entry}` : 'System', path: ['systems', entry, 'model'], isWide: true },
    { name: 'gpus', title: second ? `GPUs of ${entry}` : 'GPUs', path: ['systems', entry, 'gpus'] },
    { name: 'recipe', title: 'Recipe', path: ['topology'], isWide: true },
    { name: 'switch', title: 'Compute switch', path: compute('switch'), isWide: true },
    { name: 'planes', title: 'Planes', path: compute('planes'), words: ['1', '2'] },
    { name: 'oversubscription', title: 'Oversubscription', path: compute('oversubscription'), words: ['1:1', '2:1', '3:1'] },
    { name: 'media', title: 'Compute cables', path: compute('media') },
    { name: 'halls', title: 'Halls', path: ['floor', 'halls'] },
    { name: 'spares', title: 'Spares', path: ['spares'] },
    ...(storage ? [{ name: 'storage', title: 'Storage speed per GPU', path: storage }] : []),
    { name: 'baseline', title: 'Baseline: what is built', path: ['baseline'] },
  ];
}

/**
 * @param {KeyPath} path
 * @returns {Key}
 */
function keyAt(path) {
  return path.reduce((key, step) => (key.keys || []).find((own) => own.name === step) || key.each || {}, rootKey);
}

/**
 * @param {Common} field
 * @returns {HTMLElement}
 */
function showCommon({ name, title, path, isWide, words }) {
  const key = keyAt(path);
  const known = commons.get(path.join('.')) || { label: make('label'), control: makeControl(path, words ? { words } : key) };
  const { label, control } = known;
  if (label.childNodes.length === 0) label.append(title, Object.assign(control.element, { name }));
  label.childNodes[0].textContent = title;
  commons.set(path.join('.'), known);
  Object.assign(label, { className: isWide ? 'wide' : '', title: plainHelp(key.help || '') });
  const plan = onScreen && onScreen.plan;
  const value = valueAt(values, path);
  const planned = plan && (name in plan.form ? plan.form[name].planned : textOf(valueAt(plan.planned, path)));
  const usual = planned === 'mixed' ? 'the tiers differ' : planned || plainHelp(key.default || '');
  const isFixed = valueAt(values, ['design']) !== null && !['name', 'spares', 'baseline'].includes(name);
  const isOfFloor = name === 'halls' && value === null && valueAt(values, ['floor', 'slots']) !== null;
  // One value here would replace all that is set below.
  control.element.disabled = value instanceof Object || isFixed || isOfFloor;
  control.show({
    value: textOf(value) || (name === 'gpus' && planned) || '',
    usual: value instanceof Object ? 'as set below' : isOfFloor ? 'those of your floor' : usual,
    choices: workable[name],
  });
  return label;
}

/**
 * @param {KeyPath} path
 * @returns {?HTMLElement} the control of this key, or else the nearest control or group above it that is on screen
 */
export function fieldFor(path) {
  const places = Array.from(/** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll('[data-key], [data-group]')));
  const plain = (/** @type {string} */ key) => key.toLowerCase().replace(/[- ]/g, '_')
    .replace(/^(systems\.[^.]+)\.(racks|count)$/, '$1.gpus');
  for (let size = path.length; size > 0; size -= 1) {
    const found = places.find((own) => plain(own.dataset.key || own.dataset.group || '') === plain(path.slice(0, size).join('.'))
      && !(own.parentElement || own).closest('details:not([open])'));
    if (found) return found;
  }
  return null;
}

function showProblems() {
  for (const problem of planState() === 'stale' ? problems : []) {
    const field = problem.key && fieldFor(problem.key);
    if (!field) continue;
    field.setAttribute('aria-invalid', 'true');
    if (!field.dataset.key) continue;
    const box = Object.assign(problemBox(problem), { id: `problem-${field.getAttribute('name') || field.dataset.key}` });
    field.setAttribute('aria-describedby', box.id);
    (field.closest('label') || field).after(box);
  }
}

function showForm() {
  // An answer must not take back a change that is still on its way.
  if (!groups || hasEdits() || valuesOf !== work.scenario) return;
  form.querySelectorAll('.problem').forEach((box) => box.remove());
  form.querySelectorAll('[aria-invalid]').forEach((own) => own.removeAttribute('aria-invalid'));
  slider.disabled = valueAt(values, ['design']) !== null;
  find('given-design', HTMLElement).hidden = !slider.disabled;
  const labels = commonFields().map(showCommon);
  labels.splice(3, 0, slider);
  keepChildren(find('common', HTMLElement), [...labels, find('mark-built', HTMLElement)]);
  groups.show(values, onScreen && onScreen.plan.planned);
  showProblems();
  const gpus = onScreen && Number(onScreen.plan.form.gpus.planned);
  if (!gpus || planState() === 'planning' || slider.matches(':active')) return;
  slider.setAttribute('aria-valuetext', `${gpus} GPUs`);
  // At the small end, several steps round up to one system, and the arrow keys must get past those.
  if (slider !== document.activeElement || textOf(valueAt(values, commonFields()[2].path)) !== gpusOfSlider()) {
    slider.valueAsNumber = (STEPS * Math.log(gpus / FEWEST_GPUS)) / Math.log(MOST_GPUS / FEWEST_GPUS);
  }
}

/** @returns {string} to three digits */
function gpusOfSlider() {
  return String(Number((FEWEST_GPUS * (MOST_GPUS / FEWEST_GPUS) ** (slider.valueAsNumber / STEPS)).toPrecision(3)));
}

const readValues = keepCurrent(
  async () => {
    const { scenario } = work;
    return { scenario, .../** @type {{values: Value} | import('./api.js').Refusal} */ (await ask('form', { scenario }, { lane: 'edit' })) };
  },
  (answer) => {
    form.disabled = 'errors' in answer;
    find('form-off', HTMLElement).hidden = !form.disabled;
    if ('values' in answer) [values, valuesOf] = [answer.values, answer.scenario];
    showForm();
  });

/** The design that `workable` is, or is about to be, for. */
let choicesOf = '';
const findChoices = keepCurrent(
  /** @returns {Promise<{names: Record<string, Choice[]>, fields: Record<string, Choice[]>} | import('./api.js').Refusal>} */
  (signal) => ask('choices', design(), { lane: 'choices', signal }),
  (answer, isNewest) => {
    if (!isNewest) return;
    if ('fields' in answer) {
      // While another setting is wrong, no choice works.
      Object.assign(workable, Object.fromEntries(Object.entries(answer.fields).filter(([, choices]) => choices.length > 0)));
      Object.assign(catalogNames, answer.names);
    }
    form.dataset.choices = 'ready';
    showForm();
  });

/** @param {import('./api.js').Start} start */
export function startForm(start) {
  Object.assign(catalogNames, start.names);
  rootKey = start.keys;
  const grouped = (start.keys.keys || []).filter((key) => !['name', 'topology', 'baseline'].includes(key.name || ''));
  groups = partsField([], { keys: [...grouped.filter((key) => !key.names), ...grouped.filter((key) => key.names)] });
  find('groups', HTMLElement).append(groups.element);
  form.addEventListener('toggle', () => setTimeout(showForm), true);
  slider.addEventListener('input', () => {
    /** @type {HTMLInputElement} */ (form.querySelector('[name=gpus]')).value = gpusOfSlider();
    edit({ changes: [{ key: commonFields()[2].path, value: gpusOfSlider() }], isTyping: true });
  });
  onChange((before) => {
    if (before.scenario !== work.scenario || valuesOf === null) readValues();
    if (designKey(before) !== designKey(work)) form.dataset.choices = 'old';
  });
  onPlan(() => {
    // Trying every choice takes many small plans, which wait for the one that the user is waiting for.
    if (planState() !== 'planning' && mayPlan() && choicesOf !== designKey(work)) {
      choicesOf = designKey(work);
      findChoices();
    }
    showForm();
  });
}
