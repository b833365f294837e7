import type { NeaResult, Statistic } from '../../engine/index.js';

/** A pair is significant when its calibrated q is below this. */
export const SIGNIFICANCE = 0.05;

/** A functional set and an altered set, by their positions in the result. */
export interface Cell {
  row: number;
  column: number;
}

/** NaN if the value is missing or the statistic was not computed. */
export function valueAt(result: NeaResult, statistic: Statistic, { row, column }: Cell): number {
  return result[statistic]?.[row * result.alteredSets.length + column] ?? NaN;
}

/** As `valueAt`, in the form that tables and formats take for a missing value. */
export function figureAt(result: NeaResult, statistic: Statistic, cell: Cell): number | null {
  const value = valueAt(result, statistic, cell);
  return Number.isNaN(value) ? null : value;
}

/** The altered set with the smallest calibrated p. */
export function bestColumn({ p, alteredSets }: NeaResult): number {
  let [best, least] = [0, Infinity];
  for (let i = 0; i < p.length; i++) if ((p[i] ?? NaN) < least) [best, least] = [i, p[i] ?? NaN];
  return best % alteredSets.length;
}
