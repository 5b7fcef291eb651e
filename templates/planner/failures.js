// What is failed, and who is hit.
import { ask, keepCurrent } from './api.js';
import { find, make, showAnswer, showChips } from './dom.js';
import { markParts } from './drawings.js';
import { onPlan, onScreen } from './plan.js';
import { onView } from './tabs.js';
import { change, design, onChange, work } from './work.js';

/** @typedef {{html: string, racks: {rack: string, gpus_cut_off: number}[], dead: string[], partly_dead: string[]}} Outage */

const loss = find('loss', HTMLElement);
/** Null while it is not known. */
let answer = /** @type {?(Outage | import('./api.js').Refusal)} */ (null);

/**
 * @param {boolean} isPinned
 * @returns {?import('./api.js').Design} that of the drawings on screen
 */
export function designShown(isPinned) {
  if (isPinned) return work.pinned ? design(work.pinned) : null;
  return onScreen && onScreen.design;
}

/**
 * @param {string} target
 * @param {boolean} inPinned
 * @returns {boolean}
 */
export function isFailed(target, inPinned) {
  return work.failsPinned === inPinned && work.targets.includes(target);
}

/**
 * Only one design has failures at a time.
 * @param {string} target
 * @param {boolean} inPinned
 */
export function toggleFailure(target, inPinned) {
  const others = work.failsPinned === inPinned ? work.targets.filter((own) => own !== target) : [];
  change({ targets: isFailed(target, inPinned) ? others : [...others, target], failsPinned: inPinned });
}

export function markOutage() {
  const outage = answer && 'html' in answer ? answer : { racks: [], dead: [], partly_dead: [] };
  const racks = (/** @type {boolean} */ cut) => outage.racks.filter((own) => own.gpus_cut_off > 0 === cut).map((own) => `rack:${own.rack}`);
  // After a refusal, red parts among green ones would say that nobody else is hit.
  const failed = answer && 'errors' in answer ? [] : [...work.targets, ...outage.dead];
  markParts({ failed, 'cut-off': racks(true), degraded: [...racks(false), ...outage.partly_dead] }, work.failsPinned);
  const panel = find('view', HTMLElement);
  panel.querySelectorAll('.legend .hit').forEach((entry) => entry.remove());
  const legend = panel.querySelector('.floor') && panel.querySelector('.legend');
  if (!legend || failed.length === 0 || work.failsPinned) return;
  for (const [color, text] of [['bad', 'Dead, or with GPUs cut off'], ['poor', 'With GPUs degraded, or some switches dead']]) {
    legend.append(Object.assign(make('li', make('i'), text), { className: `hit ${color}` }));
  }
}

const askOutage = keepCurrent(
  /** @returns {Promise<?(Outage | import('./api.js').Refusal)>} */
  async () => {
    const asked = work.targets.length > 0 && designShown(work.failsPinned);
    return asked ? ask('fail', { ...asked, targets: work.targets }) : null;
  },
  (newest, isNewest) => {
    if (!isNewest) return;
    answer = newest;
    showAnswer(loss, answer);
    if (answer && 'errors' in answer) loss.append('Nothing is failed until you remove it above.');
    markOutage();
  });

function refail() {
  answer = null;
  find('outage', HTMLElement).hidden = work.targets.length === 0;
  find('failed-in', HTMLElement).textContent = work.failsPinned ? 'Failed in the pinned design' : 'Failed';
  showChips(find('targets', HTMLElement), work.targets, (target) => toggleFailure(target, work.failsPinned));
  loss.setAttribute('aria-busy', 'true');
  markOutage();
  askOutage();
}

export function startFailures() {
  find('restore', HTMLElement).addEventListener('click', () => change({ targets: [] }));
  onView(markOutage);
  onPlan((isNewPlan) => { if (isNewPlan) refail(); });
  onChange((before) => {
    const keyOf = (/** @type {import('./work.js').Work} */ own) => JSON.stringify([own.targets, own.failsPinned && own.pinned]);
    if (keyOf(before) !== keyOf(work)) refail();
  });
}


