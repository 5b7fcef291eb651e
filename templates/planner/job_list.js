// The jobs of buyers and sellers: what each takes, and what it gives. An option is the command's flag of that name.

/**
 * @typedef {{name: string, label: string, takesMany?: boolean, isOptional?: boolean, hint?: string}} Input
 * @typedef {{name: string, label: string, type?: string, hint?: string, choices?: [string, string][], isList?: boolean}} Option
 * @typedef {{id: string, title: string, section: string, about: string, inputs: Input[], options: Option[],
 *            downloads: [string, string][]}} Job
 */

/**
 * @param {string} usual
 * @returns {Option}
 */
function category(usual) {
  const choices = /** @type {[string, string][]} */ ([
    ['', usual], ['all', 'Everything'], ['optics', 'Transceivers'], ['cables', 'Cables'], ['fiber', 'Fiber'], ['switch', 'Switches']]);
  return { name: 'category', label: 'Parts', choices, isList: true };
}

/** @type {Option} */
const bomSheet = { name: 'bom-sheet', label: 'Sheet of the BOM', hint: 'if several list parts', isList: true };

/** @type {Job[]} */
export const JOBS = [
  {
    id: 'check', title: 'Check a BOM', section: 'Buy',
    about: 'Would someone else’s bill of materials build the site? Describe the site in the form on the left.',
    inputs: [{ name: 'bom', label: 'The BOM' }],
    options: [{ name: 'alone', label: 'Against', choices: [['', 'The site in the form'], ['yes', 'Only itself']] },
      category('The networks’, and what it lists'), bomSheet],
    downloads: [['workbook', 'The checked BOM']],
  },
  {
    id: 'rfq', title: 'Request quotes', section: 'Buy',
    about: 'A request with no prices and no part numbers, so that any vendor can bid.',
    inputs: [], options: [category('Transceivers, cables and panels')],
    downloads: [['workbook', 'The request']],
  },
  {
    id: 'quote', title: 'Level, award and order', section: 'Buy',
    about: 'Add each vendor’s filled-in request or own list, in a file that is named after the vendor.',
    inputs: [{ name: 'lists', label: 'Quotes', takesMany: true },
      { name: 'awards', label: 'Award from Excel', isOptional: true, hint: 'the leveled workbook, with Award to filled in' }],
    options: [{ name: 'date', label: 'Orders go out on', type: 'date' },
      { name: 'cap', label: 'Most from one of two', hint: '70%' }, category('All that is quoted')],
    downloads: [['workbook', 'The leveled workbook'], ['orders', 'The purchase orders']],
  },
  {
    id: 'ledger', title: 'Ledger', section: 'Buy',
    about: 'What to add, cancel or expect on each order. After a change of the site, give the ordered plan as the baseline, '
      + 'and the price lists that it was planned with.',
    inputs: [{ name: 'ledger', label: 'The ledger', hint: 'ledger.xlsx of the orders, with what has been received' }], options: [],
    downloads: [['workbook', 'The changes, and the new ledger']],
  },
  {
    id: 'demand', title: 'Size a request', section: 'Sell',
    about: 'Give the system and the GPUs in the form on the left. Each further thing that you set there narrows the range.',
    inputs: [], options: [], downloads: [],
  },
  {
    id: 'offer', title: 'Make an offer', section: 'Sell',
    about: 'Quotes a customer’s BOM or request from your own sheet of parts; or, without one, the site in the form on the left.',
    inputs: [{ name: 'bom', label: 'The customer’s BOM', isOptional: true }, { name: 'parts', label: 'Your parts' }],
    options: [{ name: 'company', label: 'Your company' }, { name: 'valid-until', label: 'Valid until', type: 'date' },
      { name: 'terms', label: 'Terms' }, category('The usual'),
      { name: 'sheet', label: 'Sheet of your parts', hint: 'if several have prices', isList: true }, bomSheet],
    downloads: [['workbook', 'The offer']],
  },
];
