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
 * @param {(name: string) => void} remove
 */
export function showChips(holder, names, remove) {
  holder.replaceChildren(...names.map((name) => {
    const chip = button(`${name} ×`, () => remove(name));
    chip.setAttribute('aria-label', `Remove ${name}`);
    return chip;
  }));
}

/**
 * @param {import('./api.js').Problem} problem
 * @returns {(Node | string)[]} its place, unless that is a line, its cause and its remedies
 */
export function problemNodes(problem) {
  const place = problem.place && !problem.line ? `${problem.place}: ` : '';
  return [place + problem.message, ...problem.help.filter(Boolean).map((help) => make('small', help))];
}

/**
 * @param {import('./api.js').Problem} problem
 * @returns {HTMLElement}
 */
export function problemBox(problem) {
  return Object.assign(make('p', ...problemNodes(problem)), { className: 'problem' });
}

/** @param {string} text stays until it is dismissed */
export function notify(text) {
  const notice = find('notice', HTMLElement);
  notice.children[0].textContent = text;
  notice.hidden = false;
  /** @type {HTMLElement} */ (notice.children[1]).onclick = () => { notice.hidden = true; };
}
