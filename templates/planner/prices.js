// The price lists and catalog files that the plan is made with, and what the lists change.
import { ask, keepCurrent } from './api.js';
import { decisionsOf } from './decisions.js';
import { button, find, make, showAnswer, showChips } from './dom.js';

import { onPlan, onScreen, planState } from './plan.js';
import { addView, selectView } from './tabs.js';
import { SHEET_TYPES, addFiles, pickFiles, removeFile } from './uploads.js';
import { filesFor, onChange } from './work.js';

/** @typedef {{html: string, lead: string, lists: {name: string, items: number, used: number}[]}} Effects */

const note = find('price-effects', HTMLElement);
const result = Object.assign(make('div'), { id: 'repriced' });
const NONE = '<p>All prices are the catalog’s, and the built-in ones are estimates. Add a price list to plan with a vendor’s.</p>';

const reprice = keepCurrent(
  /** @returns {Promise<?(Effects | import('./api.js').Refusal)>} */
  async (signal) => (onScreen && onScreen.design.prices.length > 0 ? ask('prices', onScreen.design, { lane: 'side', signal }) : null),
  (answer, isNewest) => {
    if (!isNewest) return;
    showAnswer(result, answer || { html: NONE });
    if (!answer || 'errors' in answer) return note.replaceChildren();
    const uses = answer.lists.map((list) => ` Used of ${list.name}: ${list.used} of ${list.items} items.`);
    return note.replaceChildren(answer.lead, ...uses, ' ', button('Show which', () => selectView('prices')));
  });

function showFiles() {
  const files = [...filesFor('prices'), ...filesFor('catalog')];
  showChips(find('price-lists', HTMLElement), files.map((file) => file.name), (name, index) => removeFile(files[index]));
}

export function startPrices() {
  addView({ id: 'prices', title: 'Prices', section: 'Design', element: make('div', decisionsOf('prices', result), result) });
  find('add-prices', HTMLElement).addEventListener('click', async () => addFiles(await pickFiles(SHEET_TYPES, true), 'prices', true));
  find('add-catalog', HTMLElement).addEventListener('click', async () => addFiles(await pickFiles('.yaml,.yml', true), 'catalog', true));
  onChange(showFiles);
  onPlan((isNewPlan) => {
    note.hidden = planState() === 'stale';
    if (isNewPlan || planState() === 'planning') result.setAttribute('aria-busy', 'true');
    if (isNewPlan) note.replaceChildren();
    if (planState() !== 'planning') reprice();
  });
}
