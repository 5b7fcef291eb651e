// Opening and saving: examples, scenarios, plans' folders, saved work, and whatever is dropped on the page.
import { noteSaved } from './address.js';
import { ask, send } from './api.js';
import { askUser, find, notify } from './dom.js';
import { fileOf, saveFile, slugOfPlan } from './downloads.js';
import { dropEdits, edit, hasEdits } from './edits.js';
import { inputOnScreen } from './jobs.js';
import { planned, problems } from './plan.js';
import { setTask } from './status.js';
import { addFiles, besideOthers, pickFiles, readFile } from './uploads.js';
import { BLANK, change, design, filesFor, work, workFile } from './work.js';

/** @typedef {import('./work.js').Work} Work */

/** Of a file of saved work. Whatever a release has written, every later one opens. */
const FORMAT = 1;

/** @param {Partial<Work>} parts of another site, which has other things to fail */
function startOver(parts) {
  dropEdits();
  change({ targets: [], doubt: '', ...parts });
}

/** @returns {Promise<void>} */
async function saveWork() {
  await Promise.race([planned(() => !hasEdits()), new Promise((resolve) => setTimeout(resolve, 3000))]);
  if (hasEdits()) notify('The work was saved without your last change, which still waits for the planner.');
  const texts = work.scenario + work.pinned;
  const files = work.files.filter((file) => file.use !== 'named' || texts.includes(file.name))
    .map(({ name, use, base64 }) => ({ name, use, base64 }));
  const saved = JSON.stringify({ format: FORMAT, ...work, files }, null, 1);
  const now = new Date();
  const time = new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString().slice(0, 16).replace('T', '-').replace(':', '');
  saveFile(new File([saved], `${slugOfPlan()}-${time}.fabricbom`));
  noteSaved();
}

/**
 * @param {string} text
 * @returns {Work} it throws if that is not saved work
 */
function savedWork(text) {
  const saved = /** @type {Work & {format: number}} */ (JSON.parse(text));
  if (saved.format > FORMAT) throw new Error('a later version of fabricbom has saved it');
  const { scenario, pinned, targets, failsPinned, files, options, decisions, doubt, view } = { ...BLANK, ...saved };
  const texts = [saved.scenario, pinned, doubt, view, ...targets, ...Object.values(options).flatMap((list) => list.map((own) => own)),
    ...decisions.flatMap((own) => [own.job, own.flag, own.value, own.file]),
    ...files.flatMap((file) => [file.name, file.use, file.base64 === null ? '' : file.base64])];
  if (saved.format !== FORMAT || texts.some((own) => typeof own !== 'string')) throw new Error('it is not work that this page has saved');
  const opened = files.map((file) => workFile(file.name, file.use, file.base64));
  return { scenario, pinned, targets, failsPinned, options, decisions, doubt, view, files: opened };
}

/**
 * @param {File} zip of a plan's folder
 * @returns {Promise<void>}
 */
async function openFolder(zip) {
  const [asDesign, asBaseline] = ['Open it as it stands', 'Use it as the baseline'];
  const answer = await askUser(`What is ${zip.name} for? As the baseline, it is what is built, and the scenario adds to it.`,
    [asDesign, asBaseline]);
  const read = answer && await readFile(zip, 'named');
  if (!read) return;
  const file = besideOthers(read);
  const files = [...work.files.filter((other) => other.use !== 'named' || other.name !== file.name), file];
  if (answer === asDesign) startOver({ scenario: `design: ${JSON.stringify(file.name)}\n`, files });
  else edit({ changes: [{ key: ['baseline'], value: file.name }], file });
}

/**
 * @param {File} file
 * @returns {Promise<void>}
 */
async function openScenario(file) {
  const read = await readFile(file, 'scenario');
  const answer = read && /** @type {{text: string} | import('./api.js').Refusal} */ (await ask('text', read, { lane: 'edit' }));
  if (answer && 'text' in answer) startOver({ scenario: answer.text });
  else if (answer) notify(`${file.name} cannot be opened: ${answer.errors[0].message}.`);
}

/**
 * @param {File} file
 * @returns {Promise<void>}
 */
async function open(file) {
  const name = file.name.normalize();
  const awaited = work.files.find((own) => own.name === name && own.base64 === null);
    if (!/\.(ya?ml|fabricbom)$/i.test(name)) await planned();
  const isNamed = problems.some((problem) => problem.code === 'no-files' && problem.message.includes(`'${name}'`))
    || filesFor('named').some((own) => own.name === name && work.scenario.includes(name));
if (awaited || isNamed) return addFiles([file], awaited ? awaited.use : 'named', true);
  if (/\.zip$/i.test(name)) return openFolder(file);
  if (/\.(ya?ml|json)$/i.test(name)) return openScenario(file);
  if (!/\.fabricbom$/i.test(name)) {
    const input = await inputOnScreen(name);
    return input ? addFiles([file], input.use, input.takesMany) : undefined;
  }
  try {
    return startOver(savedWork(await file.text()));
  } catch (error) {
    return notify(`${name} cannot be opened: ${error instanceof Error && error.name === 'Error' ? error.message : 'it is damaged'}.`);
  }
}

/**
 * @param {File[]} files
 * @returns {Promise<void>}
 */
async function openAll(files) {
  // A scenario comes first, as it may name the others.
  const isFirst = (/** @type {File} */ file) => /\.(ya?ml|fabricbom)$/i.test(file.name);
  for (const file of [...files.filter(isFirst), ...files.filter((own) => !isFirst(own))]) await open(file);
}

/** @returns {Promise<string | undefined>} if the scenario is a folder's design as it stands, the scenario of that */
async function scenarioOfDesign() {
  if (!find('given-design', HTMLElement).hidden) {
    return /** @type {{scenario_of_design?: string}} */ (await ask('choices', design(), { lane: 'side' })).scenario_of_design;
  }
  return undefined;
}

/** @returns {Promise<void>} */
async function markAsBuilt() {
  if (!await planned()) return;
  const { scenario } = work;
  setTask('built', 'Writing down what is built…');
  const [zip, base] = [await fileOf(await send('file', { ...design(), file: 'plan.zip' }), 'The baseline'), await scenarioOfDesign()];
  const file = zip && await readFile(zip, 'named');
  setTask('built', '');
  if (file && scenario !== work.scenario) notify('The scenario has changed meanwhile, so it was not marked as built.');
  else if (file) edit({ changes: [{ key: ['baseline'], value: file.name }], file, base });
}

/** @returns {Promise<void>} */
async function planAnew() {
  const scenario = await scenarioOfDesign();
  if (!scenario) return;
  notify('This is planned anew from the folder’s scenario, with today’s rules and prices, and not from its tables.');
  startOver({ scenario });
}

/** @param {import('./api.js').Start} start */
export function startDocuments(start) {
  const examples = find('examples', HTMLSelectElement);
  examples.append(...start.examples.map((example) => new Option(example.name, example.file)));
  examples.addEventListener('change', () => {
    const example = start.examples.find((own) => own.file === examples.value);
    if (example) startOver({ scenario: example.scenario });
  });
  examples.addEventListener('blur', () => { examples.value = ''; });
  find('open', HTMLElement).addEventListener('click', async () => openAll(await pickFiles('', true)));
  find('save', HTMLElement).addEventListener('click', saveWork);
  find('mark-built', HTMLElement).addEventListener('click', markAsBuilt);
  find('plan-anew', HTMLElement).addEventListener('click', planAnew);
  document.addEventListener('dragover', (event) => {
    if (!event.dataTransfer || !event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  document.addEventListener('dragleave', () => document.body.classList.remove('dropping'));
  document.addEventListener('drop', (event) => {
    document.body.classList.remove('dropping');
    if (!event.dataTransfer || event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    openAll(Array.from(event.dataTransfer.files));
  });
}
