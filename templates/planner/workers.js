// Requests to the planner inside fabricbom.html. Each lane has a worker, which holds nothing that cannot be made again:
// ending it is how a plan is dropped, and how its memory is freed.

/** @typedef {{task: string, share: number} | {crash: string} | {status: number, name: string, parts: Uint8Array[]}} Message */
/** @typedef {{worker: ?Worker, turn: Promise<unknown>}} Lane */

export const hasOwnPlanner = document.getElementById('planner-wasm') !== null;

const FAULT = 500;
const lanes = /** @type {Record<string, Lane>} */ ({});
/** @type {Promise<[WebAssembly.Module, string]> | undefined} */
let loaded;

/**
 * @param {string} id of an element with gzipped bytes in base64
 * @returns {Promise<ArrayBuffer>}
 */
function unpack(id) {
  const text = atob(/** @type {HTMLElement} */ (document.getElementById(id)).textContent || '');
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at += 1) bytes[at] = text.charCodeAt(at);
  const gunzip = /** @type {TransformStream} */ (new (Reflect.get(window, 'DecompressionStream'))('gzip'));
  return new Response(/** @type {ReadableStream} */ (new Response(bytes).body).pipeThrough(gunzip)).arrayBuffer();
}

/** @returns {Promise<[WebAssembly.Module, string]>} the program, and the address of the workers' script */
async function load() {
  const script = new Blob([await unpack('worker-script')], { type: 'text/javascript' });
  return [await WebAssembly.compile(await unpack('planner-wasm')), URL.createObjectURL(script)];
}

/**
 * @param {string} code
 * @param {string} message
 * @param {string} help
 * @returns {Response}
 */
function fault(code, message, help) {
  return new Response(JSON.stringify({ errors: [{ code, message, help: [help] }] }), { status: FAULT });
}

/**
 * @param {Worker} worker
 * @param {object} message
 * @param {string} lane
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
function exchange(worker, message, lane, signal) {
  return new Promise((resolve) => {
    /** @param {string} cause */
    const crash = (cause) => resolve(/memory|alloc/i.test(cause) && !/out of bounds/.test(cause)
      ? fault('memory', 'the browser has not enough memory for this', 'close other tabs, or plan a part of the site')
      : fault('internal', `the planner has stopped (${cause})`, 'save your work, and report this with the scenario'));
    if (signal) signal.onabort = () => crash('a newer question has overtaken it');
    worker.onerror = (event) => crash(event.message || 'the browser does not let it run');
    worker.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => {
      if ('task' in data) document.dispatchEvent(new CustomEvent('planner-progress', { detail: { lane, ...data } }));
      else if ('crash' in data) crash(data.crash);
      else {
        const headers = { 'Content-Disposition': `attachment; filename="${data.name}"` };
        resolve(new Response(new Blob(data.parts), { status: data.status, headers }));
      }
    };
    worker.postMessage(message);
  });
}

/**
 * @param {string} request
 * @param {string} name of a lane whose turn it is
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
async function answerOf(request, name, signal) {
  const lane = lanes[name];
  const [program, script] = await (loaded = loaded || load());
  if (signal && signal.aborted) return fault('dropped', 'a newer question has overtaken this one', '');
  const wasUsed = lane.worker !== null;
  const worker = (lane.worker = lane.worker || new Worker(script));
  const response = await exchange(worker, { program, request }, name, signal);
  if (response.status !== FAULT) return response;
  worker.terminate();
  lane.worker = null;
  // The memory of the plans that it kept may be all that was lacking.
  return wasUsed ? answerOf(request, name, signal) : response;
}

/**
 * @param {string} route
 * @param {string} body empty for a GET
 * @param {string} name of the lane
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export function askWorker(route, body, name, signal) {
  const lane = (lanes[name] = lanes[name] || { worker: null, turn: Promise.resolve() });
  const answer = lane.turn.then(() => answerOf(`/api/${route}\n${body}`, name, signal)).catch((error) => fault(
    'no-webassembly', `this browser cannot run the planner (${error})`,
    'use Edge, Chrome or Firefox from mid-2024 or later, with WebAssembly allowed; and check that the file is whole'));
  lane.turn = answer;
  return answer;
}
