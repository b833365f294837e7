//! Measures consensus DOMINO against one slicing, on the reference data sets and on planted terms.
//!
//! `cargo run --release --example consensus -- REFERENCE [SLICINGS:SHARE ...]`

use std::collections::BTreeSet;
use std::error::Error;

use modsift::analysis::AnalyzeOptions;
use modsift::methods::Method;
use modsift::parameters::{Permutations, Seed};
use modsift::stats::random::stream;
use modsift::{Engine, MemoryHost};
use rand::RngExt;
use rand::seq::IndexedRandom;

const DATASETS: [&str; 10] =
    ["amd", "brca", "cad", "cbx", "ers", "hc", "scz", "shera", "t2d", "tnfa"];
const SEEDS: u32 = 4;
const PLANTINGS: u32 = 200;

type Genes = BTreeSet<String>;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let reference = arguments.next().ok_or("name the reference folder")?;
    let mut base =
        AnalyzeOptions { permutations: Permutations::Count(0), ..AnalyzeOptions::default() };
    base.gene_sets.gene_sets = "none".into();
    base.domino.stability_slicings = 0;
    let mut settings = vec![base.clone(), AnalyzeOptions { method: Method::Consensus, ..base }];
    for setting in arguments {
        let (slicings, share) = setting.split_once(':').ok_or("expected SLICINGS:SHARE")?;
        let mut options = settings[1].clone();
        (options.domino.consensus_slicings, options.domino.consensus_share) =
            (slicings.parse()?, share.parse()?);
        settings.push(options);
    }

    println!(
        "| Network | Method | Jaccard between seeds | Genes | Largest module | F1 on planted terms |"
    );
    for name in ["dip", "huri", "string"] {
        let mut host = MemoryHost::default();
        host = host.with("network", std::fs::read(format!("{reference}/networks/{name}.sif.gz"))?);
        for dataset in DATASETS {
            host = host
                .with(dataset, std::fs::read(format!("{reference}/datasets/{dataset}.tsv.gz"))?);
        }
        let mut engine = Engine::default();
        for mut options in settings.clone() {
            options.network.network = "network".into();
            let [jaccard, genes, largest] = between_seeds(&mut engine, &host, options.clone())?;
            let f1 = planted(&mut engine, host.clone(), options.clone())?;
            let method = match options.method {
                Method::Consensus => format!(
                    "{} slicings, share {}",
                    options.domino.consensus_slicings, options.domino.consensus_share
                ),
                _ => "one slicing".into(),
            };
            println!("| {name} | {method} | {jaccard:.3} | {genes:.0} | {largest:.0} | {f1:.3} |");
        }
    }
    Ok(())
}

/// The module genes, and the size of the largest module.
fn solve(
    engine: &mut Engine,
    host: &MemoryHost,
    options: &AnalyzeOptions,
) -> modsift::Result<(Genes, usize)> {
    let modules = engine.analyze(host, options)?.modules;
    let largest = modules.iter().map(|module| module.genes.len()).max().unwrap_or(0);
    Ok((modules.into_iter().flat_map(|module| module.genes).map(|gene| gene.id).collect(), largest))
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Means over data sets and seeds. A pair of two empty solutions has no Jaccard index.
fn between_seeds(
    engine: &mut Engine,
    host: &MemoryHost,
    mut options: AnalyzeOptions,
) -> modsift::Result<[f64; 3]> {
    let (mut jaccards, mut genes, mut largest) = (Vec::new(), Vec::new(), Vec::new());
    for dataset in DATASETS {
        options.data.scores = dataset.into();
        let mut earlier: Vec<Genes> = Vec::new();
        for seed in 1..=SEEDS {
            options.seed = Seed::Fixed(seed);
            let (own, size) = solve(engine, host, &options)?;
            let jaccard = |other: &Genes| {
                own.intersection(other).count() as f64 / own.union(other).count() as f64
            };
            jaccards.extend(earlier.iter().map(jaccard).filter(|index| !index.is_nan()));
            genes.push(own.len() as f64);
            largest.push(size as f64);
            earlier.push(own);
        }
    }
    Ok([mean(&jaccards), mean(&genes), mean(&largest)])
}

/// The mean F1 of the module genes against those of three GO terms of 20 to 80 network genes, each
/// of them active with probability 0.5 and every other gene with 0.02.
fn planted(
    engine: &mut Engine,
    mut host: MemoryHost,
    mut options: AnalyzeOptions,
) -> modsift::Result<f64> {
    let network = engine.inputs.network(&host, &options.network)?;
    let go = engine.inputs.gene_sets(&host, &network, &Default::default())?;
    let terms: Vec<_> =
        go.value.sets.iter().filter(|set| (20..=80).contains(&set.genes.len())).collect();
    let network = &network.value;
    options.data.scores = "planted".into();
    let mut scores = Vec::new();
    for planting in 0..PLANTINGS {
        let mut random = stream(1, "planting", planting);
        let planted = terms.sample(&mut random, 3).flat_map(|set| &set.genes);
        let planted: Genes = planted.map(|&gene| network.name(gene).into()).collect();
        let names = network.genes().map(|gene| network.name(gene));
        let active = names
            .filter(|&name| random.random_bool(if planted.contains(name) { 0.5 } else { 0.02 }));
        host = host.with("planted", active.collect::<Vec<_>>().join("\n"));
        options.seed = Seed::Fixed(1 + planting % SEEDS);
        let (found, _) = solve(engine, &host, &options)?;
        scores.push(
            2.0 * found.intersection(&planted).count() as f64
                / (found.len() + planted.len()) as f64,
        );
    }
    Ok(mean(&scores))
}
