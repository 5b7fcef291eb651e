// Sorting, filtering, explanations and zoom. It listens on the document, as the planner replaces the views.
'use strict';

(function () {
  /**
   * @param {Event} event
   * @param {string} selector
   * @returns {HTMLElement | null}
   */
  function hit(event, selector) {
    return event.target instanceof Element ? event.target.closest(selector) : null;
  }

  /** @param {HTMLTableCellElement} header */
  function sortBy(header) {
    const table = /** @type {HTMLTableElement} */ (header.closest('table'));
    const numeric = header.classList.contains('n');
    const before = header.getAttribute('aria-sort');
    const descending = before === null ? numeric : before === 'ascending';
    table.querySelectorAll('[aria-sort]').forEach((other) => other.removeAttribute('aria-sort'));
    header.setAttribute('aria-sort', descending ? 'descending' : 'ascending');
    const collator = new Intl.Collator('en', { numeric: true });
    const lines = Array.from(table.tBodies, (body) => {
      const cell = body.rows[0].cells[header.cellIndex];
      return { body, text: cell.textContent || '', value: Number(cell.dataset.value) };
    });
    lines.sort((a, b) => {
      // What has no number stays last, either way: it is not zero.
      if (numeric && (isNaN(a.value) || isNaN(b.value))) return Number(isNaN(a.value)) - Number(isNaN(b.value));
      return (numeric ? a.value - b.value : collator.compare(a.text, b.text)) * (descending ? -1 : 1);
    });
    table.append(...lines.map((line) => line.body), ...(table.tFoot ? [table.tFoot] : []));
  }

  /** @param {HTMLElement} button */
  function toggleExplanation(button) {
    const row = /** @type {HTMLTableSectionElement} */ (button.closest('tbody')).rows[1];
    row.hidden = !row.hidden;
    button.setAttribute('aria-expanded', String(!row.hidden));
  }

  /**
   * @param {HTMLTableRowElement} row
   * @returns {string} its pieces of text, with a space between them
   */
  function wordsOf(row) {
    const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
    let words = '';
    while (walker.nextNode()) words += ` ${walker.currentNode.nodeValue}`;
    return words.toLowerCase();
  }

  /**
   * A speed, a length or a kind must be the row's own, as the description of a fiber may name the 800G transceiver that it fits.
   * @param {HTMLTableSectionElement} line
   * @param {string} word
   * @returns {boolean}
   */
  function isFoundBy(line, word) {
    const known = (line.dataset.words || '').split(' ');
    if (known.includes(word)) return true;
    if (/^[\d.]+[gtm]$/.test(word) || document.querySelector(`[data-words~="${CSS.escape(word)}"]`)) return false;
    return wordsOf(line.rows[0]).includes(word === 'leaves' ? 'leaf' : word.replace(/(?<=[a-z]{3})s$/, ''));
  }

  /**
   * @param {HTMLTableSectionElement[]} lines
   * @param {number} column
   * @param {HTMLElement} total
   * @param {string} sign
   */
  function showSum(lines, column, total, sign) {
    // In hundredths, which add up exactly.
    const sum = lines.reduce((so, line) => so + Math.round(100 * Number(line.rows[0].cells[column].dataset.value || 0)), 0);
    total.dataset.value = String(sum / 100);
    total.textContent = sign + (sum / 100).toLocaleString('en', { minimumFractionDigits: sum % 100 ? 2 : 0 });
  }

  /**
   * A part's row sums only its lines that were found, so both tables have the same total.
   * @param {HTMLTableElement} parts
   * @param {HTMLTableSectionElement[]} found
   */
  function sumByPart(parts, found) {
    const price = /** @type {HTMLElement} */ (parts.querySelector('[data-sign]'));
    for (const part of parts.tBodies) {
      const lines = found.filter((line) => line.dataset.part === part.dataset.part);
      const cells = part.rows[0].cells;
      part.hidden = lines.length === 0;
      for (const column of [3, 4, 5]) showSum(lines, column, cells[column], '');
      const column = Number(price.dataset.sum);
      if (!part.querySelector('.missing')) showSum(lines, column, cells[column], price.dataset.sign || '');
    }
  }

  /** @param {HTMLTableElement} table */
  function sumShownRows(table) {
    const shown = Array.from(table.tBodies).filter((line) => !line.hidden);
    for (const total of /** @type {NodeListOf<HTMLElement>} */ (table.querySelectorAll('[data-sum]'))) {
      showSum(shown, Number(total.dataset.sum), total, total.dataset.sign || '');
    }
    /** @type {HTMLElement} */ (table.querySelector('[data-unpriced]')).hidden = !shown.some((line) => line.querySelector('.missing'));
  }

  /** @param {HTMLInputElement} input */
  function filterBy(input) {
    const bar = /** @type {HTMLElement} */ (input.closest('.filter'));
    const view = /** @type {HTMLElement} */ (bar.parentElement);
    const wanted = input.value.toLowerCase().replace(/(\d)\s+([gtm])\b/g, '$1$2').split(/\s+/).filter((word) => word !== '');
    const [parts, bom] = view.querySelectorAll('table');
    for (const line of bom.tBodies) line.hidden = !wanted.every((word) => isFoundBy(line, word));
    sumByPart(parts, Array.from(bom.tBodies).filter((line) => !line.hidden));
    [parts, bom].forEach(sumShownRows);
    const lines = view.querySelectorAll('.bom tbody').length;
    const shown = view.querySelectorAll('.bom tbody:not([hidden])').length;
    /** @type {HTMLOutputElement} */ (bar.querySelector('output')).value = `${shown === lines ? '' : `${shown} of `}${lines} lines`;
  }

  /** Paper does not scroll, so a table that is too wide for it is printed smaller. */
  function fitTablesToPaper() {
    const paperWidth = 960; // of A4 inside its margins, at the zoom of report.css
    for (const table of document.querySelectorAll('table')) {
      table.style.removeProperty('--fit');
      table.style.width = 'min-content';
      const needed = table.offsetWidth;
      table.style.width = '';
      if (needed > paperWidth) table.style.setProperty('--fit', String(paperWidth / needed));
    }
  }

  /**
   * A large floor comes without its racks' names, which would double the file. Each gets one that fills it, and is shown once
   * it can be read.
   * @param {SVGSVGElement} svg
   */
  function nameRacks(svg) {
    const scale = svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
    const named = new Set(Array.from(svg.querySelectorAll('.name'), (label) => label.textContent));
    for (const rack of /** @type {NodeListOf<SVGRectElement>} */ (svg.querySelectorAll('rect[data-target]'))) {
      const name = (rack.dataset.target || '').replace(/^[^:]*:/, '');
      const [x, y, width, height] = [rack.x, rack.y, rack.width, rack.height].map((length) => length.baseVal.value);
      const size = Math.min(12, 0.8 * Math.min(width, height), (1.55 * Math.max(width, height)) / (name.length + 1));
      if (named.has(name) || size * scale < 6) continue;
      const label = svg.appendChild(document.createElementNS(svg.namespaceURI, 'text'));
      label.textContent = name;
      label.setAttribute('class', 'name');
      label.setAttribute('font-size', String(size));
      label.setAttribute('transform', `translate(${x + width / 2} ${y + height / 2}) rotate(${height > width ? -90 : 0})`);
    }
    for (const label of svg.querySelectorAll('.name')) label.classList.toggle('small', Number(label.getAttribute('font-size')) * scale < 6);
  }

  /** @param {HTMLElement} button */
  function zoom(button) {
    const figure = /** @type {HTMLElement} */ (button.closest('figure'));
    const pane = /** @type {HTMLElement} */ (figure.querySelector('.scroll'));
    const before = Number(figure.style.getPropertyValue('--zoom') || 1);
    const after = Math.min(32, Math.max(1, before * Number(button.dataset.zoom)));
    const middle = [pane.scrollLeft + pane.clientWidth / 2, pane.scrollTop + pane.clientHeight / 2];
    figure.style.setProperty('--zoom', String(after));
    figure.classList.toggle('zoomed', after > 1);
    nameRacks(/** @type {SVGSVGElement} */ (figure.querySelector('svg')));
    pane.scrollLeft = (middle[0] * after) / before - pane.clientWidth / 2;
    pane.scrollTop = (middle[1] * after) / before - pane.clientHeight / 2;
  }

  /**
   * Thousands of titles would double the file, so a part gets its own when it is first pointed at.
   * @param {HTMLElement | SVGElement} part
   */
  function giveTitle(part) {
    const name = part.dataset.target || '';
    if (part instanceof HTMLElement) {
      part.title = name;
    } else if (!part.firstChild) {
      part.appendChild(document.createElementNS(part.namespaceURI, 'title')).textContent = name;
    }
  }

  document.addEventListener('click', (event) => {
    const button = hit(event, 'button');
    if (!button) return;
    if ('sort' in button.dataset) sortBy(/** @type {HTMLTableCellElement} */ (button.parentElement));
    if ('explain' in button.dataset) toggleExplanation(button);
    if ('zoom' in button.dataset) zoom(button);
  });
  document.addEventListener('input', (event) => {
    const input = hit(event, '[data-filter]');
    if (input instanceof HTMLInputElement) filterBy(input);
  });
  window.addEventListener('beforeprint', fitTablesToPaper);
  document.addEventListener('pointerover', (event) => {
    const part = hit(event, '[data-target]');
    if (part) giveTitle(part);
  });
})();
