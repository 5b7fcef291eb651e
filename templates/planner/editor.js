// The YAML with its line numbers, and the list of errors, which leads to each one's field or line.
import { button, find, make, problemNodes } from './dom.js';
import { fieldFor } from './form.js';
import { onPlan, planState, problems } from './plan.js';
import { change, onChange, work } from './work.js';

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
  find('yaml', HTMLDetailsElement).open = true;
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1] || '').length);
  area.scrollTop = (area.scrollHeight * (line - 1)) / lines.length - area.clientHeight / 2;
}

/**
 * Opens the groups around the key, one after another.
 * @param {import('./api.js').KeyPath} path
 */
function goToField(path) {
  const field = fieldFor(path);
  if (!field) return;
  if (field instanceof HTMLDetailsElement && !field.open) {
    field.addEventListener('toggle', () => goToField(path), { once: true });
    field.open = true;
  }
  field.scrollIntoView({ block: 'center' });
  (field.querySelector('summary') || field).focus();
}

function showProblems() {
  if (planState() === 'planning') return;
  numberLines(problems.flatMap((problem) => (problem.line ? [problem.line] : [])));
  area.setAttribute('aria-invalid', String(problems.length > 0));
  list.replaceChildren(...problems.map((problem) => {
    const { line, key } = problem;
    return make('li', key && fieldFor(key) ? button('Show the field', () => goToField(key)) : '',
      line ? button(`Line ${line}`, () => goTo(line)) : '', ...problemNodes(problem));
  }));
}

export function startEditor() {
  area.addEventListener('input', () => change({ scenario: area.value }, 'typing'));
  area.addEventListener('scroll', () => { gutter.scrollTop = area.scrollTop; });
  onChange((before) => {
    if (area.value !== work.scenario) area.value = work.scenario;
    if (before.scenario !== work.scenario) numberLines([]);
  });
  onPlan(showProblems);
}
