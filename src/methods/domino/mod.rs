//! DOMINO (Levi, Elkon and Shamir 2021): [`slices`] of the network, the relevant ones among them,
//! [`prizes`] and a [`steiner`] tree in each, its parts, and the parts that are rich in active genes.

pub mod prizes;
mod relevance;
mod rules;
pub mod slices;
mod split;
pub mod steiner;
pub mod tree;

use std::sync::Arc;

pub use rules::{Edition, Rules};
use slices::Slicing;

use super::{Activity, ModuleFinder, Modules};
use crate::Result;
use crate::stats::hypergeometric::{Hypergeometric, RecentTails};
use crate::stats::random::Stream;

/// DOMINO's steps and their scratch space, for any slicing of one network.
#[derive(Debug)]
pub struct Steps {
    rules: Rules,
    tails: RecentTails,
    relevance: relevance::Relevance,
    prizes: prizes::Prizes,
    steiner: steiner::Steiner,
    splitter: split::Splitter,
    putative: Modules,
}

impl Steps {
    /// Prepares for a network whose genes are the population of `urn`.
    pub fn new(rules: Rules, urn: Arc<Hypergeometric>) -> Self {
        Self {
            rules,
            tails: RecentTails::new(urn),
            relevance: Default::default(),
            prizes: Default::default(),
            steiner: Default::default(),
            splitter: Default::default(),
            putative: Default::default(),
        }
    }

    /// Appends the modules of one data set.
    pub fn run(&mut self, slicing: &Slicing, activity: &Activity, modules: &mut Modules) {
        let (genes, active) = (slicing.slice_of.len(), activity.active.len());
        let edition = self.rules.edition;
        self.relevance.select(slicing, &activity.active, &mut self.tails, &self.rules);

        let base = edition.prize_base(genes, active);
        self.putative.clear();
        for slice in self.relevance.selected() {
            let slice = &slicing.slices[slice];
            self.prizes
                .activate(slice.genes.iter().map(|gene| activity.is_active.contains(gene.index())));
            self.prizes.spread(&slice.neighbours, base);
            let tree = self.steiner.solve(&slice.neighbours, &self.prizes);
            let mut propose = |nodes: &[u32]| {
                self.putative.push(nodes.iter().map(|&node| slice.genes[node as usize]))
            };
            if tree.nodes.len() >= edition.least_to_split() {
                self.splitter.split(tree, slice.genes.len(), genes).iter().for_each(propose);
            } else if tree.nodes.len() > 1 {
                propose(&tree.nodes);
            }
        }

        let level = self.rules.module_threshold / self.putative.len() as f64;
        for module in self.putative.iter() {
            if self.tails.tail(activity.hits(module), active, module.len()) <= level {
                modules.push(module.iter().copied());
            }
        }
    }

    /// The numbers of the last run's relevant slices.
    pub fn relevant_slices(&self) -> impl ExactSizeIterator<Item = usize> {
        self.relevance.selected()
    }

    /// How many subnetworks the last run put to its final test.
    pub fn putative_modules(&self) -> usize {
        self.putative.len()
    }

    /// The same steps with scratch space of their own.
    pub fn fork(&self) -> Self {
        Self::new(self.rules, self.tails.urn().clone())
    }
}

/// DOMINO on one slicing.
#[derive(Debug)]
pub struct Domino {
    /// The slices.
    pub slicing: Arc<Slicing>,
    /// The steps, which remember how far the last run came.
    pub steps: Steps,
}

impl ModuleFinder for Domino {
    fn needs_scores(&self) -> bool {
        false
    }

    fn find(&mut self, activity: &Activity, _: &mut Stream, modules: &mut Modules) -> Result<()> {
        self.steps.run(&self.slicing, activity, modules);
        Ok(())
    }

    fn fork(&self) -> Box<dyn ModuleFinder> {
        Box::new(Self { slicing: self.slicing.clone(), steps: self.steps.fork() })
    }
}
