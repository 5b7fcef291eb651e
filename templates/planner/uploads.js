// Files that the user gives the page.
import { MOST_FILE_BYTES } from './api.js';
import { askUser, find, notify } from './dom.js';
import { change, filesFor, work, workFile } from './work.js';

/** @typedef {import('./work.js').WorkFile} WorkFile */

export const SHEET_TYPES = '.csv,.tsv,.txt,.xlsx,.xlsm';

/**
 * @param {string} accept
 * @param {boolean} multiple
 * @returns {Promise<File[]>} it never settles if the user cancels
 */
export function pickFiles(accept, multiple) {
  const input = Object.assign(find('picker', HTMLInputElement), { accept, multiple, value: '' });
  input.click();
  return new Promise((resolve) => { input.onchange = () => resolve(Array.from(input.files || [])); });
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^data:([^,]*,)?/, ''));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/**
 * @param {File} file
 * @param {string} use
 * @returns {Promise<WorkFile | undefined>} the user is told if it cannot be taken
 */
export async function readFile(file, use) {
  if (file.size > MOST_FILE_BYTES) return void notify(`${file.name} is over ${MOST_FILE_BYTES / 1e6} MB. Use the command line for it.`);
  try {
    return workFile(file.name.normalize(), use, await base64Of(file));
  } catch (error) {
    return void notify(`${file.name} cannot be read (${error}). If it is a folder, zip it first.`);
  }
}

/**
 * What was accepted or awarded names rows and vendors of the files that a job had then.
 * @param {WorkFile} gone
 * @returns {Record<string, string[]>}
 */
function optionsWithout(gone) {
  const job = gone.use.split('.')[0];
  const decided = [`${job}.accept`, `${job}.award`].filter((key) => gone.base64 !== null && (work.options[key] || []).length > 0);
  if (decided.length > 0) notify(`What you had accepted or awarded is open again, as ${gone.name} is gone. Undo brings it back.`);
  return { ...work.options, ...Object.fromEntries(decided.map((key) => [key, []])) };
}

/** @param {WorkFile} gone */
export function removeFile(gone) {
  change({ files: work.files.filter((file) => file !== gone), options: optionsWithout(gone) });
}

/**
 * @param {WorkFile} file
 * @param {boolean} isOneOfMany whether its use takes several files
 * @returns {Promise<void>}
 */
export async function addFile(file, isOneOfMany) {
  const others = filesFor(file.use);
  let old = isOneOfMany ? others.find((other) => other.name === file.name) : others[0];
  if (old && old.name === file.name && old.base64 === file.base64) return notify(`${file.name} is here already.`);
  let { name } = file;
  if (old && old.base64 !== null && isOneOfMany) {
    const answer = await askUser(`There is already another file named ${name}.`, ['Replace it', 'Keep both']);
    if (!answer) return undefined;
    for (let number = 2; answer === 'Keep both' && old; number += 1) {
      const numbered = file.name.replace(/(\.[^.]*)?$/, ` (${number})$1`);
      [name, old] = [numbered, others.find((other) => other.name === numbered)];
    }
  }
  if (!old) return change({ files: [...work.files, { ...file, name }] });
  return change({ files: work.files.map((other) => (other === old ? file : other)), options: optionsWithout(old) });
}

/**
 * @param {File[]} files
 * @param {string} use
 * @param {boolean} isOneOfMany
 * @returns {Promise<void>}
 */
export async function addFiles(files, use, isOneOfMany) {
  for (const file of files) {
    const read = await readFile(file, use);
    if (read) await addFile(read, isOneOfMany);
  }
}
