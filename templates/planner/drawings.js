// The parts of the drawings: choosing one by pointer or keyboard, and marking them.
import { dataAt, find } from './dom.js';

const panel = find('view', HTMLElement);
/** A rack of a large floor is smaller than a pointer can be aimed, so a click this near to one is on it. */
const NEAR_PX = 10;

/**
 * @param {ParentNode} holder
 * @returns {HTMLElement[]} SVG's too, which have all that is used here
 */
function partsIn(holder) {
  return Array.from(holder.querySelectorAll('[data-target]'));
}

/**
 * @param {Element} part
 * @returns {boolean} whether it is of the pinned design, which comes first in a comparison
 */
function isOfPinned(part) {
  return part.closest('[data-design="0"]') !== null;
}

/**
 * Marks the view that is on screen.
 * @param {Record<string, string[]>} marks the targets that get each class, which all other parts lose
 * @param {boolean} inPinned
 */
export function markParts(marks, inPinned) {
  for (const [name, targets] of Object.entries(marks)) {
    panel.querySelectorAll(`[data-target].${name}`).forEach((part) => part.classList.remove(name));
    const wanted = new Set(targets.map((target) => target.toLowerCase()));
    for (const part of wanted.size > 0 ? partsIn(panel) : []) {
      if (wanted.has((part.dataset.target || '').toLowerCase()) && isOfPinned(part) === inPinned) part.classList.add(name);
    }
  }
  // A drawing is one stop for the Tab key, as it may have thousands of parts.
  for (const figure of panel.querySelectorAll('[data-figure-targets]')) {
    figure.setAttribute('tabindex', '0');
    figure.setAttribute('role', 'application');
    figure.setAttribute('aria-roledescription', 'drawing: arrow keys move among its parts, and Enter chooses one');
  }
}

/**
 * @param {MouseEvent} event
 * @returns {Element | undefined}
 */
function rackNear(event) {
  const floor = event.target instanceof Element && event.target.closest('.floor svg');
  const distances = Array.from(floor ? floor.querySelectorAll('[data-target^="rack:"]') : [], (rack) => {
    const { left, right, top, bottom } = rack.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    return { rack, pixels: Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom)) };
  });
  return distances.filter(({ pixels }) => pixels <= NEAR_PX).sort((a, b) => a.pixels - b.pixels).map(({ rack }) => rack)[0];
}

/** @param {?HTMLElement} part */
function pointAt(part) {
  panel.querySelectorAll('.pointed').forEach((other) => other.classList.remove('pointed'));
  find('pointed', HTMLElement).textContent = part ? `${part.dataset.target}: Enter chooses it; arrow keys move on.` : '';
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

/** @param {(target: string, inPinned: boolean) => void} choose */
export function startDrawings(choose) {
  const choosePart = (/** @type {Element} */ part) => choose(part.getAttribute('data-target') || '', isOfPinned(part));
  panel.addEventListener('click', (event) => {
    const part = dataAt(event, 'target') ? /** @type {Element} */ (event.target).closest('[data-target]') : rackNear(event);
    if (part) choosePart(part);
  });
  panel.addEventListener('keydown', (event) => {
    if (!isDrawing(event.target)) return;
    const parts = partsIn(event.target);
    const at = parts.findIndex((part) => part.classList.contains('pointed'));
    /** @type {Record<string, number>} */
    const steps = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, PageUp: -25, PageDown: 25, Home: -Infinity, End: Infinity };
    if (event.key in steps && !event.altKey) pointAt(parts[Math.max(0, Math.min(parts.length - 1, at + steps[event.key]))]);
    else if ((event.key === 'Enter' || event.key === ' ') && at >= 0) choosePart(parts[at]);
    else return;
    event.preventDefault();
  });
  panel.addEventListener('focusin', (event) => {
    if (isDrawing(event.target) && event.target.matches(':focus-visible')) pointAt(partsIn(event.target)[0]);
  });
  panel.addEventListener('focusout', () => pointAt(null));
}
