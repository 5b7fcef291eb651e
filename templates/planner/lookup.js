// The search, and the panel that tells of the thing that is chosen.
import { ask, keepCurrent } from './api.js';
import { button, dataAt, find, make, problemBox, showAnswer } from './dom.js';
import { markParts, startDrawings } from './drawings.js';
import { designShown, isFailed, toggleFailure } from './failures.js';
import { onPlan, onScreen } from './plan.js';
import { onView, selectView } from './tabs.js';
import { onChange, work } from './work.js';

/**
 * @typedef {import('./api.js').Refusal} Refusal
 * @typedef {{html: string, racks: string[], peers: string[], can_fail: boolean}} Description
 * @typedef {{hits: {target: string, what: string}[], count: number}} Hits
 */

const box = find('search', HTMLInputElement);
const results = find('hits', HTMLElement);
const inspector = find('inspector', HTMLElement);
const facts = find('facts', HTMLElement);
const failButton = find('fail', HTMLButtonElement);

let chosen = { target: '', inPinned: false };
let description = /** @type {?Description} */ (null);
let takesFirstHit = false;

function markChosen() {
  const racks = (/** @type {string[]} */ names) => names.map((name) => `rack:${name}`);
  const { racks: own, peers } = description || { racks: [], peers: [] };
  markParts({ chosen: chosen.target ? [chosen.target, ...racks(own)] : [], peer: racks(peers) }, chosen.inPinned);
  failButton.textContent = isFailed(chosen.target, chosen.inPinned) ? 'Restore it' : 'Fail it';
  failButton.disabled = !description || !description.can_fail;
  find('locate', HTMLButtonElement).disabled = own.length === 0 || chosen.inPinned;
}

const describe = keepCurrent(
  /** @returns {Promise<?(Description | Refusal)>} */
  async () => {
    const asked = chosen.target && designShown(chosen.inPinned);
    return asked ? ask('describe', { ...asked, target: chosen.target }) : null;
  },
  (answer, isNewest) => {
    if (!isNewest) return;
    description = answer && 'html' in answer ? answer : null;
    showAnswer(facts, answer);
    markChosen();
  });

/**
 * @param {string} target empty for nothing
 * @param {boolean} inPinned
 */
function choose(target, inPinned) {
  if (target !== chosen.target) facts.scrollTo(0, 0);
  [chosen, description] = [{ target, inPinned }, null];
  inspector.hidden = !target;
  const [kind, ...name] = target.split(':');
  find('chosen', HTMLElement).replaceChildren(make('small', inPinned ? `${kind} of the pinned design` : kind), name.join(':'));
  facts.setAttribute('aria-busy', 'true');
  markChosen();
  describe();
}

/** Zooms the floor until the racks have their names, unless the thing is in many. */
function locate() {
  selectView('floor');
  const racks = document.querySelectorAll('#view [data-target^="rack:"].chosen');
  if (racks.length === 0) return;
  const closer = /** @type {HTMLElement} */ (/** @type {Element} */ (racks[0].closest('figure')).querySelector('[data-zoom="2"]'));
  const thickness = () => Math.min(racks[0].getBoundingClientRect().width, racks[0].getBoundingClientRect().height);
  for (let step = 0; step < 5 && racks.length <= 2 && thickness() < 10; step += 1) closer.click();
  racks[0].scrollIntoView({ block: 'center', inline: 'center' });
}

/** @param {string} target */
function takeHit(target) {
  results.hidden = true;
  choose(target, false);
}

const search = keepCurrent(
  /** @returns {Promise<?(Hits | Refusal)>} */
  async () => (onScreen && box.value.trim() ? ask('search', { ...onScreen.design, query: box.value }) : null),
  (answer, isNewest) => {
    if (!isNewest) return;
    results.setAttribute('aria-busy', 'false');
    results.hidden = !answer || document.activeElement !== box;
    if (!answer || 'errors' in answer) return results.replaceChildren(...(answer ? answer.errors.map(problemBox) : []));
    const typed = box.value.trim();
    // Any target of `fail` may be typed, such as feed:A or one with wildcards.
    const isTarget = /^[\w-]+:\S/.test(typed) && !answer.hits.some((hit) => hit.target.toLowerCase() === typed.toLowerCase());
    const hits = [...(isTarget ? [{ target: typed, what: 'as typed' }] : []), ...answer.hits];
    const more = answer.count - answer.hits.length;
    const rest = more > 0 ? `And ${more.toLocaleString('en')} more: add a word.` : 'Nothing is found.';
    results.replaceChildren(...hits.map(({ target, what }) => {
      const hit = button(target.replace(':', ' '), () => takeHit(target));
      hit.append(make('small', what));
      return hit;
    }), more > 0 || hits.length === 0 ? make('small', rest) : '');
    if (takesFirstHit && hits.length > 0) takeHit(hits[0].target);
    takesFirstHit = false;
    return undefined;
  });

/** @param {boolean} takesFirst */
function searchNow(takesFirst) {
  takesFirstHit = takesFirst;
  results.setAttribute('aria-busy', 'true');
  search();
}

/** @param {KeyboardEvent} event */
function onSearchKey(event) {
  const stops = [box, ...results.querySelectorAll('button')];
  const next = stops[stops.findIndex((stop) => stop === event.target) + (event.key === 'ArrowDown' ? 1 : -1)];
  if (event.key === 'Enter' && event.target === box) searchNow(true);
  else if (event.key === 'Escape') results.hidden = true;
  else if (['ArrowDown', 'ArrowUp'].includes(event.key) && next) next.focus();
  else return;
  event.preventDefault();
}

export function startLookup() {
  startDrawings(choose);
  const finder = find('finder', HTMLElement);
  box.addEventListener('input', () => searchNow(false));
  box.addEventListener('focus', () => searchNow(false));
  finder.addEventListener('keydown', onSearchKey);
  document.addEventListener('pointerdown', (event) => {
    if (event.target instanceof Node && !finder.contains(event.target)) results.hidden = true;
  });
  facts.addEventListener('click', (event) => {
    const target = dataAt(event, 'choose');
    if (target) choose(target, chosen.inPinned);
  });
  failButton.addEventListener('click', () => toggleFailure(chosen.target, chosen.inPinned));
  find('locate', HTMLElement).addEventListener('click', locate);
  find('unchoose', HTMLElement).addEventListener('click', () => choose('', false));
  let section = document.body.dataset.section;
  onView(() => {
    // The jobs' tables need the width.
    if (section === 'Design' && document.body.dataset.section !== section) choose('', false);
    section = document.body.dataset.section;
    markChosen();
  });
  onPlan((isNewPlan) => { if (isNewPlan && chosen.target) choose(chosen.target, chosen.inPinned); });
  onChange((before) => (chosen.inPinned && before.pinned !== work.pinned ? choose('', false) : markChosen()));
}
