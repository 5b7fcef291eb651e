// The control for one value of the scenario. It holds no state of its own: it changes the YAML, and shows what that says.
import { make } from './dom.js';
import { edit } from './edits.js';
import { besideOthers, pickFiles, readFile } from './uploads.js';

/**
 * @typedef {import('./api.js').Choice} Choice
 * @typedef {import('./api.js').Key} Key
 * @typedef {import('./api.js').Value} Value
 * @typedef {{value: string, usual: string, choices?: Choice[]}} Shown `usual` is what counts if there is no value
 * @typedef {{element: HTMLInputElement | HTMLSelectElement, show: (shown: Shown) => void}} Control
 */

const PICK = '\n';
const WORDS = /** @type {Record<string, string>} */ ({ true: 'Yes', false: 'No', off: 'Off', auto: 'Automatic' });
const FILE_TYPES = /** @type {Record<string, string>} */ ({ folder: '.zip', sheet: '.csv,.tsv,.txt' });

/** The catalog's entries, by kind. */
export const catalogNames = /** @type {Record<string, Choice[]>} */ ({});

/**
 * As the planner reads keys: in any letter case, and with - or a space for _.
 * @param {Value | undefined} tree
 * @param {import('./api.js').KeyPath} path
 * @returns {Value}
 */
export function valueAt(tree, path) {
  if (tree === undefined || path.length === 0) return tree === undefined ? null : tree;
  const plain = (/** @type {string | number} */ key) => String(key).toLowerCase().replace(/[- ]/g, '_');
  const entry = Object.entries(tree instanceof Object ? tree : {}).find(([key]) => plain(key) === plain(path[0]));
  return entry ? valueAt(entry[1], path.slice(1)) : null;
}

/**
 * @param {Value} value
 * @returns {string} empty for a map or a list
 */
export function textOf(value) {
  return value === null || value instanceof Object ? '' : String(value);
}

/**
 * @param {string} help in the manual's Markdown
 * @returns {string}
 */
export function plainHelp(help) {
  return help.replace(/\[([^\]]*)\]\([^)]*\)/g, '$1').replace(/from `fabricbom catalog [\w-]+`/, 'from the catalog').replace(/`/g, '');
}

/**
 * @param {string} name of a key
 * @returns {string}
 */
export function titleOf(name) {
  const words = name.replace(/_/g, ' ')
    .replace(/\b(gpu|nic|cdu|pue|mfu|dci|kv|dac|acc|aec|aoc|u)(s?)\b/g, (_, short, s) => short.toUpperCase() + s);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/**
 * @param {HTMLSelectElement} select
 * @param {Choice[]} choices
 */
function fillSelect(select, choices) {
  // An open list would jump.
  if (select.dataset.filled === JSON.stringify(choices)) return;
  select.dataset.filled = JSON.stringify(choices);
  const groups = [...new Set(choices.map((choice) => choice.group || ''))];
  select.replaceChildren(...groups.flatMap(/** @returns {HTMLElement[]} */ (label) => {
    const options = choices.filter((choice) => (choice.group || '') === label).map((choice) => new Option(choice.label, choice.value));
    return label ? [Object.assign(make('optgroup', ...options), { label })] : options;
  }));
}

/**
 * @param {Key} key
 * @param {(value: string) => void} commit
 * @returns {Control}
 */
function listControl(key, commit) {
  const select = make('select');
  select.addEventListener('change', () => commit(select.value));
  const show = (/** @type {Shown} */ { value, usual, choices }) => {
    const all = [...catalogNames[key.names || ''] || [], ...(key.words || []).map((word) => ({ value: word, label: WORDS[word] || word }))];
    const offered = choices || all;
    const known = (/** @type {string} */ text) => [...offered, ...all].find((own) => own.value.toLowerCase() === text.toLowerCase());
    const chosen = known(value) || { value, label: value.includes('\n') ? 'Rows in the YAML' : value };
    const unset = { value: '', label: usual ? `${(known(usual) || { label: usual }).label} (default)` : 'Default' };
    fillSelect(select, [unset, ...(value && !offered.includes(chosen) ? [{ ...chosen, group: '' }] : []), ...offered]);
    select.value = chosen.value;
    select.classList.toggle('is-default', !value);
    select.title = select.selectedOptions[0].text;
  };
  return { element: select, show };
}

/**
 * @param {import('./api.js').KeyPath} path
 * @param {Key} key
 * @returns {Control}
 */
function fileControl(path, key) {
  let last = /** @type {Shown} */ ({ value: '', usual: '' });
  const list = listControl({}, async (value) => {
    if (value !== PICK) return edit({ changes: [{ key: path, value: value || null }] });
    list.show(last);
    const [picked] = await pickFiles(FILE_TYPES[key.names || ''], false);
    const read = picked && await readFile(picked, 'named');
    // The pinned design may name an earlier file of this name.
    const file = read && besideOthers(read);
    return file && edit({ changes: [{ key: path, value: file.name }], file });
  });
  const show = (/** @type {Shown} */ { value, usual }) => {
    last = { value, usual: usual.includes('\n') || !usual ? 'none' : usual, choices: [{ value: PICK, label: 'Choose a file…' }] };
    list.show(last);
  };
  return { element: list.element, show };
}

/**
 * What is typed counts at Enter, or when the field is left.
 * @param {Key} key
 * @param {(value: string) => void} commit
 * @returns {Control}
 */
function textControl(key, commit) {
  const input = make('input');
  input.spellcheck = false;
  const hints = [...key.words || [], ...key.examples || [], ...(catalogNames[key.names || ''] || []).map((choice) => choice.value)];
  if (hints.length > 0) {
    const id = `hints-${hints.join('-').replace(/\s/g, '')}`;
    const list = Object.assign(make('datalist', ...hints.map((hint) => new Option(hint))), { id });
    if (!document.getElementById(id)) document.body.append(list);
    input.setAttribute('list', id);
  }
  input.addEventListener('input', () => { input.dataset.typing = ''; });
  input.addEventListener('blur', () => { delete input.dataset.typing; });
  input.addEventListener('change', () => {
    delete input.dataset.typing;
    commit(input.value.trim());
  });
  const show = (/** @type {Shown} */ { value, usual }) => {
    input.placeholder = usual;
    if (!('typing' in input.dataset) && input.value !== value) input.value = value;
  };
  return { element: input, show };
}

/**
 * @param {import('./api.js').KeyPath} path
 * @param {Key} key
 * @param {(value: string) => void} [commit] by default it sets the key
 * @returns {Control}
 */
export function makeControl(path, key, commit = (value) => edit({ changes: [{ key: path, value: value || null }] })) {
  const isList = ['system', 'switch', 'recipe', 'gpu-model'].includes(key.names || '') || !key.text;
  const control = (key.names || '') in FILE_TYPES ? fileControl(path, key) : (isList ? listControl : textControl)(key, commit);
  control.element.dataset.key = path.join('.');
  return control;
}
