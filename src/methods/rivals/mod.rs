//! The six methods that the DOMINO paper compares with.

pub mod bionet;
mod clusters;
mod effort;
pub mod hotnet2;
mod jam;
mod kpm;
mod marks;
mod netbox;
mod options;

use std::sync::Arc;

pub use effort::{Effort, effort};
pub use options::{LinkerTest, RivalOptions};

use super::{Method, ModuleFinder};
use crate::cache::{Cache, Identity};
use crate::model::{Network, Scores};
use crate::{Host, Result};

/// Builds the rival methods, and keeps what takes long to prepare and needs no data set.
#[derive(Default)]
pub struct Rivals {
    /// By network, options and seed.
    hotnet2: Cache<(Identity<Network>, RivalOptions, u32), hotnet2::HotNet2, 1>,
}

impl Rivals {
    /// Prepares a method for one network and data set, unless [`effort`] refuses it.
    #[expect(clippy::too_many_arguments)]
    pub fn finder(
        &mut self,
        host: &dyn Host,
        method: Method,
        options: &RivalOptions,
        network: &Arc<Network>,
        scores: &Scores,
        seed: u32,
        permutations: u32,
    ) -> Result<Box<dyn ModuleFinder>> {
        effort(method, options, network, scores, permutations)?;
        Ok(match method {
            Method::Netbox => Box::new(netbox::NetBox::new(network, options)),
            Method::Kpm => Box::new(kpm::KeyPathwayMiner::new(network, options)),
            Method::Bionet => Box::new(bionet::BioNet::new(network, options, scores)),
            Method::Hotnet2 => {
                let diffuse = || hotnet2::HotNet2::new(host, network, options, seed);
                self.hotnet2.get((Identity::of(network), options.clone(), seed), diffuse)?.fork()
            }
            Method::JamGreedy => Box::new(jam::Greedy::new(network, options)),
            Method::JamAnnealing => Box::new(jam::Annealing::new(network, options)),
            _ => unreachable!("effort refuses any other method"),
        })
    }
}
