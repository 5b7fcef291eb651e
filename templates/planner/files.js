// Files in and out: scenarios, price lists and downloads.
import { send } from './api.js';
import { button, find, make, notify } from './dom.js';

/** In base64, this fits the server's limit on a request. */
const MOST_BYTES = 10000000;
const STORED = 'fabricbom-prices:';

/**
 * As the command line reads it: UTF-8, UTF-16, or else Windows-1252.
 * @param {File} file
 * @returns {Promise<string>}
 */
async function readText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder('utf-16be').decode(bytes);
  const text = new TextDecoder().decode(bytes);
  return text.includes('\ufffd') ? new TextDecoder('windows-1252').decode(bytes) : text;
}

/**
 * It is kept for this tab, and is not put in the address, which gets passed around.
 * @param {File} file
 * @returns {Promise<import('./api.js').PriceList>}
 */
async function readPriceList(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  try {
    sessionStorage.setItem(STORED + file.name, base64);
  } catch (error) {
    notify(`The browser will not keep ${file.name}, so give it again after a reload.`);
    sessionStorage.removeItem(STORED + file.name);
  }
  return { name: file.name, base64 };
}

/**
 * @param {string[]} names
 * @param {import('./api.js').PriceList[]} known without the browser's store
 * @returns {import('./api.js').PriceList[]}
 */
export function recallPriceLists(names, known) {
  return names.flatMap((name) => {
    const base64 = sessionStorage.getItem(STORED + name);
    const list = base64 === null ? known.find((own) => own.name === name) : { name, base64 };
    return list ? [list] : [];
  });
}

/**
 * @param {(text: string) => void} onScenario
 * @param {(list: import('./api.js').PriceList) => void} onPriceList
 */
export function startUploads(onScenario, onPriceList) {
  /**
   * @param {File[]} files
   * @param {(file: File) => boolean} isScenario
   * @returns {Promise<void>}
   */
  async function take(files, isScenario) {
    for (const file of files) {
      try {
        if (file.size > MOST_BYTES) notify(`${file.name} is over 10 MB. Use the command line for it.`);
        else if (isScenario(file)) onScenario(await readText(file));
        else onPriceList(await readPriceList(file));
      } catch (error) {
        notify(`${file.name} cannot be read: ${error}`);
      }
    }
  }
  for (const [opener, id] of [['open', 'scenario-file'], ['add-prices', 'prices-file']]) {
    const input = find(id, HTMLInputElement);
    find(opener, HTMLElement).addEventListener('click', () => input.click());
    input.addEventListener('change', () => {
      take(Array.from(input.files || []), () => id === 'scenario-file');
      input.value = '';
    });
  }
  document.addEventListener('dragover', (event) => {
    if (!event.dataTransfer || !event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  document.addEventListener('dragleave', () => document.body.classList.remove('dropping'));
  document.addEventListener('drop', (event) => {
    document.body.classList.remove('dropping');
    if (!event.dataTransfer || event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    take(Array.from(event.dataTransfer.files), (file) => /\.(ya?ml|json)$/i.test(file.name));
  });
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
function save(blob, name) {
  const link = Object.assign(make('a'), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/**
 * @param {string} file
 * @param {import('./api.js').Design} design
 * @returns {Promise<void>}
 */
async function download(file, design) {
  const answer = await send('file', { ...design, file });
  if (!(answer instanceof Response)) return notify(`${file}: ${answer.errors[0].message}`);
  const name = (answer.headers.get('Content-Disposition') || '').split('"')[1];
  return answer.blob().then((blob) => save(blob, name), () => notify(`${file} did not arrive whole, and was not saved.`));
}

/**
 * @param {string[]} files of a plan
 * @param {() => import('./api.js').Design} design
 */
export function startDownloads(files, design) {
  const menu = find('downloads', HTMLDetailsElement);
  const summary = /** @type {HTMLElement} */ (menu.firstElementChild);
  const close = () => {
    menu.open = false;
    summary.focus();
  };
  const buttons = files.map((file) => {
    const own = button(file, async () => {
      own.textContent = `${file}…`;
      await download(file, design());
      own.textContent = file;
      close();
    });
    own.dataset.file = file;
    return own;
  });
  find('files', HTMLElement).append(...buttons, button('scenario.yaml', () => {
    save(new Blob([design().scenario], { type: 'application/yaml' }), 'scenario.yaml');
    close();
  }));
  menu.addEventListener('keydown', (event) => { if (event.key === 'Escape') close(); });
  document.addEventListener('pointerdown', (event) => {
    if (event.target instanceof Node && !menu.contains(event.target)) menu.open = false;
  });
}
