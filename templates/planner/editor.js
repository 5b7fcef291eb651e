// The YAML, with its line numbers and the errors at their lines.
import { button, find, make, problemNodes } from './dom.js';

const area = find('scenario', HTMLTextAreaElement);
const gutter = find('lines', HTMLElement);
const list = find('errors', HTMLElement);

/** @param {number[]} marked lines, from 1 */
function numberLines(marked) {
  const count = area.value.split('\n').length;
  const numbers = (/** @type {number} */ after, /** @type {number} */ last) =>
    Array.from({ length: last - after }, (_, index) => `${after + index + 1}\n`).join('');
  let done = 0;
  gutter.replaceChildren();
  for (const line of [...new Set(marked)].filter((own) => own <= count).sort((a, b) => a - b)) {
    gutter.append(numbers(done, line - 1), make('mark', String(line)), '\n');
    done = line;
  }
  gutter.append(numbers(done, count));
  gutter.scrollTop = area.scrollTop;
}

/** @param {number} line */
function goTo(line) {
  const lines = area.value.split('\n');
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1] || '').length);
  area.scrollTop = (area.scrollHeight * (line - 1)) / lines.length - area.clientHeight / 2;
}

/** @returns {string} */
export function scenarioText() {
  return area.value;
}

/** @param {string} text */
export function setScenarioText(text) {
  if (area.value !== text) area.value = text;
  numberLines([]);
}

/** @param {import('./api.js').Problem[]} problems those with a field are told there, and only marked here */
export function showProblems(problems) {
  numberLines(problems.flatMap((problem) => (problem.line ? [problem.line] : [])));
  area.setAttribute('aria-invalid', String(problems.length > 0));
  list.replaceChildren(...problems.filter((problem) => !problem.field).map((problem) => {
    const { line } = problem;
    return make('li', line ? button(`Line ${line}`, () => goTo(line)) : '', ...problemNodes(problem));
  }));
}

/** @param {() => void} onTyping */
export function startEditor(onTyping) {
  area.addEventListener('input', () => {
    numberLines([]);
    onTyping();
  });
  area.addEventListener('scroll', () => { gutter.scrollTop = area.scrollTop; });
}
