import type { Bridge } from './bridge.js';

export function neaMethods(_bridge: Bridge) {
  return {};
}
