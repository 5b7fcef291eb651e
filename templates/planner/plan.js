// The plan of the scenario as it stands, or the last one that worked.
import { notePlanning } from './address.js';
import { ask, keepCurrent } from './api.js';
import { button, find } from './dom.js';
import { setTask } from './status.js';
import { change, design, designKey, lackingFiles, mayPlan, onChange, work } from './work.js';

/** @typedef {import('./api.js').Plan} Plan */

/** Failures and searches are asked of this one too. */
export let onScreen = /** @type {?{design: import('./api.js').Design, plan: Plan}} */ (null);
/** Of the scenario as it stands. */
export let problems = /** @type {import('./api.js').Problem[]} */ ([]);
let isPlanning = false;
let isEditing = false;
const waiting = /** @type {(() => unknown)[]} */ ([]);
const listeners = /** @type {((isNewPlan: boolean) => void)[]} */ ([]);

/** @param {(isNewPlan: boolean) => void} listener called when the plan on screen or its state has changed */
export function onPlan(listener) {
  listeners.push(listener);
}

/** @returns {'planning' | 'ready' | 'stale'} */
export function planState() {
  if (!mayPlan()) return 'stale';
  if (isPlanning || isEditing) return 'planning';
  return problems.length > 0 ? 'stale' : 'ready';
}

/**
 * A click that ends the typing in a field is meant for the plan with that value.
 * @param {() => boolean} [isOver]
 * @returns {Promise<boolean>} whether the scenario then has a plan
 */
export function planned(isOver = () => planState() !== 'planning') {
  return new Promise((resolve) => {
    const check = () => (isOver() ? resolve(planState() === 'ready') : waiting.push(check));
    check();
  });
}

/** @param {boolean} isNewPlan */
function announce(isNewPlan) {
  const state = planState();
  document.body.dataset.state = state;
  if (state !== 'planning') find('stale', HTMLElement).hidden = state === 'ready' || !onScreen;
  setTask('plan', state === 'planning' ? 'Planning…' : '');
  notePlanning(isPlanning);
  listeners.forEach((listener) => listener(isNewPlan));
  waiting.splice(0).forEach((check) => check());
}

/** @param {boolean} isOn whether the form has changes that are not yet in the scenario */
export function setEditing(isOn) {
  isEditing = isOn;
  announce(false);
}

const replan = keepCurrent(
  async (signal) => {
    const asked = design();
    return mayPlan() ? { asked, .../** @type {Plan | import('./api.js').Refusal} */ (await ask('plan', asked, { signal })) } : null;
  },
  (answer, isNewest) => {
    // A plan that is already out of date is shown too, so that the figures move with the slider.
    const isNewPlan = answer !== null && 'views' in answer;
    if (answer && 'views' in answer) onScreen = { design: answer.asked, plan: answer };
    if (isNewest) [isPlanning, problems] = [false, answer && 'errors' in answer ? answer.errors : []];
    announce(isNewPlan);
  });

function showHold() {
  const notice = find('lacking', HTMLElement);
  const lacking = lackingFiles();
  notice.hidden = mayPlan();
  if (work.doubt) return notice.replaceChildren(`${work.doubt} `, button('Plan it as it is', () => change({ doubt: '' })));
  return notice.replaceChildren(
    `This was planned with ${lacking.map((file) => file.name).join(' and ')}. Drop that on the page to see its plan. `,
    button('Go on without', () => change({ files: work.files.filter((file) => !lacking.includes(file)) })));
}

onChange((before) => {
  if (designKey(before) === designKey(work) && document.body.dataset.state) return;
  showHold();
  isPlanning = mayPlan();
  announce(false);
  replan();
});
