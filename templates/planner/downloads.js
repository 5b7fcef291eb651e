// Files that the page gives the user.
import { send } from './api.js';
import { button, find, make, notify } from './dom.js';
import { onPlan, onScreen, planState, planned } from './plan.js';
import { setTask } from './status.js';
import { design, work } from './work.js';

const ABOUT = /** @type {Record<string, string>} */ ({
  'bom.xlsx': 'the workbook to order from',
  'report.html': 'these views, to send or print',
  'changes.csv': 'the work to do on what is built',
  'plan.zip': 'all of these: a baseline for later',
});

/** @param {File} file */
export function saveFile(file) {
  const link = Object.assign(make('a'), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** @returns {string} for the name of a file that the page makes itself */
export function slugOfPlan() {
  const words = onScreen && planState() === 'ready' ? `${onScreen.plan.name.slice(0, 60)} ${onScreen.plan.totals.gpus} gpus` : 'work';
  return (words.toLowerCase().replace(/,/g, '').match(/[a-z0-9]+/g) || []).join('-');
}

/**
 * @param {Response | import('./api.js').Refusal} answer
 * @param {string} what it was to be, for the user
 * @returns {Promise<File | void>}
 */
export async function fileOf(answer, what) {
  if (!(answer instanceof Response)) return notify(`${what} cannot be made: ${answer.errors[0].message}.`);
  const name = (answer.headers.get('Content-Disposition') || '').split('"')[1];
  return answer.blob().then((blob) => new File([blob], name), () => notify(`${what} did not arrive whole, and was not saved.`));
}

/**
 * @param {string} label
 * @param {string} route
 * @param {() => object} body
 * @returns {HTMLButtonElement}
 */
export function downloadButton(label, route, body) {
  return button(label, async () => {
    await planned();
    setTask(label, `Making ${label}…`);
    const file = await fileOf(await send(route, body(), { lane: route === 'file' ? 'plan' : 'side' }), label);
    setTask(label, '');
    if (file) saveFile(file);
  });
}

/** @param {string[]} files of a plan */
export function startDownloads(files) {
  const menu = find('downloads', HTMLDetailsElement);
  const close = () => {
    menu.open = false;
    /** @type {HTMLElement} */ (menu.firstElementChild).focus();
  };
  const buttons = files.map((file) => {
    const own = downloadButton(file, 'file', () => ({ ...design(), file }));
    own.dataset.file = file;
    if (file in ABOUT) own.append(make('small', ABOUT[file]));
    return own;
  });
  const list = find('files', HTMLElement);
  list.append(...buttons, button('scenario.yaml', async () => {
    await planned();
    saveFile(new File([work.scenario], `${slugOfPlan()}-scenario.yaml`));
  }));
  list.addEventListener('click', close);
  menu.addEventListener('keydown', (event) => { if (event.key === 'Escape') close(); });
  document.addEventListener('pointerdown', (event) => {
    if (event.target instanceof Node && !menu.contains(event.target)) menu.open = false;
  });
  onPlan(() => {
    [...buttons, find('mark-built', HTMLButtonElement)].forEach((own) => { own.disabled = planState() === 'stale'; });
    buttons[files.indexOf('changes.csv')].hidden = !onScreen || !onScreen.plan.has_baseline;
  });
}
