//! The permutation test of enriched terms (EMP), and the honest verdicts that follow from it.
