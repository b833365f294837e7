//! From the user's files and the built-in data to the [`model`](crate::model).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::{Gene, GeneSets, Network, Ragged, Scores};
use crate::{Error, Host, Result};

parameters! {
    /// Which network to use, and how to read it.
    pub struct NetworkOptions {
        /// The gene network: string, intact, biogrid or a file
        network: String = "string".to_owned(),
    }
}

parameters! {
    /// Which gene sets to use, and how to read them.
    pub struct GeneSetOptions {
        /// The gene sets to test: go-bp, go-mf, go-cc, reactome or a file
        gene_sets: String = "go-bp".to_owned(),
    }
}

parameters! {
    /// The data set, and which of its genes count as active.
    pub struct ScoreOptions {
        /// A result table or a plain gene list
        #[arg(long = None, value_name = "SCORES")]
        scores: String,
        /// A gene is active when its adjusted p-value is below this
        threshold: f64 = 0.05,
        /// Which list to analyse, in a file of several lists or clusters
        list: Option<String>,
    }
}

/// Where an input came from.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DataSource {
    /// The database's or the file's name.
    pub name: String,
    /// The release of built-in data, or the one that the file states.
    pub release: Option<String>,
    /// The work to cite for built-in data.
    pub citation: Option<String>,
}

/// A network or a collection of gene sets, with an account of its reading.
#[derive(Debug)]
pub struct Loaded<T> {
    /// What was read. The same input gives the same `Arc` while it is cached.
    pub value: Arc<T>,
    /// Where it came from.
    pub source: DataSource,
    /// What was done to it that the user should know, a sentence each.
    pub notes: Vec<String>,
}

/// Which columns of the data set were used, and what became of its rows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct InputReport {
    /// The names of all lists, in a file of several.
    pub lists: Vec<String>,
    /// The one that was read: the first, unless the options name another.
    pub list: Option<String>,
    /// What was done to the data that the user should know, a sentence each.
    pub notes: Vec<String>,
}

/// Reads inputs, and keeps networks and gene sets for the next request.
#[derive(Default)]
pub struct Inputs {}

impl Inputs {
    /// The network that the options name.
    pub fn network(
        &mut self,
        _host: &dyn Host,
        _options: &NetworkOptions,
    ) -> Result<Arc<Loaded<Network>>> {
        Err(Error::Usage("reading networks is not available".into()))
    }

    /// The gene sets that the options name, mapped onto the network.
    pub fn gene_sets(
        &mut self,
        _host: &dyn Host,
        _network: &Loaded<Network>,
        _options: &GeneSetOptions,
    ) -> Result<Arc<Loaded<GeneSets>>> {
        Err(Error::Usage("reading gene sets is not available".into()))
    }

    /// The data set that the options name, mapped onto the network.
    pub fn scores(
        &mut self,
        _host: &dyn Host,
        _network: &Loaded<Network>,
        _options: &ScoreOptions,
    ) -> Result<(Scores, InputReport)> {
        Err(Error::Usage("reading scores is not available".into()))
    }

    /// The communities in a slices file.
    pub fn slices(
        &mut self,
        _host: &dyn Host,
        _network: &Loaded<Network>,
        _file: &str,
    ) -> Result<Arc<Ragged<Gene>>> {
        Err(Error::Usage("reading slices is not available".into()))
    }
}
