// Keeps the work through Back and a reload, and its design in the address, after the #, which is never sent to a server.
// Files stay in the tab, as an address gets passed around.
import { notify } from './dom.js';
import { BLANK, change, contentKey, filesFor, onChange, work, workFile } from './work.js';

/** @typedef {import('./work.js').Work} Work */

/** Browsers drop a longer one. */
const LONGEST = 1000000;
/** Browsers stop a page that writes its history many times a second. */
const WRITE_MS = 300;
const STORED = 'fabricbom-file:';
const BUSY = 'fabricbom-planning';

/** The bytes of every file that this tab has had, by id. */
const contents = /** @type {Map<string, string>} */ (new Map());
/** Those that the browser would not store. */
const unstored = /** @type {Set<string>} */ (new Set());
let savedKey = '';
let timer = 0;
let lastWrite = -Infinity;

/**
 * @template T
 * @param {(store: Storage) => T} use
 * @returns {T | null} null if the browser has no room, or forbids it
 */
function inTabStore(use) {
  try {
    return use(sessionStorage);
  } catch (error) {
    return null;
  }
}

/** @returns {string} */
function hashOf() {
  const values = new URLSearchParams({ scenario: work.scenario });
  if (work.pinned) values.append('pinned', work.pinned);
  work.targets.forEach((target) => values.append(work.failsPinned ? 'fail-pinned' : 'fail', target));
  for (const use of ['prices', 'catalog']) filesFor(use).forEach((file) => values.append(use, file.name));
  // It comes last, so an address without it is one that was cut short.
  if (!work.doubt) values.append('view', work.view);
  return `#${values}`.length > LONGEST ? '#' : `#${values}`;
}

/** @param {boolean} isNewEntry */
function write(isNewEntry) {
  lastWrite = performance.now();
  for (const { id, base64 } of work.files) {
    if (base64 === null || contents.has(id)) continue;
    contents.set(id, base64);
    if (inTabStore((store) => store.setItem(STORED + id, base64)) === null) unstored.add(id);
  }
  const hash = hashOf();
  if (hash === '#' && location.hash) notify('This scenario is too long for the address. To pass it on, save the work.');
  const state = { ...work, files: work.files.map((file) => ({ ...file, base64: null })) };
  if (isNewEntry) history.pushState(state, '', hash);
  else history.replaceState(state, '', hash);
}

/**
 * @param {import('./api.js').Start} start
 * @returns {Work}
 */
function read(start) {
  if (history.state) {
    const kept = /** @type {Work} */ (history.state);
    const bytesOf = (/** @type {string} */ id) => contents.get(id) || inTabStore((store) => store.getItem(STORED + id));
    return { ...BLANK, ...kept, files: kept.files.map((file) => ({ ...file, base64: bytesOf(file.id) })) };
  }
  const values = new URLSearchParams(location.hash.slice(1));
  const scenario = values.get('scenario');
  if (scenario === null) {
    return { ...BLANK, scenario: start.scenario, files: start.prices.map((list) => workFile(list.name, 'prices', list.base64)) };
  }
  const files = ['prices', 'catalog'].flatMap((use) => values.getAll(use).map((name) => {
    const served = start.prices.find((list) => use === 'prices' && list.name === name);
    return workFile(name, use, served ? served.base64 : null);
  }));
  return {
    ...BLANK,
    scenario,
    files,
    pinned: values.get('pinned') || '',
    targets: [...values.getAll('fail'), ...values.getAll('fail-pinned')],
    failsPinned: values.has('fail-pinned'),
    view: values.get('view') || BLANK.view,
    doubt: values.has('view') ? '' : 'This address was cut short, so its scenario may lack its end. Ask for the saved work instead.',
  };
}

/**
 * If the browser ends the tab for want of memory, the same plan is then not begun again by a reload.
 * @param {boolean} isPlanning
 */
export function notePlanning(isPlanning) {
  inTabStore((store) => (isPlanning ? store.setItem(BUSY, 'yes') : store.removeItem(BUSY)));
}

export function noteSaved() {
  savedKey = contentKey(work);
}

/** @param {import('./api.js').Start} start */
export function startAddress(start) {
  onChange((before, kind, isNewStep) => {
    clearTimeout(timer);
    const isNewEntry = isNewStep && kind !== 'history' && (before.view !== work.view || contentKey(before) !== contentKey(work));
    if (isNewEntry || kind !== 'typing' || performance.now() - lastWrite > WRITE_MS) write(isNewEntry);
    else timer = window.setTimeout(() => write(false), WRITE_MS);
  });
  window.addEventListener('popstate', () => change(read(start), 'history'));
  window.addEventListener('pagehide', () => notePlanning(false));
  window.addEventListener('beforeunload', (event) => {
    if (work.files.some((file) => unstored.has(file.id)) && savedKey !== contentKey(work)) event.preventDefault();
  });
  const hasCrashed = history.state && inTabStore((store) => store.getItem(BUSY));
  const doubt = 'The page ended while it planned this, perhaps for want of memory. Your work is here: save it, or make the site smaller.';
  change({ ...read(start), ...(hasCrashed ? { doubt } : {}) }, 'history');
}
