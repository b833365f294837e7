// The criteria by which the DOMINO paper judges a solution.

import type { EvaluateOptions, Evaluation } from '../generated/core.js';
import type { Bridge, Control } from './bridge.js';
import type { WithFiles } from './files.js';
import { asFile } from './report.js';

/** The options of `analyze`, with `subsamples` and `recovered`. */
export type EvaluateRequest = WithFiles<EvaluateOptions>;

export function criteriaMethods(bridge: Bridge) {
  return {
    /** Runs an analysis and gives its EHR, module-level EHR, richness, homogeneity and robustness. */
    evaluate: (request: EvaluateRequest, control?: Control) =>
      bridge.call('evaluate', request, control),

    /** The files that `modsift evaluate` writes, as a zip archive. */
    exportEvaluation: async (evaluation: Evaluation, control?: Control) =>
      asFile(await bridge.aside.call('exportEvaluation', evaluation, control)),
  };
}
