// Every key of a scenario, by group. A group's fields are made when it is opened.
import { makeControl, plainHelp, textOf, titleOf, valueAt } from './controls.js';
import { button, keepChildren, make } from './dom.js';
import { edit } from './edits.js';

/**
 * @typedef {import('./api.js').Key} Key
 * @typedef {import('./api.js').KeyPath} KeyPath
 * @typedef {import('./api.js').Value} Value
 * @typedef {{element: HTMLElement, show: (value: Value, planned: Value) => void}} Field
 */

/**
 * @param {Key} key
 * @returns {boolean}
 */
function hasParts(key) {
  return Boolean(key.keys || key.each || key.items);
}

/**
 * @param {KeyPath} path
 * @param {Key} key of a list of plain values
 * @returns {Field} with a control for each value, and an empty one to add another
 */
function valuesField(path, key) {
  const element = make('div');
  const controls = /** @type {import('./controls.js').Control[]} */ ([]);
  let values = /** @type {string[]} */ ([]);
  const commit = (/** @type {number} */ index, /** @type {string} */ text) => {
    values = Object.assign([...values], { [index]: text }).filter(Boolean);
    const value = values.length === 1 && key.text ? values[0] : values;
    edit({ changes: [{ key: path, value: values.length > 0 ? value : null }] });
  };
  const show = (/** @type {Value} */ value) => {
    values = (Array.isArray(value) ? value : [value]).map(textOf).filter(Boolean);
    [...values, ''].forEach((text, index) => {
      controls[index] = controls[index] || makeControl([...path, index], key.items || {}, (typed) => commit(index, typed));
      controls[index].element.setAttribute('aria-label', `${titleOf(key.name || '')} ${index + 1}`);
      controls[index].show({ value: text, usual: index > 0 ? 'Another…' : plainHelp(key.default || '') });
    });
    keepChildren(element, controls.slice(0, values.length + 1).map((control) => control.element));
  };
  return { element, show };
}

/**
 * The keys of a map, its entries under names of the user's, or the items of a list.
 * @param {KeyPath} path
 * @param {Key} key
 * @returns {Field}
 */
export function partsField(path, key) {
  const element = make('fieldset');
  const item = titleOf(key.name || '').replace(/s$/, '');
  const fields = /** @type {Map<string | number, Field>} */ (new Map());
  /** Entries that were asked for, and have no value yet. */
  const added = /** @type {Set<string | number>} */ (new Set());
  let last = /** @type {[Value, Value]} */ ([null, null]);
  const name = Object.assign(make('input'), { placeholder: 'A name', ariaLabel: 'The name of a new entry' });
  const add = () => {
    const step = key.each ? name.value.trim() : (Array.isArray(last[0]) ? last[0].length : 0);
    if (step === '') return name.focus();
    added.add(step);
    name.value = '';
    show(...last);
    const { element: entry } = /** @type {Field} */ (fields.get(step));
    return entry.querySelectorAll(':scope > details').forEach((own) => own.setAttribute('open', ''));
  };
  name.addEventListener('keydown', (event) => { if (event.key === 'Enter') add(); });
  const adder = Object.assign(make('div', key.each ? name : '', button('Add', add)), { className: 'row adder' });

  /**
   * @param {string | number} step
   * @param {Key} own
   * @returns {Field}
   */
  function fieldOf(step, own) {
    const remove = () => {
      added.delete(step);
      edit({ changes: [{ key: [...path, step], value: null }] });
    };
    const title = own.name ? titleOf(own.name) : typeof step === 'number' ? `${item} ${step + 1}` : step;
    if (!fields.has(step)) fields.set(step, keyField([...path, step], own, title, own.name ? undefined : remove));
    return /** @type {Field} */ (fields.get(step));
  }

  /**
   * @param {Value} value
   * @param {Value} planned
   */
  function show(value, planned) {
    last = [value, planned];
    const isList = Boolean(key.items) && (Array.isArray(value) || !(value instanceof Object));
    const parts = (isList ? [] : key.keys || []).filter((own) => own.name !== 'format').map(
      /** @returns {[string | number, Key]} */ (own) => [own.name || '', own]);
    const given = [value, ...(isList ? [] : [planned])].flatMap((own) => Object.keys(own instanceof Object ? own : {}));
    const steps = given.map((step) => (isList ? Number(step) : step));
    steps.forEach((step) => added.delete(step));
    const entry = isList ? key.items : key.each;
    for (const step of new Set([...steps, ...added])) {
      if (entry && !parts.some(([own]) => own === step)) parts.push([step, entry]);
    }
    parts.forEach(([step, own]) => fieldOf(step, own).show(valueAt(value, [step]), valueAt(planned, [step])));
    keepChildren(element, [...parts.map(([step, own]) => fieldOf(step, own).element), ...(entry ? [adder] : [])]);
  }
  return { element, show };
}

/**
 * @param {KeyPath} path
 * @param {Key} key
 * @param {string} title
 * @param {() => void} [remove] for an entry of the user's
 * @returns {Field}
 */
function keyField(path, key, title, remove) {
  const element = Object.assign(make('div'), { className: 'key' });
  const help = key.help ? make('small', plainHelp(key.help)) : '';
  if (key.items && !hasParts(key.items) && !key.keys) {
    const values = valuesField(path, key);
    element.append(make('span', title), values.element, help);
    return { element, show: values.show };
  }
  const control = key.text || key.words ? makeControl(path, key) : null;
  const showControl = (/** @type {Value} */ value, /** @type {Value} */ planned) => control && control.show(
    { value: textOf(value), usual: value instanceof Object ? 'as set below' : textOf(planned) || plainHelp(key.default || '') });
  if (control) element.append(make('label', make('span', title), control.element), help);
  if (!hasParts(key)) {
    if (remove) element.append(button('Remove', remove));
    return { element, show: showControl };
  }

  // A key that may be one value is a field first, unless it is a group of the form or a network.
  const isGroup = !control || path.length === 1 || path[path.length - 2] === 'networks';
  const summary = make('summary', isGroup ? title : `${title}, in detail`);
  const details = make('details', summary, ...(isGroup ? element.childNodes : []), control ? '' : help);
  const blocked = make('small', 'To set these, empty the field above.');
  details.dataset.group = path.join('.');
  element.append(details);
  let parts = /** @type {?Field} */ (null);
  let last = /** @type {[Value, Value]} */ ([null, null]);
  const show = (/** @type {Value} */ value, /** @type {Value} */ planned) => {
    last = [value, planned];
    showControl(value, planned);
    summary.classList.toggle('is-set', value instanceof Object || (isGroup && value !== null));
    if (!details.open) return;
    if (!parts) details.append(blocked, (parts = partsField(path, key)).element, remove ? button(`Remove ${title}`, remove) : '');
    // A key of its own would replace the value that it has.
    blocked.hidden = /^(|true|yes|on)$/i.test(textOf(value));
    parts.element.toggleAttribute('disabled', !blocked.hidden);
    parts.show(value, planned);
  };
  details.addEventListener('toggle', () => show(...last));
  return { element, show };
}
