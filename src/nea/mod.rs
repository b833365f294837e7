//! Network enrichment analysis: gene sets scored against pathways by the links between them.
//!
//! The method is that of Jeggari and Alexeyenko, BMC Bioinformatics 18(Suppl 5):118, 2017. An
//! *altered* set is one to be characterised, such as a patient's mutated genes. A *functional* set
//! is a known one, such as a pathway.
//!
//! [`Engine::nea`](crate::Engine::nea) reads the inputs and gives an [`Enrichment`];
//! [`Engine::networks`](crate::Engine::networks) helps to choose the network.

mod altered;
mod benchmark;
mod calibrated;
mod chi;
mod clustering;
mod enrichment;
mod export;
mod functional;
mod links;
mod matrices;
mod networks;
mod normal;
mod options;
mod overlap;
mod result;
mod rewiring;
mod saved;
mod scoring;
mod selection;
mod summary;
mod topology;

pub use benchmark::{Benchmark, Cutoff, benchmark};
pub use clustering::HeatMapOrder;
pub use enrichment::Enrichment;
pub use matrices::{Matrices, Statistic};
pub use networks::{NetworkAssessment, NetworksResult};
pub use options::*;
pub use result::*;
pub use scoring::score;
pub use topology::{DegreeDensity, PowerLaw, Topology, topology};
