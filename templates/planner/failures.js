// Failing things in the drawings, by pointer or keyboard, and showing who is hit.
import { find, make, problemBox, showChips } from './dom.js';

const panel = find('view', HTMLElement);
const pointed = find('pointed', HTMLElement);
const HINT = 'Click a switch, rack or plane to fail it.';

/**
 * @param {ParentNode} holder
 * @returns {HTMLElement[]} SVG's too, which have all that is used here
 */
function partsIn(holder) {
  return Array.from(holder.querySelectorAll('[data-target]'));
}

/**
 * Marks the view that is on screen.
 * @param {string[]} targets
 * @param {?(import('./api.js').Outage | import('./api.js').Refusal)} answer
 */
export function markParts(targets, answer) {
  const outage = answer && 'html' in answer ? answer : null;
  // After a refusal, red parts among green ones would say that nobody else is hit.
  const failed = new Set((answer && !outage ? [] : targets).map((target) => target.toLowerCase()));
  const racks = new Map((outage ? outage.racks : []).map((rack) => [`rack:${rack.rack}`, rack.gpus_cut_off > 0]));
  for (const part of partsIn(panel)) {
    const target = part.dataset.target || '';
    part.classList.toggle('failed', failed.has(target.toLowerCase()));
    part.classList.toggle('cut-off', racks.get(target) === true);
    part.classList.toggle('degraded', racks.get(target) === false);
  }
  panel.querySelectorAll('.legend .hit').forEach((entry) => entry.remove());
  const legend = panel.querySelector('.floor') && panel.querySelector('.legend');
  if (legend && outage) {
    for (const [color, text] of [['bad', 'Failed, or with GPUs cut off'], ['poor', 'With GPUs degraded']]) {
      legend.append(Object.assign(make('li', make('i'), text), { className: `hit ${color}` }));
    }
  }
  // A drawing is one stop for the Tab key, as it may have thousands of parts.
  for (const figure of panel.querySelectorAll('[data-figure-targets]')) {
    figure.setAttribute('tabindex', '0');
    figure.setAttribute('role', 'application');
    figure.setAttribute('aria-roledescription', 'drawing: arrow keys choose a part, and Enter fails it');
  }
}

/**
 * @param {string[]} targets
 * @param {(target: string) => void} toggle
 */
export function showTargets(targets, toggle) {
  showChips(find('targets', HTMLElement), targets, toggle);
  find('restore', HTMLElement).hidden = targets.length === 0;
}

/** @param {?(import('./api.js').Outage | import('./api.js').Refusal)} answer */
export function showLoss(answer) {
  const loss = find('loss', HTMLElement);
  if (answer && 'html' in answer) loss.innerHTML = answer.html;
  else if (answer) loss.replaceChildren(...answer.errors.map(problemBox), 'Nothing is failed until you remove it above.');
  else loss.replaceChildren();
}

/** @param {?HTMLElement} part */
function pointAt(part) {
  panel.querySelectorAll('.pointed').forEach((other) => other.classList.remove('pointed'));
  pointed.textContent = part ? `${part.dataset.target}: Enter fails or restores it; arrow keys move on.` : HINT;
  if (!part) return;
  part.classList.add('pointed');
  part.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

/**
 * @param {EventTarget | null} node
 * @returns {node is HTMLElement}
 */
function isDrawing(node) {
  return node instanceof HTMLElement && 'figureTargets' in node.dataset;
}

/**
 * @param {KeyboardEvent} event
 * @param {(target: string) => void} toggle
 */
function onKey(event, toggle) {
  if (!isDrawing(event.target)) return;
  const parts = partsIn(event.target);
  const at = parts.findIndex((part) => part.classList.contains('pointed'));
  /** @type {Record<string, number>} */
  const steps = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, PageUp: -25, PageDown: 25, Home: -Infinity, End: Infinity };
  if (event.key in steps && !event.altKey) pointAt(parts[Math.max(0, Math.min(parts.length - 1, at + steps[event.key]))]);
  else if ((event.key === 'Enter' || event.key === ' ') && at >= 0) toggle(parts[at].dataset.target || '');
  else return;
  event.preventDefault();
}

/**
 * @param {(target: string) => void} toggle
 * @param {() => void} restore
 */
export function startFailures(toggle, restore) {
  pointAt(null);
  panel.addEventListener('click', (event) => {
    const part = event.target instanceof Element && event.target.closest('[data-target]');
    if (part) toggle(part.getAttribute('data-target') || '');
  });
  panel.addEventListener('keydown', (event) => onKey(event, toggle));
  panel.addEventListener('focusin', (event) => {
    if (isDrawing(event.target) && event.target.matches(':focus-visible')) pointAt(partsIn(event.target)[0]);
  });
  panel.addEventListener('focusout', () => pointAt(null));
  find('fail-form', HTMLFormElement).addEventListener('submit', (event) => {
    event.preventDefault();
    const input = find('target', HTMLInputElement);
    input.value.split(/\s+(?=\w+:)/).map((target) => target.trim()).filter(Boolean).forEach(toggle);
    input.value = '';
  });
  find('restore', HTMLElement).addEventListener('click', restore);
}
