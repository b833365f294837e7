// The permutation test for a method that is the caller's own function.

import type { AnalysisResult, AnalyzeOptions, GeneScore } from '../generated/core.js';
import { untilAborted, type Bridge, type Listeners } from './bridge.js';
import type { WithFiles } from './files.js';

/**
 * Finds modules, as arrays of gene ids, in the real table (`permutation` is null) or in a shuffled
 * one. If it throws, the analysis rejects with that error.
 */
export type MethodFunction = (
  table: GeneScore[],
  context: { permutation: number | null },
) => string[][] | Promise<string[][]>;

/** Each step is a call of its own, so the function may use the same engine in between. */
export async function analyzeWith(
  bridge: Bridge,
  method: MethodFunction,
  request: WithFiles<AnalyzeOptions>,
  listeners: Listeners<AnalysisResult>,
): Promise<AnalysisResult> {
  const solve = async (table: GeneScore[], permutation: number | null) => {
    const modules = await untilAborted(
      Promise.resolve(method(table, { permutation })),
      listeners.signal,
    );
    const step = await bridge.call('absorbCustom', { permutation, modules }, listeners);
    listeners.onProgress?.(step.progress);
    return step.pending;
  };

  let pending = await solve(await bridge.call('startCustom', request, listeners), null);
  while (pending.start < pending.end) {
    pending = await solve(
      await bridge.call('permuteCustom', pending.start, listeners),
      pending.start,
    );
  }
  return bridge.call('finishCustom', undefined, listeners);
}
