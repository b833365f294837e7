import type { Bridge } from './bridge.js';

export function compareMethods(_bridge: Bridge) {
  return {};
}
