//! Step 1: the slices that hold enough active genes.

use super::rules::Rules;
use super::slices::Slicing;
use crate::model::Gene;
use crate::stats::fdr;
use crate::stats::hypergeometric::Hypergeometric;

/// Scratch space for the selection.
#[derive(Debug, Default)]
pub struct Relevance {
    active_in: Vec<u32>,
    candidates: Vec<(u32, f64)>,
}

impl Relevance {
    /// Selects the relevant slices.
    pub fn select(
        &mut self,
        slicing: &Slicing,
        active: &[Gene],
        urn: &Hypergeometric,
        rules: &Rules,
    ) {
        let slices = slicing.slices.len();
        self.active_in.clear();
        self.active_in.resize(slices + 1, 0);
        let (active_in, slice_of) = (&mut self.active_in[..], &slicing.slice_of[..]);
        for gene in active {
            active_in[slice_of[gene.index()] as usize] += 1;
        }

        let sliced = active.len() - active_in[slices] as usize;
        let bar = rules.edition.candidacy(urn.population(), active.len(), sliced);
        self.candidates.clear();
        for ((number, slice), &hits) in (0..).zip(&slicing.slices).zip(&*active_in) {
            let size = slice.genes.len();
            let passes = (f64::from(hits) / size as f64 >= bar.density) | (hits >= bar.count);
            if passes & (hits > 0) && slice.is_testable() {
                self.candidates.push((number, urn.tail(hits as usize, bar.marked, size)));
            }
        }
        // Correcting over the candidates alone makes this a filter, not an error rate.
        let step = rules.slice_threshold / self.candidates.len() as f64;
        fdr::retain_rejected(&mut self.candidates, |&(_, p), rank| p <= step * rank as f64);
    }

    /// The numbers of the slices last selected.
    pub fn selected(&self) -> impl ExactSizeIterator<Item = usize> {
        self.candidates.iter().map(|&(slice, _)| slice as usize)
    }
}
