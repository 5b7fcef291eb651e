// The page's state in its address, after the #, which is never sent to a server.

/** @typedef {{scenario: string, pinned: string, targets: string[], view: string, prices: string[]}} Address */

/** Browsers drop a longer one. */
const LONGEST = 1000000;
/** Changes that follow each other this closely, as while typing, are one step back. */
const PAUSE_MS = 1000;

let lastChange = -Infinity;
let lastWrite = -Infinity;
let timer = 0;
let owesStep = false;

/** @returns {?Address} */
export function readAddress() {
  clearTimeout(timer);
  lastChange = -Infinity;
  owesStep = false;
  const values = new URLSearchParams(location.hash.slice(1));
  const scenario = values.get('scenario');
  if (scenario === null) return null;
  return {
    scenario,
    pinned: values.get('pinned') || '',
    targets: values.getAll('fail'),
    view: values.get('view') || '',
    prices: values.getAll('prices'),
  };
}

/**
 * @param {Address} address
 * @param {'step' | 'typing' | 'same'} kind of change: one to go back from, part of such a one, or neither
 * @returns {boolean} false if the scenario is too long for an address, which then holds nothing
 */
export function writeAddress(address, kind) {
  const values = new URLSearchParams([['scenario', address.scenario], ['view', address.view]]);
  if (address.pinned) values.append('pinned', address.pinned);
  address.targets.forEach((target) => values.append('fail', target));
  address.prices.forEach((name) => values.append('prices', name));
  const text = values.toString();
  const hash = text.length > LONGEST ? '#' : `#${text}`;

  const now = performance.now();
  owesStep = owesStep || kind === 'step' || (kind === 'typing' && now - lastChange > PAUSE_MS);
  if (kind !== 'same') lastChange = kind === 'typing' ? now : -Infinity;
  const write = () => {
    lastWrite = performance.now();
    if (owesStep && hash !== location.hash) history.pushState(null, '', hash);
    else history.replaceState(null, '', hash);
    owesStep = false;
  };
  // Browsers stop a page that writes its history many times a second. A new step cannot wait: Back would pass over it.
  clearTimeout(timer);
  if (kind === 'typing' && !owesStep && now - lastWrite < 300) timer = window.setTimeout(write, 300);
  else write();
  return hash !== '#';
}
