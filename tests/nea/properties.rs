//! What must hold for any network, sets and file.

use modsift::model::{Gene, GeneSet, Network};
use modsift::nea::{self, Statistic};
use modsift::{Engine, MemoryHost};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::{SETS, bits, host, network, options, run};

const GENES: u32 = 40;

fn sets(most: usize) -> impl Strategy<Value = Vec<GeneSet>> {
    let set = btree_set((0..GENES).prop_map(Gene), 0..GENES as usize);
    vec(
        set.prop_map(|genes| GeneSet { genes: Vec::from_iter(genes), ..Default::default() }),
        1..most,
    )
}

fn cells() -> impl Strategy<Value = &'static str> {
    proptest::sample::select(vec![
        "",
        "0",
        "1",
        "2.5",
        "-1e308",
        "1e308",
        "NA",
        "g0x0",
        "g1x1",
        "gene",
        "A",
        "B",
        "silent",
        "#1.2",
        "#1.3",
        "4294967295",
        "18446744073709551615",
        "\"",
        "Hugo_Symbol",
        "Tumor_Sample_Barcode",
        "é",
    ])
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn links_are_the_joined_pairs_and_q_is_never_below_p(
        edges in vec((0..GENES, 0..GENES), 0..200),
        altered in sets(12),
        functional in sets(20),
    ) {
        let names = (0..GENES).map(|gene| format!("{gene:02}")).collect();
        let network = Network::new(names, edges.into_iter().chain([(0, 1)]));
        let host = MemoryHost::default();
        let matrices = nea::score(&host, &network, &altered, &functional).unwrap();
        let swapped = nea::score(&host, &network, &functional, &altered).unwrap();
        for (row, f) in functional.iter().enumerate() {
            for (column, a) in altered.iter().enumerate() {
                let at = |statistic| matrices.get(statistic, row, column);
                let arcs = a.genes.iter().flat_map(|&gene| network.neighbours(gene));
                let links = arcs.filter(|gene| f.genes.contains(gene)).count();
                prop_assert_eq!(at(Statistic::Links), links as f64);
                prop_assert_eq!(swapped.get(Statistic::Links, column, row), links as f64);
                let (p, q) = (at(Statistic::P), at(Statistic::Q));
                match at(Statistic::Expected) > 0.0 {
                    true => prop_assert!(0.0 <= p && p <= q * (1.0 + 1e-15) && q <= 1.0),
                    false => prop_assert!(p.is_nan() && q.is_nan() && at(Statistic::ChiQ).is_nan()),
                }
            }
        }
    }

    #[test]
    fn no_table_makes_a_reader_panic(rows in vec(vec(cells(), 1..6), 1..7)) {
        let table: String = rows.iter().map(|row| row.join("\t") + "\n").collect();
        let host = host(&*table).with("sets", "A\tna\tg0x0\nB\tna\tg1x1\n");
        let mut engine = Engine::default();
        let readings = [options("matrix", json!({})), options("mutations", json!({})), options("annotations", json!({ "sets": "sets" }))];
        for options in readings {
            if let Ok(result) = engine.nea(&host, &options) {
                prop_assert!(result.matrices.columns() > 0);
            }
        }
    }
}

#[test]
fn threads_and_the_order_of_edges_change_nothing_but_the_seed_does() {
    let settings = |seed: u32| json!({ "overlap": true, "rewirings": 7, "seed": seed });
    let on = |threads: usize, network: String| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let host = host(SETS).with("network.tsv", network);
        bits(&pool.install(|| Engine::default().nea(&host, &options("sets", settings(1)))).unwrap())
    };
    let reverse = |line: &str| line.rsplit('\t').collect::<Vec<_>>().join("\t") + "\n";
    let expected = on(1, network());
    assert_eq!(on(3, network().lines().rev().map(reverse).collect()), expected);
    assert_ne!(bits(&run("sets", SETS, settings(2)).unwrap()), expected);
}
