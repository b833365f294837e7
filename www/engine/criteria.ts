import type { Bridge } from './bridge.js';

export function criteriaMethods(_bridge: Bridge) {
  return {};
}
