// The form. It holds no state of its own: a field changes the YAML, and shows what the YAML says.
import { find, problemBox } from './dom.js';

const form = find('form', HTMLFormElement);
const slider = find('size', HTMLInputElement);
const FEWEST_GPUS = 72;
const MOST_GPUS = 500000;
const STEPS = Number(slider.max);

/** An answer must not move a control under the user's hand. */
let inHand = /** @type {?EventTarget} */ (null);

/** For a change that comes from elsewhere, such as Back, which every control must follow. */
export function releaseForm() {
  inHand = null;
}

/**
 * @param {string} name
 * @returns {HTMLInputElement | HTMLSelectElement}
 */
function field(name) {
  return /** @type {HTMLInputElement | HTMLSelectElement} */ (form.elements.namedItem(name));
}

/** @returns {number} to three digits */
function gpusOfSlider() {
  return Number((FEWEST_GPUS * (MOST_GPUS / FEWEST_GPUS) ** (slider.valueAsNumber / STEPS)).toPrecision(3));
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} value which the list need not offer
 * @param {string} planned
 */
function choose(select, value, planned) {
  select.querySelectorAll('[data-own]').forEach((option) => option.remove());
  /** @type {Element} */ (select.parentElement).classList.toggle('mixed', planned === 'mixed');
  select.options[0].text = planned && !value ? `Default: ${planned}` : 'Default';
  let option = Array.from(select.options).find((own) => own.value.toLowerCase() === value.toLowerCase());
  if (!option) {
    option = select.appendChild(new Option(value, value));
    option.dataset.own = '';
  }
  option.selected = true;
}

/** @param {import('./api.js').FormValues} values */
export function showForm(values) {
  for (const [name, { value, planned }] of Object.entries(values)) {
    const input = field(name);
    if (input instanceof HTMLSelectElement) choose(input, value, planned);
    else if (input !== inHand) input.value = value || planned;
  }
  const entry = values.gpus.key.split('.')[1];
  find('gpus-label', HTMLElement).textContent = entry === 'main' ? 'GPUs' : `GPUs of ${entry}`;
  const gpus = Number(values.gpus.planned);
  if (!gpus) return;
  slider.setAttribute('aria-valuetext', `${gpus} GPUs`);
  if (slider !== inHand) {
    slider.valueAsNumber = (STEPS * Math.log(gpus / FEWEST_GPUS)) / Math.log(MOST_GPUS / FEWEST_GPUS);
  }
}

/** @param {import('./api.js').Problem[]} problems */
export function showFieldProblems(problems) {
  form.querySelectorAll('.problem').forEach((box) => box.remove());
  form.querySelectorAll('[aria-invalid]').forEach((input) => input.removeAttribute('aria-invalid'));
  for (const problem of problems) {
    if (!problem.field) continue;
    const box = problemBox(problem);
    const input = field(problem.field);
    box.id = `problem-${problem.field}`;
    box.setAttribute('role', 'alert');
    input.setAttribute('aria-invalid', 'true');
    input.setAttribute('aria-describedby', box.id);
    /** @type {Element} */ (input.closest('#form > *')).after(box);
  }
}

/**
 * @param {Record<string, string[]>} choices the catalog's
 * @param {(name: string, value: string, isTyping: boolean) => void} onChange
 */
export function startForm(choices, onChange) {
  const lists = { ...choices, planes: ['1', '2', '4', '8'], oversubscription: ['1:1', '3:2', '2:1', '3:1', '4:1', '7:1'] };
  for (const [name, values] of Object.entries(lists)) {
    field(name).append(new Option('Default', ''), ...values.map((value) => new Option(value, value)));
    field(name).addEventListener('change', () => onChange(name, field(name).value, false));
  }
  /** @type {HTMLSelectElement} */ (field('system')).options[0].hidden = true;
  field('gpus').addEventListener('input', () => {
    if (field('gpus').value.trim()) onChange('gpus', field('gpus').value, true);
  });
  slider.addEventListener('input', () => {
    field('gpus').value = String(gpusOfSlider());
    onChange('gpus', field('gpus').value, true);
  });
  form.addEventListener('input', (event) => { inHand = event.target; });
  form.addEventListener('focusout', releaseForm);
  form.addEventListener('submit', (event) => event.preventDefault());
}
