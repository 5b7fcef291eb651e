// Rows that the user accepts, and lines that the user awards. Each stays with the file that it is about.
import { dataAt, make, showChips } from './dom.js';
import { change, onChange, work } from './work.js';

/** @typedef {import('./work.js').Decision} Decision */

/**
 * @param {Decision} decision
 * @returns {string}
 */
function inWords({ flag, value, file }) {
  if (flag === 'accept') return `Accepted ${value}`;
  const [line, vendor] = value.split(/=(.*)/);
  return `${line.replace('@', ' in phase ')} goes to ${file ? vendor : 'nobody'}`;
}

/**
 * @param {string} job
 * @param {HTMLElement} answer with buttons that accept and lists that award
 * @returns {HTMLElement} that shows the job's decisions, and takes each back
 */
export function decisionsOf(job, answer) {
  answer.addEventListener('click', (event) => {
    const row = dataAt(event, 'accept');
    if (row === null) return;
    const { file, value } = /** @type {{file: string, value: string}} */ (JSON.parse(row));
    const others = work.decisions.filter((own) => own.job !== job || own.value !== value);
    change({ decisions: [...others, { job, flag: 'accept', value, file }] });
  });
  answer.addEventListener('change', (event) => {
    const line = dataAt(event, 'award');
    if (line === null) return;
    const { value, dataset } = /** @type {HTMLSelectElement} */ (event.target).selectedOptions[0];
    const others = work.decisions.filter((own) => own.job !== job || !own.value.startsWith(`${line}=`));
    change({ decisions: value ? [...others, { job, flag: 'award', value: `${line}=${value}`, file: dataset.fileName || '' }] : others });
  });
  const chips = Object.assign(make('div'), { className: 'chips decisions' });
  onChange(() => {
    const own = work.decisions.filter((decision) => decision.job === job);
    showChips(chips, own.map(inWords), (name, index) => change({ decisions: work.decisions.filter((other) => other !== own[index]) }));
  });
  return chips;
}
