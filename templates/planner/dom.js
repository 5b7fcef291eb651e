// Makes and finds elements. Text always goes in as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} act
 * @returns {HTMLButtonElement}
 */
export function button(label, act) {
  const made = make('button', label);
  made.type = 'button';
  made.addEventListener('click', act);
  return made;
}

/**
 * A button for each name, which takes it away.
 * @param {HTMLElement} holder
 * @param {string[]} names
 * @param {(name: string, index: number) => void} remove
 */
export function showChips(holder, names, remove) {
  holder.replaceChildren(...names.map((name, index) => {
    const chip = button(`${name} ×`, () => remove(name, index));
    chip.setAttribute('aria-label', `Remove ${name}`);
    return chip;
  }));
}

/** The planner's messages are those of the command line. */
const IN_THE_PAGE = {
  '--set': 'the form on the left', '--topology': 'the field Recipe', '`topology:`': 'the field Recipe', '--catalog': 'the button Catalog…',
  '--prices': 'the button Price list…', '--award': 'what is listed above with an ×', 'fabricbom catalog': 'the list of that field',
};

/**
 * @param {import('./api.js').Problem} problem
 * @returns {(Node | string)[]} its place, unless that is a line, its cause and its remedies
 */
export function problemNodes(problem) {
  const place = problem.place && !problem.line ? `${problem.place}: ` : '';
  const all = [place, problem.message, ...problem.help].join(' ');
  const here = Object.entries(IN_THE_PAGE).filter(([words]) => all.includes(words)).map(([words, control]) => `${words} is ${control}`);
  const helps = [...problem.help, here.length > 0 ? `On this page, ${here.join('; ')}` : ''];
  return [place + problem.message, ...helps.filter(Boolean).map((help) => make('small', help))];
}

/**
 * @param {import('./api.js').Problem} problem
 * @returns {HTMLElement}
 */
export function problemBox(problem) {
  return Object.assign(make('p', ...problemNodes(problem)), { className: 'problem' });
}

let notified = 0;

/** A notice is about the last change, so it goes with the next. */
export function dropOldNotice() {
  if (performance.now() - notified > 100) find('notice', HTMLElement).hidden = true;
}

/** @param {string} text */
export function notify(text) {
  const notice = find('notice', HTMLElement);
  notice.children[0].textContent = text;
  notice.hidden = false;
  notified = performance.now();
  /** @type {HTMLElement} */ (notice.children[1]).onclick = () => { notice.hidden = true; };
}

/**
 * Like replaceChildren, but those that stay are not taken out and put back, which would end the typing in one of them.
 * @param {Element} holder
 * @param {Element[]} children
 */
export function keepChildren(holder, children) {
  Array.from(holder.children).filter((child) => !children.includes(child)).forEach((child) => child.remove());
  children.forEach((child, index) => {
    if (holder.children[index] !== child) holder.insertBefore(child, holder.children[index] || null);
  });
}

/**
 * @param {Event} event
 * @param {string} name of a data attribute
 * @returns {?string} its value on the nearest element that has it
 */
export function dataAt(event, name) {
  const holder = event.target instanceof Element && event.target.closest(`[data-${name}]`);
  return holder ? holder.getAttribute(`data-${name}`) : null;
}

/**
 * @param {string} text
 * @param {string[]} answers
 * @returns {Promise<string>} one of them, or empty if the user cancels
 */
export function askUser(text, answers) {
  const dialog = find('question', HTMLDialogElement);
  const buttons = [...answers.map((answer) => button(answer, () => dialog.close(answer))), button('Cancel', () => dialog.close(''))];
  dialog.replaceChildren(make('p', text), Object.assign(make('div', ...buttons), { className: 'row' }));
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener('close', () => resolve(dialog.returnValue), { once: true }));
}

/**
 * The planner has escaped all text in its answers. Those parts that the user had opened or closed stay so.
 * @param {HTMLElement} holder
 * @param {?({html: string} | import('./api.js').Refusal)} answer
 */
export function showAnswer(holder, answer) {
  const sheets = () => Array.from(/** @type {NodeListOf<HTMLDetailsElement>} */ (holder.querySelectorAll('[data-sheet]')));
  const wasOpen = new Map(sheets().map((sheet) => [sheet.dataset.sheet, sheet.open]));
  if (answer && 'html' in answer) holder.innerHTML = answer.html;
  else holder.replaceChildren(...(answer ? answer.errors.map(problemBox) : []));
  for (const sheet of sheets().filter((own) => wasOpen.has(own.dataset.sheet))) sheet.open = Boolean(wasOpen.get(sheet.dataset.sheet));
  holder.setAttribute('aria-busy', 'false');
}
