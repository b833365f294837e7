import type { AnalyzeOptions } from '../generated/core.js';
import type { Bridge } from './bridge.js';
import type { WithFiles } from './files.js';

export type AnalyzeRequest = WithFiles<AnalyzeOptions>;

export function analysisMethods(_bridge: Bridge) {
  return {};
}
