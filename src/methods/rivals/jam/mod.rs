//! jActiveModules: subnetworks whose z-scores add up to more than those of random genes.
//!
//! Both searches score a subnetwork's region, that is, itself and all of its neighbours.

mod annealing;
mod components;
mod greedy;
mod pieces;
mod ranking;
mod scoring;
mod selection;

pub use annealing::Annealing;
pub use greedy::Greedy;
