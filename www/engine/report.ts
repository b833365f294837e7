import type { Bridge } from './bridge.js';

export function reportMethods(_bridge: Bridge) {
  return {};
}
