// Replaces wasm-bindgen-rayon's helper, whose nested workers would load scripts by address (and
// so escape the page's security policy) and whose failures nobody would hear. Here the caller's
// thread starts every worker, and hears from each.

import type { wbg_rayon_PoolBuilder } from '../../generated/core.js';

let waiting: wbg_rayon_PoolBuilder | undefined;

/** Called by `initThreadPool`. */
export function startWorkers(_module: unknown, _memory: unknown, builder: wbg_rayon_PoolBuilder) {
  waiting = builder;
  return Promise.resolve();
}

export function takePoolBuilder(): wbg_rayon_PoolBuilder {
  if (!waiting) throw new Error('initThreadPool has not been called');
  return waiting;
}
