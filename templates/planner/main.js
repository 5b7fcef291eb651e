// Starts the planner's page. work.js has its state, and each other module shows or changes a part of that.
import { startAddress } from './address.js';
import { ask } from './api.js';
import { startCompare } from './compare.js';
import { startDocuments } from './documents.js';
import { dropOldNotice, find, make, problemNodes } from './dom.js';
import { startDownloads } from './downloads.js';
import { startEditor } from './editor.js';
import { startExplanations } from './explanations.js';
import { startFailures } from './failures.js';
import { startForm } from './form.js';
import { startJobs } from './jobs.js';
import { startLookup } from './lookup.js';
import { startPrices } from './prices.js';
import { setTask } from './status.js';
import { startTabs } from './tabs.js';
import { canRedo, canUndo, onChange, redo, undo } from './work.js';

function startTheme() {
  const root = document.documentElement;
  find('theme', HTMLElement).addEventListener('click', () => {
    const isDark = root.dataset.theme ? root.dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    root.dataset.theme = isDark ? 'light' : 'dark';
    localStorage.setItem('fabricbom-theme', root.dataset.theme);
  });
  try {
    root.dataset.theme = localStorage.getItem('fabricbom-theme') || '';
  } catch (error) {
    root.dataset.theme = ''; // the browser lets this page store nothing
  }
}

function startUndo() {
  const [back, forward] = [find('undo', HTMLButtonElement), find('redo', HTMLButtonElement)];
  back.addEventListener('click', undo);
  forward.addEventListener('click', redo);
  onChange(() => { [back.disabled, forward.disabled] = [!canUndo(), !canRedo()]; });
  document.addEventListener('keydown', (event) => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : '';
    // Text that is not yet part of the work is the browser's to undo.
    const isTyping = event.target instanceof Element && event.target.matches('[data-typing], #search, [data-filter], .adder input');
    if (event.altKey || isTyping || (key !== 'z' && key !== 'y')) return;
    event.preventDefault();
    (key === 'y' || event.shiftKey ? redo : undo)();
  });
}

/** @returns {Promise<void>} */
async function main() {
  startTheme();
  setTask('start', 'Starting…');
  const start = /** @type {import('./api.js').Start | import('./api.js').Refusal} */ (await ask('start', undefined, { lane: 'edit' }));
  setTask('start', '');
  if ('errors' in start) return find('errors', HTMLElement).append(...start.errors.map((problem) => make('li', ...problemNodes(problem))));
  find('version', HTMLElement).textContent = start.version;
  find('about', HTMLElement).addEventListener('click', () => find('notices', HTMLDialogElement).showModal());
  onChange((before, kind) => { if (kind !== 'view') dropOldNotice(); });
  startUndo();
  startForm(start);
  startEditor();
  startDocuments(start);
  startDownloads(start.files);
  startPrices();
  startCompare();
  startJobs(start);
  startTabs();
  startExplanations();
  startFailures();
  startLookup();
  return startAddress(start);
}

main();
