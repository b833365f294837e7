/** The verdict on a term, and the order in which the page shows terms. */
import type { AnalysisResult, TermResult } from '../../engine/index.js';

/** From best to worst. The colours differ in lightness too, so they hold for colour-blind readers and in grey print. */
export const GRADES = {
  confirmed: { label: 'Confirmed', fill: '#147cb0' },
  validated: { label: 'Validated', fill: '#e9a626' },
  enriched: { label: 'Enriched', fill: 'none' },
  near: { label: 'Near miss', fill: 'none', dashed: true },
} as const;

export type Grade = keyof typeof GRADES;

export interface Graded {
  term: TermResult;
  grade: Grade;
  /** The term that stands for it, if it is redundant. */
  representative?: TermResult;
}

const ORDER = Object.keys(GRADES);

/** 0 for the best grade. */
export function rank(grade: Grade): number {
  return ORDER.indexOf(grade);
}

export function gradeOf({ confirmed, validated }: TermResult): Grade {
  if (confirmed) return 'confirmed';
  return validated ? 'validated' : 'enriched';
}

/** The enriched terms: confirmed ones first, and in the engine's order within a grade. */
export function graded({ terms }: AnalysisResult): Graded[] {
  return terms
    .map((term) => ({
      term,
      grade: gradeOf(term),
      representative: terms[term.representative ?? -1],
    }))
    .sort((a, b) => rank(a.grade) - rank(b.grade));
}

/** The terms that no other among them stands for, each with those that it hides. */
export function folded(rows: readonly Graded[]): Map<Graded, Graded[]> {
  const byTerm = new Map(rows.map((row) => [row.term, row]));
  const groups = new Map(rows.map((row): [Graded, Graded[]] => [row, []]));
  for (const row of rows) {
    const leader = row.representative && byTerm.get(row.representative);
    if (!leader) continue;
    groups.get(leader)?.push(row);
    groups.delete(row);
  }
  return groups;
}

/** The best terms that are not redundant. */
export function leading(result: AnalysisResult, most: number): Graded[] {
  return [...folded(graded(result)).keys()].slice(0, most);
}
