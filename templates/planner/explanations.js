// The arithmetic behind the BOM's lines. It is slow to work out, so it is asked for when the first line is opened.
import { ask } from './api.js';
import { find, problemBox } from './dom.js';
import { onScreen } from './plan.js';

export function startExplanations() {
  const panel = find('view', HTMLElement);
  panel.addEventListener('click', async (event) => {
    if (!(event.target instanceof Element && event.target.closest('[data-explain]'))) return;
    // If another plan is shown meanwhile, these have left the page, and the answer with them.
    const waiting = Array.from(panel.querySelectorAll('[data-line]'));
    if (waiting.length === 0 || !onScreen) return;
    const answer = /** @type {{lines: {html: string}[]} | import('./api.js').Refusal} */ (await ask('explain', onScreen.design));
    for (const place of waiting.filter((own) => own.hasAttribute('data-line'))) {
      if ('errors' in answer) {
        place.replaceChildren(...answer.errors.map(problemBox));
      } else {
        place.innerHTML = answer.lines[Number(place.getAttribute('data-line'))].html;
        place.removeAttribute('data-line');
      }
    }
  });
}
