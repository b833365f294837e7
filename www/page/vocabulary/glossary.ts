/** What each figure of a result means, in a line. */
export const MEANING = {
  p: 'The one-sided hypergeometric p-value',
  q: 'The hypergeometric p-value, adjusted over all terms tested',
  empiricalP:
    'The share of data sets, real and shuffled, in which the term scores at least as well',
  fdr: 'The false discovery rate estimated from the shuffled data',
  termStability: 'The share of other slicings of the network in which the term is enriched',
  geneStability: 'The share of other slicings of the network that put the gene in a module',
  moduleStability:
    'The share of other slicings of the network in which one module holds at least half of these genes',
  moduleEmpiricalP:
    'The share of data sets, real and shuffled, whose best module is at least as rich in active genes',
} as const;

/** What it takes to reach each grade. */
export const GRADE_MEANING = {
  confirmed: 'Validated, and with a false discovery rate of at most 5%. Rely on these.',
  validated:
    'Enriched, and beats shuffled data by the published test, as chance findings also can.',
  enriched: 'Over-represented in a module, with a q of at most 0.05. Shuffled data give many.',
} as const;
