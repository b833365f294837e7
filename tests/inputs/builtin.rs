//! The built-in data. The counts were made from the upstream files by a separate script.

use std::borrow::Cow;
use std::cell::RefCell;
use std::io::Read;

use modsift::inputs::{Inputs, builtin};
use modsift::{Error, Host, Result};

use crate::common::*;

#[test]
fn networks_have_their_upstream_size() {
    for (name, size) in [
        ("string", (14_112, 156_174)),
        ("intact", (17_221, 314_186)),
        ("biogrid", (19_364, 864_319)),
    ] {
        let network = &request().set("network", name).network().unwrap().value;
        assert_eq!((network.gene_count(), network.edge_count()), size);
        assert_eq!(network.symbol(network.gene("ENSG00000141510").unwrap()), "TP53");
    }
}

#[test]
fn a_term_s_size_does_not_depend_on_the_network() {
    let size = |request: Request, id: &str| {
        let sets = request.gene_sets().unwrap();
        sets.value.sets.iter().find(|set| set.id == id).unwrap().size()
    };
    let cases = [
        ("go-bp", "GO:0006281", 515),
        ("go-mf", "GO:0003707", 27),
        ("go-cc", "GO:0005840", 234),
        ("reactome", "R-HSA-164843", 7),
    ];
    for (sets, id, genes) in cases {
        for network in [ENSEMBL_NETWORK, "TP53 BRCA1\n", "7157 672\n"] {
            assert_eq!(size(request().file("network", network).set("geneSets", sets), id), genes);
        }
    }
    assert_eq!(size(request().set("excludeElectronic", true), "GO:0006281"), 404);
}

#[test]
fn the_examples_are_read() {
    let active: Vec<u32> = builtin::catalogue()
        .examples
        .iter()
        .map(|entry| request().set("network", "string").set("scores", entry.name).report())
        .map(|report| report.steps[3].genes)
        .collect();
    assert_eq!(active, [2274, 157, 572]);
}

/// A host that has only the packs that it was asked for before.
#[derive(Default)]
struct Fetching(RefCell<Vec<String>>);

impl Host for Fetching {
    fn open(&self, file: &str) -> Result<Box<dyn Read + '_>> {
        Err(Error::in_file(file, "no such file"))
    }

    fn size(&self, file: &str) -> Result<u64> {
        self.open(file).map(|_| 0)
    }

    fn pack(&self, name: &str) -> Result<Cow<'_, [u8]>> {
        if self.0.borrow().iter().any(|fetched| fetched == name) {
            return Ok(builtin::embedded(name).unwrap().into());
        }
        self.0.borrow_mut().push(name.into());
        Err(Error::MissingPack(name.into()))
    }
}

#[test]
fn the_main_job_fetches_the_predicted_packs_and_they_are_small() {
    let (host, mut inputs) = (Fetching::default(), Inputs::default());
    let options = request().set("network", "string").set("scores", "example:bcr-abl");
    let mut attempt = || {
        let network = inputs.network(&host, &options.options())?;
        inputs.gene_sets(&host, &network, &options.options())?;
        inputs.scores(&host, &network, &options.options())
    };
    assert!((0..10).any(|_| attempt().is_ok()));
    let packs = builtin::packs_for(&["string", "go-bp", "example:bcr-abl"]);
    assert_eq!(*host.0.borrow(), packs);
    assert!(
        packs.iter().map(|pack| builtin::embedded(pack).unwrap().len()).sum::<usize>() < 1_500_000
    );
}
