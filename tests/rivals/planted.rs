//! What must hold for every rival method.

use modsift::Error;
use modsift::methods::Method;
use modsift::methods::rivals::RivalOptions;
use modsift::model::Scores;
use modsift::stats::random::stream;
use rand::RngExt;

use crate::graphs::*;

#[test]
fn every_method_recovers_a_planted_module() {
    let truth: Set = (0..15).collect();
    for method in RIVALS {
        let mut recall = 0.0;
        for case in 0..8 {
            let (network, p) = planted(case);
            let found = modules(method, &RivalOptions::default(), &network, &p);
            // NetBox may cut it in parts, each of which must be mostly planted.
            let shared = |module: &Set| module.intersection(&truth).count();
            let pure = found.iter().filter(|m| shared(m) as f64 >= 0.6 * m.len() as f64);
            recall += pure.map(shared).sum::<usize>() as f64 / 15.0 / 8.0;
        }
        assert!(recall >= 0.9, "{method} recovers {recall}");
    }
}

#[test]
fn modules_are_disjoint_and_connected_and_do_not_depend_on_earlier_runs_or_row_order() {
    for case in 0..40 {
        let mut random = stream(1, "any", case);
        let genes = 2 + case * case / 8;
        let mut edges = random_edges(genes, genes * (1 + case % 4) / 2, &mut random);
        edges.push((0, 1));
        let network = network(genes, edges);
        let mut draw = || {
            let value = |_| match random.random_range(0..12) {
                0 => 0.0,
                1 => 1.0,
                _ => random.random::<f64>().powi(1 + case as i32 % 5),
            };
            let mut scores = table(&(0..genes).map(value).collect::<Vec<_>>());
            scores.measurements.retain(|row| row.gene.unwrap().0 % 9 != 8);
            scores
        };
        let (scores, other) = (draw(), draw());
        let mut reversed = scores.clone();
        reversed.measurements.reverse();
        for method in RIVALS {
            let options = RivalOptions {
                kpm_exceptions: case % 5,
                bionet_extend: case % 3 == 0,
                ..RivalOptions::default()
            };
            let found =
                run(&mut *finder(method, &options, &network, &scores).unwrap(), &network, &scores);
            let mut used = finder(method, &options, &network, &reversed).unwrap();
            run(&mut *used, &network, &other);
            assert_eq!(run(&mut *used.fork(), &network, &reversed), found, "{method} {case}");

            let all: Set = found.iter().flatten().copied().collect();
            assert_eq!(all.len(), found.iter().map(Set::len).sum::<usize>(), "{method} {case}");
            // Heat also passes through genes outside a HotNet2 module.
            let connected = found.iter().all(|module| is_connected(&network, module));
            assert!(connected || method == Method::Hotnet2, "{method} {case}");
        }
    }
}

#[test]
fn data_without_any_signal_give_no_module() {
    let (network, _) = planted(0);
    for method in RIVALS {
        assert_eq!(
            modules(method, &RivalOptions::default(), &network, &[1.0; 600]),
            [],
            "{method}"
        );
    }
}

#[test]
fn a_method_that_needs_scores_says_so() {
    let (network, p) = planted(0);
    let list = Scores { is_list: true, ..table(&p) };
    for method in RIVALS {
        match finder(method, &RivalOptions::default(), &network, &list) {
            Ok(finder) => assert!(!finder.needs_scores(), "{method}"),
            Err(error) => assert!(error.to_string().contains("needs scores"), "{error}"),
        }
    }
    let mut adjusted_only = table(&p);
    adjusted_only.measurements.iter_mut().for_each(|row| row.p = None);
    let refusal = finder(Method::Bionet, &RivalOptions::default(), &network, &adjusted_only).err();
    assert!(refusal.unwrap().to_string().contains("raw p-values"));
}

#[test]
fn hopeless_jobs_and_bad_options_are_refused_before_any_work() {
    let dense = network(8000, random_edges(8000, 1_200_000, &mut stream(1, "dense", 0)));
    let scores = table(&[0.01, 0.5].repeat(4000));
    let options = RivalOptions { hotnet_networks: 10, ..RivalOptions::default() };
    for method in [Method::Netbox, Method::Hotnet2, Method::JamGreedy] {
        assert!(
            matches!(finder(method, &options, &dense, &scores), Err(Error::Limit(_))),
            "{method}"
        );
    }
    let options = RivalOptions { bionet_fdr: f64::NAN, ..RivalOptions::default() };
    assert!(matches!(finder(Method::Bionet, &options, &dense, &scores), Err(Error::Usage(_))));
}
