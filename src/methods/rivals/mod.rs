//! The six methods that the DOMINO paper compares with.

pub mod bionet;
mod clusters;
pub mod hotnet2;
mod jam;
mod kpm;
mod marks;
mod netbox;
mod options;

use std::sync::Arc;

pub use options::{LinkerTest, RivalOptions};

use super::{Method, ModuleFinder};
use crate::model::{Measurement, Network, Scores};
use crate::{Error, Host, Result};

/// The paper drops smaller modules from every method's solution.
const MIN_MODULE: usize = 4;

/// Prepares a rival method for one network and data set, or refuses if so many `permutations`
/// would be too much work for it.
pub fn finder(
    host: &dyn Host,
    method: Method,
    options: &RivalOptions,
    network: &Arc<Network>,
    scores: &Scores,
    seed: u32,
    permutations: u32,
) -> Result<Box<dyn ModuleFinder>> {
    options.check()?;
    let adjusted = || column(method, scores, "adjusted p-values", |row| row.q);
    Ok(match method {
        Method::Netbox => {
            Box::new(netbox::NetBox::new(network, options, scores, seed, permutations)?)
        }
        Method::Kpm => Box::new(kpm::KeyPathwayMiner::new(network, options)),
        Method::Bionet => {
            let p = column(method, scores, "raw p-values", |row| row.p)?;
            Box::new(bionet::BioNet::new(network, options, &p))
        }
        Method::Hotnet2 => {
            adjusted()?;
            Box::new(hotnet2::HotNet2::new(host, network, options, seed)?)
        }
        Method::JamGreedy => {
            adjusted()?;
            Box::new(jam::Greedy::new(network, options, permutations)?)
        }
        Method::JamAnnealing => {
            adjusted()?;
            Box::new(jam::Annealing::new(network, options))
        }
        _ => return Err(Error::Usage(format!("{method} is not one of the rival methods"))),
    })
}

/// The values that a method needs of the data set.
fn column(
    method: Method,
    scores: &Scores,
    what: &str,
    value: impl Fn(&Measurement) -> Option<f64>,
) -> Result<Vec<f64>> {
    let values: Vec<f64> = scores.measurements.iter().filter_map(value).collect();
    let lack = match (scores.is_list, values.is_empty()) {
        (true, _) => "is a gene list",
        (false, true) => "has none",
        (false, false) => return Ok(values),
    };
    Err(Error::Input(format!(
        "{method} needs scores: the {what} of all measured genes. This data set {lack}; give the \
         whole result table, or use domino, netbox or kpm"
    )))
}

/// The most steps that all runs of a method may take together: several hours on one core.
const MAX_TOTAL_WORK: f64 = 2e13;

/// Refuses more permutations than fit in [`MAX_TOTAL_WORK`] at `work` steps each.
fn afford(method: Method, work: f64, permutations: u32, cause: &str) -> Result<()> {
    if work * f64::from(permutations) <= MAX_TOTAL_WORK {
        return Ok(());
    }
    let most = (MAX_TOTAL_WORK / work) as u32;
    Err(Error::Limit(format!(
        "{method} would take many hours for {permutations} permutations, because {cause}; \
         it can do at most {most} here"
    )))
}
