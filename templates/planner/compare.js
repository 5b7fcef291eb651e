// The design as it stands beside the pinned one.
import { ask, keepCurrent } from './api.js';
import { button, find, make, showAnswer } from './dom.js';
import { downloadButton } from './downloads.js';
import { markOutage } from './failures.js';
import { onPlan, planState, planned } from './plan.js';
import { setTask } from './status.js';
import { addView } from './tabs.js';
import { change, design, designKey, onChange, work } from './work.js';

const result = Object.assign(make('div'), { id: 'comparison' });
const hint = make('p', 'Pin this design, and then change it: the two stand side by side here.');
const request = () => ({ ...design(work.scenario, work.pinned), pinned: work.pinned });
const downloads = ['comparison.html', 'comparison.xlsx'].map((file) => downloadButton(file, 'compare', () => ({ ...request(), file })));
/** What `result` is, or is about to be, of. */
let askedOf = '';

/** @param {string} pinned empty for none */
function pin(pinned) {
  change({ pinned, ...(work.failsPinned ? { targets: [], failsPinned: false } : {}) });
}

const bar = Object.assign(make('div', button('Unpin', () => pin('')),
  button('Swap with the pinned', () => change({ scenario: work.pinned, pinned: work.scenario, failsPinned: !work.failsPinned })),
  'Download:', ...downloads), { className: 'row bar-of-view' });

const recompare = keepCurrent(
  /** @returns {Promise<?({views: import('./api.js').View[]} | import('./api.js').Refusal)>} */
  async (signal) => (askedOf ? ask('compare', request(), { lane: 'side', signal }) : null),
  (answer, isNewest) => {
    if (!isNewest) return;
    setTask('compare', '');
    showAnswer(result, answer && 'views' in answer ? { html: answer.views.map((view) => view.html).join('') } : answer);
    downloads.forEach((own) => { own.disabled = !answer || 'errors' in answer; });
    markOutage();
  });

function refresh() {
  [hint.hidden, bar.hidden] = [Boolean(work.pinned), !work.pinned];
  find('pin', HTMLButtonElement).disabled = planState() === 'stale';
  const wanted = work.pinned && planState() !== 'stale' ? JSON.stringify([designKey(work), work.pinned]) : '';
  if (wanted === askedOf) return;
  result.setAttribute('aria-busy', 'true');
  downloads.forEach((own) => { own.disabled = true; });
  askedOf = work.view === 'compare' && planState() === 'ready' ? wanted : '';
  if (askedOf) setTask('compare', 'Comparing…');
  if (askedOf || planState() !== 'planning') recompare();
}

export function startCompare() {
  addView({ id: 'compare', title: 'Compare', section: 'Design', element: make('div', hint, bar, result) });
  find('pin', HTMLElement).addEventListener('click', async () => { if (await planned()) pin(work.scenario); });
  onChange(refresh);
  onPlan(refresh);
}
