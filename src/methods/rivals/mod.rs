//! The six methods that the DOMINO paper compares with.

use std::sync::Arc;

use super::{Method, ModuleFinder};
use crate::model::{Network, Scores};
use crate::{Error, Host, Result};

parameters! {
    /// Settings of the rival methods. The defaults are those of the DOMINO paper.
    pub struct RivalOptions {
        /// KeyPathwayMiner: inactive genes allowed in a module
        kpm_exceptions: u32 = 2,
    }
}

/// Prepares a rival method for one network and data set.
pub fn finder(
    _host: &dyn Host,
    method: Method,
    _options: &RivalOptions,
    _network: &Arc<Network>,
    _scores: &Scores,
    _seed: u32,
    _permutations: u32,
) -> Result<Box<dyn ModuleFinder>> {
    Err(Error::Usage(format!("{method} is not available")))
}
