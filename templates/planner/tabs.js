// The views, one at a time, under a line of headline figures.
import { button, find, make } from './dom.js';

const tabs = find('tabs', HTMLElement);
const panel = find('view', HTMLElement);
/** What the panel shows. */
let shown = /** @type {?import('./api.js').View} */ (null);

/**
 * The server has escaped all text in its views.
 * @param {import('./api.js').View} view
 */
function fill(view) {
  // Another plan may have the same BOM with other arithmetic behind it.
  if (shown && shown.id === view.id && (view.id === 'bom' ? shown === view : shown.html === view.html)) return;
  const filter = () => /** @type {?HTMLInputElement} */ (panel.querySelector('[data-filter]'));
  const before = filter();
  panel.innerHTML = view.html;
  if (!shown || shown.id !== view.id) panel.scrollTo(0, 0);
  shown = view;
  const after = filter();
  if (before && after && before.value) {
    after.value = before.value;
    after.dispatchEvent(new Event('input', { bubbles: true }));
  }
}

/**
 * @param {import('./api.js').View[]} views
 * @param {string} id
 * @param {(id: string) => void} select
 */
export function showViews(views, id, select) {
  const view = views.find((own) => own.id === id) || views[0];
  if (tabs.children.length !== views.length) {
    tabs.replaceChildren(...views.map((own) => Object.assign(button(own.title, () => select(own.id)), { id: `tab-${own.id}` })));
  }
  for (const tab of tabs.querySelectorAll('button')) {
    const isChosen = tab.id === `tab-${view.id}`;
    tab.setAttribute('role', 'tab');
    tab.setAttribute('aria-selected', String(isChosen));
    tab.tabIndex = isChosen ? 0 : -1;
  }
  panel.setAttribute('aria-labelledby', `tab-${view.id}`);
  fill(view);
}

/**
 * Its figures are the summary's own, so the two cannot differ.
 * @param {import('./api.js').Plan} plan
 * @param {(id: string) => void} select
 */
export function showHeadline(plan, select) {
  find('name', HTMLElement).textContent = plan.name;
  document.title = `${plan.name} - fabricbom`;
  const summary = make('template');
  summary.innerHTML = plan.views[0].html;
  const figures = ['GPUs', 'Switches', 'Transceivers', 'Network price', 'Total power (kW)'].map((title) => {
    const [figure, remark] = summary.content.querySelectorAll(`[data-figure="${title}"] dd`);
    return Object.assign(make('span', `${title} `, make('b', figure.textContent || '')), { title: remark.textContent });
  });
  const count = plan.warnings.filter((warning) => warning.level === 'warning').length;
  const warnings = count > 0 ? [button(`${count} warning${count > 1 ? 's' : ''}`, () => select(plan.views[0].id))] : [];
  find('headline', HTMLElement).replaceChildren(...warnings, ...figures);
}

tabs.addEventListener('keydown', (event) => {
  const all = Array.from(tabs.querySelectorAll('button'));
  const at = all.findIndex((tab) => tab === document.activeElement);
  /** @type {Record<string, number>} */
  const moves = { ArrowLeft: at - 1 + all.length, ArrowRight: at + 1, Home: 0, End: all.length - 1 };
  if (!(event.key in moves)) return;
  event.preventDefault();
  all[moves[event.key] % all.length].focus();
  all[moves[event.key] % all.length].click();
});
