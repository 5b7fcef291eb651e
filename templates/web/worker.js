// Runs the planner's routes in a worker. In fabricbom.html it follows Emscripten's script, which defines createPlanner.
'use strict';

/**
 * @typedef {object} Planner
 * @property {Uint8Array} request
 * @property {(size: number) => void} _answer_request
 * @property {(task: string, share: number) => void} onProgress
 * @property {(status: number, name: string) => void} onHead
 * @property {(bytes: Uint8Array) => void} onBytes
 */

(function () {
  const scope = /** @type {Worker & {createPlanner: (options: object) => Promise<Planner>}} */ (/** @type {unknown} */ (self));
  /** @type {Promise<Planner> | undefined} */
  let started;

  /**
   * @param {WebAssembly.Module} program
   * @returns {Promise<Planner>}
   */
  function start(program) {
    return new Promise((resolve, reject) => {
      /**
       * @param {WebAssembly.Imports} imports
       * @param {(instance: WebAssembly.Instance) => void} done
       */
      const instantiateWasm = (imports, done) => { WebAssembly.instantiate(program, imports).then(done, reject); };
      scope.createPlanner({ instantiateWasm }).then(resolve, reject);
    });
  }

  /**
   * @param {Planner} planner
   * @param {string} request
   */
  function answer(planner, request) {
    const parts = /** @type {Uint8Array[]} */ ([]);
    let head = { status: 0, name: '' };
    planner.request = new TextEncoder().encode(request);
    planner.onProgress = (task, share) => scope.postMessage({ task, share });
    planner.onHead = (status, name) => { head = { status, name }; };
    planner.onBytes = (bytes) => parts.push(bytes);
    planner._answer_request(planner.request.length);
    
    scope.postMessage({ ...head, parts }, parts.map((part) => part.buffer));
  }

  scope.onmessage = async ({ data }) => {
    try {
      started = started || start(data.program);
      answer(await started, data.request);
    } catch (error) {
      scope.postMessage({ crash: String(error) });
    }
  };
})();
