// Says that the planner is at work, and how far it has come.
import { find } from './dom.js';

const status = find('status', HTMLElement);
const bar = find('progress', HTMLProgressElement);
/** What is going on, the newest last. */
const tasks = /** @type {Map<string, string>} */ (new Map());

/**
 * @param {string} id
 * @param {string} text empty when it is over
 */
export function setTask(id, text) {
  tasks.delete(id);
  if (text) tasks.set(id, text);
  status.textContent = Array.from(tasks.values()).pop() || '';
  bar.hidden = tasks.size === 0;
  bar.removeAttribute('value');
}

document.addEventListener('planner-progress', (event) => {
  const { task, share } = /** @type {CustomEvent<{task: string, share: number}>} */ (event).detail;
  if (tasks.size === 0) return;
  // What follows the last task that reports is of unknown length.
  status.textContent = share < 1 ? `${task}…` : Array.from(tasks.values()).pop() || '';
  if (share < 1) bar.value = share;
  else bar.removeAttribute('value');
});
