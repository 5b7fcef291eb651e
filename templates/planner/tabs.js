// The views, one at a time and in three sections, under a line of headline figures.
import { button, find, make } from './dom.js';
import { onPlan, onScreen } from './plan.js';
import { change, onChange, work } from './work.js';

/**
 * A view that the page makes itself, where the plan's come from the planner.
 * @typedef {{id: string, title: string, section: string, element: HTMLElement}} OwnView
 * @typedef {OwnView | (import('./api.js').View & {section: string})} AnyView
 */

const tabs = find('tabs', HTMLElement);
const panel = find('view', HTMLElement);
const ownViews = /** @type {OwnView[]} */ ([]);
const listeners = /** @type {(() => void)[]} */ ([]);
/** What the panel shows. */
let shown = /** @type {?AnyView} */ (null);
let planViews = /** @type {AnyView[]} */ ([{ id: 'summary', title: 'Summary', html: '', section: 'Design' }]);

/** @param {OwnView} view */
export function addView(view) {
  ownViews.push(view);
}

/** @param {() => void} listener called when the panel has been filled anew */
export function onView(listener) {
  listeners.push(listener);
}

/** @param {string} view */
export function selectView(view) {
  change({ view }, 'view');
}

/** @param {AnyView} view */
function fill(view) {
  const before = shown;
  shown = view;
  // Another plan may have the same BOM with other arithmetic behind it.
  if (before === view || (before && 'html' in before && 'html' in view && view.id !== 'bom' && before.html === view.html)) return;
  const filter = () => /** @type {?HTMLInputElement} */ (panel.querySelector('[data-filter]'));
  const words = (filter() || { value: '' }).value;
  if ('html' in view) panel.innerHTML = view.html;
  else panel.replaceChildren(view.element);
  panel.classList.toggle('of-plan', 'html' in view);
  if (!before || before.id !== view.id) panel.scrollTo(0, 0);
  const after = filter();
  if (after && words) {
    after.value = words;
    after.dispatchEvent(new Event('input', { bubbles: true }));
  }
  listeners.forEach((listener) => listener());
}

function showViews() {
  const all = [...planViews, ...ownViews];
  const view = all.find((own) => own.id === work.view) || all[0];
  const beside = all.filter((own) => own.section === view.section);
  if (Array.from(tabs.children, (tab) => tab.id).join() !== beside.map((own) => `tab-${own.id}`).join()) {
    tabs.replaceChildren(...beside.map((own) => Object.assign(button(own.title, () => selectView(own.id)), { id: `tab-${own.id}` })));
  }
  for (const tab of tabs.querySelectorAll('button')) {
    const isChosen = tab.id === `tab-${view.id}`;
    tab.setAttribute('role', 'tab');
    tab.setAttribute('aria-selected', String(isChosen));
    tab.tabIndex = isChosen ? 0 : -1;
  }
  for (const own of find('sections', HTMLElement).children) own.setAttribute('aria-pressed', String(own.textContent === view.section));
  document.body.dataset.section = view.section;
  panel.setAttribute('aria-labelledby', `tab-${view.id}`);
  fill(view);
}

/**
 * Its figures are the summary's own, so the two cannot differ.
 * @param {import('./api.js').Plan} plan
 */
function showHeadline(plan) {
  find('name', HTMLElement).textContent = plan.name;
  document.title = `${plan.name} - fabricbom`;
  const summary = make('template');
  summary.innerHTML = plan.views[0].html;
  const figures = ['GPUs', 'Switches', 'Transceivers', 'Network price', 'Total power (kW)'].map((title) => {
    const [figure, remark] = summary.content.querySelectorAll(`[data-figure="${title}"] dd`);
    const label = plan.has_baseline && title === 'Network price' ? 'Network price of this order' : title;
    return Object.assign(make('span', `${label} `, make('b', figure.textContent || '')), { title: remark.textContent });
  });
  const count = plan.warnings.filter((warning) => warning.level === 'warning').length;
  const warnings = count > 0 ? [button(`${count} warning${count > 1 ? 's' : ''}`, () => selectView(plan.views[0].id))] : [];
  find('headline', HTMLElement).replaceChildren(...warnings, ...figures);
}

/** @param {KeyboardEvent} event */
function moveAmongTabs(event) {
  const all = Array.from(tabs.querySelectorAll('button'));
  const at = all.findIndex((tab) => tab === document.activeElement);
  /** @type {Record<string, number>} */
  const moves = { ArrowLeft: at - 1 + all.length, ArrowRight: at + 1, Home: 0, End: all.length - 1 };
  if (!(event.key in moves) || event.altKey) return;
  event.preventDefault();
  all[moves[event.key] % all.length].focus();
  all[moves[event.key] % all.length].click();
}

/** After all views have been added. */
export function startTabs() {
  const firsts = new Map([...planViews, ...ownViews].reverse().map((view) => [view.section, view.id]));
  find('sections', HTMLElement).append(...['Design', 'Buy', 'Sell'].map(
    (section) => Object.assign(button(section, () => selectView(firsts.get(section) || '')), { id: `section-${section.toLowerCase()}` })));
  tabs.addEventListener('keydown', moveAmongTabs);
  onChange(showViews);
  onPlan((isNewPlan) => {
    if (!isNewPlan || !onScreen) return;
    planViews = onScreen.plan.views.map((view) => ({ ...view, section: 'Design' }));
    showHeadline(onScreen.plan);
    showViews();
  });
}
