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
  if (file.size === 0) return void notify(`${file.name} is empty. If it is a folder, zip it first.`);
  try {
    return workFile(file.name.normalize(), use, await base64Of(file));
  } catch (error) {
    return void notify(`${file.name} cannot be read (${error}). If it is a folder, zip it first.`);
  }
}

/**
 * What was accepted of a file, and the sheet that was named in it, must not pass to another that takes its place.
 * @param {WorkFile[]} gone
 * @param {WorkFile} [successor] under the same name, it keeps what was awarded to the vendor
 * @returns {Partial<import('./work.js').Work>}
 */
function without(gone, successor) {
  const had = gone.filter((file) => file.base64 !== null);
  const isAbout = (/** @type {import('./work.js').Decision} */ own) => had.some((file) => file.use.split('.')[0] === own.job
    && file.name === own.file && !(own.flag === 'award' && successor && successor.name === file.name));
  const decisions = work.decisions.filter((own) => !isAbout(own));
  if (successor && decisions.length < work.decisions.length) notify(`What you had decided about ${had[0].name} is open again.`);
  const sheets = had.map((file) => file.use.replace(/\.bom$/, '.bom-sheet').replace(/\.parts$/, '.sheet'));
  return { decisions, options: Object.fromEntries(Object.entries(work.options).filter(([key]) => !sheets.includes(key))) };
}

/** @param {WorkFile} gone */
export function removeFile(gone) {
  change({ files: work.files.filter((file) => file !== gone), ...without([gone]) });
}

/**
 * @param {WorkFile} file
 * @returns {WorkFile} it under a name that no other file of its use has, or that one if they are the same
 */
export function besideOthers(file) {
  for (let number = 1; ; number += 1) {
    const name = number === 1 ? file.name : file.name.replace(/(\.[^.]*)?$/, ` (${number})$1`);
    const other = filesFor(file.use).find((own) => own.name === name && own.base64 !== null);
    if (!other || other.base64 === file.base64) return other || { ...file, name };
  }
}

/**
 * @param {WorkFile} file
 * @param {boolean} isOneOfMany whether its use takes several files
 * @returns {Promise<void>}
 */
async function addFile(file, isOneOfMany) {
  const old = filesFor(file.use).find((other) => other.name === file.name || !isOneOfMany);
  if (old && old.name === file.name && old.base64 === file.base64) return notify(`${file.name} is here already.`);
  const answer = old && old.base64 !== null && isOneOfMany
    ? await askUser(`There is already another file named ${file.name}.`, ['Replace it', 'Keep both']) : 'Replace it';
  if (!answer) return undefined;
  // An award from a workbook is newer than those made on the page.
  const decisions = work.decisions.filter((own) => file.use !== 'quote.awards' || own.flag !== 'award');
  if (!old || answer === 'Keep both') return change({ files: [...new Set([...work.files, besideOthers(file)])], decisions });
  // A vendor's list may be both a quote and the plan's prices.
  const gone = work.files.filter((other) => other === old
    || (other.name === file.name && old.base64 !== null && other.base64 === old.base64));
  const files = work.files.map((other) => (gone.includes(other) ? workFile(file.name, other.use, file.base64) : other));
  return change({ files, ...(file.use === 'quote.awards' ? { decisions } : without(gone, file)) });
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
