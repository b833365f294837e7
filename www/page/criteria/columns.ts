/** The tables of the criteria. */
import type {
  AtCutoff,
  Evaluation,
  ModuleEhr,
  Robustness,
  TermRecovery,
} from '../../engine/index.js';
import { count, decimal, percent } from '../shared/format.js';
import type { Column } from '../shared/table.js';

function figure<Row>(
  title: string,
  value: (row: Row) => number | null | undefined,
  format = decimal,
  width = 6,
): Column<Row> {
  return { title, value, cell: (row) => format(value(row)), numeric: true, width };
}

export const moduleColumns: Column<ModuleEhr>[] = [
  figure('Module', (row) => row.module + 1, count, 5),
  figure('Enriched', (row) => row.enriched, count),
  figure('Validated', (row) => row.validated, count),
  figure('EHR', (row) => row.ehr, decimal, 4),
];

export const cutoffColumns: Column<AtCutoff>[] = [
  figure('Cut-off', (row) => row.cutoff, count),
  figure('Richness', (row) => row.richness, count),
  figure('Homogeneity', (row) => row.homogeneity, decimal, 8),
];

export const fractionColumns: Column<Robustness>[] = [
  figure('Genes kept', (row) => row.fraction, percent, 7),
  figure('Precision', (row) => row.precision),
  figure('Recall', (row) => row.recall, decimal, 4.5),
  figure('F1', (row) => row.f1, decimal, 3.5),
  figure('AUPR', (row) => row.aupr, decimal, 4.5),
  { ...figure('Empty', (row) => row.empty, percent, 4.5), help: 'Subsamples that report no term' },
];

export function termColumns({ robustness }: Evaluation): Column<TermRecovery>[] {
  return [
    { title: 'Term', value: (row) => row.name },
    {
      title: 'In the full data',
      value: (row) => (row.validated ? 'validated' : 'not validated'),
      width: 9,
    },
    ...robustness.fractions.map(({ fraction }, position) =>
      figure<TermRecovery>(`At ${percent(fraction)}`, (row) => row.shares[position], percent, 5.5),
    ),
  ];
}
